"""How fast the rules run, with recruits on both sides: python -m benchmarks.engine [CHECKOUT]

All times are CPU time on one core. The small battle is the baseline for the other figures.
Given a checkout of 0.1.0, it compares the time for an action with that release's instead.
"""

import subprocess
import sys
from itertools import cycle, islice, product
from random import Random
from statistics import median
from time import process_time

from skirmish.ai.recruit import Recruit
from skirmish.content.library import make_setup
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.match.match import Match
from skirmish.rules import choices
from skirmish.rules.model.actions import Fire, Throw, Wait
from skirmish.rules.ruleset import RULESETS

SECONDS = 3
KITS = [
    ["thompson", "colt-1911"],
    ["military-shotgun", "webley-38"],
    ["lee-enfield", "colt-1911"],
    ["mp18", "auto-32", "mills-bomb"],
]
HEAVY_WEAPONS = {
    "dice": {"like": "thompson", "damage": "20d20"},
    "bomb": {"like": "mills-bomb", "blast": 20, "fragments": 20},
}


def town(width, height, a_side):
    """Scattered walls and cover, with a column of start squares at each end."""
    random = Random(1)
    rows = [random.choices(".#=%T", (84, 6, 4, 4, 2), k=width) for _ in range(height)]
    for n, row in enumerate(rows):
        starts = 0 <= n - (height - a_side) // 2 < a_side
        row[:2], row[-2:] = ("1.", ".2") if starts else ("..", "..")
    return make_map({"grid": "\n".join(map("".join, rows))})


def squad(size):
    kits = enumerate(islice(cycle(KITS), size))
    return make_loadout({"units": [{"name": f"Unit {n}", "weapons": kit} for n, kit in kits]})


def battles(rules, width, height, a_side):
    """Battles a second, and seconds an action, the recruit's thinking included."""
    map_, units, recruit = town(width, height, a_side), squad(a_side), Recruit()
    start, played, actions = process_time(), 0, 0
    while (spent := process_time() - start) < SECONDS:
        played += 1
        match = Match(make_setup(map_, units, units, rules, seed=played))
        while not match.outcome:
            match.play(recruit.choose(match.view()))
            actions += 1
    return played / spent, spent / actions


def slowest_preview(rules, weapon, hit_points):
    """The first, uncached preview of each attack on one of three creatures in a row."""
    shooter = make_loadout(
        {"units": [{"name": "A", "weapons": [weapon]}], "weapons": HEAVY_WEAPONS}
    )
    creatures = make_loadout({"units": [{"name": "B", "hit_points": hit_points}] * 3})
    map_ = make_map({"grid": "1.....2\n......2\n......2"})
    match = Match(make_setup(map_, shooter, creatures, rules))
    while match.side != "blue":
        match.play(Wait())
    view, times = match.view(), []
    attacks = choices.legal_attacks(view, view.me, view.units[1])
    for attack in [*attacks, Fire(1, "full-auto", bullets=(20,)), Throw(0, (6, 0))]:
        if not choices.refusal(view, attack):
            start = process_time()
            sum(risk.drop for risk in choices.preview(view, attack).risks)
            times.append(process_time() - start)
    return max(times)


def compare(checkout):
    """Each side runs its own copy of this file, in turn, so that both meet the same load."""
    for rules, size in product(RULESETS, [(40, 24, 4), (120, 80, 40)]):
        code = f"from benchmarks.engine import battles; print(battles({rules!r}, *{size})[1])"
        times = [
            float(subprocess.check_output([sys.executable, "-c", code], cwd=folder)) * 1000
            for folder in [".", checkout] * 5
        ]
        ours, theirs = median(times[::2]), median(times[1::2])
        verdict = "ok" if ours / theirs <= 4 / 3 else "MISSED"
        print(
            f"{rules}, {size[2]} a side: {ours:.3f} / {theirs:.3f} ms = {ours / theirs:.2f}"
            f"  at most 1.33: {verdict}"
        )


def main():
    for rules in RULESETS:
        rate, small = battles(rules, 40, 24, 4)
        _, large = battles(rules, 120, 80, 40)
        print(rules)
        print(f"  4 a side on 40x24: {rate:.0f} battles a second, {small * 1000:.2f} ms an action")
        print(f"  40 a side on 120x80: {large * 1000:.2f} ms an action, {large / small:.1f} times")
        for weapon in "thompson", *HEAVY_WEAPONS:
            for hit_points in 26, 100, 500:
                seconds = slowest_preview(rules, weapon, hit_points)
                print(
                    f"  slowest preview, {weapon} at {hit_points} hit points: "
                    f"{seconds * 1000:.1f} ms, {seconds / small:.0f} actions"
                )


if __name__ == "__main__":
    compare(sys.argv[1]) if sys.argv[1:] else main()
