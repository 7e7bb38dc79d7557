"""What each kind of action needs outside its own rules. A new kind is tried here by itself."""

import random
from typing import get_args

from skirmish import api
from skirmish.match.match import Match
from skirmish.narration.labels import TASKS
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.actions import Action, Handling, Leave
from skirmish.rules.model.plans import Go, Queue
from skirmish.rules.model.units import Task
from skirmish.rules.planning import after_plans
from tests.rules.table import TOUGH
from tests.scenes import setup, unit


def test_each_is_in_the_api():
    assert {kind.__name__ for kind in get_args(Action)} <= set(api.__all__)


def test_each_small_action_is_a_task_with_a_word():
    assert {kind.kind for kind in get_args(Handling)} <= set(get_args(Task)) == TASKS.keys()


def test_a_plan_foresees_what_a_small_action_makes_of_the_unit():
    guns = {"id": "luger", "accessories": ["swivel-rig"]}, "colt-1911"
    squads = [unit("A", *guns, **TOUGH)], [unit("B", **TOUGH)]
    match, dice, tried = Match(setup("1+.2", *squads, "percentile")), random.Random(1), set()
    while match.side != "blue":
        match.play(api.Wait())
    for _ in range(60):
        view = match.view()
        small = [it for it in legal_actions(view) if isinstance(it, Handling) and it != Leave()]
        match.play(Queue(0, action := dice.choice(small)))
        foreseen = after_plans(match.view(), 0)
        match.play(Go())
        while match.side != "blue":
            match.play(api.Wait())
        assert match.view().me.apart_from_the_moment() == foreseen.me.apart_from_the_moment()
        assert match.view().board == foreseen.board
        tried.add(action.kind)
    assert tried >= {"draw", "swap", "unhook", "open", "close"}
