"""How strong and how quick the AI is: python -m benchmarks.ai [PART ...]

The parts are wins, limit, thinking, scale and cores; by default all are run.
`wins=144` plays that many battles a row.
"""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from time import perf_counter, process_time

from benchmarks.ai_arena import HELD_OUT, both_ways, mirrors, open_field, squad
from benchmarks.ai_camper import Camper
from skirmish.ai.levels import LEVELS
from skirmish.content.library import prepare
from skirmish.home import shipped
from skirmish.match.match import Match
from skirmish.rules.deployment import deploy
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out, simulate
from skirmish.sim.tally import Tally, interval, percentile

BATTLES = 432
PLAYERS = LEVELS | {"camper": Camper}
BOTH = "eliminate", "hold"
TARGETS = {
    ("veteran", "recruit", BOTH): 0.85,
    ("elite", "recruit", BOTH): 0.93,
    ("elite", "veteran", ("eliminate",)): 0.70,
    ("elite", "veteran", ("hold",)): 0.70,
    ("elite", "camper", ("eliminate",)): 0.80,
}
EMPTY_APP = """
from textual.app import App
class Empty(App):
    def on_ready(self):
        self.exit()
Empty().run(headless=True)
"""


def wins(battles=BATTLES):
    """Mirror squads on maps and loadouts that nothing was tuned on. A draw is not a win."""
    for rules in RULESETS:
        for (level, rival, objectives), target in TARGETS.items():
            won = Counter(
                match.outcome.winner == side
                for setup in mirrors(rules, HELD_OUT, battles // 2, objectives=objectives)
                for side, match in both_ways(setup, PLAYERS[level](), PLAYERS[rival]())
            )[True]
            low, high = interval(won, battles)
            print(
                f"{rules}, {' and '.join(objectives)}: {level} beats {rival}"
                f" in {won / battles:.1%} of {battles}"
                f" ({low:.0%} to {high:.0%}); the target is {target:.0%}"
            )


def limit(games=10):
    maps = sorted((shipped() / "maps").glob("*.toml"))
    for level in "veteran", "elite":
        for rules in RULESETS:
            tally = Tally(
                result
                for path in maps
                for result in simulate(prepare(path, rules=rules), games, level, level)
            )
            print(f"{rules}: {tally.at_limit} of {tally.games} {level} battles reach the limit")


def thinking():
    """By the wall clock. Each battle has a map and squads that are new to the AI's caches."""
    starts = []
    for _ in range(5):
        began = perf_counter()
        subprocess.run([sys.executable, "-c", EMPTY_APP], check=True)
        starts.append(perf_counter() - began)
    for rules in RULESETS:
        seconds = []
        for seed in HELD_OUT[:8]:
            match = Match(_battle(rules, seed, 6, (40, 24)))
            seconds += play_out(match, {"blue": LEVELS["elite"](), "red": LEVELS["elite"]()})
        slow = percentile(seconds, 0.95)
        print(
            f"{rules}: elite's 95th percentile, 6 a side, is {1000 * slow:.1f} ms:"
            f" {slow / min(starts):.3f} of an empty Textual app's start ({min(starts):.2f} s)"
        )


def scale():
    """CPU time for one action, thinking and rules together, from the first sighting on."""
    for level in "veteran", "elite":
        for rules in RULESETS:
            small = _an_action(level, rules, 4, (40, 24), HELD_OUT[:6])
            print(f"{rules}: {level} takes {1000 * small:.1f} ms an action, 4 a side on 40x24")
            for size in (120, 80), (250, 250):
                large = _an_action(level, rules, 40, size, HELD_OUT[2:3])
                print(f"  40 a side on {size[0]}x{size[1]}: {large / small:.1f} times that")


def cores(games=400):
    for rules in RULESETS:
        setup, rates = _battle(rules, HELD_OUT[2], 4, (40, 24)), []
        for jobs in 2, 1:  # In this order, neither starts with what the other has cached.
            began = perf_counter()
            Tally(simulate(setup, games, "recruit", "recruit", jobs))
            rates.append(games / (perf_counter() - began))
        two, one = rates
        print(
            f"{rules}: {one:.0f} recruit battles a second, {two / one:.2f} times that on two cores"
        )


def _battle(rules, seed, units, size):
    sheets = [
        replace(sheet, name=f"Unit {n}")
        for n, sheet in enumerate(islice(cycle(squad(seed)), units))
    ]
    return deploy(open_field(seed, size), sheets, sheets, rules, fog=True, seed=seed)


def _an_action(level, rules, units, size, seeds, most=600):
    player, seconds, actions = LEVELS[level](), 0.0, 0
    for seed in seeds:
        match = Match(_battle(rules, seed, units, size))
        while not match.outcome and not match.view().enemies:
            match.play(player.choose(match.view()))
        began, first = process_time(), len(match.steps)
        while not match.outcome and len(match.steps) < first + most:
            match.play(player.choose(match.view()))
        seconds += process_time() - began
        actions += len(match.steps) - first
    return seconds / actions


if __name__ == "__main__":
    parts = {part.__name__: part for part in (wins, limit, thinking, scale, cores)}
    sys.stdout.reconfigure(line_buffering=True)
    for part in sys.argv[1:] or parts:
        name, *size = part.split("=")
        parts[name](*map(int, size))
