"""End the real game at random moments, and resume it: `python -m benchmarks.kills [KILLS]`.

Each battle is killed again and again, and resumed with `skirmish load`, until it is over.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from skirmish.saves.store import read_save
from skirmish.saves.verify import first_difference
from tests.saves.killing import WAYS, play_until_killed


def main(kills=200):
    random, missing, unusable, battles, over = Random(0), Counter(), 0, 0, True
    with tempfile.TemporaryDirectory() as folder:
        for number in range(kills):
            way, arguments = WAYS[number % len(WAYS)], ["load"]
            if over:
                battles += 1
                (home := Path(folder, str(battles))).mkdir()
                rules = ("d20", "percentile")[battles % 2]
                arguments = ["play", "--rules", rules, "--seed", str(battles)]
            try:
                ending = play_until_killed(home, arguments, way, random.uniform(0, 1))
            finally:
                for report in home.glob("reports/*"):
                    print(f"kill {number + 1} ({way}) left a report:\n{report.read_text()}")
                    report.unlink()
            (save,) = (home / "saves").glob("*.json")
            match = read_save(save).match
            assert first_difference(match) is None
            missing[way, ending.steps - len(match.steps)] += 1
            unusable += way == "TERM" and not ending.terminal_usable
            over = match.outcome is not None
    print(f"{kills} kills in {battles} battles; every save loaded and played anew the same")
    for (way, actions), times in sorted(missing.items()):
        print(f"{way:16} {actions} actions missing: {times} times")
    print(f"terminal unusable after TERM: {unusable} times")
    return bool(unusable or any(actions > 1 for _, actions in missing))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
