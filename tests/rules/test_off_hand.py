"""The second of two guns, fired alone."""

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.ai.tactician import Tactician
from skirmish.ai.weights import ELITE, VETERAN
from skirmish.narration.labels import label
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, legal_attacks
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.events import Fired
from skirmish.saves.store import read_save, save_as
from tests.rules.table import TOUGH, duel, fitted
from tests.scenes import events, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import scene

ONE_SHOT = fitted("target-pistol", spare=0)


def main_gun_spent(rules="d20"):
    table = duel(rules, 20, ONE_SHOT, "luger", ready=2, red=TOUGH, **TOUGH).do(Fire(1))
    assert table.refusal(Fire(1)) is Refusal.EMPTY
    return table


def two_guns(*guns):
    return scene("1...2\n.....", [unit("A", *guns, ready=2)], [unit("B", "luger", **TOUGH)])


def test_it_fires_in_its_own_modes_with_no_penalty_for_the_hand():
    table, double = main_gun_spent(), Fire(1, "double", slot=1)
    assert legal_attacks(table.view, table[0], table[1]) == [Fire(1, slot=1), double]
    assert double in legal_actions(table.view)
    assert table.modifiers(double) == [{"level": 2, "range": 1, "double": -2, "flank": 2}] * 2
    assert [arm.loaded for arm in table.do(double)[0].arms] == [0, 6]


def test_it_takes_aim_and_keeps_watch():
    table = main_gun_spent().do(Aim(1))
    assert table.modifiers(Fire(1, slot=1))[0]["aim"] == 2
    table.play(Watch()).until(1).play(Move((4, 1)))
    assert [shot.slot for shot in table.events(Fired)] == [0, 1, 1]


def test_on_the_clock_only_the_main_hand_fires():
    table = main_gun_spent("percentile")
    assert table.refusal(Fire(1, slot=1)) is Refusal.NO_WEAPON
    assert table.refusal(Aim(1)) is table.refusal(Watch()) is Refusal.EMPTY


def test_like_guns_have_unlike_labels():
    view = two_guns("ingram", "ingram").match.view()
    labels = [label(view, view.me, each) for each in legal_attacks(view, view.me, view.units[1])]
    assert labels[-4:] == ["off hand", "off double", "off bursts", "off auto"]
    assert len(set(labels)) == len(labels)


def test_its_volley_goes_on_after_a_save():
    game = two_guns("target-pistol", "luger")
    game.match.play(Fire(1, "double", slot=1, split=True))
    match = read_save(save_as(game, "halfway")).match
    view = match.view()
    (rest,) = legal_attacks(view, view.me, view.units[1])
    assert label(view, view.me, rest) == "off double"
    match.play(rest)
    assert [shot.slot for shot in events(match, Fired)] == [1, 1]


@pytest.mark.parametrize("player", [Recruit(), Tactician(VETERAN), Tactician(ELITE)])
def test_the_ai_fights_on_with_it(player):
    table = main_gun_spent()
    while table.match.time < 6:
        table.play(player.choose(table.view)).until(0)
    assert sum(shot.slot for shot in table.events(Fired)) >= 3


@driven
async def test_it_is_fired_from_the_attack_list():
    game = two_guns("target-pistol", "luger")
    app = app_for(game)
    async with app.run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await press(pilot, "f")
        assert "3 off hand" in screen_text(app)
        assert "4 off double" in screen_text(app)
        await press(pilot, "3", "enter")
        assert events(game.match, Fired)[0].slot == 1
