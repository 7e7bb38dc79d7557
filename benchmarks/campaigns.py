"""Whether each shipped campaign can be won and lost, and its cards tell the truth.

    python -m benchmarks.campaigns [NAME...] [--runs 100] [--player elite] [--choose any]
                                   [--difficulty normal] [--seed 1]

The player makes the simulator's plain choices in camp, most of them at random. Every figure
follows from the seed. It exits with 1 if any misses its target.
"""

import argparse
import os
import sys
from bisect import bisect
from collections import defaultdict
from itertools import product
from statistics import mean, median
from typing import get_args

from skirmish.campaign.danger import DANGERS, STEPS
from skirmish.campaign.run import DIFFICULTIES
from skirmish.content import library
from skirmish.content.campaigns import read_campaign
from skirmish.sim.runs import Policy, Runs, simulate_runs
from skirmish.sim.tally import interval

LONG = {"elite": (0.3, 0.8), "recruit": (0, 0.15)}
TARGETS = {"salt-road": LONG, "snow-line": LONG, "kings-shilling": {"veteran": (0.7, 1)}}
"""The least and the most share of its runs that each player should win, at normal."""


def rate(results):
    """The share of results that are true, with its confidence interval."""
    low, high = interval(sum(results), len(results) or 1)
    return f"{mean(results or [0]):.0%} ({low:.0%}-{high:.0%}, n={len(results)})"


def report_runs(runs):
    """Returns the share that were won."""
    won = [run for run in runs if run.ending == "victory"]
    print(f"  runs won: {rate([run.ending == 'victory' for run in runs])}")
    print(f"  buried in the median winning run: {median([len(it.fallen) for it in won] or [0]):g}")
    return len(won) / len(runs)


def report_battles(campaign, battles):
    groups = defaultdict(lambda: defaultdict(list))
    for battle in battles:
        danger = bisect(STEPS, battle.odds)
        groups["card"][danger, DANGERS[danger]].append(battle)
        groups["stage"][battle.battle, battle.battle].append(battle)
        mission = battle.offer.mission
        groups["mission"][mission, campaign.table.missions[mission].name].append(battle)
    for title, group in groups.items():
        print(f"  by {title}:")
        for (_, name), fought in sorted(group.items()):
            odds = mean(it.odds for it in fought)
            dead = mean(it.dead for it in fought)
            print(
                f"    {name}: {rate([it.won for it in fought])}, odds {odds:.2f}, dead {dead:.2f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=list(TARGETS))
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--player", action="append", help="by default those that have targets")
    parser.add_argument("--choose", choices=get_args(Policy), action="append")
    parser.add_argument("--difficulty", choices=DIFFICULTIES, action="append")
    parser.add_argument("--seed", type=int, default=1, help="the campaigns are tuned on 0")
    options = parser.parse_args()
    missed = False
    for name in options.names:
        campaign = read_campaign(library.find("campaigns", name))
        targets = TARGETS.get(name, LONG)
        for player, policy, difficulty in product(
            options.player or targets, options.choose or ["any"], options.difficulty or ["normal"]
        ):
            print(f"{name} at {difficulty}, played by the {player}, taking {policy}", flush=True)
            runs = Runs(campaign, difficulty, player, policy=policy)
            results = list(simulate_runs(runs, options.seed, options.runs, os.cpu_count()))
            share = report_runs([each.run for each in results])
            report_battles(campaign, [it for each in results for it in each.battles])
            least, most = targets.get(player, (0, 1))
            if difficulty == "normal" and not least <= share <= most:
                missed = True
                print("  MISSED")
    sys.exit(missed)


if __name__ == "__main__":
    main()
