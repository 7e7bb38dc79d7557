"""Suppression, ambushes, prisoners, doors and the fallen, as the player sees and orders them."""

from math import prod

import pytest

from skirmish import wording
from skirmish.narration.names import names_in
from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.model.actions import Move
from skirmish.rules.model.events import Rolled
from skirmish.rules.model.view import Noise
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.battle.moving import Moving
from tests.scenes import events, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import RULES, scene

both = pytest.mark.parametrize("rules", RULES)
DOC, IKE = unit("Doc", "thompson", "vk40"), unit("Ike", "luger")
CORNER = "1.........\n######2..."


async def after(game, *keys):
    """The screen as one line, with its runs of spaces closed up."""
    async with app_for(game).run_test(size=(100, 30)) as pilot:
        await settle(pilot)
        await press(pilot, *keys)
        return " ".join(screen_text(pilot.app).split())


def ordered(game):
    return next(step.action for step in game.match.steps if step.side == "blue")


def prompt(view, cursor):
    return Moving(view, cursor).prompt().text


@both
@driven
async def test_suppression_opens_on_an_enemy_and_is_laid_round_a_corner(rules):
    game = scene(CORNER, [DOC], [IKE], rules)
    assert "Ike 0% 0% 83%" in await after(game, "S")
    await after(game, "S", "enter")
    assert ordered(game) == Suppress((5, 0))


@both
@driven
async def test_a_lob_is_offered_as_one_with_its_penalty(rules):
    text = await after(scene(CORNER, [DOC], [IKE], rules), "g")
    assert "Lob the Grenade VK40 here?" in text and "lobbed" in text


@both
@driven
async def test_an_ambush_is_previewed_and_set(rules):
    game = scene("1.......2", [DOC], [IKE], rules)
    assert "If Ike steps here:" in await after(game, *"llll", "W")
    await after(game, *"llll", "W", "enter")
    assert ordered(game) == Watch((4, 0))


@both
@driven
async def test_a_door_is_opened_by_its_key_and_a_useless_key_says_why(rules):
    game = scene("1+..2", [unit("Doc", "luger")], [IKE], rules)
    assert "No fallen or captured friend" in await after(game, "A")
    assert "needs an automatic gun" in await after(game, "S")
    await after(game, "O")
    assert ordered(game) == OpenDoor((1, 0))


def test_a_walk_tells_what_it_costs_and_whom_it_corners():
    view = scene("1......2", [DOC], [IKE]).match.view()
    assert (prompt(view, (1, 0)), prompt(view, (2, 0))) == (
        "Walk 5'.",
        "Walk 10'. One attack only.",
    )
    pinned = view.with_units(view.units[1].with_condition("pinned", turns=1)._replace(hp=5))
    assert prompt(pinned, (5, 0)).endswith("It corners Ike: 58% to give up.")


@pytest.mark.parametrize("watch", [Watch(), Watch((5, 0))])
def test_the_odds_shown_for_a_watcher_are_those_that_it_rolls(watch):
    match = scene("1.......2", [DOC], [unit("Ike", "luger", hit_points=500)]).match
    match.play(watch)
    text = prompt(match.view(), (4, 0))
    match.play(Move((4, 0)))
    hit = 1 - prod(1 - roll.chance.hit[0] for roll in events(match, Rolled))
    assert f"Doc is watching: {wording.percent(hit)} to hit" in text


def test_the_map_tells_fates_apart_and_marks_a_noise():
    view = scene("1.2.2.2.2.", [DOC], [IKE] * 4).match.view()
    fates = enumerate(["bleeding", "dead", "captured", "fled"], 1)
    view = view.with_units(*(view.units[n]._replace(standing=False, fate=it) for n, it in fates))
    view.noises = (Noise("door", (9, 0), 3),)
    pieces = picture_of(view, names_in(view)).pieces
    assert {x: it.text for (x, _), it in pieces.items() if x} == {
        2: "×!",
        4: "† ",
        6: "⚐ ",
        9: "♪?",
    }
