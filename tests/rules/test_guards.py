"""Guards on posts and rounds, what they notice, and the alarm."""

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.content.problems import BadFile
from skirmish.rules.abilities import KnockOut, OpenDoor
from skirmish.rules.check.noticing import coming_steps
from skirmish.rules.check.refusals import Refused
from skirmish.rules.model.actions import Fire, Move, Wait
from skirmish.rules.model.events import Joined, Located, Revealed, Stepped
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.ground_events import DoorMoved
from skirmish.rules.model.warning_events import AlarmRose, Faced, Warned
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, MISS, TOUGH, staged
from tests.scenes import unit

pytestmark = pytest.mark.parametrize("rules", BOTH)
YARD = """
    ........................
    1.......................
    ......%.................
"""
WALLED = """
    ..#.....................
    1.#.....................
    ..#.....................
"""
HELP = unit("Help", "luger", at=[23, 2])
ALARM = {"alarm": {"bell": [22, 0]}, "events": [{"when": "alarm", "arrive": "Help"}]}


def guard(at, facing=None, name="Guard", **more):
    return unit(name, "luger", at=at, **({"facing": facing} if facing else {}), **more)


def yard(rules, *guards, blue=None, grid=YARD):
    blue = blue or [unit("Ann", "luger", **TOUGH)]
    return staged(grid, blue, [*guards, HELP], rules, fog=True, **ALARM)


def rounds(table, count):
    return table.idle(table.match.time + count * RULESETS[table.view.rules].ROUND)


@pytest.mark.parametrize(
    ("at", "facing", "notices"),
    [([8, 1], "west", True), ([9, 1], "west", False), ([1, 1], "east", False),
     ([2, 1], "north", False), ([2, 0], "southwest", True)],
)  # fmt: skip
def test_a_guard_notices_only_what_is_within_40_feet_in_front_of_it(rules, at, facing, notices):
    table = yard(rules, guard(at, facing))
    assert table[1].unaware != notices
    assert bool(table.match.view("red").enemies) == notices


def test_cover_hides_a_unit_from_a_guard_beyond_10_feet(rules):
    ann = [unit("Ann", at=[5, 2])]
    assert yard(rules, guard([8, 2], "west"), blue=ann)[1].unaware
    assert not yard(rules, guard([7, 2], "west"), blue=ann)[1].unaware


def test_a_startled_guard_shouts_a_turn_later_and_wakes_those_near_it(rules):
    table = yard(rules, guard([8, 1], "west"), guard([12, 1], "east"), guard([20, 1], "east"))
    assert (table[1].warning.of, table.view.alarm, table[2].unaware) == ("shout", 0, True)
    table.through(Wait(), AlarmRose)
    assert (table.view.alarm, table[2].unaware, table[3].unaware) == (1, False, True)


def test_knocking_out_an_unaware_guard_is_sure_and_silent(rules):
    table = yard(rules, guard([1, 1], "east"), guard([20, 1], "east"))
    rounds(table.through(KnockOut(1), Fell), 3)
    assert (table[1].fate, table[2].unaware, table.view.alarm) == ("wounded", True, 0)


@pytest.mark.parametrize(("face", "alarm"), [(12, 0), (13, 1)])
def test_a_startled_guard_may_be_silenced_before_it_shouts(rules, face, alarm):
    table = yard(rules, guard([1, 1], "west"), guard([20, 1], "east"))
    assert "60%" in KnockOut(1).explanation(table.view, table.view.me)
    assert rounds(table.play(KnockOut(1), d20=[face]), 2).view.alarm == alarm


def test_a_guard_on_its_round_finds_a_body(rules):
    table = yard(rules, guard([1, 1], "east"), guard([16, 0], patrol=[[4, 0]]))
    table.through(KnockOut(1), Fell).until(0).play(Move((0, 2))).through(Wait(), Warned)
    assert (table[2].at, table[2].warning.of) == ((9, 0), "shout")


def test_gunfire_adds_one_a_round_and_a_full_alarm_brings_help(rules):
    table = yard(rules, guard([12, 1], "east", **TOUGH))
    while not table.events(Joined):
        table.play(Fire(1) if table.view.side == "blue" else Wait(), **MISS)
    assert [event.level for event in table.events(AlarmRose)] == [1, 2, 3]
    assert table.match.time > 2 * RULESETS[rules].ROUND


def test_a_round_is_walked_just_as_it_was_foreseen(rules):
    table = yard(rules, guard([12, 0], patrol=[[15, 0], [15, 2]]))
    foreseen = coming_steps(table.view.board, table.view.units[1], 12)
    rounds(table, 4)
    assert [step.to for step in table.events(Stepped)][:12] == [it.at for it in foreseen]
    assert {it.facing for it in table.events(Faced)} >= {"south", "east"}
    assert not table.events(Revealed)


def test_a_long_quiet_gives_nobody_away_while_the_garrison_sleeps(rules):
    table = yard(rules, guard([12, 0], unaware=True), grid=WALLED)
    assert not rounds(table, 8).events(Revealed)


def test_nothing_is_told_of_a_round_or_a_warning_that_is_out_of_sight(rules):
    def shown(**keys):
        table = yard(rules, guard(**keys), grid=WALLED)
        view = rounds(table, 8).match.view("blue")
        return view.units, view.markers, view.noises, view.alarm, table.told("blue", Faced | Warned)

    assert shown(at=[14, 1], patrol=[[20, 1]]) == shown(at=[18, 1], facing="north")


@pytest.mark.parametrize("level", LEVELS)
def test_an_alerted_side_knows_nothing_of_one_who_stands_behind_its_guard(rules, level):
    def choice(at):
        grid = "....#.......\n1...#.......\n....#......."
        red = [guard([1, 0], "east"), unit("Sarge", "luger", at=[9, 1])]
        table = staged(grid, [unit("Ann", at=at)], red, rules, fog=True).until(2)
        return table.view, LEVELS[level]().choose(table.view)

    assert choice([0, 1]) == choice([1, 2])


@pytest.mark.parametrize("level", LEVELS)
def test_a_runner_makes_for_the_bell_which_fills_the_alarm(rules, level):
    table = yard(rules, {"name": "Boy", "kind": "runner", "at": [8, 1], "facing": "west"})
    while not table.events(Joined):
        table.play(LEVELS[level]().choose(table.view) if table.view.side == "red" else Wait())
    columns = [step.to[0] for step in table.events(Stepped)]
    assert columns == sorted(columns)
    assert table.events(AlarmRose) == [AlarmRose(1, "shout"), AlarmRose(3, "bell")]


def test_a_dog_smells_through_a_wall_and_tells_its_side(rules):
    dog = {"name": "Rex", "kind": "dog", "at": [4, 0], "facing": "east"}
    table = yard(rules, dog, grid=WALLED)
    assert table.match.view("red").markers[0].unit.at == (0, 1)
    assert table[1].warning.of == "shout"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [({"patrol": [[99, 0]]}, "off the map"), ({"patrol": [[5, 0]]}, "other than"),
     ({"patrol": [[9, 0]], "facing": "east"}, "does not go with"), ({"facing": "up"}, "north")],
)  # fmt: skip
def test_a_bad_post_or_round_is_refused_with_its_cause(rules, keys, cause):
    with pytest.raises(BadFile, match=cause):
        yard(rules, unit("Guard", at=[5, 0], **keys))


def test_a_guards_side_does_not_see_a_door_open_behind_it(rules):
    grid = YARD.replace("1..", "1+.")
    table = yard(rules, guard([7, 1], "east"), grid=grid).through(OpenDoor((1, 1)), DoorMoved)
    assert table.match.view("red").board.glyph((1, 1)) == "+"


def test_a_walk_on_which_a_dog_smelt_someone_cannot_be_undone(rules):
    dog = [{"name": "Rex", "kind": "dog"}]
    table = staged("1.....#.2", dog, [unit("Foe")], rules, fog=True)
    table.through(Move((5, 0)), Located)
    with pytest.raises(Refused):
        table.match.undo()


def test_a_shout_from_out_of_sight_is_heard_about_where_it_came_from(rules):
    dog = {"name": "Rex", "kind": "dog", "at": [4, 0], "facing": "east"}
    table = yard(rules, dog, grid=WALLED).through(Wait(), AlarmRose)
    assert [noise[:2] for noise in table.match.view("blue").noises] == [("shout", (4, 1))]


def test_of_two_guards_the_one_who_is_about_to_shout_is_offered_first(rules):
    table = yard(rules, guard([0, 0], "north"), guard([1, 1], "west"))
    assert KnockOut.offers(table.view, table.view.me) == [KnockOut(2), KnockOut(1)]
