"""Keeping clear of grenades, on the clock."""

from skirmish.ai.candidates import Candidates
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import TICK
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
        fuse = (charge.due - view.time) * TICK
        for n, (at, delay) in enumerate(zip(candidates.squares, candidates.delays, strict=True)):
            caught = at if delay < fuse else _part_way(here, at, fuse / max(delay, TICK))
            total[n] += _blast_loss(now, charge.weapon, charge.at, caught)
    for unit_id, order in view.orders.items():
        if isinstance(throw := order.action, Throw) and view.units[unit_id].task == "throw":
            weapon = view.units[unit_id].arms[throw.slot].weapon
            for n, at in enumerate(candidates.squares):
                if feet(at, throw.at) <= radius(weapon) + SCATTER_FEET:
                    total[n] += _blast_loss(now, weapon, at, at) / 2
    return total


def _part_way(start: Square, end: Square, share: float) -> Square:
    x, y = start
    far_x, far_y = end
    return x + int((far_x - x) * share), y + int((far_y - y) * share)


def _blast_loss(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    reaches = exposure(now.board, weapon, burst, at)
    harms = now.rules.blast_harms(now.me.sheet, reaches) if reaches else ()
    return now.damage_value(_BLAST_WEIGHT * sum(max(harm.damage, harm.shock) for harm in harms))
