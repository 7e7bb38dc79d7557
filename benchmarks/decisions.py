"""How many decisions a battle asks of a side: python benchmarks/decisions.py [MAP] [LEVEL]

An AI level stands in for the player, once asked at every action and once giving standing orders.
"""

import sys
from dataclasses import replace
from statistics import quantiles

from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
from skirmish.content.library import DEFAULT_MAP, prepare
from skirmish.match.match import Match
from skirmish.rules.model.actions import Standing

BATTLES = 40


def decisions(setup, level, keep):
    """Those of each side."""
    match, player = Match(setup), LEVELS[level]()
    while not match.outcome:
        action = player.choose(match.view())
        match.play(replace(action, keep=keep) if isinstance(action, Standing) else action)
    return [sum(step.side == side for step in match.steps) for side in ("blue", "red")]


def main(map_name=DEFAULT_MAP, level=DEFAULT_LEVEL):
    for rules, keep in ("d20", False), ("percentile", False), ("percentile", True):
        setups = (prepare(map_name, rules=rules, seed=seed) for seed in range(BATTLES))
        counts = [count for setup in setups for count in decisions(setup, level, keep)]
        deciles = quantiles(counts, n=10)
        print(
            f"{rules}{' with standing orders' * keep}: median {deciles[4]:.0f}, "
            f"4 in 5 from {deciles[0]:.0f} to {deciles[8]:.0f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
