"""The battles that the AI is tuned and measured on: mirror squads, fog, and no marked squares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from skirmish.ai.player import Player
from skirmish.board.terrain import MARKED, OPEN
from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad
from skirmish.content.generate.battles import BUDGETS
from skirmish.match.match import Match
from skirmish.rules.deployment import deploy
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Sheet, Side
from skirmish.sim.battles import play_out

TUNING = range(100, 124)
HELD_OUT = range(9000, 9024)
"""The seeds of the maps and squads. Nothing is ever tuned on these."""


@cache
def open_field(seed: int, size: tuple[int, int] = (30, 20)) -> Battlefield:
    field = generate_map(seed, list(STYLES)[seed % len(STYLES)], size).field
    rows = tuple(row.replace(MARKED, OPEN) for row in field.rows)
    return replace(field, rows=rows, objective="eliminate")


@cache
def squad(seed: int) -> tuple[Sheet, ...]:
    era = ERAS[seed % len(ERAS)]
    return make_squad(era, BUDGETS[era], seed).sheets


def mirrors(rules: RulesId, seeds: Sequence[int], count: int, dice: int = 0) -> Iterator[Setup]:
    """Each map in turn, with the squads of all four eras taking turns on it."""
    for number in range(count):
        field = open_field(seeds[number * len(seeds) // count])
        sheets = squad(seeds[(number + dice) % len(seeds)])
        yield deploy(field, sheets, sheets, rules, fog=True, seed=dice + number)


def both_ways(setup: Setup, player: Player, rival: Player) -> Iterator[tuple[Side, Match]]:
    """The battle played out with `player` on each side in turn."""
    for side in SIDES:
        match = Match(setup)
        play_out(match, {side: player, OTHER[side]: rival})
        yield side, match
