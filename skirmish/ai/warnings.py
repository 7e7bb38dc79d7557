"""Getting out of the way of the attacks that have been warned of."""

from skirmish.ai.candidates import Candidates
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import BEATS_PER_TICK
from skirmish.rules.abilities.warned import ComingAttack

_SURE_TO_COME = 3
"""Warned damage counts this many times over, as a grenade's does."""


def warned_losses(
    now: Situation, candidates: Candidates, attacks: list[ComingAttack]
) -> list[float]:
    """The likely loss on each square."""
    view = now.view
    total = [0.0] * len(candidates.squares)
    for attack in attacks:
        risks = (attack.risk(view, now.me._replace(at=at)) for at in candidates.squares)
        losses = [now.damage_value(_SURE_TO_COME * it.damage) if it else 0.0 for it in risks]
        worst = max(losses)
        time_left = max(1, attack.by.due - view.time) * BEATS_PER_TICK
        for n, delay in enumerate(candidates.delays):
            # On the clock a longer walk is still going on, and may lead through the danger.
            total[n] += worst if view.clocked and delay >= time_left else losses[n]
    return total
