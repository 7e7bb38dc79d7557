"""The map of where unseen enemies may be, drawn from markers, noises and the time that has passed.

It is drawn anew from the view for each decision, so a resumed battle goes on the same.
"""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.ai.enemy_positions import hiding_place, likely_approach
from skirmish.ai.time_in_beats import beats_in, beats_per_walk, full_walk
from skirmish.board.paths import rings
from skirmish.board.squares import Mask, Square
from skirmish.rules.model.units import OTHER
from skirmish.rules.model.view import View

_MOST_WALKS = 4


class Whereabouts(NamedTuple):
    hidden: Mask
    """The unseen squares that an enemy could have reached, or could with one more walk."""
    entries: list[Square]
    """The watched squares that it could step onto from there, the soonest first."""


def whereabouts(view: View, watched: Mask) -> Whereabouts:
    board = view.board
    walk = full_walk(view, view.me)
    hidden = 0
    entries = list[tuple[int, Mask]]()
    for origin, since in _last_known(view, watched):
        walks = min(_MOST_WALKS, 1 + beats_in(view, view.time - since) / beats_per_walk(view))
        for cost, ring in rings(board, origin, watched):
            if cost > walks * walk:
                break
            hidden |= ring & ~watched
            entries.append((cost, board.grid.around(ring) & watched & board.walkable))
    soonest = (at for _, ring in sorted(entries) for at in board.grid.squares(ring))
    return Whereabouts(hidden, list(dict.fromkeys(soonest)))


def _last_known(view: View, watched: Mask) -> Iterator[tuple[Mask, int]]:
    """Places that unseen enemies have set out from, each with the time."""
    grid = view.board.grid
    for unit, time in view.markers.values():
        if not unit.fleeing and (at := hiding_place(view.board, unit.at, watched)):
            yield grid.bit(at), time
    for at in heard_at(view):
        yield grid.within(at, 5) & view.board.walkable & ~watched, view.time
    if unmet(view):
        yield view.field.starts[OTHER[view.side]] & ~watched, 0


def heard_at(view: View) -> list[Square]:
    """Where enemies were heard, the latest last. A blast does not tell where its thrower is."""
    return [noise.at for noise in view.noises if noise.sound != "blast"]


def unmet(view: View) -> int:
    """How many enemies the side has no word of."""
    return len(view.roster.keys() - view.units.keys() - view.markers.keys())


def stranger_square(view: View, watched: Mask) -> Square | None:
    """The likeliest place for those enemies: by the latest noise, or else on their way here."""
    heard = heard_at(view)
    return hiding_place(view.board, heard[-1], watched) if heard else likely_approach(view, watched)
