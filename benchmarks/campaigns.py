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
"""The least and the most share of its runs that each player should win."""
BURIED = 1, 4
"""The fewest and the most soldiers who should die in the median winning run."""
LEAST_COMEBACK = 0.5
"""Losing the first battle must leave at least this share of the chance to win the run."""


def rate(results):
    """The share of results that are true, with its confidence interval."""
    low, high = interval(sum(results), len(results) or 1)
    return f"{mean(results or [0]):.0%} ({low:.0%}-{high:.0%}, n={len(results)})"


def report_runs(runs, player):
    """Returns whether every figure is on target."""
    least_wins, most_wins = WINS[player]
    won = victories(runs)
    print(f"  runs won: {rate(won)}")
    if player != "elite":
        return least_wins <= mean(won) < most_wins

    after_win = victories([run for run in runs if run.story[0].won])
    after_loss = victories([run for run in runs if not run.story[0].won])
    buried = median([len(run.fallen) for run in runs if run.ending == "victory"] or [0])
    print(f"  after a first battle won: {rate(after_win)}; lost: {rate(after_loss)}")
    print(f"  buried in the median winning run: {buried:g}")
    recovers = mean(after_loss or [0]) >= LEAST_COMEBACK * mean(after_win or [0])
    fewest_buried, most_buried = BURIED
    wins_on_target = least_wins <= mean(won) <= most_wins
    return wins_on_target and fewest_buried <= buried <= most_buried and recovers


def victories(runs):
    return [run.ending == "victory" for run in runs]


def choices_in(campaign, battle):
    """What a battle was fought with, under the titles that the report groups battles by."""
    mission = campaign.table.missions[battle.offer.mission]
    wares = {campaign.ware(name).id for name in campaign.table.wares}
    traits = set()
    carried = set()
    for sheet in battle.squad:
        traits.update(sheet.traits)
        carried.update(gear.weapon.id for gear in sheet.gear)
        if sheet.armor:
            carried.add(sheet.armor.id)
    return {
        "stage": [battle.battle],
        "odds": [battle.offer.odds],
        "mission": [mission.generate or mission.name],
        "trait": traits,
        "ware": carried & wares,
    }


def report_choices(campaign, battles):
    """The battles won with each choice, and its edge over others at the same stage and odds."""
    alike = defaultdict(list)
    for battle in battles:
        alike[battle.battle, battle.offer.odds].append(battle.won)
    groups = defaultdict(lambda: defaultdict(list))
    for battle in battles:
        edge = battle.won - mean(alike[battle.battle, battle.offer.odds])
        for title, names in choices_in(campaign, battle).items():
            for name in names:
                groups[title][name].append((battle.won, edge))
    for title, group in groups.items():
        print(f"  by {title}:")
        for name, results in sorted(group.items()):
            wins, edges = zip(*results, strict=True)
            print(f"    {name}: {rate(wins)} {mean(edges):+.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=["salt-road", "snow-line"])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--player", choices=WINS, action="append", help="by default both")
    parser.add_argument("--seed", type=int, default=1, help="the campaigns are tuned on 0")
    options = parser.parse_args()
    met = []
    for name in options.names:
        campaign = read_campaign(library.find("campaigns", name))
        for player in options.player or WINS:
            print(f"{name}, played by the {player}", flush=True)
            runs = Runs(campaign, "normal", player)
            results = list(simulate_runs(runs, options.seed, options.runs, os.cpu_count()))
            met.append(report_runs([each.run for each in results], player))
            if player == "elite":
                report_choices(campaign, [it for each in results for it in each.battles])
            print("" if met[-1] else "  MISSED", flush=True)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
