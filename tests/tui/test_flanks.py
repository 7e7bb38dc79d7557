"""A flank is named before it is taken or suffered, with the odds that the rules then roll."""

import random

import pytest

from skirmish.board.board import board_of
from skirmish.board.cover import cover
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.specials.called_shot import CalledShot
from skirmish.rules.abilities.specials.hit_and_run import HitAndRun
from skirmish.rules.abilities.specials.rush import Rush
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.choices import arrived, in_reach
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.firing_spots import shielded_from
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.battle.overlays import overlay
from skirmish.tui.battle.reach import Reach
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.kit.commands import Do
from skirmish.wording import percent
from tests.rules.table import BOTH, Table, duel
from tests.scenes import unit
from tests.screens import app_for, driven, screen_text, settle
from tests.tui.test_danger import best_drop, panel, text, threat_in
from tests.tui.yard import scene

both = pytest.mark.parametrize("rules", BOTH)
A, B = unit("A", "luger"), unit("B", "luger")
THEIR_WALL = ".......\n1...=2.\n......."


def behind_a_wall(squares, rules="d20", red=B, **more):
    """A has heavy cover from B, who is so many squares away."""
    row = ".1=" + "." * (squares - 2) + "2"
    return Table(f"{'.' * len(row)}\n{row}", [A], [red], rules, **more)


@pytest.mark.parametrize("seed", range(4))
def test_the_masks_of_cover_agree_with_the_rule(seed):
    rng = random.Random(seed)
    board = board_of(tuple("".join(rng.choices("...=%", k=9)) for _ in range(8)))
    grid = board.grid
    for target in grid.squares(grid.everywhere):
        any_cover, heavy = shielded_from(board, target)
        for shooter in grid.squares(grid.everywhere):
            shelter = cover(board, target, shooter)
            assert grid.has(any_cover, shooter) == (shelter is not Cover.NONE)
            assert grid.has(heavy, shooter) == (shelter is Cover.HEAVY)


@both
@pytest.mark.parametrize("seed", range(10))
def test_the_danger_is_the_best_shot_from_anywhere_in_the_enemys_walk(rules, seed):
    rng = random.Random(seed)
    squares = rng.choices(".#=%", weights=[20, 2, 3, 2], k=13 * 6)
    for place, glyph in zip(rng.sample(range(len(squares)), 2), "12", strict=True):
        squares[place] = glyph
    grid = "\n".join("".join(squares[n : n + 13]) for n in range(0, len(squares), 13))
    table = Table(grid, [A], [unit("B", rng.choice(["luger", "kar-98", "thompson"]))], rules)
    shown = threat_in(table.view)
    theirs = table.until(1).view
    theirs = theirs.with_units(theirs.units[0].without_task())
    ends = in_reach(theirs, theirs.me, RULESETS[rules].pace(theirs.me).walk)
    drops = [
        best_drop(theirs.with_units(arrived(theirs, theirs.me, at, cost)))
        for at, cost in ends.items()
    ]
    assert (shown.risk.drop if shown else 0) == pytest.approx(max(drops), abs=1e-4)


@both
def test_a_threat_is_an_allowed_attack_on_its_own_square_whichever_came_before(rules):
    grid = "\n".join(["1" + "." * 24, "." * 12 + "2" + "." * 12])
    view = Table(grid, [A], [unit("B", "derringer")], rules).view
    for x in range(25):
        threat = threat_in(view.with_units(view.me._replace(at=(x, 0))))
        if threat:
            assert threat.risk.unit.at == (x, 0)
            there = view.with_units(threat.risk.unit)
            assert RULESETS[rules].refusal(there, threat.enemy, threat.attack) is None


def test_an_enemy_who_can_walk_round_the_cover_is_named_with_the_odds_that_it_gets():
    table = behind_a_wall(6)
    shown = panel(table.view)
    graded = [it.mark for it in overlay(table.view, "fire") if it.squares & 1 << 1 + 9]
    drop = best_drop(table.until(1).play(Move((2, 0))).view)
    assert f"B can drop A here: {percent(drop)} (walks 25' to flank, Luger 9mm)" in shown
    assert "B flanked" in shown
    assert drop > 0.3
    assert graded == ["1", "2", "3"]


def test_cover_that_the_enemy_cannot_walk_round_still_counts():
    assert "B heavy" in panel(behind_a_wall(16).view)


def test_a_rush_is_counted_only_while_it_is_ready():
    table = behind_a_wall(9, red=B | {"traits": ["assault"]})
    view = table.view
    drop = best_drop(table.until(1).play(Rush(), Move((2, 0))).view)
    assert f"{percent(drop)} (rushes 40' to flank" in panel(view)
    spent = view.enemies[0]._replace(ready_at=(("rush", 2),))
    assert "rushes" not in panel(view.with_units(spent))
    assert "rushes" in panel(view.with_units(spent._replace(acted=True)))


def test_a_called_shot_is_counted():
    table = behind_a_wall(16, red=unit("B", "sharps-carbine", traits=["marksman"], level=8))
    shown = threat_in(table.view)
    assert "with a called shot" in panel(table.view)
    assert shown.risk.drop == table.until(1).preview(CalledShot(0)).risks[0].drop > 0


@both
def test_a_snap_shot_adds_to_the_attack_that_follows(rules):
    plain, quick = (duel(rules, 20, red={"traits": it}).view for it in ([], ["fast-draw"]))
    assert "with a snap shot" in panel(quick)
    assert threat_in(quick).risk.drop > threat_in(plain).risk.drop + 0.03


def test_a_ready_move_that_is_not_in_the_odds_is_named():
    assert "B's Flush out can open A up." in panel(
        behind_a_wall(8, red=B | {"traits": ["grenadier"]}).view
    )
    assert "Flush" not in panel(duel("d20", 40, red={"traits": ["grenadier"]}).view)


def test_a_condition_that_ends_with_the_turn_is_no_protection():
    table = duel("d20", 60, "luger", red={"hit_points": 500, "morale": 12}, traits=["scout"])
    before = threat_in(table.view).risk.hit
    assert threat_in(table.play(HitAndRun(1)).view).risk.hit == before


@both
def test_the_marked_squares_are_those_in_a_walk_that_flank(rules):
    view = Table(THEIR_WALL, [A], [B], rules).view
    walk = in_reach(view, view.me, RULESETS[rules].pace(view.me).walk)
    enemy = view.enemies[0]
    flanks = {
        at for at in walk if opening(view.board, view.me._replace(at=at), enemy) is Opening.FLANKED
    }
    assert set(view.board.grid.squares(Reach(view).flanks)) == flanks != set()
    assert not Reach(view.with_units(view.me._replace(hands=()))).flanks


def test_a_gun_that_can_be_loaded_in_a_hurry_has_the_same_flanks():
    view = Table(THEIR_WALL, [A], [B]).view
    empty = view.with_units(view.me.with_arm(view.me.main._replace(loaded=0)))
    assert Reach(empty).flanks == Reach(view).flanks != 0


def test_as_written_there_is_no_flank():
    view = Table(THEIR_WALL, [A], [B], as_written=True).view
    assert not Reach(view).flanks
    assert "flank" not in panel(view).lower()


def test_the_cover_key_goes_to_a_flank_first_and_tells_its_true_odds():
    table = Table(THEIR_WALL, [A], [B])
    mode = Moving(table.view)
    mode.handle_command(Do.COVER)
    drop = table.play(Move(mode.cursor)).preview(Fire(1)).risks[0].drop
    assert mode.prompt().text.endswith(f"Flanks B: {percent(drop)} to drop.")
    assert "Flanks B: single" in text(mode.panel(31, 15))


@driven
async def test_flanks_are_marked_in_ascii_with_no_color(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with app_for(scene(THEIR_WALL, [A], [B]), ascii=True).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        shown = screen_text(pilot.app)
    assert "C Flank" in shown
    assert any(line[:48].split().count("f") >= 2 for line in shown.splitlines())


@pytest.mark.parametrize(
    ("rules", "feet", "word", "dice"),
    [
        ("d20", 20, "flanked", "2d6+2d8+4"),
        ("d20", 25, "exposed", "2d6+1d8"),
        ("percentile", 20, "flanked", "2d6+4d8"),
    ],
)
def test_the_attack_list_shows_the_opening_and_the_damage(rules, feet, word, dice):
    table = duel(rules, feet, "luger")
    mode = Targeting(table.view, table.view.enemies[0])
    mode.choose(Fire(1))
    risk = table.preview(Fire(1)).risks[0]
    shown = text(mode.panel(31, 15))
    assert f"single {percent(risk.hit)} {risk.damage:.0f} {percent(risk.drop)}" in shown
    assert word in shown
    assert f"A hit does {dice}." in shown


def test_the_best_shot_is_the_surest_drop_though_another_would_do_more_damage():
    enemies = [unit("B", "luger", hit_points=22), unit("C", "luger", hit_points=3)]
    view = Table("1..2.2", [unit("A", "luger")], enemies).view
    assert best_shot(view, view.me).risk.unit.name == "C"
