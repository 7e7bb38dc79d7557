"""Keeping clear of grenades, whose fuses burn for a while under the percentile rules."""

from skirmish.ai.candidates import Candidates
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import BEATS_PER_TICK
from skirmish.board.squares import Square, feet
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.odds.blast import SCATTER_FEET, exposure, radius

_BLAST_WEIGHT = 3
"""Blast damage counts this many times over because, unlike gunfire, it is sure to come."""


def blasts(now: Situation, candidates: Candidates) -> list[float]:
    """The likely loss on each square from live grenades, and from those friends are throwing."""
    view = now.view
    here = now.me.at
    total = [0.0] * len(candidates.squares)
    for charge in view.charges:
        fuse = (charge.due - view.time) * BEATS_PER_TICK
        for n, (at, delay) in enumerate(zip(candidates.squares, candidates.delays, strict=True)):
            square_by_then = at
            if delay >= fuse:  # It would go off before the unit got there.
                square_by_then = _part_way(here, at, fuse / max(delay, BEATS_PER_TICK))
            total[n] += _blast_loss(now, charge.weapon, charge.at, square_by_then)
    for unit_id, order in view.orders.items():
        if isinstance(throw := order.action, Throw) and view.units[unit_id].task == "throw":
            weapon = view.units[unit_id].arms[throw.slot].weapon
            for n, at in enumerate(candidates.squares):
                if feet(at, throw.at) <= radius(weapon) + SCATTER_FEET:
                    # The throw may go wide, so count half of a burst on this very square.
                    total[n] += _blast_loss(now, weapon, burst=at, at=at) / 2
    return total


def _part_way(start: Square, end: Square, share: float) -> Square:
    x, y = start
    far_x, far_y = end
    return x + int((far_x - x) * share), y + int((far_y - y) * share)


def _blast_loss(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    blast_effect = exposure(now.board, weapon, burst, at)
    harms = now.rules.blast_harms(now.me.sheet, blast_effect) if blast_effect else ()
    return now.damage_value(_BLAST_WEIGHT * sum(max(harm.damage, harm.shock) for harm in harms))
