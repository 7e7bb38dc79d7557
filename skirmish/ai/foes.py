"""What a side believes of its enemies: those in sight, those remembered, those never yet seen."""

from typing import NamedTuple

from skirmish.ai.firepower import Firepower, firepower
from skirmish.ai.judgment import Judgment
from skirmish.ai.lines import Lines, lines_from
from skirmish.ai.tempo import beats_in
from skirmish.ai.worth import Toll
from skirmish.board.field import field_of_view
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.units import Unit
from skirmish.rules.view import View

MOST_FOES = MOST_FRIENDS = 6
"""It thinks only of the nearest, so that a decision costs the same in a battle of any size."""
_FORGETS_IN = 6.0
_SLIPS_AWAY = 26
"""The half-steps within which it looks for where an enemy went."""


class Foe(NamedTuple):
    """An enemy as it bears on the deciding unit."""

    unit: Unit
    seen: bool
    sure: float
    """The chance that it is where `unit.at` says."""
    lines: Lines
    threat: Firepower
    """Its firepower against the deciding unit."""
    answer: Firepower
    """The deciding unit's against it."""
    toll: Toll


def nearest_friends(view: View) -> list[Unit]:
    me = view.me
    others = [friend for friend in view.friends if friend.id != me.id]
    return sorted(others, key=lambda friend: feet(friend.at, me.at))[:MOST_FRIENDS]


def foes_of(view: View, judgment: Judgment, friends: list[Unit]) -> list[Foe]:
    """The enemies that matter most to the deciding unit, nearest first."""
    me = view.me
    known = [*view.enemies, *(marker.unit for marker in view.markers.values())]
    if len(known) > MOST_FOES:
        field, has = field_of_view(view.board, me.at), view.board.grid.has

        def remoteness(enemy: Unit) -> int:
            return feet(enemy.at, me.at) * (
                1 if enemy.id in view.units and has(field, enemy.at) else 2
            )

        known = sorted(known, key=remoteness)[:MOST_FOES]
    watched = 0
    if view.markers:
        for unit in (me, *friends):
            watched |= field_of_view(view.board, unit.at)
    foes = [_foe(view, judgment, enemy, watched) for enemy in known]
    return sorted(filter(None, foes), key=lambda foe: (feet(foe.unit.at, me.at), foe.unit.id))


def _foe(view: View, judgment: Judgment, enemy: Unit, watched: Mask) -> Foe | None:
    me, sure, marker = view.me, 1.0, view.markers.get(enemy.id)
    if marker:
        hiding = _hiding_place(view, enemy.at, watched)
        if hiding is None:
            return None
        sure = judgment.memory / (1 + beats_in(view, view.time - marker.time) / _FORGETS_IN)
        enemy = enemy._replace(at=hiding)
    return Foe(
        enemy,
        marker is None,
        sure,
        lines_from(view.board, enemy.at),
        firepower(view.rules, enemy, me),
        firepower(view.rules, me, enemy),
        Toll(view.rules, enemy),
    )


def _hiding_place(view: View, last_seen: Square, watched: Mask) -> Square | None:
    """The square nearest to where it was seen that is not now seen to be empty."""
    grid = view.board.grid
    for cost, ring in rings(view.board, grid.bit(last_seen)):
        if cost > _SLIPS_AWAY:
            break
        if unseen := ring & ~watched:
            return next(grid.squares(unseen))
    return None
