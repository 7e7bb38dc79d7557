"""Fine points of the two texts, and the marks on what is ours."""

from dataclasses import replace

import pytest

from skirmish.cli.weapon_card import print_card
from skirmish.content import armory
from skirmish.narration.cards import weapon_card
from skirmish.rules.model.actions import Fire, Strike
from skirmish.rules.model.chance import total
from skirmish.rules.model.dice import Dice, totals
from skirmish.rules.model.events import Checked, Jammed, Wounded
from skirmish.rules.percentile.impacts import bullet, stop_percent
from skirmish.saves.store import read_save, save_as
from tests.rules.table import BOTH, TOUGH, duel, fitted
from tests.scenes import events, unit
from tests.tui.yard import scene


def gear(name, **changes):
    return armory.fit_out(replace(armory.weapons()[name], **changes))


@pytest.mark.parametrize(
    ("stated", "hide", "pierced_to"),
    [
        ({"armor_class": 7}, 0, 7),
        ({"armor_class": 10}, 0, 10),
        ({"armor_class": 11}, 1, 10),
        ({"armor_class": 15}, 2, 13),
        ({"armor_class": 13, "natural_armor": 9}, 3, 10),
    ],
)
def test_natural_armor_is_no_more_than_lies_above_ten(stated, hide, pierced_to):
    table = duel("d20", 20, "kar-98", red=stated)
    assert total(table.preview(Fire(1)).odds.chances[0].against) == pierced_to
    assert stop_percent(table[1].sheet, "torso", bullet(gear("ak-47"))) == 10 * hide


@pytest.mark.parametrize(
    ("shell", "stopped"),
    [(gear("field-gun"), 0), (gear("field-gun", pen=20), 65), (gear("cannon-20mm"), 45)],
)
def test_no_armor_stops_a_shell_that_lists_no_pen(shell, stopped):
    sheet = duel("percentile", 60, red={"armor": "assault-armor"})[1].sheet
    assert stop_percent(sheet, "torso", bullet(shell)) == stopped


@pytest.mark.parametrize("rules", BOTH)
def test_a_direct_hit_is_one_d10_times_the_blast(rules):
    table = duel(rules, 60, "field-gun", red=TOUGH, as_written=True)
    direct = next(iter(table.preview(Fire(1)).risks[0].cases))[0]
    assert {damage % 4 for damage, _ in direct.hurts} == {0}
    wound = table.do(Fire(1), d20=[20], d100=[1], d10=[3, 3, 9, 9, 9]).events(Wounded)[0]
    assert (wound.dice, wound.rolled) == ("4x1d10", 12)


def test_dice_added_to_a_direct_hit_are_rolled_apart():
    dice = gear("field-gun").damage.plus(Dice((2,), 1))
    assert str(dice) == "4x1d10+1d2+1"
    sums = [4 * ten + two + 1 for ten in range(1, 11) for two in (1, 2)]
    assert totals(dice) == pytest.approx(dict.fromkeys(sums, 1 / 20))
    assert dice.thrown({10: 7, 2: 2}.get) == 31


def test_a_direct_hit_is_saved_and_read_back():
    game = scene("1..........2", [unit("A", "field-gun", level=10)], [unit("B", armor_class=1)])
    game.match.play(Fire(1))
    assert events(read_save(save_as(game, "shelled")).match, Wounded)[0].dice == "4x1d10+1d8"


@pytest.mark.parametrize(
    ("abilities", "needs"),
    [({}, 37), ({"strength": 5}, 27), ({"strength": 6, "dexterity": 5}, 22)],
)
def test_each_point_short_of_a_weapons_needs_lowers_the_parry(abilities, needs):
    table = duel("percentile", 5, red={"weapons": ["saber"], **abilities})
    preview = table.preview(Strike(1))
    assert preview.risks[0].hit == pytest.approx(preview.odds.hit[0] * (1 - needs / 100))
    assert table.do(Strike(1), d100=[1]).events(Checked)[0].needs == needs


@pytest.mark.parametrize(
    ("rules", "gun", "jams"), [("d20", "sp66", 0), ("percentile", "sp66", 1), ("d20", "slr", 1)]
)
def test_only_what_is_a_self_loader_under_these_rules_jams(rules, gun, jams):
    table = duel(rules, 20, fitted(gun, ammo="improvised"), red=TOUGH)
    assert len(table.do(Fire(1), d100=[1] * 3).events(Jammed)) == jams


def test_the_preview_expects_no_jam_of_a_bolt_action():
    shown = duel("d20", 20, fitted("sp66", ammo="improvised")).preview(Fire(1, "double"))
    assert shown.risks[0].damage == pytest.approx(shown.odds.damage)


@pytest.mark.parametrize(
    ("name", "rules", "ours"),
    [
        ("vickers", "percentile", "no shot within 5'"),
        ("browning-m2", "percentile", "no shot within 30'"),
        ("mills-bomb", "percentile", "no throw within 5'"),
        ("dreyse", "percentile", "s as 5%"),
        ("field-gun", "percentile", "passing all armor"),
        ("thompson", "d20", "double fire"),
        ("military-shotgun", "d20", "double fire"),
        ("riot-gun", "d20", "piercing no armor"),
        *(("lewis", rules, "the bipod") for rules in BOTH),
        *(("vickers", rules, "the tripod") for rules in BOTH),
        *(("m16", rules, "the 3-round setting") for rules in BOTH),
        *(("musket", rules, "the weapon is our own") for rules in BOTH),
    ],
)
def test_cards_mark_what_is_ours(name, rules, ours, capsys):
    assert ours in dict(weapon_card(gear(name), rules))["House"]
    assert ours not in dict(weapon_card(gear("luger"), rules))["House"]
    print_card(armory.weapons()[name])
    assert ours in capsys.readouterr().out


def test_the_bayonet_is_credited_to_its_author():
    assert [armory.weapons()[name].origin for name in ("bayonet", "saber")] == ["source", "house"]
