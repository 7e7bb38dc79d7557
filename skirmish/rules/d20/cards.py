"""The d20 figures of weapons and units, for the player to read."""

from skirmish.rules.d20.chances import armor_class, zone
from skirmish.rules.d20.fire_modes import modes_of
from skirmish.rules.model.chance import total
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.units import Sheet
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import Card
from skirmish.wording import listed, mode_name

_FEEDS = {
    "magazine": "one action fills it",
    "loose": "three rounds an action",
    "single": "one action",
    "muzzle": "two actions a round",
}


def weapon_card(gear: Gear) -> Card:
    weapon = gear.weapon
    modes = [
        f"{mode_name(mode.name)} ({mode.attacks} at {mode.modifier:+})"
        for mode in modes_of(weapon).values()
    ]
    zones = ranges_of(gear, zone)
    close = [f"point blank {far}'" for each, _, far in zones if each.name == "point blank"]
    steps = "/".join(str(far) for each, _, far in zones if each.name != "point blank")
    pierces = f"as a {weapon.d20_cartridge} cartridge" if weapon.d20_cartridge else ""
    return [
        ("Range", listed(f"{steps}'" if steps else "", *close)),
        ("Modes", listed(*modes) if weapon.shoots else ""),
        ("Pierces", pierces or ("no armor" if weapon.is_gun else "")),
        ("Reload", _FEEDS.get(weapon.d20_feed, "")),
        ("Draw", "" if weapon.always_ready else f"{gear.draw:+}"),
    ]


def house_figures(gear: Gear) -> list[str]:
    weapon = gear.weapon
    ours = {
        "range": True,
        "its action, feed, cartridge and draw": weapon.is_gun,
        "double fire": weapon.d20_action in ("auto", "pump", "double-barrel"),
        "piercing no armor": weapon.is_gun and not weapon.d20_cartridge,
    }
    return [figure for figure, is_ours in ours.items() if is_ours]


def defense_card(sheet: Sheet) -> Card:
    card = [("AC", f"{total(armor_class(sheet))}, and walks {sheet.speed_feet}' a turn")]
    if armor := sheet.armor:
        card.append(("Armor", f"{armor.name}, +{armor.d20_bonus}"))
    return card
