"""The battles that the AI is tuned and measured on: mirror squads and fog, on generated maps."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from skirmish.ai.player import Player
from skirmish.board.terrain import MARKED, OPEN
from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad
from skirmish.content.generate.squads import BUDGETS
from skirmish.content.loadouts import make_loadout
from skirmish.match.match import Match
from skirmish.rules.deployment import deploy
from skirmish.rules.model.battlefield import Battlefield, ObjectiveId
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Sheet, Side
from skirmish.sim.battles import play_out

TUNING = range(100, 124)
HELD_OUT = range(9000, 9024)
"""The seeds of the maps and squads. Nothing is ever tuned on these."""
_FIGHTING_KINDS = "sniper", "machine-gunner", "bomber", "charger", "armored", "officer"


@cache
def open_field(seed: int, size: tuple[int, int] = (30, 20)) -> Battlefield:
    field = generate_map(seed, list(STYLES)[seed % len(STYLES)], size).field
    rows = tuple(row.replace(MARKED, OPEN) for row in field.rows)
    return replace(field, rows=rows, objective="eliminate")


@cache
def field_for(seed: int, objective: ObjectiveId) -> Battlefield:
    """A generated map is for holding its marked squares. Other objectives use the same ground."""
    field = generate_map(seed, list(STYLES)[seed % len(STYLES)]).field
    if objective == "breakthrough":
        return replace(
            field, objective=objective, attacker=SIDES[seed // 3 % 2], points=2, rounds=12
        )
    return field if objective == "hold" else replace(open_field(seed), objective=objective)


@cache
def squad(seed: int) -> tuple[Sheet, ...]:
    era = ERAS[seed % len(ERAS)]
    return make_squad(era, BUDGETS[era], seed).sheets


def gunners(seed: int) -> tuple[Sheet, ...]:
    """A pulp or modern squad in which every other unit has an automatic."""
    gun = _gear(("thompson", "ak-47")[seed % 2])
    return tuple(
        it if n % 2 else replace(it, gear=(gun, *it.gear[1:]))
        for n, it in enumerate(_twentieth_century(seed))
    )


def bombers(seed: int) -> tuple[Sheet, ...]:
    """A pulp or modern squad in which the units have a grenade and smoke by turns."""
    grenades = _gear(("mills-bomb", "l2a1")[seed % 2]), _gear("smoke-grenade")
    return tuple(
        replace(it, gear=(*it.gear[:2], grenades[n % 2]))
        for n, it in enumerate(_twentieth_century(seed))
    )


@cache
def with_kinds(seed: int) -> tuple[Sheet, ...]:
    """Every other squad has two troopers and one other kind in place of its last two soldiers."""
    if seed // len(ERAS) % 2:
        return squad(seed)
    kinds = "trooper", "trooper", Random(seed).choice(_FIGHTING_KINDS)
    units = [{"name": f"{kind} {n}", "kind": kind} for n, kind in enumerate(kinds)]
    return *squad(seed)[:-2], *make_loadout({"units": units}).sheets


def _twentieth_century(seed: int) -> tuple[Sheet, ...]:
    return squad(seed - seed % len(ERAS) + 2 + seed % 2)


@cache
def _gear(weapon: str) -> Gear:
    return make_loadout({"units": [{"name": "Kit", "weapons": [weapon]}]}).sheets[0].gear[0]


def mirrors(
    rules: RulesId,
    seeds: Sequence[int],
    count: int,
    dice: int = 0,
    objectives: Sequence[ObjectiveId] = ("eliminate",),
    squads: Callable[[int], tuple[Sheet, ...]] = squad,
) -> Iterator[Setup]:
    """Each map in turn, with the squads of all four eras taking turns on it."""
    for number in range(count):
        objective = objectives[number // len(ERAS) % len(objectives)]
        field = field_for(seeds[number * len(seeds) // count], objective)
        sheets = squads(seeds[(number + dice) % len(seeds)])
        yield deploy(field, sheets, sheets, rules, fog=True, seed=dice + number)


def both_ways(setup: Setup, player: Player, rival: Player) -> Iterator[tuple[Side, Match]]:
    """The battle played out with `player` on each side in turn."""
    for side in SIDES:
        match = Match(setup)
        play_out(match, {side: player, OTHER[side]: rival})
        yield side, match
