"""Whether each shipped scenario is even, and plays out its idea and its story.

    python -m benchmarks.scenarios [NAME...] [--battles 200] [--level veteran] [--rules d20]

Every figure follows from fixed seeds. It exits with 1 if any misses its target.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import product
from statistics import mean

from benchmarks.tables import print_heading, print_row
from skirmish.ai.levels import LEVELS
from skirmish.content.library import prepare
from skirmish.match.match import Match, state_after
from skirmish.rules.model.events import Aimed, Fired, WatchSprung
from skirmish.rules.model.mission_events import Said
from skirmish.rules.model.round_events import DrewLate, LoadBegun
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out

EVEN = {"veteran": 0.35, "elite": 0.25}
"""The least share of the battles that each side must win, under the scenario's own rules."""
FIRST_SEED = 1000
"""The scenarios are tuned on lower seeds."""


def fired(*names):
    """A test for a shot with any of these modes or weapons."""

    def test(event, units):
        if not isinstance(event, Fired):
            return False
        weapon = units[event.unit].arms[event.slot].weapon
        return event.mode in names or weapon.id in names

    return test


def happened(kind):
    return lambda event, _: isinstance(event, kind)


FEATURED = {
    "warehouse": ("bursts or full auto", fired("bursts", "full-auto")),
    "high-noon": ("a quick draw", happened(DrewLate)),
    "crossroads": ("fanning", fired("fan")),
    "village-green": ("loading a musket", happened(LoadBegun)),
    "last-magazine": ("three at a time", fired("three-round", "three-round-double")),
    "envoy": ("a bow", fired("longbow", "shortbow", "crossbow")),
    "last-train": ("a revolver", fired("sw-russian", "colt-army", "colt-navy", "lancaster")),
    "wolf-winter": ("a watcher's shot", happened(WatchSprung)),
    "trench-raid": ("a bomb", fired("stick-grenade")),
    "safe-house": ("a stun grenade", fired("stun-grenade")),
    "long-shot": ("aiming", happened(Aimed)),
    "iron-men": ("the field gun or tank rifle", fired("field-gun", "t-gewehr")),
}
"""What each scenario is meant to show off, and a test for an event that shows it."""
_prepared = cache(prepare)


def fight(name, rules, level, seed):
    """The outcome, whether the featured idea was used, and whether a story event was told."""
    match = Match(replace(_prepared(name, rules=rules), seed=seed))
    play_out(match, dict.fromkeys(SIDES, LEVELS[level]()))
    events = [it.event for step in match.steps for it in step.records]
    units = state_after(match.setup, match.steps).units
    _, is_featured = FEATURED[name]
    featured = any(is_featured(event, units) for event in events)
    return match.outcome, featured, any(isinstance(event, Said) for event in events)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="by default all")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--level", choices=EVEN, action="append", help="by default both")
    parser.add_argument("--rules", choices=RULESETS, help="by default each scenario's own")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    missed = False
    seeds = range(options.first_seed, options.first_seed + options.battles)
    print_heading(["scenario", "level", "blue", "red", "featured", "story told", "endings"])
    with ProcessPoolExecutor() as pool:
        for name, level in product(options.names or FEATURED, options.level or EVEN):
            battles = pool.map(partial(fight, name, options.rules, level), seeds, chunksize=5)
            outcomes, featured, told = zip(*battles, strict=True)
            wins = [mean(each.winner == side for each in outcomes) for side in SIDES]
            shares = [*wins, mean(featured), mean(told)]
            on_target = min(wins) >= EVEN[level] and mean(featured) > 0.5 and mean(told) > 0.5
            # The targets hold only under a scenario's own rules.
            row_missed = not on_target and not options.rules
            endings = Counter(f"{each.winner} {each.how}" for each in outcomes).most_common(4)
            cells = [
                name,
                level,
                *(f"{it:.0%}" for it in shares),
                ", ".join(f"{it} {n}" for it, n in endings),
            ]
            print_row(cells, missed=row_missed)
            if row_missed:
                missed = True
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
