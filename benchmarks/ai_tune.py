"""Tune the elite's weights by play: python -m benchmarks.ai_tune RULES RIVAL PAIRS [NAME=VALUE ...]

Each step nudges every weight up or down at once, plays the nudge and its opposite, and moves
toward whichever did better (SPSA). With the rival `self` the two play each other.
It prints the weights as it goes, to be copied into skirmish/ai/judgment.py.
"""

import random
import sys
from dataclasses import asdict, replace
from math import exp

from benchmarks.ai_arena import TUNING, both_ways, mirrors
from skirmish.ai.judgment import ELITE, Judgment
from skirmish.ai.levels import LEVELS
from skirmish.ai.player import Player
from skirmish.ai.tactician import Tactician
from skirmish.rules.objectives import strength
from skirmish.rules.scene import RulesId
from skirmish.rules.setup import Setup
from skirmish.rules.units import OTHER

NUDGE = 0.6
"""In the logarithm of a weight."""
RATE = 0.03
FIXED = ("patience",)
"""Waiting longer always wins more, and makes a duller game."""
SHARES = ("selfishness", "memory", "foresight", "suspicion")


def nudged(judgment: Judgment, way: dict[str, int], size: float) -> Judgment:
    weights = {name: getattr(judgment, name) * exp(size * sign) for name, sign in way.items()}
    return replace(judgment, **weights | {name: min(1, weights[name]) for name in SHARES})


def lead(setup: Setup, player: Player, rival: Player) -> float:
    """From -2 to 2. The hit points left say more than the win alone."""
    total = 0.0
    for side, match in both_ways(setup, player, rival):
        assert match.outcome
        won = 1 if match.outcome.winner == side else -1
        left = strength(match.view(side), side) - strength(match.view(OTHER[side]), OTHER[side])
        total += 0.3 * won + 0.7 * left
    return total


def tune(rules: RulesId, rival: str, pairs: int, judgment: Judgment) -> None:
    luck = random.Random(repr(judgment))
    for step, setup in enumerate(mirrors(rules, TUNING, pairs, luck.randrange(10**9)), 1):
        way = {name: luck.choice((-1, 1)) for name in asdict(judgment) if name not in FIXED}
        up, down = (Tactician({rules: nudged(judgment, way, size)}) for size in (NUDGE, -NUDGE))
        if rival == "self":
            gain = lead(setup, up, down)
        else:
            gain = lead(setup, up, LEVELS[rival]()) - lead(setup, down, LEVELS[rival]())
        judgment = nudged(judgment, way, RATE * gain)
        if step % 100 == 0 or step == pairs:
            weights = ",".join(f"{name}={value:.3g}" for name, value in asdict(judgment).items())
            print(step, weights, flush=True)


if __name__ == "__main__":
    rules, rival, pairs, *settings = sys.argv[1:]
    changes = {name: float(value) for name, value in (each.split("=") for each in settings)}
    tune(rules, rival, int(pairs), replace(ELITE[rules], **changes))
