"""Each lesson is won by doing as its coach says, and leads on to the next thing."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from skirmish.content.lessons import AGAINST_THE_CLOCK, FIRST_STEPS, LESSONS
from skirmish.match.game import new_game
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.specials.special import SpecialUsed
from skirmish.rules.model.actions import Wait
from skirmish.rules.model.plans import TOGETHER, Queue
from skirmish.saves.store import read_save, save_as
from skirmish.tui.battle import coach
from skirmish.tui.battle.moving import Moving
from skirmish.tui.kit.keys import BATTLE, Keymap
from skirmish.tui.kit.text import wrap
from tests.scenes import events
from tests.screens import app_for, driven, game_on, press, screen_text, settle
from tests.tui.lesson_player import advice_on, obey, play
from tests.tui.yard import SOLO

EACH_LESSON = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


async def finish(pilot):
    """Play the lesson that is open, and go on to its result."""
    match = game_on(pilot.app).match
    dice = Random(0)
    while not match.outcome:
        await obey(pilot, advice_on(pilot.app), dice)
    await press(pilot, "enter")
    return match


@driven
async def test_a_newcomer_wins_one_lesson_after_the_other_and_goes_on_to_a_battle():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter", "enter")
        first = await finish(pilot)
        assert any(isinstance(step.action, Defer) for step in first.steps)
        assert "VICTORY" in screen_text(pilot.app)
        assert "Next: Against the Clock" in screen_text(pilot.app)
        await press(pilot, "enter")
        await finish(pilot)
        assert "VICTORY" in screen_text(pilot.app)
        assert "Next: a short campaign" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "▸ The King's Shilling" in screen_text(pilot.app)


@driven
async def test_a_newcomer_may_begin_with_the_second():
    async with app_for().run_test() as pilot:
        await settle(pilot)
        await press(pilot, "enter", "down", "enter")
        assert game_on(pilot.app).match.setup.field.name == AGAINST_THE_CLOCK.name


@pytest.mark.parametrize("seed", range(8))
@driven
async def test_the_first_is_won_with_a_squad_move_a_flank_and_a_flush(seed):
    match, read = await play(FIRST_STEPS, seed)
    for taught in ("one order moves them both", "can flank you too", "has Moe flanked"):
        assert any(taught in text for text in read)
    assert [event.special for event in events(match, SpecialUsed)] == ["flush"]
    assert match.outcome.winner == "blue"
    assert len(match.view("blue").friends) == 2


@pytest.mark.parametrize("seed", range(8))
@driven
async def test_the_second_is_won_by_going_in_together(seed):
    match, _ = await play(AGAINST_THE_CLOCK, seed)
    decisions = [step.action for step in match.steps]
    friends = match.view("blue").friends
    assert [Queue(unit.id, TOGETHER) in decisions for unit in friends] == [True, True]
    assert match.outcome.winner == "blue"


@EACH_LESSON
@pytest.mark.parametrize("seed", range(8))
@driven
async def test_a_player_who_strays_from_the_advice_is_led_back_to_a_win(lesson, seed):
    match, _ = await play(lesson, seed, whims=0.2)
    assert match.outcome.winner == "blue"


@driven
async def test_the_advice_names_the_keys_as_they_are_bound():
    game = new_game(FIRST_STEPS.setup(), SOLO)
    async with app_for(game, keys={"squad-move": "Z"}).run_test() as pilot:
        await settle(pilot)
        assert "Press Z and then enter" in advice_on(pilot.app)


@driven
async def test_a_plan_that_skips_the_wait_is_caught():
    async with app_for(new_game(AGAINST_THE_CLOCK.setup(), SOLO)).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "p", "C", "enter")
        assert "Cal would be seen too soon" in advice_on(pilot.app)
        await press(pilot, "X")
        assert "upper door" in advice_on(pilot.app)


@EACH_LESSON
def test_whoever_dies_the_advice_fits_its_rows_and_names_only_the_living(lesson):
    state = lesson.setup().first_state()
    everyone = [unit._replace(unaware=False) for unit in state.units.values()]
    for dead in [*combinations(everyone, 1), *combinations(everyone, 2)]:
        units = {unit.id: unit for unit in everyone}
        units |= {unit.id: unit._replace(standing=False, fate="dead") for unit in dead}
        view = replace(state.view("blue"), units=units)
        for me in view.friends if view.enemies else ():
            text = coach.advice([Wait()], Moving(replace(view, actor=me.id)), Keymap(BATTLE, {}))
            assert not any(unit.name in text for unit in dead), text
            assert len(wrap(text, 78)) <= 3, text


@driven
async def test_a_lesson_that_was_saved_with_another_map_plays_on_without_a_coach():
    older = FIRST_STEPS._replace(grid=FIRST_STEPS.grid.replace("T", "."))
    async with app_for(
        read_save(save_as(new_game(older.setup(), SOLO), "old"))
    ).run_test() as pilot:
        await settle(pilot)
        assert not pilot.app.screen.panes.coach.display
        await press(pilot, "M", "enter")
        assert "Moe is sighted" in screen_text(pilot.app)


@driven
async def test_the_guards_side_has_no_coach():
    game = new_game(FIRST_STEPS.setup(), {"blue": "recruit", "red": "human"})
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        assert not pilot.app.screen.panes.coach.display
