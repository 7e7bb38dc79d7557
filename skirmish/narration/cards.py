"""A weapon's or a unit's figures as labeled rows."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from skirmish.narration import words
from skirmish.rules.armory import Armor
from skirmish.rules.d20.chances import armor_class
from skirmish.rules.d20.modes import modes_of as d20_modes
from skirmish.rules.gear import Gear
from skirmish.rules.odds import total
from skirmish.rules.percentile.abilities import combat_speed
from skirmish.rules.percentile.chances import BANDS, figure
from skirmish.rules.percentile.modes import modes_of as percentile_modes
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId, Scene
from skirmish.rules.schedule import Zone
from skirmish.rules.units import Sheet, Unit

Card = list[tuple[str, str]]

_FARTHEST = 1900
"""The diagonal of the largest map, in feet."""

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
    hands = {"0": "no hands", "1": "one hand", "1-heavy": "one hand, heavy", "2": "two hands"}
    burst = f"{weapon.blast}d6 blast, {words.count(weapon.fragments, 'fragment')}"
    card = [
        ("Kind", _listed(weapon.era, weapon.kind, hands[weapon.hands], weapon.mount)),
        ("Damage", _listed(str(gear.damage) * bool(gear.damage.sides), weapon.effect)),
        ("Burst", burst * bool(weapon.blast or weapon.fragments)),
        ("Holds", words.count(weapon.capacity, "round") * (weapon.shoots and not weapon.at_hand)),
        ("Fitted", _listed(*gear.accessories, f"{gear.ammo} rounds" * (gear.ammo != "ordinary"))),
    ]
    if weapon.kind != "melee":
        card += _percentile_rows(gear) if RULESETS[rules].CLOCKED else _d20_rows(gear)
    card.append(("Strikes", _listed(*(f"{each.name} {each.damage}" for each in gear.strikes))))
    return [(name, text) for name, text in card if text]


def _d20_rows(gear: Gear) -> Card:
    weapon = gear.weapon
    modes = [
        f"{words.mode(mode.name)} ({mode.attacks} at {mode.modifier:+})"
        for mode in d20_modes(weapon).values()
    ]
    zones = stretches("d20", gear)
    close = [f"point blank {far}'" for zone, _, far in zones if zone.name == "point blank"]
    steps = "/".join(str(far) for zone, _, far in zones if zone.name != "point blank")
    return [
        ("Range", _listed(f"{steps}'" * bool(steps), *close)),
        ("Modes", _listed(*modes) * weapon.shoots),
        ("Pierces", f"as a {weapon.d20_cartridge} cartridge" * bool(weapon.d20_cartridge)),
        ("Reload", _FEEDS.get(weapon.d20_feed, "")),
        ("Draw", f"{gear.draw:+}" * (not weapon.at_hand)),
    ]


def _percentile_rows(gear: Gear) -> Card:
    weapon, bands = gear.weapon, []
    for zone, _, far in stretches("percentile", gear):
        entry = figure(gear, BANDS.index(zone.mark))
        bands.append(f"{entry:+} to {far}'" if isinstance(entry, int) else f"{entry} to {far}'")
    speeds = {"fire": weapon.fire_ticks, "cycle": weapon.cycle_ticks, "load": weapon.load_ticks}
    wounding = f"shock {weapon.shock:+}, pen {weapon.pen_class or 'G'}{weapon.pen:+}"
    return [
        ("Range", _listed(*bands)),
        ("Modes", _listed(*map(words.mode, percentile_modes(weapon))) * weapon.shoots),
        ("Impact", wounding * weapon.shoots),
        ("Speed", _listed(*(f"{words.seconds(n)} to {verb}" for verb, n in speeds.items() if n))),
        ("Needs", f"Str {weapon.min_strength}, Dex {weapon.min_dexterity}"),
        ("Breaks", f"above {weapon.break_} damage" * bool(weapon.break_)),
    ]


def armor_line(armor: Armor, rules: RulesId) -> str:
    if not RULESETS[rules].CLOCKED:
        return f"{armor.name}, +{armor.d20_bonus}"
    stops = (
        f"{armor.stops_bullet}% of bullets, {armor.stops_edged}% edged, {armor.stops_blunt}% blunt"
    )
    return f"{armor.name}, on {_listed(*armor.covers)}: stops {stops}"


def defense_card(sheet: Sheet, rules: RulesId) -> Card:
    if RULESETS[rules].CLOCKED:
        own = "Speed", f"{words.seconds(combat_speed(sheet))} to begin an action"
    else:
        own = "AC", f"{total(armor_class(sheet))}, and walks {sheet.speed_feet}' a turn"
    protection = _listed(
        armor_line(sheet.armor, rules) if sheet.armor else "",
        "shield" * sheet.shield,
        f"natural armor {sheet.natural_armor}" * bool(sheet.natural_armor),
    )
    return [own, ("Armor", protection)] if protection else [own]


def unit_card(scene: Scene, unit: Unit) -> Card:
    sheet = unit.sheet
    abilities = f"Str {sheet.strength}, Dex {sheet.dexterity}, morale {sheet.morale}"
    return [
        ("Health", _listed(f"{unit.hp}/{unit.max_hp} hit points", *words.states(scene, unit))),
        ("Level", _listed(str(sheet.level), abilities, *sheet.traits)),
        *defense_card(sheet, scene.rules),
    ]


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
