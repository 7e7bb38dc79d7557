import copy
import pickle
import re
from pathlib import Path

import pytest

from skirmish import api
from skirmish.content.library import prepare
from skirmish.sim.battles import simulate
from skirmish.sim.tally import Tally
from tests.rules.table import BOTH

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/bots.md").read_text(encoding="utf-8")


def test_the_manuals_examples_run(capsys):
    for code in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL):
        exec(code, {})
    assert capsys.readouterr().out.count("Outcome(") >= 2


def test_the_manual_names_everything():
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []


def play(match, decisions):
    for _ in range(decisions):
        match.play(api.LEVELS["recruit"]().choose(match.view()))
    return match


def test_each_battle_has_a_new_seed_that_makes_it_again():
    battles = [api.new_battle("warehouse") for _ in range(5)]
    assert len({battle.seed for battle in battles}) > 1
    assert api.new_battle("warehouse", seed=battles[0].seed).steps == battles[0].steps
    assert api.new_battle(seed=0).seed == 0


def test_names_work_in_any_letter_case_and_a_list_is_a_square():
    view = api.new_battle(rules="D20", seed=1).view()
    assert view.rules == "d20"
    assert api.LEVELS["Elite"]().choose(view) == api.hint(view).action
    assert api.feet([0, 0], (2, 2)) == 15


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("new_battle(rules='d6')", "d20, percentile, not 'd6'"),
        ("new_battle(None)", "map_name should be"),
        ("new_battle('warehouse', red=3)", "red should be"),
        ("new_battle('warehose')", "no such map"),
        ("new_battle(seed='7')", "seed should be"),
        ("new_battle(fog='no')", "fog should be"),
        ("Match('warehouse')", "use new_battle"),
        ("battle.view('green')", "'blue' or 'red', not 'green'"),
        ("battle.play(Wait)", "not an action"),
        ("preview(view, Wait())", "Only an attack"),
        ("preview(battle, Fire(1))", "should be a View"),
        ("refusal(Wait(), view)", "should be a View"),
        ("legal_actions(battle)", "should be a View"),
        ("hint(battle.view)", "should be a View"),
        ("LEVELS['elite']().choose(battle)", "should be a View"),
        ("LEVELS['recruit']().choose(None)", "should be a View"),
        ("LEVELS['ace']", "recruit, veteran, elite, not 'ace'"),
        ("feet(view.me, (0, 0))", "two whole numbers"),
        ("sees(view, (0, 0), (1, 1))", "view's .board"),
        ("sees(view.board, (0, 0), (-1, 1))", "is off the"),
        ("cover(view.board, (999, 0), (1, 1))", "is off the"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    battle = api.new_battle(seed=1)
    with pytest.raises(Exception, match=cause):
        eval(call, vars(api) | {"battle": battle, "view": battle.view()})


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("fog", [True, False])
def test_nothing_answers_for_the_enemy(rules, fog):
    battle = api.new_battle(rules=rules, fog=fog, seed=1)
    view = battle.view("red" if battle.side == "blue" else "blue")
    assert (battle.view().deciding, view.deciding, api.legal_actions(view)) == (True, False, [])
    askers = [api.hint, *(level().choose for level in api.LEVELS.values())]
    assert api.refusal(view, api.Wait()) is api.Refusal.WAITING
    for ask in [*askers, lambda view: api.preview(view, api.Fire(0))]:
        with pytest.raises(api.Refused, match="decision"):
            ask(view)


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_independent_and_plays_on_alike(rules, clone):
    battle = play(api.new_battle(rules=rules, seed=1), 10)
    view, twin = clone(battle.view()), play(clone(battle), 15)
    assert (len(battle.steps), view) == (11, battle.view())
    assert api.hint(view) == api.hint(battle.view())
    view.units.clear()
    assert play(battle, 15).steps == twin.steps


def test_the_view_holds_the_whole_roster_of_the_enemy():
    battle = api.new_battle(seed=1)
    blue, red = battle.view("blue"), battle.view("red")
    assert len(blue.enemies) < len(blue.roster)
    assert blue.roster == {unit.id: unit.sheet for unit in red.friends}
    blue.roster.clear()
    assert play(battle, 1).view("blue").roster


def test_the_names_for_many_battles_check_their_arguments():
    assert prepare(rules="D20").rules == "d20"
    with pytest.raises(TypeError, match="setup should be"):
        next(simulate("warehouse", 1))
    with pytest.raises(ValueError, match="side should be one of blue, red"):
        Tally().wins("green")
    with pytest.raises(IndexError, match="off the 23x15 map"):
        prepare().field.board.terrain((-1, 0))
