"""Warnings, guards and the alarm, as the map and the panel show them."""

from dataclasses import replace

import pytest

from skirmish import wording
from skirmish.narration.names import names_in
from skirmish.rules.abilities import KnockOut, Mark
from skirmish.rules.abilities.warned import coming_attacks
from skirmish.rules.check.noticing import noticed_squares
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.view import Marker
from skirmish.rules.model.warning_events import AlarmRose, Warned, WarningEnded
from skirmish.tui.battle import panels
from skirmish.tui.battle.danger import dangers
from skirmish.tui.battle.guard_duty import knock_out_from, known_guards
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.battle.mode_changes import interpret
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.using import Using
from skirmish.tui.kit.commands import Do
from skirmish.tui.map.picture import EAST_EDGE, SOUTH_EDGE
from tests.rules.table import BOTH, Table, crowd
from tests.rules.test_guards import guard, yard
from tests.rules.test_warnings import FIELD, MOVES, warned

pytestmark = pytest.mark.parametrize("rules", BOTH)


def words(rows):
    return " ".join(" ".join("".join(span.text for span in row) for row in rows).split())


def panel(view, cursor=None):
    return words(Moving(view, cursor).panel(34, 30))


def tinted(view, role):
    squares = 0
    for tint in picture_of(view, names_in(view)).tints:
        if tint.role == role and tint.mark not in (EAST_EDGE, SOUTH_EDGE):
            squares |= tint.squares
    return squares


@pytest.mark.parametrize("kind", MOVES)
def test_a_warning_is_on_the_map_in_the_panel_and_in_the_overlay_with_its_odds(rules, kind):
    view = warned(rules, kind, crowd(2, "luger")).until(1).view
    (attack,) = coming_attacks(view)
    drop = attack.risk(view, view.me).drop
    here = view.board.grid.bit(view.me.at)
    picture = picture_of(view, names_in(view))
    assert kind == "sniper" or tinted(view, "warned") & here
    assert attack.by.at in [shot.origin for shot in picture.shots]
    assert view.me.at in [caption.at for caption in picture.captions if caption.role == "peril"]
    assert f"{wording.percent(drop)} to drop here" in panel(view)
    assert (here, drop) in dangers(view, view.me)
    assert "Clear of Foe's" in panel(view, (0, 1) if kind != "bomber" else (3, 3))


def test_a_friends_danger_is_told_to_whoever_decides(rules):
    assert "Foe's mark is on Unit 1" in panel(warned(rules, "sniper").until(0).view)


def test_the_cursor_on_an_enemy_says_what_beats_it(rules):
    view = warned(rules, "charger").until(0).view
    assert "Step off the path." in panel(view, view.units[2].at)


@pytest.mark.parametrize("kind", MOVES)
def test_a_player_sees_what_a_warning_would_do_before_giving_it(rules, kind):
    table = Table(FIELD, [{"name": "Me", "kind": kind}], crowd(1, "luger"), rules).until(0)
    view = table.view.with_units(table[0]._replace(at=(3, 0)))
    assert "If Unit 0 stays there:" in words(Using(view, MOVES[kind](1)).panel(34, 30))


def test_a_guards_gaze_is_drawn_and_a_walk_through_it_is_warned_of(rules):
    view = yard(rules, guard([3, 0], "south")).view
    assert tinted(view, "gaze") == noticed_squares(view.board, view.units[1])
    assert "No known guard notices you here." in panel(view)
    assert "Guard notices you here." in panel(view, (3, 1))
    assert "Guard would notice you on the way." in Moving(view, (6, 1)).prompt().text
    assert "Then you can knock out Guard." in Moving(view, (2, 0)).prompt().text


def test_where_a_round_will_look_next_is_drawn(rules):
    view = yard(rules, guard([12, 1], patrol=[[9, 1]])).view
    assert "Guard will notice you here" in panel(view, (2, 1))


def test_one_key_knocks_a_guard_out(rules):
    view = yard(rules, guard([1, 1], "east")).view
    assert (Do.USE, "Knock out") in Moving(view).offers()
    assert interpret(Moving(view), Do.USE) == KnockOut(1)


def test_a_coming_shout_and_the_alarm_are_shown(rules):
    table = yard(rules, guard([8, 1], "west"))
    assert "Guard will shout" in panel(table.view)
    assert "1/3" in words([panels.header(table.through(Wait(), AlarmRose).view, 80)])


def test_an_enemy_out_of_sight_is_harmless_only_until_its_warning_is_due(rules):
    sniper = [{"name": "Foe", "kind": "sniper"}]
    table = Table("1.......2\n.########\n.........", crowd(1), sniper, rules, fog=True)
    table.until(1).through(Mark(0), Warned).until(0).play(Move((1, 2)))
    while not table.events(WarningEnded):
        table.play(Wait())
    assert any(drop for _, drop in dangers(table.until(0).view, table[0]))


def test_a_square_is_not_called_clear_if_the_walk_there_comes_too_late(rules):
    table = warned(rules, "bomber", crowd(2, "luger")).until(1)
    while table.view.clocked and table[2].due - table.match.time > 8:
        table.play(Wait()).until(1)
    assert ("Clear of" in panel(table.view, (5, 3))) == (rules == "d20")


def test_a_knockout_that_another_guard_would_see_is_warned_of(rules):
    view = yard(rules, guard([3, 0], "east"), guard([3, 2], "north", name="Mate")).view
    assert "knock out Guard. Mate would see the body." in knock_out_from(
        view, names_in(view), (2, 0)
    )


def test_a_post_that_is_out_of_sight_is_remembered_until_the_alarm_is_full(rules):
    view = yard(rules, guard([12, 1], "east")).view
    marker = Marker(view.units[1], view.time)
    view = replace(view, units={0: view.me}, markers={1: marker})
    assert [len(known_guards(replace(view, alarm=level))) for level in (0, 2, 3)] == [1, 1, 0]
