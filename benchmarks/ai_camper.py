"""A bot that takes the nearest cover and only watches. It tests whether a level can attack."""

from skirmish.board.cover import cover
from skirmish.board.paths import reach
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Move, Wait
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS


class Camper:
    def choose(self, view: View) -> Action:
        wanted = [*_into_cover(view), Watch(), *map(Reload, view.me.hands), Wait()]
        return next(action for action in wanted if not refusal(view, action))


def _into_cover(view: View) -> list[Move]:
    """The nearest square with the best cover in reach toward the enemy, unless it is on one."""
    me, board = view.me, view.board
    start = next(board.grid.squares(view.field.starts[OTHER[view.side]]))
    toward = view.enemies[0].at if view.enemies else start
    if cover(board, me.at, toward) == Cover.HEAVY:
        return []
    squares = reach(board, me.at, RULESETS[view.rules].pace(me).walk, view.occupied())
    best = max(squares, key=lambda at: cover(board, at, toward))
    return [Move(best)] if best != me.at else []
