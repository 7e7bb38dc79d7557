"""End the real game in a campaign, and resume it: `python -m benchmarks.run_kills [KILLS]`.

The campaign is a tiny one, so that most kills come near the end of a battle or in camp.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from skirmish.saves.runs import read_run
from tests.campaign.plays import TINY
from tests.saves.killing import WAYS, play_until_killed

QUICK = TINY.replace('"eliminate"', '"eliminate"\ngrid = "11111.222"').replace(
    "40, 50, 60", "9, 9, 9"
)
MOMENTS = {b"Fire": 0.5, b"See the result": 0.15, b"To camp": 0.1, b"Set out": 0.15}
"""What the screen has shown, and the most seconds after that."""
STORY = b"|How it began"
"""Shown at the end of a run, after which none of the others would be."""


def faults(file, before, ending):
    """`before` is the run as the last kill left it."""
    run, battles = file.run, [file.replay(n).match for n in range(len(file.run.story))]
    if before and (run.story[: len(before.story)], run.seed) != (before.story, before.seed):
        yield "a result was lost"
    if before and run.story == before.story and run.offers != before.offers:
        yield "the offers were drawn again"
    if len({each.seed for each in battles}) < len(battles):
        yield "a result was counted twice"
    steps = {it.seed: len(it.steps) for it in [*battles, *([file.game.match] if file.game else [])]}
    if ending.steps - steps.get(ending.seed, 1) > 1:
        yield "more than one action was lost"


def main(kills=200):
    random, found, places, before, runs = Random(0), Counter(), Counter(), None, 0
    with tempfile.TemporaryDirectory() as folder:
        while places.total() < kills:
            if before is None:
                runs += 1
                (home := Path(folder, str(runs))).joinpath("campaigns").mkdir(parents=True)
                (home / "campaigns" / "tiny.toml").write_text(QUICK)
            after, seconds = random.choice([*MOMENTS.items()][: len(MOMENTS) if before else 1])
            way = WAYS[places.total() % len(WAYS)]
            ending = play_until_killed(
                home, ["campaign", "tiny"], way, random.uniform(0, seconds), after + STORY
            )
            (path,) = (home / "runs").glob("*.json")
            file = read_run(path)
            found.update(
                [*faults(file, before, ending), *["a crash" for _ in home.glob("reports/*")]]
            )
            resting = bool(file.game and file.game.match.outcome)
            places["at a battle's end" if resting else "in battle" if file.game else "in camp"] += 1
            before = None if file.run.ending else file.run
    print(f"{kills} kills in {runs} runs: {dict(places)}. Faults: {dict(found) or 'none'}")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
