"""Whether each shipped campaign can be won and lost, and no choice in it is always the best.

    python -m benchmarks.campaigns [NAME...] [--runs 200] [--player elite] [--seed 1]

The player makes the simulator's plain choices in camp, most of them at random, at the normal
difficulty. Every figure follows from the seed. It exits with 1 if any misses its target.
"""

import argparse
import os
import sys
from collections import defaultdict
from statistics import mean, median

from skirmish.content import library
from skirmish.content.campaigns import read_campaign
from skirmish.sim.runs import Runs, simulate_runs
from skirmish.sim.tally import interval

WINS = {"elite": (0.4, 0.8), "recruit": (0, 0.1)}
BURIED = 1, 4
LEAST_COMEBACK = 0.5
"""A run that loses its first battle must be won at least this often, against one that wins it."""


def rate(results):
    low, high = interval(sum(results), len(results) or 1)
    return f"{mean(results or [0]):.0%} ({low:.0%}-{high:.0%}, n={len(results)})"


def report_runs(runs, player):
    """True if every figure is on target."""
    won = [each.ending == "victory" for each in runs]
    print(f"  runs won: {rate(won)}")
    if player != "elite":
        return WINS[player][0] <= mean(won) < WINS[player][1]
    after = {
        first: [it for it, run in zip(won, runs, strict=True) if run.story[0].won == first]
        for first in (True, False)
    }
    buried = median([len(each.fallen) for each in runs if each.ending == "victory"] or [0])
    print(f"  after a first battle won: {rate(after[True])}; lost: {rate(after[False])}")
    print(f"  buried in the median winning run: {buried:g}")
    recovers = mean(after[False] or [0]) >= LEAST_COMEBACK * mean(after[True] or [0])
    return (
        WINS[player][0] <= mean(won) <= WINS[player][1]
        and BURIED[0] <= buried <= BURIED[1]
        and recovers
    )


def report_choices(campaign, battles):
    """Battles won with each thing, and how far that is from what their stages and odds foretell."""
    alike, groups = defaultdict(list), defaultdict(lambda: defaultdict(list))
    for each in battles:
        alike[each.battle, each.offer.odds].append(each.won)
    wares = {campaign.ware(name).id for name in campaign.table.wares}
    for each in battles:
        mission = campaign.table.missions[each.offer.mission]
        carried = {gear.weapon.id for it in each.squad for gear in it.gear}
        carried |= {it.armor.id for it in each.squad if it.armor}
        things = {
            "stage": [each.battle],
            "odds": [each.offer.odds],
            "mission": [mission.generate or mission.name],
            "trait": {trait for it in each.squad for trait in it.traits},
            "ware": carried & wares,
        }
        for title, names in things.items():
            for name in names:
                groups[title][name].append(
                    (each.won, each.won - mean(alike[each.battle, each.offer.odds]))
                )
    for title, group in groups.items():
        print(f"  by {title}:")
        for name, results in sorted(group.items()):
            won, edge = zip(*results, strict=True)
            print(f"    {name}: {rate(won)} {mean(edge):+.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=["salt-road", "snow-line"])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--player", choices=WINS, action="append", help="by default both")
    parser.add_argument("--seed", type=int, default=1, help="the campaigns are tuned on 0")
    options, met = parser.parse_args(), []
    for name in options.names:
        campaign = read_campaign(library.find("campaigns", name))
        for player in options.player or WINS:
            print(f"{name}, played by the {player}", flush=True)
            results = list(
                simulate_runs(
                    Runs(campaign, "normal", player), options.seed, options.runs, os.cpu_count()
                )
            )
            met.append(report_runs([each.run for each in results], player))
            if player == "elite":
                report_choices(campaign, [it for each in results for it in each.battles])
            print("  MISSED" * (not met[-1]), flush=True)
    sys.exit(int(not all(met)))


if __name__ == "__main__":
    main()
