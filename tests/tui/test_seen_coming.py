"""No soldier is lost in a way that the panel could not have shown, and what it shows is true."""

from dataclasses import replace

import pytest

from skirmish.board.cover import cover
from skirmish.match.event_cursor import EventCursor
from skirmish.rules.abilities import CalledShot, Flush, Listen, Watch
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.plans import Plan
from skirmish.rules.model.view import Marker
from skirmish.tui.battle import coach
from skirmish.tui.battle.mode_changes import interpret
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.squad_places import places_at
from skirmish.tui.battle.squad_pointing import SquadPointing
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.battle.using import Using
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.keys import BATTLE, Keymap
from skirmish.wording import percent, seconds
from tests.rules.table import BOTH, Table, crowd
from tests.scenes import unit
from tests.screens import app_for, driven, settle
from tests.tui.test_danger import assert_never_safer, panel, text
from tests.tui.test_perils import DOC, FIELD, IKE, KATE, down, told
from tests.tui.yard import scene

LOLA = unit("Lola", "thompson")
CORNER = "1.........2\n.#.........\n.#.........\n1#........."
WALL = "..........\n.1=......2\n..........\n1........."


def under_fire(ticks, target=0):
    view = Table(CORNER, [DOC, KATE], [LOLA], "percentile").view
    view = view.with_units(view.units[1]._replace(at=(5, 0), task="reload", due=50))
    return view.with_units(
        view.units[2]._replace(task="fire", task_at=target, due=view.time + ticks)
    )


@pytest.mark.parametrize("attack", [Fire(0, "full-auto"), CalledShot(0)])
def test_an_attack_under_way_comes_first_with_the_odds_that_its_maker_saw(attack):
    red = LOLA | {"traits": ["marksman"]}
    table = Table("1.........2", [DOC], [red], "percentile").until(1)
    preview = table.preview(attack)
    lands = table.view.time + preview.timing.lands
    view = table.play(attack).view
    odds = f"{percent(preview.risks[0].drop)} to drop, in {seconds(lands - view.time)}."
    assert f"at Doc: {odds}" in told(view).split("Lola can")[0]


def test_an_attack_on_a_busy_friend_is_shown_whoever_is_asked():
    shown = told(under_fire(9, target=1), (0, 1))
    assert "Lola is firing at Kate:" in shown
    assert "walk" not in shown.split("─")[0]


def test_a_walk_escapes_an_attack_only_if_it_is_in_time():
    assert "This walk should escape it." in told(under_fire(30), (0, 2))
    assert "On this walk:" in told(under_fire(1), (0, 2))


def test_on_the_clock_a_walk_to_flank_does_not_hide_the_shot_that_needs_none():
    view = Table(WALL, [DOC], [IKE], "percentile").view
    view = view.with_units(view.enemies[0].with_condition("spurred on", turns=1, until=90))
    at_once, later = panel(view).split(" In about ")
    assert at_once.startswith("Ike can")
    assert "(spurred on, walks" in later
    assert "Ike heavy" in later


def marked(view, ago=0):
    enemy = view.enemies[0]
    friends = {each.id: each for each in view.friends}
    return replace(view, units=friends, markers={enemy.id: Marker(enemy, view.time - ago)})


@pytest.mark.parametrize("rules", BOTH)
def test_a_fresh_marker_is_a_danger_and_a_stale_one_is_not(rules):
    view = Table("1.#2\n..#.\n....", [DOC], [IKE], rules).view
    assert "Ike, if still there, can drop Doc here" in panel(marked(view))
    assert "Ike? flanked" in panel(marked(view))
    assert_never_safer(marked(view))
    assert panel(marked(view, ago=100)) == "No enemy in sight. Up to 1 enemy may be near."


def test_new_markers_are_brought_into_view():
    table = Table("1.#......2", [DOC | {"traits": ["listener"]}], [IKE], fog=True)
    assert (9, 0) in Moving(table.play(Listen()).view).follow()


def test_the_chance_to_flee_allows_for_automatic_fire():
    view = Table(FIELD, [DOC, KATE], [LOLA]).view
    hurt = view.with_units(view.me._replace(hp=10))
    assert "Doc flees if shaken: 28%, or up to 83% if Lola fires." in told(hurt)


def test_a_side_near_to_wavering_is_told_what_helps():
    view = Table("1.1.1...*...2.2", crowd(3, "luger"), [IKE, IKE]).view
    shown = told(view.with_units(down(view.units[1], fate="wounded")))
    assert "First aid takes back a loss. Stand on ◇" in shown
    assert "First aid" not in told(view.with_units(down(view.units[1])))


@pytest.mark.parametrize("rules", BOTH)
def test_a_dare_is_named_though_another_enemy_is_the_worst(rules):
    red = [LOLA, IKE | {"traits": ["fearless"]}]
    view = Table("1.......2\n........2", [DOC], red, rules).view
    assert "Ike's Dare can open Doc up." in told(view)
    spent = view.units[2]._replace(ready_at=(("dare", 500),))
    assert "Dare" not in told(view.with_units(spent))


def test_a_friend_who_is_off_balance_is_warned_of():
    view = Table(FIELD, [DOC, KATE], [IKE]).view
    view = view.with_units(view.units[1].with_condition("off balance", turns=1))
    assert "Kate is off balance: any shot is a flank." in told(view)


def test_the_fire_mode_outlasts_a_target_with_no_shot():
    mode = interpret(
        Moving(Table("1......2\n#######.\n2.......", [LOLA], [IKE, IKE]).view), Do.FIRE
    )
    for index, option in enumerate(mode.options):
        mode.index = index
        if not option.refusal:
            hidden = mode.handle_command(Do.NEXT)
            assert hidden.option.refusal
            assert hidden.handle_command(Do.NEXT).option == option


@pytest.mark.parametrize("height", range(4, 12))
def test_the_highlighted_attack_is_shown_whole_in_a_short_panel(height):
    view = Table("1......2", [unit("Doc", "m16")], [IKE], "percentile").view
    mode = Targeting(view, view.enemies[0])
    for index, option in enumerate(mode.options):
        mode.index = index
        start = f"{index + 1} {option.label}"
        (line,) = (it for it in map(text, zip(mode.panel(31, height))) if it.startswith(start))
        assert not line.endswith("…")


def test_a_pinned_unit_is_not_offered_a_rush():
    view = Table(FIELD, [DOC | {"traits": ["assault"]}], [IKE]).view
    pinned = view.with_units(view.me.with_condition("pinned", turns=1))
    assert (Do.SPECIAL, "Rush") not in Moving(pinned).offers()
    assert "Rush off while pinned" in told(pinned)


@driven
async def test_a_pinned_watcher_is_not_told_to_watch():
    async with app_for(scene(FIELD, [DOC], [IKE])).run_test() as pilot:
        await settle(pilot)
        screen = pilot.app.screen
        view = screen.mode.view
        screen.routine.handed_back = "Doc is under attack."
        screen.explain_asking(view.with_units(view.me.with_condition("pinned", turns=1)))
        assert screen.note.text == "Doc is under attack."


def test_a_special_move_opens_on_a_target_that_it_is_allowed():
    grid = "1......=2.....\n............=2"
    view = Table(grid, [DOC | {"traits": ["grenadier"]}], [IKE, IKE]).view
    assert interpret(Moving(view, (13, 1)), Do.SPECIAL).use == Flush(1)


def test_a_friend_who_is_stunned_past_an_opening_is_not_promised_the_shot():
    blue = [DOC | {"traits": ["grenadier"]}, unit("Marta", "thompson")]
    view = Table(WALL.replace("=......2", "......=2"), blue, [IKE], "percentile").view
    assert "Then Marta can" in text(Using(view, Flush(2)).panel(31, 15))
    stunned = view.with_units(view.units[1]._replace(reeling=200))
    assert "Marta" not in text(Using(stunned, Flush(2)).panel(31, 15))


def test_one_soldier_holds_the_marks_and_the_others_take_cover():
    grid = "1.......**.=......\n1.......**........\n1..........=.....2"
    view = Table(grid, crowd(3, "luger"), [IKE], objective="hold").view
    places = places_at(view, (8, 0)).values()
    assert sum(view.board.grid.has(view.field.marked, at) for at in places) == 1
    assert sum(bool(cover(view.board, at, (17, 2))) for at in places) == 2


def test_the_mark_of_a_halted_walk_is_explained():
    view = Table(FIELD, [DOC], [IKE]).view
    assert "()" not in told(view)
    halted = replace(view, plans={0: Plan(actions=(Move((5, 1)),), paused=True)})
    assert "The dots show a halted walk" in told(halted)


def test_the_cover_key_begins_with_the_best_square_wherever_the_cursor_is():
    view = Table(WALL, [DOC], [IKE]).view
    mode = Moving(view)
    best, second = (mode.handle_command(Do.COVER).cursor for _ in range(2))
    assert best != second
    assert Moving(view, second).handle_command(Do.COVER).cursor == best


def test_the_coach_names_the_key_that_begins_a_squad_move():
    view = Table(FIELD, [DOC], [IKE]).view
    assert "Press enter" in coach.advice([], SquadPointing(view, view, []), Keymap(BATTLE, {}))


def test_a_special_shot_opens_on_the_enemy_that_it_is_likeliest_to_drop():
    grid = "1....=2......\n............2"
    view = Table(grid, [DOC | {"traits": ["marksman"]}], [IKE, IKE]).view
    assert interpret(Moving(view), Do.SPECIAL).action == CalledShot(2)


def test_no_escape_is_promised_to_one_who_is_stunned_or_from_a_watcher():
    view = under_fire(30)
    assert "On this walk:" in told(view.with_units(view.me._replace(due=view.time + 30)), (0, 2))
    idle = view.me._replace(task="watching", due=view.time + 30)
    assert "This walk should escape it." in told(view.with_units(idle), (0, 2))
    table = Table(CORNER, [DOC, KATE], [LOLA], "percentile").until(2).play(Watch()).idle(25)
    table.until(0).play(Move((1, 0)))
    cursor = EventCursor(table.match, "blue")
    assert any(cursor.view().units[2].sprung for _ in iter(cursor.advance, None))
    watched = view.with_units(view.units[2]._replace(sprung=True))
    assert "No walk escapes a watcher's shot." in told(watched, (0, 2))
