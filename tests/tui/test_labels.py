"""Figures and states are worded so that they can be read only one way."""

import pytest

from skirmish.narration import labels
from skirmish.rules.model.chance import Chance, named
from tests.rules.table import duel


@pytest.mark.parametrize(
    ("total", "faces", "words"),
    [
        (4, 5, "4%, raised to 5%:"),
        (-20, 5, "-20%, raised to 5%:"),
        (40, 40, "40%:"),
        (-20, 0, "-20%:"),
    ],
)
def test_a_sum_that_is_raised_to_the_least_chance_says_so(total, faces, words):
    assert labels.reckoning(Chance(1, named(("skill", total)), (), (faces,), 100))[0][0] == words


@pytest.mark.parametrize(
    ("unhooked", "words"), [(None, "on a rig"), (0, "off hand on a rig"), (1, "main hand on a rig")]
)
def test_of_two_guns_the_one_on_a_rig_is_named(unhooked, words):
    gun = {"id": "colt-army", "accessories": ["swivel-rig"]}
    view = duel("d20", 40, gun, gun).view
    arms = tuple(arm._replace(hooked=arm.slot != unhooked) for arm in view.me.arms)
    assert labels.states(view, view.me._replace(arms=arms, hands=(0, 1))) == [words]
