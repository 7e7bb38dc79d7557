"""A weapon's card: its figures, and the odds that the rules give it at each range."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any, get_args

from skirmish.board.terrain import BLUE_START, OPEN, RED_START
from skirmish.cli.odds_report import first_shot_odds
from skirmish.cli.output import chances, print_table
from skirmish.content import armory
from skirmish.narration.cards import weapon_card
from skirmish.rules.check.flanking import FLANK_FEET
from skirmish.rules.deployment import deploy
from skirmish.rules.model.actions import Strike, Throw
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.equipment import Era, Weapon
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Sheet
from skirmish.rules.ranges import Range, ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import listed

ERAS = get_args(Era)

_CREDITS = {"house": "house figures", "source": "figures by Myk Dormer, except any under House"}

WeaponJson = dict[str, Any]


def columns(weapon: Weapon, like: str = "") -> WeaponJson:
    """A weapon's figures, under the keys that a loadout's own weapons use.

    Here and below, `like` is the id that a loadout's own weapon starts from.
    """
    figures = {column.rstrip("_"): figure for column, figure in asdict(weapon).items()}
    if like:
        figures["like"] = like
    return figures


def effect(weapon: Weapon) -> str:
    blast = "blast" if weapon.blast or weapon.fragments else ""
    return listed(weapon.damage, weapon.attacks, weapon.effect or blast)


def odds(
    weapon: Weapon, like: str = "", as_written: bool = False
) -> dict[RulesId, list[WeaponJson]]:
    """For each ruleset, the modes at each range where the odds differ."""
    gear = armory.fit_out(weapon, like=like)
    return {rules: _ranges(gear, rules, as_written) for rules in RULESETS}


def _ranges(gear: Gear, rules: RulesId, as_written: bool) -> list[WeaponJson]:
    if gear.weapon.kind == "melee":
        return [{"feet": [5, 5], "zone": "touching", "modes": _modes(gear, rules, as_written, 5)}]
    return [
        {"feet": [near, far], "zone": zone.name, "modes": _modes(gear, rules, as_written, near)}
        for zone, near, far in _spans(gear, rules, as_written)
    ]


def _spans(gear: Gear, rules: RulesId, as_written: bool) -> Iterator[Range]:
    """The weapon's ranges, with one cut in two where a shot stops being a flank."""
    for span in ranges_of(gear, RULESETS[rules].zone):
        if gear.weapon.shoots and span.near <= FLANK_FEET < span.far and not as_written:
            yield span._replace(far=FLANK_FEET)
            yield span._replace(near=FLANK_FEET + 5)
        else:
            yield span


def _modes(gear: Gear, rules: RulesId, as_written: bool, feet: int) -> dict[str, WeaponJson]:
    """The odds of each way to attack, in a made-up battle between two units that far apart."""
    field = Battlefield("range", (BLUE_START + OPEN * (feet // 5 - 1) + RED_START,))
    fist = armory.profiles()["fist"]
    setup = deploy(field, [Sheet("", fist, gear=(gear,))], [Sheet("", fist)], rules, fog=False)
    setup = replace(setup, as_written=as_written)
    if gear.weapon.shoots:
        modes: dict[str, WeaponJson] = first_shot_odds(setup)["modes"]
        return modes
    scene = setup.first_state()
    unit, target = setup.units.values()
    attack = Strike(target.id, gear.strikes[0].id) if gear.strikes else Throw(0, target.at)
    found = RULESETS[rules].odds(scene, unit, attack)
    mode: WeaponJson = {"hit": found.hit, "ammo": found.rounds}
    if timing := RULESETS[rules].timing(scene, unit, attack):
        mode["ticks"] = timing.free
    return {attack.kind: mode}


def print_card(weapon: Weapon, like: str = "", as_written: bool = False) -> None:
    figures = f"the loadout's own, made from {like}" if like else _CREDITS[weapon.origin]
    print(f"{weapon.name} ({weapon.id}), {figures}")
    cards = {rules: weapon_card(armory.fit_out(weapon, like=like), rules) for rules in RULESETS}
    shared = [row for row in cards["d20"] if row in cards["percentile"]]
    print_table(shared)
    for rules, ranges in odds(weapon, like, as_written).items():
        print(f"\n{rules} as written" if as_written else f"\n{rules}")
        # The table of odds below covers the range and the modes.
        own = [
            row for row in cards[rules] if row not in shared and row[0] not in ("Range", "Modes")
        ]
        if own:
            print_table(own)
            print()
        _print_ranges(ranges)
    print("\nThese odds are for an average level 2 unit against an unarmored one in the open.")
    if weapon.is_gun and weapon.capacity > 1:
        print("3x25% means three shots at 25%. 4x45..30% means four, from 45% down to 30%.")


def _print_ranges(ranges: list[WeaponJson]) -> None:
    modes = {name: mode for each in ranges for name, mode in each["modes"].items()}
    rows = [["range", "", *modes]]
    for each in ranges:
        near, far = each["feet"]
        span = str(near) if near == far else f"{near}-{far}"
        cells = [chances(each["modes"][name]["hit"]) for name in modes]
        rows.append([f"{span}'", each["zone"], *cells])
    if any(mode["ammo"] for mode in modes.values()):
        rows.append(["rounds", "", *(mode["ammo"] for mode in modes.values())])
    if all("ticks" in mode for mode in modes.values()):
        rows.append(["seconds", "", *(f"{mode['ticks'] / 10:.1f}" for mode in modes.values())])
    print_table(rows, right=range(2, 2 + len(modes)))
