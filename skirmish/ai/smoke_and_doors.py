"""Breaking a line of fire that favors the enemy: with smoke, or by closing a door."""

from collections.abc import Iterator
from dataclasses import replace

from skirmish.ai.outcomes import exchange_of_fire
from skirmish.ai.situation import Situation
from skirmish.board.board import Board
from skirmish.board.squares import Square
from skirmish.rules.abilities.doors import CloseDoor
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.objectives import on_marks
from skirmish.rules.choices import refusal
from skirmish.rules.imagining import outcomes
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.units import OTHER
from skirmish.rules.odds.blast import radius

_SMOKE_KEPT = 0.03
_WHILE_WINNING = 0.3
"""How much its own fire counts to a side that gains by time passing."""


def smoke_and_doors(now: Situation) -> Iterator[tuple[float, Throw | CloseDoor]]:
    """Each way to cut the lines of fire, with the harm that it would spare the squad."""
    me = now.me
    board = now.board
    grid = now.board.grid
    if not (now.weights.screen_worth and now.view.enemies):
        return
    ways: list[tuple[Throw | CloseDoor, Board, float]] = [
        (door, outcomes(now.view, me, door)[0].board, 0.0)
        for door in CloseDoor.offers(now.view, me)
        if not now.intent.hunts
    ]
    for arm in grenades(me):
        if arm.loaded and arm.weapon.effect == "smoke" and now.weights.grenade_worth:
            for at in _smoke_points(now):
                smoky = board.with_smoke(board.smoke | grid.within(at, radius(arm.weapon)))
                ways.append((Throw(arm.slot, at), smoky, _SMOKE_KEPT))
    allowed = [way for way in ways if not refusal(now.view, way[0])]
    before = _deficit(now, board) if allowed else 0.0
    for action, after, cost in allowed:
        yield now.weights.screen_worth * (before - _deficit(now, after)) - cost, action


def _smoke_points(now: Situation) -> list[Square]:
    """On the nearest enemies, part way to them, and on a friend who holds the marked squares."""
    x, y = now.me.at
    enemies = [foe.unit.at for foe in now.foes if foe.seen][:2]
    halfway = [((x + far_x) // 2, (y + far_y) // 2) for far_x, far_y in enemies]
    return [*enemies, *halfway, *(unit.at for unit in on_marks(now.view, now.me.side)[:1])]


def _deficit(now: Situation, board: Board) -> float:
    """What the enemy could do to the squad on this board, less what the squad could do back."""
    ours, theirs = exchange_of_fire(now, replace(now.view, board=board))
    if on_marks(now.view, now.me.side) and not on_marks(now.view, OTHER[now.me.side]):
        ours *= _WHILE_WINNING
    return theirs - ours
