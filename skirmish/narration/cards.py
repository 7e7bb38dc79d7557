"""A weapon's or a unit's figures as labeled rows."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from skirmish.narration import words
from skirmish.narration.words import listed
from skirmish.rules.armory import Armor
from skirmish.rules.d20.chances import armor_class
from skirmish.rules.d20.modes import modes_of as d20_modes
from skirmish.rules.gear import Gear
from skirmish.rules.odds import total
from skirmish.rules.percentile.abilities import combat_speed
from skirmish.rules.percentile.chances import BANDS, figure
from skirmish.rules.percentile.impacts import bullet
from skirmish.rules.percentile.modes import modes_of as percentile_modes
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId, Scene
from skirmish.rules.schedule import Zone
from skirmish.rules.units import Sheet, Unit

Card = list[tuple[str, str]]

_FARTHEST = 1900
"""The diagonal of the largest map, in feet."""

_HANDS = {"0": "no hands", "1": "one hand", "1-heavy": "one hand, heavy", "2": "two hands"}
_FEEDS = {
    "magazine": "one action fills it",
    "loose": "three rounds an action",
    "single": "one action",
    "muzzle": "two actions a round",
}


class Stretch(NamedTuple):
    zone: Zone
    near: int
    far: int


@lru_cache(maxsize=256)
def stretches(rules: RulesId, gear: Gear) -> list[Stretch]:
    """A weapon's increments or bands, with the feet that each spans."""
    zone = RULESETS[rules].zone
    runs = groupby(range(5, _FARTHEST, 5), key=lambda distance: zone(gear, distance))
    return [Stretch(each, (feet := list(run))[0], feet[-1]) for each, run in runs if each]


def weapon_card(gear: Gear, rules: RulesId) -> Card:
    weapon = gear.weapon
    burst = f"{weapon.blast}d6 blast, {words.count(weapon.fragments, 'fragment')}"
    holds = words.count(weapon.capacity, "round")
    ammo = "" if gear.ammo == "ordinary" else f"{gear.ammo} rounds"
    card = [
        ("Kind", listed(weapon.era, weapon.kind, _HANDS[weapon.hands], weapon.mount)),
        ("Damage", listed(str(gear.damage) if gear.damage.sides else "", weapon.effect)),
        ("Burst", burst if weapon.blast or weapon.fragments else ""),
        ("Holds", holds if weapon.shoots and not weapon.at_hand else ""),
        ("Fitted", listed(*gear.accessories, ammo)),
    ]
    if weapon.kind != "melee":
        card += _percentile_rows(gear) if RULESETS[rules].CLOCKED else _d20_rows(gear)
    card.append(("Strikes", listed(*(f"{each.name} {each.damage}" for each in gear.strikes))))
    card.append(("House", _house(gear, rules)))
    return [(name, text) for name, text in card if text]


def _house(gear: Gear, rules: RulesId) -> str:
    """What the card shows that neither text gives."""
    weapon = gear.weapon
    if weapon.origin == "house":
        return "the weapon is our own"
    if weapon.kind == "melee":
        return ""
    if RULESETS[rules].CLOCKED:
        blind = min((each.near for each in stretches(rules, gear)), default=5) - 5
        ours = {
            "band distances": True,
            f"no {'throw' if weapon.is_thrown else 'shot'} within {blind}'": blind > 0,
            "s as 5%": any(getattr(weapon, band) == "s" for band in BANDS),
            "passing all armor": bullet(gear).unstoppable,
        }
    else:
        ours = {
            "range": True,
            "its action, feed, cartridge and draw": weapon.is_gun,
            "double fire": weapon.d20_action in ("auto", "pump", "double-barrel"),
            "piercing no armor": weapon.is_gun and not weapon.d20_cartridge,
        }
    ours |= {f"the {weapon.mount}": bool(weapon.mount), "the 3-round setting": weapon.three_round}
    return "; ".join(what for what, holds in ours.items() if holds)


def _d20_rows(gear: Gear) -> Card:
    weapon = gear.weapon
    modes = [
        f"{words.mode(mode.name)} ({mode.attacks} at {mode.modifier:+})"
        for mode in d20_modes(weapon).values()
    ]
    zones = stretches("d20", gear)
    close = [f"point blank {far}'" for zone, _, far in zones if zone.name == "point blank"]
    steps = "/".join(str(far) for zone, _, far in zones if zone.name != "point blank")
    pierces = f"as a {weapon.d20_cartridge} cartridge" if weapon.d20_cartridge else ""
    return [
        ("Range", listed(f"{steps}'" if steps else "", *close)),
        ("Modes", listed(*modes) if weapon.shoots else ""),
        ("Pierces", pierces or ("no armor" if weapon.is_gun else "")),
        ("Reload", _FEEDS.get(weapon.d20_feed, "")),
        ("Draw", "" if weapon.at_hand else f"{gear.draw:+}"),
    ]


def _percentile_rows(gear: Gear) -> Card:
    weapon, bands = gear.weapon, []
    for zone, _, far in stretches("percentile", gear):
        entry = figure(gear, BANDS.index(zone.mark))
        bands.append(f"{entry:+} to {far}'" if isinstance(entry, int) else f"{entry} to {far}'")
    speeds = {"fire": weapon.fire_ticks, "cycle": weapon.cycle_ticks, "load": weapon.load_ticks}
    hit = bullet(gear)
    pen = "no armor stops it" if hit.unstoppable else f"pen {hit.pen_class}{hit.pen:+}"
    return [
        ("Range", listed(*bands)),
        ("Modes", listed(*map(words.mode, percentile_modes(weapon))) if weapon.shoots else ""),
        ("Impact", f"shock {hit.shock:+}, {pen}" if weapon.shoots else ""),
        ("Speed", listed(*(f"{words.seconds(n)} to {verb}" for verb, n in speeds.items() if n))),
        ("Needs", f"Str {weapon.min_strength}, Dex {weapon.min_dexterity}"),
        ("Breaks", f"above {weapon.break_} damage" if weapon.break_ else ""),
    ]


def armor_line(armor: Armor, rules: RulesId) -> str:
    if not RULESETS[rules].CLOCKED:
        return f"{armor.name}, +{armor.d20_bonus}"
    stops = (
        f"{armor.stops_bullet}% of bullets, {armor.stops_edged}% edged, {armor.stops_blunt}% blunt"
    )
    return f"{armor.name}, on {listed(*armor.covers)}: stops {stops}"


def defense_card(sheet: Sheet, rules: RulesId) -> Card:
    if RULESETS[rules].CLOCKED:
        own = "Speed", f"{words.seconds(combat_speed(sheet))} to begin an action"
    else:
        own = "AC", f"{total(armor_class(sheet))}, and walks {sheet.speed_feet}' a turn"
    protection = listed(
        armor_line(sheet.armor, rules) if sheet.armor else "",
        "shield" if sheet.shield else "",
        f"natural armor {sheet.natural_armor}" if sheet.natural_armor else "",
    )
    return [own, ("Armor", protection)] if protection else [own]


def unit_card(scene: Scene, unit: Unit) -> Card:
    sheet = unit.sheet
    abilities = f"Str {sheet.strength}, Dex {sheet.dexterity}, morale {sheet.morale}"
    return [
        ("Health", listed(f"{unit.hp}/{unit.max_hp} hit points", *words.states(scene, unit))),
        ("Level", listed(str(sheet.level), abilities, *sheet.traits)),
        *defense_card(sheet, scene.rules),
    ]
