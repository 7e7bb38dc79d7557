"""Old-school stat blocks, typed as they are printed."""

from dataclasses import replace

import pytest

from skirmish.campaign import camp
from skirmish.campaign.progress import begin
from skirmish.campaign.villains import villain_unit
from skirmish.cli import main
from skirmish.content import armory
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.loadouts import filled_in, make_loadout
from skirmish.content.points import unit_points
from skirmish.content.problems import BadFile
from skirmish.match.match import Match
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.d20.chances import armor_class
from skirmish.rules.model.chance import total
from skirmish.tui.battle.attack_options import options_on
from skirmish.tui.builder.screen import SquadBuilderScreen
from tests.campaign.plays import TINY, tiny
from tests.scenes import setup
from tests.scenes import unit as unit_named
from tests.screens import app_for, driven, screen_text, settle

BEAR = "2 × claw (1d8), 1 × bite (2d6)"


def sheet(**keys):
    return make_loadout({"units": [{"name": "It", **keys}]}).sheets[0]


def blows(unit):
    return [f"{it.name} {it.damage}" for it in unit.gear[-1].strikes[0].blows]


@pytest.mark.parametrize(
    ("printed", "level", "hit_points"),
    [
        (1, 1, 4), ("2", 2, 9), ("3+1", 3, 14), ("3 + 1**", 3, 14), ("1-1", 1, 3), ("1−1", 1, 3),
        ("1/2", 1, 2), ("½", 1, 2), ("5 (22hp)", 5, 22), ("6+3* (30 hp)", 6, 30), ("2d10+2", 2, 13),
        ("1d4-3", 1, 1), (15, 10, 67),
    ],
)  # fmt: skip
def test_hit_dice_give_their_mean_and_the_level(printed, level, hit_points):
    unit = sheet(hit_dice=printed)
    assert (unit.level, unit.hit_points) == (level, hit_points)


def test_a_stated_figure_beats_the_hit_dice_which_beat_the_kind():
    unit = sheet(kind="dog", hit_dice=4, level=1)
    assert (unit.level, unit.hit_points) == (1, 18)
    assert sheet(hit_dice=4, hit_points="3d8+1").hit_points == 14


@pytest.mark.parametrize(
    ("printed", "read"),
    [("7 [12]", 12), ("7[12]", 12), ("-1 [20]", 20), ("−2 (21)", 21), ("[13]", 13), (7, 7)],
)
def test_armor_class_is_the_ascending_figure(printed, read):
    assert total(armor_class(sheet(armor_class=printed))) == read


def test_worn_armor_is_part_of_a_stated_armor_class():
    worn = {"armor": "chain", "shield": True, "weapons": ["mace"]}
    stated = sheet(armor_class="4 [15]", **worn)
    assert [total(armor_class(stated, ignored=n)) for n in (0, 3, 9)] == [15, 12, 10]
    assert total(armor_class(sheet(armor_class=12, **worn), ignored=9)) == 10
    assert unit_points(stated, "d20") == unit_points(sheet(**worn), "d20")


@pytest.mark.parametrize("printed", ["120' (40')", "120’ (40’)", 40, "120(40)"])
def test_speed_is_the_feet_of_a_round(printed):
    assert sheet(speed_feet=printed).speed_feet == 40


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        (BEAR, ["claw 1d8", "claw 1d8", "bite 2d6"]),
        ("2 x claw 1d4, bite d6", ["claw 1d4", "claw 1d4", "bite 1d6"]),
        (["2 claws (1d3)", "tail (1d6+1)"], ["claws 1d3", "claws 1d3", "tail 1d6+1"]),
        ("1 × weapon (1d6 or by weapon)", ["weapon 1d6"]),
        ("1 × bite (1d6 + 1 + poison), sting (1d4, disease)", ["bite 1d6+1", "sting 1d4"]),
        (
            "1 weapon (1-4), bite (2-8), horn (2-5), tail (2-12+1)",
            ["weapon 1d4", "bite 2d4", "horn 1d4+1", "tail 2d6+1"],
        ),
        ("bite (1-8 + 2d6), tail (d6+d4)", ["bite 2d6+1d8", "tail 1d4+1d6"]),
        ("bite (1-8 + 1-6), tail (1d6 + 2-5)", ["bite 1d6+1d8", "tail 1d4+1d6+1"]),
        ("bite (1d6 −1)", ["bite 1d6-1"]),
        ("1 × bite (1d6 + disease)", ["bite 1d6"]),
    ],
)
def test_attacks_are_one_more_weapon(printed, read):
    unit = sheet(attacks=printed, weapons=["sling"])
    assert blows(unit) == read and unit.gear[0].weapon.id == "sling"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"hit_dice": "lots"}, "hit_dice: should be hit dice"),
        ({"hit_dice": 0}, "hit_dice: should be hit dice"),
        ({"hit_dice": True}, "hit_dice: should be hit dice"),
        ({"armor_class": "7"}, "armor_class: should be an ascending number"),
        ({"armor_class": 0}, r'Did you mean "0 \[19\]"'),
        ({"speed_feet": "90'"}, "should be a round's walk"),
        ({"attacks": "bite (1d6) or breath"}, "keep one"),
        ({"attacks": "bite (1d6) or tail (1d8)"}, "keep one"),
        ({"attacks": "9 x claw (1d2)"}, "the limit is 8"),
        ({"weapons": [{"id": "sling", "attacks": "rock 1d4"}]}, "only for a melee weapon"),
        ({"hit_dice": "7-9"}, "looks like a range"),
        ({"hit_dice": "1-2"}, "looks like a range"),
        ({"armor_class": "15 (13)"}, "Give the ascending alone"),
        ({"attacks": "bite (1d6 + 2d4 rounds stun)"}, r'"It"\), attacks: .* name and then'),
        ({"attacks": "bite (1d4 + 1 turn paralysis)"}, "name and then its dice"),
        ({"attacks": "bite (1d6 x 2)"}, "name and then its dice"),
        ({"speed_feet": "30' (90')"}, "should be a round's walk"),
        ({"hd": 3}, "hit_dice"),
    ],
)
def test_what_cannot_be_read_is_explained(keys, words):
    with pytest.raises(BadFile, match=words) as raised:
        sheet(**keys)
    assert len(raised.value.problems) == 1


@pytest.mark.parametrize(
    ("typed", "found"),
    [("short bow", "shortbow"), ("Long sword", "sword"), ("warhammer", "war-hammer")],
)
def test_a_weapon_is_found_by_a_books_name_for_it(typed, found):
    assert sheet(weapons=[typed], armor="chain mail").gear[0].weapon.id == found


@pytest.mark.parametrize("name", armory.OLD_SCHOOL)
def test_a_stored_files_own_weapon_keeps_a_name_that_the_armory_now_has(name):
    own = {"mine": {"like": "saber", "name": name.title(), "damage": "3d4"}}
    units = [{"name": "It", "weapons": [name.title()]}]
    assert make_loadout({"weapons": own, "units": units}).sheets[0].gear[0].weapon.id == "mine"


def test_attacks_take_the_place_of_a_kinds_bite():
    assert len(sheet(kind="dog", attacks="bite 1d6").gear) == 1
    assert len(sheet(kind="dog", attacks="tail 1d6", weapons=["bite"]).gear) == 2


def test_the_builder_previews_and_copies_attacks_as_one_weapon():
    draft = LoadoutDraft(text=f'[[units]]\nname = "It"\nattacks = "{BEAR}"\n')
    assert [it.weapon.id for it in draft.trial_weapons(0, [{"id": "dagger"}]).gear] == ["dagger"]
    draft.make_weapon(0, 0, draft.weapons(0)[0], "Paws")
    assert blows(draft.loadout.sheets[0]) == ["claw 1d8", "claw 1d8", "bite 2d6"]
    draft.change_weapon("paws", "attacks", "swipe 3d6")
    (unit,) = draft.loadout.sheets
    assert (unit.gear[0].weapon.name, blows(unit)) == ("Paws", ["swipe 3d6"])


def test_in_a_campaign_the_shop_keeps_claws_and_changes_a_stated_armor_class():
    campaign = tiny()
    bear = filled_in({"name": "A", "attacks": BEAR, "armor_class": 15, "armor": "chain"})
    armed = campaign.sheet(camp.equipped(campaign, bear, "sword"))
    assert [it.weapon.name for it in armed.gear] == ["Sword", "Claw and bite"]
    assert campaign.sheet(camp.equipped(campaign, bear, "plate")).armor_class == 17


def boss_after(*returns, keys=""):
    """The sheet of a villain with these keys, once it has made each of its returns."""
    boss = f'name = "Boss", {keys} returns = [{", ".join(returns)}],'
    campaign = tiny(TINY.replace('name = "Boss",', boss))
    run = begin(campaign, "normal", 1)
    run.comebacks = list(range(len(returns)))
    return campaign.sheet(villain_unit(campaign, run))


def test_a_villain_comes_back_with_new_hit_dice_and_attacks():
    comeback = '{ after = "beaten", becomes = { hit_dice = 8, attacks = "2 x club (2d6)" } }'
    unit = boss_after(comeback, keys='hit_dice = 4, attacks = "club (1d10)",')
    assert (unit.level, unit.hit_points, len(unit.gear)) == (8, 36, 1)
    assert blows(unit) == ["club 2d6", "club 2d6"]


def test_a_villains_new_attacks_replace_a_bite_in_any_letter_case():
    clawed = '{ after = "beaten", becomes.attacks = "claw (2d6)" }'
    assert len(boss_after(clawed, keys='weapons = ["Bite"],').gear) == 1


def test_a_villains_new_weapons_replace_the_attacks_of_an_earlier_return():
    clawed = '{ after = "beaten", becomes.attacks = "claw (2d6)" }'
    armed = '{ after = "won", becomes.weapons = ["sword"] }'
    assert [it.weapon.id for it in boss_after(clawed, armed).gear] == ["sword"]


def test_the_builder_keeps_a_units_attacks_when_it_is_armed_anew():
    draft = LoadoutDraft(text=f'[[units]]\nname = "It"\nattacks = "{BEAR}"\nweapons = ["club"]\n')
    before = blows(draft.loadout.sheets[0])
    draft.rearm(0, [{"id": "sling"}, draft.weapons(0)[1]])
    (unit,) = draft.loadout.sheets
    assert (len(unit.gear), blows(unit)) == (2, before)
    draft.rearm(0, draft.weapons(0)[:1])
    assert len(draft.loadout.sheets[0].gear) == 1


@pytest.mark.parametrize(("figure", "warned"), [("7", True), ('"12 [7]"', False), ("10", False)])
@pytest.mark.parametrize("kind", ["loadout", "map", "map with a loadout"])
def test_check_warns_of_a_bare_armor_class_that_looks_descending(
    figure, warned, kind, home, capsys
):
    unit = f'name = "Orc"\narmor_class = {figure}\n'
    (home / "orcs.toml").write_text(f"[[units]]\n{unit}")
    (home / "map.toml").write_text(f'grid = "1.2"\n[[red.units]]\n{unit}')
    (home / "named.toml").write_text('grid = "1.2"\nred = "orcs.toml"\n')
    file = {"loadout": "orcs.toml", "map": "map.toml"}.get(kind, "named.toml")
    with pytest.raises(SystemExit, match="0"):
        main(["check", str(home / file)])
    assert ('"Orc": armor class 7 looks descending' in capsys.readouterr().out) == warned


def test_a_swordsman_is_told_to_get_closer():
    view = Match(setup("1...2", [unit_named("A", "sword")], [unit_named("B")], fog=False)).view(
        "blue"
    )
    view = replace(view, actor=0)
    assert options_on(view, view.units[1])[0].refusal is Refusal.NOT_TOUCHING


@driven
async def test_the_builder_warns_of_a_descending_armor_class(home):
    path = home / "orcs.toml"
    path.write_text('[[units]]\nname = "Orc"\narmor_class = 7\n')
    async with app_for(lambda: SquadBuilderScreen(path)).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        assert "7 looks descending" in screen_text(pilot.app)
