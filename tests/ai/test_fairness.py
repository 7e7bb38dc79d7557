"""The AI goes by its side's view and by nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish.ai.hint import hint
from skirmish.ai.levels import LEVELS
from skirmish.match.match import Match, state_after
from skirmish.rules.choices import refusal
from skirmish.rules.model.units import OTHER
from tests.ai.stage import choice, random_setup

levels = st.sampled_from(list(LEVELS))


@st.composite
def battles(draw):
    """A small random battle, some decisions in and not yet over."""
    match = Match(random_setup(draw(st.integers(0, 10_000)), most_units=3, longest=20))
    for _ in range(draw(st.integers(0, 14))):
        before = list(match.steps)
        match.play(choice("veteran", match.view()))
        if match.outcome:
            return Match(match.setup, before)
    return match


@given(
    battles().filter(lambda match: len(match.view().units) < len(match.setup.units)),
    levels,
    st.data(),
)
def test_moving_an_unseen_enemy_never_changes_a_choice(match, level, data):
    view, state = match.view(), state_after(match.setup, match.steps)
    dark = view.board.walkable & ~view.visible()
    for enemy in state.standing(OTHER[view.side]):
        free = list(view.board.grid.squares(dark & ~state.occupied()))
        if enemy.id not in view.units and free:
            at = data.draw(st.sampled_from(free))
            state.put(enemy._replace(at=at, hp=1, hands=(), due=999))
    assert choice(level, state.view(view.side)) == choice(level, view)


@pytest.mark.parametrize("seed", range(8))
def test_a_player_keeps_no_memory_and_plays_legally_to_the_end(seed):
    match = Match(random_setup(seed, most_units=3, longest=16, rounds=12))
    players = {"blue": LEVELS["elite"](), "red": LEVELS["veteran"]()}
    while not match.outcome:
        action = players[match.side].choose(match.view())
        if len(match.steps) % 7 == 0:
            resumed = Match(match.setup, match.steps).view()
            assert choice("elite" if match.side == "blue" else "veteran", resumed) == action
        match.play(action)


@settings(max_examples=25)
@given(battles())
def test_a_hint_is_the_elites_choice_in_one_line(match):
    view = match.view()
    action, why = hint(view)
    assert action == choice("elite", view)
    assert not refusal(view, action)
    assert why.endswith(".")
    assert "\n" not in why
