"""What saving costs in a battle ten times the usual length: `python -m benchmarks.saves`.

The usual battle is the default one between veterans. In the long one, nobody falls or runs.
"""

import os
import tempfile
from dataclasses import replace
from statistics import median
from time import perf_counter, process_time, sleep

from skirmish.ai.levels import LEVELS
from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.setup import NO_MISSION
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import read_save

PLAYERS = {"blue": HUMAN, "red": "veteran"}
TIMED = 30
"""How many of a battle's last actions are timed."""
SECONDS_BETWEEN_ACTIONS = 0.03


def play(game):
    game.match.play(LEVELS["veteran"]().choose(game.match.view()))


def usual_length(rules):
    games = [new_game(prepare(rules=rules, seed=seed), PLAYERS) for seed in range(5)]
    for game in games:
        while not game.match.outcome:
            play(game)
    return max(TIMED + 1, median(len(game.match.steps) for game in games))


def endless(rules):
    """The default battle with no mission or flanks, and tough, fearless, harmless units."""
    setup = prepare(rules=rules, as_written=True)
    field = replace(setup.field, objective="eliminate", rounds=1000, ticks=62_500)
    placements = []
    for each in setup.placements:
        gear = [
            replace(it, weapon=replace(it.weapon, damage="1d2", shock=0, break_=0), spare=5000)
            for it in each.sheet.gear
        ]
        sheet = replace(each.sheet, gear=tuple(gear), traits=("fearless",), kind=None)
        placements.append(replace(each, sheet=sheet, hit_points=500))
    return new_game(
        replace(setup, field=field, placements=tuple(placements), mission=NO_MISSION), PLAYERS
    )


def measure(rules, length):
    """The milliseconds that `save` waits, that a save takes and that a load takes, and the kB."""
    game = endless(rules)
    while len(game.match.steps) < length - TIMED:
        play(game)
    saver = Autosaver(game, print)
    waits = []
    work = []
    saver.save()
    sleep(0.5)
    for _ in range(TIMED):
        play(game)
        clock = perf_counter()
        cpu = process_time()
        saver.save()
        waits.append(perf_counter() - clock)
        sleep(SECONDS_BETWEEN_ACTIONS)
        work.append(process_time() - cpu)
    path = saver.close()
    read_save(path)  # The first load also builds the validators, so the second is timed.
    cpu = process_time()
    read_save(path)
    load = process_time() - cpu
    return 1000 * median(waits), 1000 * median(work), 1000 * load, path.stat().st_size / 1000


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        print(f"{'':22}{'wait, ms':>10}{'CPU, ms':>10}{'load, ms':>10}{'kB':>10}")
        for rules in RULESETS:
            length = usual_length(rules)
            usual = measure(rules, length)
            long = measure(rules, 10 * length)
            ratios = [b / a for a, b in zip(usual, long, strict=True)]
            rows = {f"{length} steps": usual, f"{10 * length} steps": long, "ratio": ratios}
            for name, figures in rows.items():
                print(f"{rules:11}{name:11}" + "".join(f"{each:10.2f}" for each in figures))


if __name__ == "__main__":
    main()
