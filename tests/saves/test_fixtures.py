"""Saves in each format. Every later version must load them.

Never write these anew: add a migration, and a pair of saves in the new format.
"""

from pathlib import Path

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.rules.events import Exploded
from skirmish.saves.encoding import FORMAT
from skirmish.saves.store import read_save
from tests.saves.battles import RULES
from tests.scenes import events

FIXTURES = Path(__file__).parent / "fixtures"


def play_out(match):
    while not match.outcome:
        match.play(Recruit().choose(match.view()))


def test_format_1_in_the_middle_of_a_volley():
    match = read_save(FIXTURES / "format-1-d20.json").match
    view = match.view()
    assert (view.time, view.me.id, view.volley.mode, view.volley.slots) == (8, 0, "double", (0,))
    assert [(unit.at, unit.hp) for unit in view.friends] == [
        ((5, 1), 29),
        ((5, 2), 12),
        ((0, 2), 20),
    ]
    assert (view.me.arms[0].loaded, match.steps[-1].rolls) == (7, 179)
    play_out(match)


def test_format_1_with_actions_in_progress_and_a_live_grenade():
    match = read_save(FIXTURES / "format-1-percentile.json").match
    blue, red, saved = match.view("blue"), match.view("red"), len(match.steps)
    (grenade,) = blue.charges
    assert (blue.time, blue.me.id, match.steps[-1].rolls) == (295, 2, 102)
    assert (grenade.weapon.name, grenade.at, grenade.due) == ("Grenade L2A1", (6, 1), 309)
    assert (blue.units[0].task, blue.units[0].hp, red.units[4].task) == ("fire", 1, "walk")
    play_out(match)
    assert grenade.at in [event.charge.at for event in events(match, Exploded, since=saved)]


@pytest.mark.parametrize("rules", RULES)
def test_the_present_format_has_its_fixtures(rules):
    assert (FIXTURES / f"format-{FORMAT}-{rules}.json").is_file()
