"""A weapon's card: its figures, and its odds on a shooting range, from the rules' own sums."""

from dataclasses import asdict
from itertools import groupby
from typing import Any, get_args

from skirmish.board.terrain import BLUE_START, OPEN, RED_START
from skirmish.cli.output import chances, print_table
from skirmish.content import armory
from skirmish.rules import blast
from skirmish.rules.actions import Strike, Throw
from skirmish.rules.armory import Era, Weapon
from skirmish.rules.battlefield import MOST_SQUARES, Battlefield
from skirmish.rules.deployment import deploy
from skirmish.rules.gear import Gear
from skirmish.rules.quote import quote
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId
from skirmish.rules.state import State
from skirmish.rules.units import Sheet

ERAS = get_args(Era)

_HANDS = {"0": "no hands", "1": "one hand", "1-heavy": "one hand (heavy)", "2": "two hands"}

Row = dict[str, Any]


def columns(weapon: Weapon) -> Row:
    """By the names that a loadout's own weapons use."""
    return {column.rstrip("_"): figure for column, figure in asdict(weapon).items()}


def effect(weapon: Weapon) -> str:
    bursts = "blast" * bool(weapon.blast or weapon.fragments) if not weapon.effect else ""
    return ", ".join(filter(None, (weapon.damage, weapon.effect, bursts)))


def odds(weapon: Weapon) -> dict[RulesId, list[Row]]:
    """For each ruleset, the modes at each range where the odds differ."""
    return {rules: _ranges(armory.fit_out(weapon), rules) for rules in RULESETS}


def _ranges(gear: Gear, rules: RulesId) -> list[Row]:
    if gear.weapon.kind == "melee":
        return [{"feet": [5, 5], "zone": "touching", "modes": _modes(gear, rules, 5)}]
    ranges = []
    on_any_map = range(5, 5 * MOST_SQUARES, 5)
    for zone, run in groupby(on_any_map, lambda feet: RULESETS[rules].zone(gear, feet)):
        if zone:
            feet = list(run)
            modes = _modes(gear, rules, feet[0])
            ranges.append({"feet": [feet[0], feet[-1]], "zone": zone.name, "modes": modes})
    return ranges


def _modes(gear: Gear, rules: RulesId, feet: int) -> dict[str, Row]:
    field = Battlefield("range", (BLUE_START + OPEN * (feet // 5 - 1) + RED_START,))
    fist = armory.profiles()["fist"]
    setup = deploy(field, [Sheet("", fist, gear=(gear,))], [Sheet("", fist)], rules, fog=False)
    if gear.weapon.shoots:
        modes: dict[str, Row] = quote(setup)["modes"]
        return modes
    scene, (unit, target) = State.at_start(setup), setup.units
    attack = Strike(target.id, gear.strikes[0].id) if gear.strikes else Throw(0, target.at)
    found = RULESETS[rules].odds(scene, unit, attack)
    mode: Row = {"hit": found.hit, "ammo": found.rounds}
    if timing := RULESETS[rules].timing(scene, unit, attack):
        mode["ticks"] = timing.free
    return {attack.kind: mode}


def print_card(weapon: Weapon) -> None:
    house = " (house weapon)" * (weapon.origin == "house")
    print(f"{weapon.name} [{weapon.id}]: {weapon.era} {weapon.kind}, {_HANDS[weapon.hands]}{house}")
    print(f"  {_general(weapon)}")
    figures = {"d20": _d20(weapon), "percentile": _percentile(weapon)}
    for rules, ranges in odds(weapon).items():
        print(f"\n{rules}", *figures[rules], sep="\n  ", end="\n\n")
        _print_ranges(ranges)
    print("\nThe odds are an average level 2 unit's, on an unarmored one in the open.")
    if weapon.is_gun and weapon.capacity > 1:
        print("3x25% is three attacks or bullets; 4x45..30% goes from the first to the last.")


def _print_ranges(ranges: list[Row]) -> None:
    modes = {name: mode for each in ranges for name, mode in each["modes"].items()}
    rows = [["range", "", *modes]]
    for each in ranges:
        span = "-".join(map(str, dict.fromkeys(each["feet"])))
        cells = [chances(each["modes"][name]["hit"]) for name in modes]
        rows.append([f"{span}'", each["zone"], *cells])
    if any(mode["ammo"] for mode in modes.values()):
        rows.append(["rounds", "", *(mode["ammo"] for mode in modes.values())])
    if all("ticks" in mode for mode in modes.values()):
        rows.append(["seconds", "", *(f"{mode['ticks'] / 10:.1f}" for mode in modes.values())])
    print_table(rows, right=range(2, 2 + len(modes)))


def _general(weapon: Weapon) -> str:
    reach = blast.radius(weapon)
    return _joined(
        weapon.damage and f"damage {weapon.damage}",
        weapon.effect,
        weapon.blast and f"blast {weapon.blast}",
        weapon.fragments and f"fragments {weapon.fragments}",
        reach and f"reaches {reach}' from the burst",
        weapon.is_gun and f"holds {weapon.capacity}",
        weapon.mount,
        weapon.special_ammo and "takes special ammunition",
    )


def _d20(weapon: Weapon) -> list[str]:
    line = _joined(
        weapon.is_gun and weapon.d20_action,
        weapon.d20_feed and f"{weapon.d20_feed} loading",
        weapon.d20_cartridge and f"{weapon.d20_cartridge} cartridge",
        weapon.kind != "melee" and f"increment {weapon.d20_increment}'",
        not weapon.at_hand and f"draw {weapon.d20_draw:+}",
    )
    return [line] if line else []


def _percentile(weapon: Weapon) -> list[str]:
    return [
        _joined(
            f"shock {weapon.shock}",
            weapon.pen_class and f"penetration {weapon.pen_class} {weapon.pen:+}",
            weapon.break_ and f"breaks above {weapon.break_}",
            f"needs Str {weapon.min_strength} and Dex {weapon.min_dexterity}",
        ),
        _joined(
            f"class {weapon.rof_class}",
            f"{weapon.fire_ticks / 10:.1f} s to use",
            weapon.cycle_ticks and f"{weapon.cycle_ticks / 10:.1f} s to cycle",
            weapon.load_ticks and f"{weapon.load_ticks / 10:.1f} s to load",
        ),
    ]


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
