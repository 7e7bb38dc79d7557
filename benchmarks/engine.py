"""How fast the rules run: python -m benchmarks.engine [CHECKOUT]

By itself, it times battles between recruits, and the slowest previews of an attack.

Given the path of a checkout of an earlier release, it instead compares the actions a second that
`sim` plays here and there, on that release's warehouse map and squads. The target is at least
two-thirds of the speed of commit a938e83. It exits with 1 if any figure misses that.

All times are CPU time on one core.
"""

import os
import subprocess
import sys
from itertools import cycle, islice, product
from pathlib import Path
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
"""How long each measurement plays battles for."""
REPEATS = 3
LEAST_RATIO = 2 / 3
THIS_CHECKOUT = Path(__file__).parent.parent
SIM_SPEED = """
import sys
from time import process_time
from skirmish.content.library import prepare
from skirmish.sim.battles import simulate

map_path, rules, level, seconds = sys.argv[1:]
battles = simulate(prepare(map_path, rules=rules, seed=1), games=100_000, blue=level, red=level)
next(battles)  # The first battle fills the caches.
start = process_time()
actions = 0
while process_time() - start < float(seconds):
    actions += len(next(battles).thinking)
print(actions / (process_time() - start))
"""
"""A program that prints `sim`'s actions a second. Both checkouts must be able to run it."""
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
    first_start = (height - a_side) // 2
    rows = []
    for y in range(height):
        row = random.choices(".#=%T", weights=(84, 6, 4, 4, 2), k=width)
        middle = "".join(row[2:-2])
        if first_start <= y < first_start + a_side:
            rows.append(f"1.{middle}.2")
        else:
            rows.append(f"..{middle}..")
    return make_map({"grid": "\n".join(rows)})


def squad(size):
    kits = enumerate(islice(cycle(KITS), size))
    return make_loadout({"units": [{"name": f"Unit {n}", "weapons": kit} for n, kit in kits]})


def battles(rules, width, height, a_side):
    """The battles a second and the seconds an action, including the recruit's thinking."""
    map_ = town(width, height, a_side)
    units = squad(a_side)
    recruit = Recruit()
    start = process_time()
    played = 0
    actions = 0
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
    view = match.view()
    times = []
    attacks = choices.legal_attacks(view, view.me, view.units[1])
    for attack in [*attacks, Fire(1, "full-auto", bullets=(20,)), Throw(0, (6, 0))]:
        if not choices.refusal(view, attack):
            start = process_time()
            risks = choices.preview(view, attack).risks
            sum(risk.drop for risk in risks)  # Asking for a risk's figures is part of the work.
            times.append(process_time() - start)
    return max(times)


def sim_speed(checkout, map_path, rules, level):
    """The actions a second that a checkout's simulator plays."""
    command = [sys.executable, "-c", SIM_SPEED, map_path, rules, level, str(SECONDS)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    return float(subprocess.check_output(command, cwd=checkout, env=environment))


def compare(earlier):
    """Returns whether every figure is on target."""
    map_path = earlier / "maps" / "warehouse.toml"
    if not map_path.is_file():
        sys.exit(f"{earlier} is not a checkout of skirmish: it has no maps/warehouse.toml.")
    all_met = True
    for level, rules in product(["recruit", "veteran"], RULESETS):
        here = []
        there = []
        for _ in range(REPEATS):  # They take turns, so that both meet the same load.
            here.append(sim_speed(THIS_CHECKOUT, map_path, rules, level))
            there.append(sim_speed(earlier, map_path, rules, level))
        ratio = median(here) / median(there)
        verdict = "ok"
        if ratio < LEAST_RATIO:
            verdict = "MISSED"
            all_met = False
        print(
            f"{level}s, {rules}: {median(here):.0f} / {median(there):.0f} actions a second"
            f" = {ratio:.2f}  at least {LEAST_RATIO:.2f}: {verdict}",
            flush=True,
        )
    return all_met


def measure():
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
    if len(sys.argv) == 1:
        measure()
    elif not compare(Path(sys.argv[1]).resolve()):
        sys.exit(1)
