"""Keeping clear of grenades, on the clock."""

from skirmish.ai.ground import Ground
from skirmish.ai.situation import Situation
from skirmish.ai.splash import SCATTER_FEET
from skirmish.ai.tempo import TICK
from skirmish.board.squares import Square, feet
from skirmish.rules.actions import Throw
from skirmish.rules.armory import Weapon
from skirmish.rules.blast import exposure, radius
from skirmish.rules.percentile.impacts import blast_harms

_DREAD = 3
"""A blast that it has seen coming is certain, as gunfire never is."""


def blasts(now: Situation, ground: Ground) -> list[float]:
    """What it stands to lose to live grenades, and to those that friends are about to throw."""
    view, here = now.view, now.me.at
    total = [0.0] * len(ground.squares)
    for charge in view.charges:
        fuse = (charge.due - view.time) * TICK
        for n, (at, delay) in enumerate(zip(ground.squares, ground.delays, strict=True)):
            caught = at if delay < fuse else _part_way(here, at, fuse / max(delay, TICK))
            total[n] += _blast(now, charge.weapon, charge.at, caught)
    for number, order in view.orders.items():
        if isinstance(throw := order.action, Throw) and view.units[number].task == "throw":
            weapon = view.units[number].arms[throw.slot].weapon
            for n, at in enumerate(ground.squares):
                if feet(at, throw.at) <= radius(weapon) + SCATTER_FEET:
                    total[n] += _blast(now, weapon, at, at) / 2
    return total


def _part_way(start: Square, end: Square, share: float) -> Square:
    (x, y), (far_x, far_y) = start, end
    return x + int((far_x - x) * share), y + int((far_y - y) * share)


def _blast(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    reaches = exposure(now.board, weapon, burst, at)
    harms = blast_harms(now.me.sheet, reaches) if reaches else ()
    return now.toll(_DREAD * sum(max(harm.damage, harm.shock) for harm in harms))
