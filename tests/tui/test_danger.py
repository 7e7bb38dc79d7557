"""The danger on a square is what the enemy's own preview would say."""

import random

import pytest

from skirmish.board.paths import Route
from skirmish.rules.check.morale import barred_by_pin
from skirmish.rules.check.targeting import way_to
from skirmish.rules.choices import arrived, legal_attacks, preview
from skirmish.rules.model.actions import Fire, Move, Strike, Throw, Wait
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import threats
from skirmish.tui.battle.danger import dangers, with_doors_open
from skirmish.tui.battle.duel import Duel
from skirmish.tui.battle.outlook_panel import SquareOutlook, outlook_rows
from skirmish.tui.battle.overlays import overlay
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.battle.throwing import Throwing
from skirmish.wording import percent
from tests.rules.table import BOTH, Table, crowd, duel
from tests.scenes import unit
from tests.tui.yard import BLUE, GRID, RED, scene


def text(rows):
    return " ".join(" ".join("".join(span.text for span in row) for row in rows).split())


def panel(view):
    return text(outlook_rows(SquareOutlook(view, None, False), 31, 11))


def threat(view, enemy, target):
    return threats.threats_to(view, target, [enemy])[0]


def threat_in(view):
    return threat(view, view.enemies[0], view.me)


def best_drop(view):
    attacks = legal_attacks(view, view.me, view.units[0])
    return max((preview(view, attack).risks[0].drop for attack in attacks), default=0)


@pytest.mark.parametrize("rules", BOTH)
def test_the_sentence_gives_the_best_that_the_enemy_is_offered_on_its_turn(rules):
    table = Table("1.|2", [unit("A", "luger")], [unit("B", "thompson")], rules)
    shown, drop = panel(table.view), best_drop(table.until(1).view)
    assert f"B can drop A here: {percent(drop)} (a flank, Thompson" in shown


@pytest.mark.parametrize("rules", BOTH)
def test_a_holstered_gun_is_a_danger(rules):
    assert "after drawing it" in panel(duel(rules, 40, "luger", red={"ready": 0}).view)


@pytest.mark.parametrize(
    ("rules", "words"), [("d20", "after a hurried reload"), ("percentile", "after reloading")]
)
def test_an_empty_gun_is_a_danger(rules, words):
    view = duel(rules, 40, "luger").view
    enemy = view.enemies[0]
    assert words in panel(view.with_units(enemy.with_arm(enemy.main._replace(loaded=0))))


@pytest.mark.parametrize("rules", BOTH)
def test_a_blade_is_a_danger_as_far_as_its_owner_can_walk(rules):
    near, far = (duel(rules, feet, "luger", red={"weapons": ["saber"]}).view for feet in (35, 40))
    assert (threat_in(near).attack, threat_in(near).first) == (Strike(0, "saber"), "walk")
    assert "B melee" in panel(near)
    assert threat_in(far) is None
    assert "too far to hit" in panel(far)


def test_an_enemy_round_a_corner_is_not_called_out_of_sight():
    grid = "1.#2\n..#.\n...."
    view = Table(grid, [unit("A", "luger")], [unit("B", "luger")]).view
    assert "(walks 20' to flank, Luger" in panel(view)
    walled_in = Table("1.#2", [unit("A", "luger")], [unit("B", "luger")]).view
    assert panel(walled_in) == "No enemy in sight can hit A here."
    slow = Table("1........#2\n.........#.\n...........", [unit("A")], [unit("B", "saber")]).view
    assert "can walk into sight" in panel(slow)


def with_enemy_pinned(view):
    return view.with_units(view.enemies[0].with_condition("pinned", turns=1))


def test_a_pinned_enemy_that_sees_nobody_can_walk_out_and_fire():
    table = Table("1...#2\n......\n......", [unit("A", "luger")], [unit("B", "thompson")])
    view = with_enemy_pinned(table.view)
    assert "B can drop A here" in panel(view)
    assert threat_in(view).first == "walk"


def test_a_friend_in_its_sight_keeps_a_pinned_enemy_from_walking_out():
    grid = "####2\n####.\n####.\n1....\n####.\n####1"
    view = with_enemy_pinned(Table(grid, [unit("A"), unit("F")], [unit("B", "luger")]).view)
    assert threat_in(view) is None
    assert threat_in(view.with_units(view.units[1]._replace(at=(2, 3))))


def test_a_pinned_enemy_is_barred_from_just_the_squares_that_the_rules_bar():
    grid = "1.#....\n..#..2.\n.......\n.1....."
    view = with_enemy_pinned(Table(grid, [unit("A"), unit("F")], [unit("B", "luger")]).view)
    enemy, board = view.enemies[0], view.board
    for at in board.grid.squares(board.walkable & ~view.occupied()):
        moved = view.with_units(view.me._replace(at=at))
        barred = Duel(view, enemy, view.me).barred(at)
        for to in board.grid.squares(board.walkable):
            assert board.grid.has(barred, to) == barred_by_pin(moved, enemy, Move(to))


def test_a_unit_with_its_gun_holstered_is_told_why_it_has_no_shot():
    view = duel("percentile", 40, "luger").view
    assert "No shot: no gun is in hand." in panel(view.with_units(view.me._replace(hands=())))


def test_a_door_on_the_way_is_judged_open():
    view = Table("1.+........2", [unit("A", "luger")], [unit("B", "thompson")]).view
    way = way_to(view, view.me, (2, 0))
    assert "B can drop A here" in text(outlook_rows(SquareOutlook(view, way, False), 31, 11))
    assert "B can drop" not in panel(view)


def test_a_grenade_is_named_while_it_is_thrown_and_once_it_has_landed():
    table = duel("percentile", 40, "luger", red={"weapons": ["mills-bomb"]})
    table.until(1).play(Throw(0, (0, 0)), d100=[1])
    seen = set()
    while len(seen) < 2 and table.match.time < 100:
        if table.view.actor == 0:
            shown = panel(table.view)
            seen |= {words for words in ("B's throw can", "A live grenade can") if words in shown}
        table.play(Wait())
    assert len(seen) == 2


@pytest.mark.parametrize("rules", BOTH)
def test_the_overlay_grades_each_square_as_the_panel_would(rules):
    red = [each | {"weapons": each["weapons"][:1]} for each in RED] + [unit("Hun", "saber")]
    view = Table(GRID, BLUE[:1], red, rules).view
    grid, tints, marks = view.board.grid, overlay(view, "fire"), set()
    crowd_of_reds = grid.within((20, 5), 5)  # Full auto is shared out there.
    for at in grid.squares(view.board.walkable & ~view.occupied() & ~crowd_of_reds):
        found = [threat(view, enemy, view.me._replace(at=at)) for enemy in view.enemies]
        drop = max((each.risk.drop for each in found if each), default=-1)
        grade = sum(drop >= least for least in (0, 0.1, 0.3))
        shown = [tint.mark for tint in tints if grid.has(tint.squares, at)]
        assert shown == ["1", "2", "3"][:grade], at
        marks.add(grade)
    assert len(marks) >= 3


def worst_in_the_panel(view, at):
    """The greatest chance of being dropped that the panel gives for a square, if it gives one."""
    way = way_to(view, view.me, at, None if RULESETS[view.rules].CLOCKED else 25)
    if not isinstance(way, Route):
        return None
    view = with_doors_open(view, way)
    me = arrived(view, view.me, at, way.cost)
    found = [threat(view, enemy, me) for enemy in view.enemies]
    found.append(threats.coming_grenade(view, me))
    risks = [*(each.risk for each in found if each), threats.live_grenade(view, me)]
    return max((risk.drop for risk in risks if risk), default=None)


def assert_never_safer(view):
    grid, shown = view.board.grid, dangers(view, view.me)
    for at in grid.squares(view.board.walkable):
        if (drop := worst_in_the_panel(view, at)) is not None:
            graded = [chance for squares, chance in shown if grid.has(squares, at)]
            assert max(graded, default=-1) >= drop - 1e-4, (at, view.board.rows)


@pytest.mark.parametrize("rules", BOTH)
def test_the_overlay_marks_where_a_grenade_can_be_lobbed(rules):
    view = Table("1.#2\n..#.\n....", [unit("A", "luger")], [unit("B", "mills-bomb")], rules).view
    assert "(Mills" in panel(view)
    assert any(view.board.grid.has(tint.squares, (0, 0)) for tint in overlay(view, "fire"))


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("seed", range(12))
def test_the_overlay_is_never_safer_than_the_panel(rules, seed):
    rng = random.Random(seed)
    squares = rng.choices(".#=%+|", weights=[24, 8, 2, 2, 2, 1], k=12 * 7)
    for place, glyph in zip(rng.sample(range(len(squares)), 4), "1122", strict=True):
        squares[place] = glyph
    grid = "\n".join("".join(squares[n : n + 12]) for n in range(0, len(squares), 12))
    kits = [["mills-bomb"], ["luger", "stick-grenade"], ["saber"], ["thompson"], ["kar-98"]]
    red = [unit(name, *rng.choice(kits)) for name in "XY"]
    assert_never_safer(Table(grid, [unit("A", "luger"), unit("B")], red, rules).view)


def test_the_overlay_counts_a_grenade_in_the_air_and_on_the_ground():
    grid = "1.......2\n.........\n..#......"
    table = Table(grid, [unit("A", "luger")], [unit("B", "mills-bomb")], "percentile")
    table.until(1).play(Throw(0, (0, 0)), d100=[1])
    landed = False
    while not landed:
        if table.view.actor == 0:
            assert_never_safer(table.view)
            landed = bool(table.view.charges)
        table.play(Wait())


@pytest.mark.parametrize("height", [4, 8, 11, 30])
def test_forty_enemies_fit_the_panel(height):
    grid = "1" + "." * 9 + "\n" + ("." * 10 + "\n") * 3 + ("2" * 10 + "\n") * 4
    view = Table(grid, [unit("A", "luger")], crowd(40, "mp18")).view
    rows = outlook_rows(SquareOutlook(view, None, False), 31, height)
    assert len(rows) <= height
    assert all(sum(len(span.text) for span in row) <= 31 for row in rows)
    assert "can drop A here" in text(rows)


@pytest.mark.parametrize("rules", BOTH)
def test_full_auto_shows_its_chance_to_pin(rules):
    table = duel(rules, 60, "thompson")
    pin = table.preview(Fire(1, "full-auto")).risks[0].pin
    rows = Targeting(table.view, table.view.enemies[0]).panel(39, 16)
    assert percent(pin) in next(text([row]) for row in rows if "full auto" in text([row]))
    narrow = Targeting(table.view, table.view.enemies[0])
    narrow.choose(Fire(1, "full-auto"))
    assert percent(pin) in text(narrow.panel(31, 16))


@pytest.mark.parametrize("rules", BOTH)
def test_a_grenade_shows_its_damage_and_its_range(rules):
    table = duel(rules, 40, "mills-bomb")
    damage = table.preview(Throw(0, (8, 0))).risks[0].damage
    shown = text(Throwing(table.view, 0, (8, 0)).panel(31, 16))
    assert f"About {damage:.0f} damage to B" in shown
    assert "Thrown " in shown


def test_in_a_crowd_the_threat_is_still_the_deadliest_mode():
    blue = [unit(name) for name in "ABC"]
    red = [unit("R", "thompson")]
    view = scene("1...|#\n1...|2\n1...|#", blue, red, "percentile").match.view()
    target, enemy = view.units[1], view.units[3]
    drops = [
        RULESETS["percentile"].risks(view, enemy, attack)[0].drop
        for attack in legal_attacks(view, enemy, target)
    ]
    assert threat(view, enemy, target).risk.drop == max(drops) > drops[-1]
