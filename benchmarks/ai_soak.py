"""Every level on random maps, with random squads: python -m benchmarks.ai_soak [N] [SEED]

It fails on an exception, an illegal action, or a stall: many decisions while no time passes.
"""

import sys
import traceback
from collections import Counter
from itertools import product

from skirmish.ai.hint import hint
from skirmish.ai.levels import LEVELS
from skirmish.match.match import Match
from tests.ai.stage import random_setup

PAIRINGS = [pair for pair in product(LEVELS, repeat=2) if pair != ("recruit", "recruit")]
MOST_DECISIONS_AT_ONCE = 30
"""For one unit in one round or tick."""


def soak(seed: int) -> str:
    """How the battle ended."""
    blue, red = PAIRINGS[seed % len(PAIRINGS)]
    match, players = Match(random_setup(seed)), {"blue": LEVELS[blue](), "red": LEVELS[red]()}
    decisions: Counter[tuple[int, int]] = Counter()
    while not match.outcome:
        view = match.view()
        decisions[view.time, view.me.id] += 1
        if decisions[view.time, view.me.id] > MOST_DECISIONS_AT_ONCE:
            raise RuntimeError(f"{view.me.name} stalls at {view.time}")
        if len(match.steps) % 20 == 0:
            hint(view)
        match.play(players[view.side].choose(view))
    return match.outcome.how


def main(battles: int = 2000, first_seed: int = 0) -> int:
    endings: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + battles):
        try:
            endings[soak(seed)] += 1
        except Exception:
            endings["FAILED"] += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-3)}", flush=True)
    print(*(f"{how} {count}" for how, count in endings.most_common()), sep=", ")
    return bool(endings["FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
