"""Worked examples: a grid, both sides' units, and the odds of the first blue unit's shot."""

import json
from pathlib import Path

import pytest

from skirmish.cli.odds_report import first_shot_odds
from tests.scenes import setup

LINES = Path(__file__).with_name("examples.jsonl").read_text("utf-8").splitlines()


def rounded(odds):
    return json.loads(json.dumps(odds), parse_float=lambda text: round(float(text), 5))


@pytest.mark.parametrize("number", range(1, len(LINES) + 1))
def test_the_example_on_this_line_gives_its_odds(number):
    case = json.loads(LINES[number - 1])
    scene = setup(
        "\n".join(case["grid"]), case["blue"], case["red"], case["rules"], as_written=True
    )
    assert scene.first_state().as_written
    odds = first_shot_odds(scene, case.get("aim", 0), case.get("hurried", False))
    assert rounded(odds) == rounded(case["odds"])
