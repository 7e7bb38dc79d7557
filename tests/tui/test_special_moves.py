"""Special moves, waiting for a friend and carrying one, as the player sees and orders them."""

import pytest

from skirmish.narration.names import names_in
from skirmish.rules.abilities import (
    SPECIALS,
    Carry,
    Dare,
    Defer,
    Flush,
    Free,
    Hurl,
    PinDown,
    PutDown,
    Rush,
    SnapShot,
)
from skirmish.rules.model.actions import Fire, Wait
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.plans import Queue
from skirmish.rules.model.traits import TRAITS
from skirmish.tui.battle import coach, dialogs
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.battle.mode_changes import interpret, previewing
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.timeline import Timeline
from skirmish.tui.battle.using import Using
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.keys import BATTLE, Keymap
from skirmish.wording import percent
from tests.rules.table import BOTH, Table
from tests.scenes import unit
from tests.screens import app_for, click, driven, press, screen_text, settle
from tests.tui.test_danger import text
from tests.tui.test_the_fight import after, ordered
from tests.tui.yard import scene

both = pytest.mark.parametrize("rules", BOTH)
KATE, IKE, BILLY = unit("Kate", "kar-98"), unit("Ike", "luger"), unit("Billy", "luger")
WALL = "1.....=2.\n1........\n......=2."


def doc(*traits, gun="luger"):
    return unit("Doc", gun, traits=list(traits))


def shown(mode):
    return text(mode.panel(31, 15))


@both
@pytest.mark.parametrize("kind", SPECIALS)
def test_every_move_is_named_and_is_two_keys_away(rules, kind):
    grid = "12.\n1.." if kind is Hurl else "1..=2\n1...."
    soldier = doc(*(name for name, each in TRAITS.items() if kind.kind in each.abilities))
    for name, each in KINDS.items():
        if kind.kind in each.rule.abilities:
            grid, soldier = "1.....2\n1......", soldier | {"kind": name}
    view = Table(grid, [soldier, KATE], [IKE], rules).until(0).view
    me = view.me.with_arm(view.me.main._replace(loaded=3))
    moving = Moving(view.with_units(me, view.units[1]._replace(acted=True)))
    assert (Do.SPECIAL, kind.name) in moving.offers()
    assert f"{kind.name} ready" in shown(moving)
    mode = interpret(moving, Do.SPECIAL)
    use = mode.handle_command(Do.CONFIRM)
    assert isinstance(use, kind)
    assert mode.prompt().role != "bad"
    assert kind.name.lower() in shown(mode).lower()
    assert previewing(moving, use).handle_command(Do.CONFIRM) == use


@pytest.mark.parametrize(("rules", "when"), [("d20", "in round 4"), ("percentile", "at 12.2s")])
def test_a_spent_move_says_when_it_is_ready(rules, when):
    moving = Moving(Table(WALL, [doc("assault")], [IKE], rules).do(Rush()).view)
    assert f"Rush ready {when}" in shown(moving)
    assert interpret(moving, Do.SPECIAL) == f"Rush is ready {when}."
    assert (Do.SPECIAL, "Rush") not in moving.offers()


def test_the_key_goes_through_a_units_moves_and_tab_through_the_targets():
    moving = Moving(Table(WALL, [doc("assault", "grenadier", "gunner")], [IKE, BILLY]).view)
    flush = interpret(moving, Do.SPECIAL)
    assert (flush.use, flush.handle_command(Do.NEXT).use) == (Flush(1), Flush(2))
    assert flush.click((7, 2)).use == Flush(2)
    pin = interpret(flush, Do.SPECIAL)
    assert (pin.action, interpret(pin, Do.SPECIAL).use) == (PinDown(1), Rush())


def test_a_flush_shows_where_the_enemy_ends_up_and_the_shot_that_it_sets_up():
    table = Table(WALL, [doc("grenadier"), KATE], [IKE])
    view = table.view
    mode = Using(view, Flush(2))
    picture = picture_of(view, mode.names)
    mode.paint(picture)
    table.play(Flush(2), d6=[6, 6])
    assert picture.pieces[table[2].at].name == "(IK)"
    drop = table.preview(Fire(2, "double")).risks[0].drop
    assert f"{percent(Flush(2).chance(view, view.me))} to work." in shown(mode)
    assert f"Then Kate can drop Ike: {percent(drop)}." in shown(mode)


def test_an_opening_that_nobody_can_use_in_time_is_called_so():
    view = Table(WALL, [doc("grenadier"), KATE], [IKE]).view
    late = view.with_units(view.units[1]._replace(acted=True))
    assert "Nobody has a shot before Ike recovers." in shown(Using(late, Flush(2)))


def test_the_coach_explains_a_preview():
    mode = Using(Table(WALL, [doc("assault")], [IKE]).view, Rush())
    assert "what this would lead to" in coach.advice([], mode, Keymap(BATTLE, {}))


def test_a_hurl_sets_up_the_brawlers_own_shot():
    table = Table("12...", [doc("brawler")], [IKE])
    words = shown(Using(table.view, Hurl(1)))
    drop = table.play(Hurl(1), d20=[1]).preview(Fire(1, "double")).risks[0].drop
    assert f"Then Doc can drop Ike: {percent(drop)}." in words


@both
def test_a_dare_tells_its_danger(rules):
    view = Table(WALL, [doc("fearless"), KATE], [IKE], rules).view
    hit = Dare(2).danger(view, view.me).hit
    assert f"The shot at Doc: {percent(hit)} to hit" in shown(Using(view, Dare(2)))


def test_a_rush_shows_the_longer_reach_and_the_flank_in_it():
    table = Table("1.......=2\n..........", [doc("assault")], [IKE])
    before, mode = Moving(table.view).ground(), Using(table.view, Rush())
    assert mode.ground() == Moving(table.play(Rush()).view).ground() != before
    assert "Walks 45', not 30'. Then Doc can flank Ike" in shown(mode)


@both
@driven
async def test_a_special_shot_is_in_the_attack_list_with_its_odds(rules):
    game = scene(WALL, [doc("fast-draw")], [IKE], rules)
    risk = SnapShot(1).risks(game.match.view(), game.match.view().me)[0]
    assert f"snap shot {percent(risk.hit)} {risk.damage:.0f}" in await after(game, "f")
    await after(game, "E", "enter")
    assert ordered(game) == SnapShot(1)


@driven
async def test_a_special_shot_that_can_hit_a_friend_is_confirmed():
    game = scene("1........12", [doc("gunner", gun="field-gun"), KATE], [IKE])
    assert "This can hit Kate" in await after(game, "E", "enter")


@driven
async def test_a_move_can_be_planned():
    game = scene(WALL, [KATE, doc("grenadier")], [IKE], "percentile")
    await after(game, ".", "E", "enter")
    assert ordered(game) == Queue(1, Flush(2))


@driven
async def test_a_move_is_a_click_away_and_has_one_row_in_the_list():
    game = scene(WALL, [doc("grenadier"), KATE], [IKE, BILLY])
    async with app_for(game).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await click(pilot, "Flush out")
        assert "to work" in screen_text(pilot.app)
        await press(pilot, "escape", "d")
        items = [item.label for item in pilot.app.screen.query_one("Menu").items]
        assert items.count("Flush out") == items.count("Act after a friend") == 1
        await press(pilot, "enter")
        assert "to work" in screen_text(pilot.app)


def test_waiting_for_a_friend_is_previewed_and_shown_in_the_order_of_play():
    table = Table(WALL, [doc(), KATE], [IKE])
    moving = Moving(table.view)
    assert (Do.AFTER, "After") in moving.offers()
    mode = interpret(moving, Do.AFTER)
    assert "No enemy in sight would act before Doc." in shown(mode)
    slow = table.view.with_units(table.view.units[1]._replace(initiative=-5))
    assert "Ike would act before Doc." in shown(Using(slow, Defer(1)))
    view = table.play(mode.handle_command(Do.CONFIRM)).view
    assert "▸Kate → Doc" in text([Timeline(view, names_in(view)).strip(None, 80)])
    assert (Do.AFTER, "After") not in Moving(table.play(Wait()).view).offers()


@pytest.mark.parametrize(
    ("fate", "key", "label", "action"),
    [("bleeding", Do.CARRY, "Carry", Carry(1)), ("captured", Do.AID, "Free", Free(1))],
)
def test_a_fallen_or_captured_friend_brings_a_key(fate, key, label, action):
    view = Table(WALL, [doc(), KATE], [IKE]).view
    assert (key, label) not in Moving(view).offers()
    moving = Moving(view.with_units(view.units[1]._replace(standing=False, fate=fate)))
    assert (key, label) in moving.offers()
    assert interpret(moving, key) == action


@driven
async def test_a_carried_friend_is_on_the_map_and_in_the_count_of_those_who_get_away():
    game = scene("1...........2\n1............", [doc(), KATE], [IKE])
    view = game.match.view()
    kate = view.units[1]._replace(standing=False, fate="bleeding", at=view.me.at)
    reeling = view.enemies[0].with_condition(OFF_BALANCE.name).with_condition("pinned", 1)
    view = view.with_units(view.me._replace(carrying=1), kate, reeling)
    pieces = picture_of(view, names_in(view)).pieces
    assert (pieces[0, 0].badge, pieces[12, 0].badge) == ("&", "~")
    assert interpret(Moving(view), Do.CARRY) == PutDown()
    async with app_for(game).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        dialogs.withdraw(pilot.app.screen, view, lambda: None)
        await settle(pilot)
        assert "Carried out: Kate." in screen_text(pilot.app)


@driven
async def test_space_after_putting_a_turn_off_does_not_say_that_it_ended():
    game = scene("1.....2\n1......", [unit("Ann", "luger"), unit("Bob", "luger")], [unit("Foe")])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "D", "enter", "space")
        assert "Ann's turn is put off. Press space again to skip Bob's" in screen_text(pilot.app)


@driven
async def test_a_special_shot_outlasts_a_tab_past_an_enemy_out_of_sight():
    blue = [unit("Ann", "luger", traits=["marksman"])]
    game = scene("1.....2\n...####\n...#..2", blue, [unit("Foe"), unit("Gus")])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "E")
        special = pilot.app.screen.mode.action
        await press(pilot, "tab", "tab", "enter")
        assert type(special) is not Fire
        assert special in [step.action for step in game.match.steps]
