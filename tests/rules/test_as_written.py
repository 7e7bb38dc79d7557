"""What playing the rules as written turns off, and what it leaves on.

Most tests play one scene twice: with the house rules, and then as written.
"""

import pytest

from skirmish.rules.abilities import (
    Dare,
    Draw,
    Reload,
    Rush,
    SnapShot,
    SpeedLoad,
    Spur,
    Watch,
    specials_of,
)
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, preview, refusal
from skirmish.rules.model.actions import Fire, Move, Strike
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.events import Checked, Fired, Rolled, WatchSprung, Wounded
from skirmish.rules.percentile.action_times import timing
from tests.rules.table import BOTH, HIT, MISS, PASSES, TOUGH, Table, crowd, duel, fitted
from tests.rules.test_specials import MOVES, yard

both = pytest.mark.parametrize("rules", BOTH)


def duels(*arguments, **keys):
    return [duel(*arguments, **keys, as_written=each) for each in (False, True)]


def tables(*arguments):
    return [Table(*arguments, as_written=each) for each in (False, True)]


def first_wounds(pair, attack):
    return [it.through(attack, Wounded, **HIT).events(Wounded)[0].dice for it in pair]


@both
def test_four_special_moves_are_off_and_the_rest_stay(rules):
    table = yard(rules, as_written=True)
    off = [move for move in MOVES if move not in legal_actions(table.view)]
    assert {type(move) for move in off} == {Dare, SnapShot, SpeedLoad, Spur}
    assert all("as written" in table.refusal(move).value for move in off)
    assert set(specials_of(table[0])) == {type(move) for move in MOVES if move not in off}


@both
@pytest.mark.parametrize("feet", [20, 25])
def test_no_target_is_exposed_or_flanked(rules, feet):
    pair = duels(rules, feet, "luger", red=TOUGH)
    house, written = first_wounds(pair, Fire(1))
    assert house != written == "2d6"
    assert "flank" not in pair[1].modifiers()[0]


def test_heavy_cover_does_not_blunt_automatic_fire():
    scene = "1....=2", crowd(1, "uzi"), crowd(1, **TOUGH)
    assert first_wounds(tables(*scene, "d20"), Fire(1, "bursts")) == ["2d6", "3d6"]
    bursts = (it.preview(Fire(1, "burst")).odds.hit for it in tables(*scene, "percentile"))
    assert [chances[1] > 0 for chances in bursts] == [False, True]


def test_a_d20_unit_keeps_its_attacks_after_a_walk():
    walked = (table.play(Move((6, 0))) for table in duels("d20", 60, "thompson"))
    assert [table.refusal(Fire(1, "bursts")) for table in walked] == [Refusal.WALKED, None]


@pytest.mark.parametrize(("rules", "penalties"), [("d20", [-4, 0]), ("percentile", [-20, -20])])
def test_a_pin_costs_no_accuracy_or_attacks_under_d20(rules, penalties):
    pair = duels(rules, 30, "thompson")
    views = [it.view.with_units(it[0].with_condition(PINNED.name, 1, 1000)) for it in pair]
    shots = (preview(view, Fire(1)).odds.chances[0] for view in views)
    assert [dict(shot.modifiers).get("pinned", 0) for shot in shots] == penalties
    if rules == "d20":
        assert [refusal(view, Fire(1, "bursts")) for view in views] == [Refusal.PINNED_FIRE, None]


@both
@pytest.mark.parametrize(
    ("watch", "traits", "aims"), [(Watch((11, 0)), [], [2, 1]), (Watch(), ["sentry"], [2, 0])]
)
def test_an_ambush_is_one_aim_and_a_sentrys_watch_is_none(rules, watch, traits, aims):
    for table, aim in zip(duels(rules, 60, "kar-98", traits=traits, red=TOUGH), aims, strict=True):
        table.play(watch).idle(25 if rules == "percentile" else 0).until(1)
        table.through(Move((9, 0)), Rolled, **MISS, d6=PASSES)
        assert table.modifiers()[0].get("aim", 0) == aim * {"d20": 2, "percentile": 10}[rules]
        assert len(table.events(Checked)) == len(traits)


def test_a_quick_draw_may_raise_initiative():
    pair = duels("d20", 30, fitted("derringer", "spring-sleeve"), ready=0, traits=["fast-draw"])
    assert [it.play(Draw(0, quick=True))[0].initiative for it in pair] == [6, 7]


def test_a_watchers_shot_takes_its_combat_speed():
    def ticks_to_fire(table):
        table.play(Watch()).until(1).through(Move((6, 0)), Fired)
        return table.ticks(Fired)[0] - table.ticks(WatchSprung)[0]

    house, written = map(ticks_to_fire, duels("percentile", 60, "luger", red=TOUGH))
    assert written == house + 7


def test_a_watchers_shot_is_never_early():
    pair = tables("1.....2\n######.", crowd(1, "kar-98"), crowd(1, **TOUGH), "percentile")
    for table in pair:
        table.play(Watch()).until(1).play(Move((6, 1))).idle(60)
    assert [len(table.events(Fired)) for table in pair] == [1, 0]


def test_every_round_loaded_takes_combat_speed():
    pair = duels("percentile", 60, "winchester-carbine", red=TOUGH)
    views = [table.do(Fire(1), Fire(1), Reload(0)).view for table in pair]
    house, written = (timing(view, view.me, Reload(0)).lands for view in views)
    assert written == house + 7


def test_a_rush_does_not_skip_combat_speed():
    pair = duels("percentile", 90, "thompson", traits=["assault"])
    house, written = (it.do(Rush(), Move((3, 0))).preview(Fire(1)).timing.lands for it in pair)
    assert written == house + 7


@pytest.mark.parametrize(("rules", "differ"), [("d20", False), ("percentile", True)])
def test_on_the_clock_a_brawler_rolls_the_printed_dice(rules, differ):
    pair = duels(rules, 5, "saber", traits=["brawler"], red={"weapons": [], **TOUGH})
    house, written = (it.preview(Strike(1, "saber")).odds.damage for it in pair)
    assert (house > written) == differ
