"""Keeping clear of grenades, on the clock."""

from skirmish.ai.area_attacks import SCATTER_FEET
from skirmish.ai.beats import TICK
from skirmish.ai.candidates import Candidates
from skirmish.ai.situation import Situation
from skirmish.board.squares import Square, feet
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.odds.blast import exposure, radius

_DREAD = 3
"""A blast that it has seen coming is certain, as gunfire never is."""


def blasts(now: Situation, candidates: Candidates) -> list[float]:
    """What it stands to lose to live grenades, and to those that friends are about to throw."""
    view, here = now.view, now.me.at
    total = [0.0] * len(candidates.squares)
    for charge in view.charges:
        fuse = (charge.due - view.time) * TICK
        for n, (at, delay) in enumerate(zip(candidates.squares, candidates.delays, strict=True)):
            caught = at if delay < fuse else _part_way(here, at, fuse / max(delay, TICK))
            total[n] += _blast(now, charge.weapon, charge.at, caught)
    for unit_id, order in view.orders.items():
        if isinstance(throw := order.action, Throw) and view.units[unit_id].task == "throw":
            weapon = view.units[unit_id].arms[throw.slot].weapon
            for n, at in enumerate(candidates.squares):
                if feet(at, throw.at) <= radius(weapon) + SCATTER_FEET:
                    total[n] += _blast(now, weapon, at, at) / 2
    return total


def _part_way(start: Square, end: Square, share: float) -> Square:
    (x, y), (far_x, far_y) = start, end
    return x + int((far_x - x) * share), y + int((far_y - y) * share)


def _blast(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    reaches = exposure(now.board, weapon, burst, at)
    harms = now.rules.blast_harms(now.me.sheet, reaches) if reaches else ()
    return now.damage_value(_DREAD * sum(max(harm.damage, harm.shock) for harm in harms))
