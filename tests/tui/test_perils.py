"""Whatever can lose a soldier or the battle is told first, and only when it applies."""

from dataclasses import replace

import pytest

from skirmish.rules.abilities.watch import Watch
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.panels import header
from tests.rules.table import BOTH, Table, crowd
from tests.scenes import unit
from tests.tui.test_danger import text

DOC, KATE, IKE = unit("Doc", "luger"), unit("Kate", "luger"), unit("Ike", "luger")
FIELD = "................\n.1..1..........2\n................"


def told(view, cursor=None):
    return text(Moving(view, cursor).panel(31, 15))


def beaten(each):
    return each.with_condition("pinned", turns=1)._replace(hp=5)


def down(each, **more):
    return each._replace(standing=False, **{"fate": "dead"} | more)


def test_a_sound_squad_has_no_warnings():
    view = Table("1.1.1.1.......2", crowd(4, "luger"), [IKE]).view
    assert Moving(view)._perils.with_unit_as(view.me) == []


def test_a_walk_that_would_leave_a_beaten_friend_alone_says_so():
    view = Table(FIELD, [DOC, KATE], [IKE]).view
    view = view.with_units(beaten(view.units[1]))
    assert "give up" not in told(view)
    assert "Kate is beaten and alone: 58% to give up if cornered." in told(view, (12, 1))


def test_a_badly_hurt_unit_is_told_that_it_would_flee():
    view = Table(FIELD, [DOC, KATE], [IKE]).view
    assert "shaken" not in told(view.with_units(view.me._replace(hp=11)))
    assert "Doc flees if shaken: 28%." in told(view.with_units(view.me._replace(hp=10)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"fleeing": True}, "Kate flees: 5' to the edge."),
        ({"fleeing": True, "at": (4, 0)}, "Kate is about to flee the map."),
        ({"standing": False, "fate": "bleeding", "dies_at": 4}, "Kate dies after round 4."),
    ],
)
def test_a_friend_who_is_being_lost_is_named(change, words):
    view = Table(FIELD, [DOC, KATE], [IKE]).view
    assert words in told(view.with_units(view.units[1]._replace(**change)))


def test_on_the_clock_a_death_is_given_as_a_time_and_not_a_delay():
    view = Table(FIELD, [DOC, KATE], [IKE], "percentile").view
    bleeding = down(view.units[1], fate="bleeding", dies_at=200)
    assert "Kate dies at 20.0s." in told(view.with_units(bleeding))


@pytest.mark.parametrize(
    ("rules", "first", "later"), [("d20", "round 2", "round 1"), ("percentile", "8.0s", "4.0s")]
)
def test_a_wavering_side_is_told_its_chance_and_when_it_rolls(rules, first, later):
    view = Table("1.1.1.......2.2", crowd(3, "luger"), [IKE, IKE], rules).view
    assert "waver" not in told(view).lower()
    view = view.with_units(down(view.units[1]))
    assert "One more loss and you waver." in told(view)
    view = view.with_units(down(view.units[2]))
    assert f"Wavering: 42% that your side flees after {first}." in told(view)
    assert f"flees after {later}." in told(replace(view, wavering=frozenset({"blue"})))
    assert "bleeding would die" not in told(view)
    bleeding = down(view.units[2], fate="bleeding", dies_at=999)
    assert "Those left bleeding would die." in told(view.with_units(bleeding))


@pytest.mark.parametrize("rules", BOTH)
def test_a_leader_in_danger_is_told_that_the_battle_hangs_on_it(rules):
    grid = "1.......2\n.########\n1........"
    red = [IKE | {"leader": True}]
    led = Table(grid, [DOC | {"leader": True}, KATE], red, rules, objective="leader").view
    assert "If Doc falls, you lose." in told(led)
    assert "you lose" not in told(led, (6, 2))
    other = Table(grid, [DOC, KATE | {"leader": True}], red, rules, objective="leader").view
    assert "If Doc falls" not in told(other)


def test_an_enemy_one_point_from_winning_is_announced():
    view = Table("1....*....2", [DOC], [IKE], objective="hold", points=3).view
    assert "from winning" not in told(replace(view, points={"blue": 2, "red": 1}))
    assert "Red is one point from winning, after round 1." in told(
        replace(view, points={"blue": 0, "red": 2})
    )


@pytest.mark.parametrize(("squares", "warned"), [(12, True), (13, False)])
def test_an_enemy_within_a_run_of_breaking_through_is_named(squares, warned):
    grid = f"1*{'.' * (squares - 1)}2"
    view = Table(grid, [DOC], [IKE], objective="breakthrough", attacker="red", points=1).view
    assert ("Ike can reach ◇ and win." in told(view)) == warned


def test_the_time_limit_is_told_only_to_the_side_that_it_would_beat():
    keys = {"objective": "breakthrough", "points": 1, "rounds": 9}
    attack, defense = (
        Table("1" + "." * 20 + "*" + "." * 20 + "2", [DOC], [IKE], attacker=side, **keys).view
        for side in ("blue", "red")
    )
    assert "on time" not in told(replace(attack, time=6)) + told(replace(defense, time=9))
    assert "You lose on time after round 9." in told(replace(attack, time=7))


def test_a_side_that_is_behind_on_hit_points_is_told_of_the_time_limit():
    view = replace(Table(FIELD, [DOC], [IKE], rounds=9).view, time=9)
    assert "on time" not in told(view)
    assert "You may lose on time" in told(view.with_units(view.me._replace(hp=12)))


@pytest.mark.parametrize(("traits", "pins"), [(["sentry"], True), ([], False)])
def test_a_sentrys_watch_gives_its_chance_to_pin(traits, pins):
    view = Table("1.......2", [DOC | {"traits": traits}], [IKE]).play(Watch()).view
    assert Moving(view, (4, 0)).prompt().text.endswith("83% to pin.") == pins


@pytest.mark.parametrize(("fog", "ending"), [(True, "to give up, if alone."), (False, "to drop.")])
def test_a_surrender_is_not_promised_where_a_friend_may_be_hidden(fog, ending):
    view = Table("1....2.\n#######\n.....2.", [DOC], [IKE, IKE], fog=fog).view
    view = view.with_units(beaten(view.units[1]))
    assert Moving(view, (3, 0)).prompt().text.endswith(ending)


def test_the_top_row_says_when_the_rules_are_as_written():
    assert "d20 as written" in text([header(Table(FIELD, [DOC], [IKE], as_written=True).view, 80)])
