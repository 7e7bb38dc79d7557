"""End the real game at random moments, and resume it: `python -m benchmarks.kills [KILLS]`.

It makes that many kills in single battles, and as many again in runs of a campaign with flags
and choices. Each battle or run is killed and resumed again and again until it is over. It exits
with 1 if it finds any fault.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from skirmish.saves.store import read_save
from skirmish.saves.verify import first_difference
from tests.saves.killing import WAYS, play_until_killed
from tests.saves.killing_runs import MOMENTS, finished_battles, kill_a_run, run_faults


def common_faults(home, way, ending, steps_saved):
    """The faults that any kill can show. Crash reports are printed and removed."""
    if ending.steps - steps_saved > 1:
        yield "more than one action was lost"
    if way == "TERM" and not ending.terminal_usable:
        yield "the terminal was left unusable"
    for report in home.glob("reports/*"):
        print(report.read_text())
        report.unlink()
        yield "the game crashed"


def kill_battles(folder, kills, random):
    """Returns how often each fault was found."""
    faults = Counter()
    actions_lost = Counter()
    battles = 0
    over = True
    for number in range(kills):
        way = WAYS[number % len(WAYS)]
        if over:
            battles += 1
            home = folder / f"battle-{battles}"
            home.mkdir()
            rules = "percentile" if battles % 2 else "d20"
            arguments = ["play", "--rules", rules, "--seed", str(battles)]
        else:
            arguments = ["load"]
        ending = play_until_killed(home, arguments, way, random.uniform(0, 1))
        (path,) = (home / "saves").glob("*.json")
        match = read_save(path).match
        faults.update(common_faults(home, way, ending, len(match.steps)))
        if first_difference(match):
            faults["a save did not play again the same"] += 1
        actions_lost[way, ending.steps - len(match.steps)] += 1
        over = match.outcome is not None
    print(f"{kills} kills in {battles} battles")
    for (way, actions), times in sorted(actions_lost.items()):
        print(f"  {way:16} {actions} actions lost: {times} times")
    return faults


def kill_runs(folder, kills, random):
    """Returns how often each fault was found."""
    faults = Counter()
    places = Counter()
    runs = 0
    before = None  # The run as the last kill left it.
    for number in range(kills):
        way = WAYS[number % len(WAYS)]
        if before is None:
            runs += 1
            home = folder / f"run-{runs}"
        words = random.choice(list(MOMENTS))
        ending, file = kill_a_run(home, way, words, random.uniform(0, MOMENTS[words]))
        faults.update(run_faults(file, ending, before))
        faults.update(common_faults(home, way, ending, steps_saved_in(file, ending.seed)))
        places[place_in(file)] += 1
        before = None if file.run.ending else file.run
    print(f"{kills} kills in {runs} runs")
    for place, times in sorted(places.items()):
        print(f"  {place}: {times} times")
    return faults


def steps_saved_in(file, seed):
    """How many steps a run holds of the battle with this seed."""
    if file.game and file.game.match.seed == seed:
        return len(file.game.match.steps)
    for match in finished_battles(file):
        if match.seed == seed:
            return len(match.steps)
    return 1  # A battle's opening is no action of the player's, so it is never counted as lost.


def place_in(file):
    if file.run.ending:
        return "after the run's end"
    if file.run.scene is not None:
        return "at a scene"
    if not file.game:
        return "in camp"
    if file.game.match.outcome:
        return "at a battle's end"
    return "in battle"


def main(kills=200):
    with tempfile.TemporaryDirectory() as folder:
        faults = kill_battles(Path(folder), kills, Random(0))
        faults += kill_runs(Path(folder), kills, Random(0))
    print(f"Faults: {dict(faults) or 'none'}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
