"""Making, changing and deleting a weapon of the squad's own."""

from dataclasses import replace
from pathlib import Path

import pytest

from skirmish.content import armory
from skirmish.content.own_equipment import table_of
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile
from skirmish.rules.model.equipment import Weapon
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.builder.weapon_stats import STATS
from tests.authoring.test_builder import POSSE, builder
from tests.authoring.test_unit_order import draft_of
from tests.screens import click, driven, find, press, screen_text

OWN = """\
[[units]]
name = "Doc"
shield = true
weapons = [{ id = "Long Tom", accessories = ["scope-2"] }, "saber"]

[[units]]
name = "Ike"
weapons = ["uzi", "long tom", "TOM"]

# Made to order
[weapons.tom]
like = "luger"
name = "Long Tom"
capacity = 9  # one more
"""


def keys_to(label):
    """The keys that go down from the form's first row to a stat."""
    return "j" * [stat.label for stat in STATS].index(label)


def words(app):
    return " ".join(screen_text(app).replace("│", " ").split())


def test_the_form_has_every_stat():
    keys = {field.alias or name for name, field in table_of(Weapon).model_fields.items()}
    assert {stat.column for stat in STATS} == keys - {"like", "origin"}


def test_a_copy_of_any_weapon_has_its_stats(tmp_path):
    draft = draft_of('[[units]]\nname = "A"\n', tmp_path)
    for weapon in armory.weapons().values():
        draft.make_weapon(0, 0, {"id": weapon.id}, "Mine")
        assert draft.loadout.sheets[0].gear[0].weapon == replace(weapon, id="mine", name="Mine")
        assert draft.undo() and not draft.changed


@pytest.mark.parametrize(
    ("name", "own"),
    [("Tom!", "tom-2"), ("[/]", "weapon"), ('Père "Noël"', "père-noël"), ("x" * 60, "x" * 55)],
)
def test_a_copy_of_an_own_weapon_has_its_changes_and_a_free_id(name, own, tmp_path):
    draft = draft_of(OWN, tmp_path)
    draft.make_weapon(0, 0, draft.weapons(0)[0], name)
    assert draft.data["weapons"][own] == {"like": "luger", "name": name, "capacity": 9}
    assert draft.weapons(0)[0] == {"id": own, "accessories": ["scope-2"]}


@pytest.mark.parametrize("name", ["uzi", "LUGER 9MM", "long tom", " ", "x" * 61, "a\x1bb"])
def test_a_bad_or_taken_name_changes_nothing(name, tmp_path):
    draft = draft_of(OWN, tmp_path)
    with pytest.raises(BadFile):
        draft.make_weapon(0, 0, {"id": "luger"}, name)
    assert draft.text == OWN


def test_a_renamed_weapon_stays_with_the_units_that_asked_for_it_by_name(tmp_path):
    draft = draft_of(OWN, tmp_path)
    draft.change_weapon("tom", "name", "Tim")
    renamed = OWN.replace('name = "Long Tom"', 'name = "Tim"')
    assert draft.text == renamed.replace("Long Tom", "tom").replace("long tom", "tom")


@driven
async def test_a_weapon_is_made_changed_later_and_undone(home):
    app, path = builder(home)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "m", *"[b] Gun", "enter", "j", "enter", *"4d6", "enter")
        assert "Damage 4d6" in words(app) and "The Luger 9mm has 2d6." in words(app)
        assert f"the squad costs {squad_points(draft.loadout.sheets, 'd20')}." in words(app)
        await press(pilot, "escape", "m", *keys_to("Hit to 30'"), "enter", *"-15", "enter", "h")
        assert "-20 to 30'" in words(app)
        await press(pilot, *"uuu")
        assert "Nothing to undo in this form." in words(app)
        await press(pilot, "escape", *"UUs")
        table = '[weapons.b-gun]\nlike = "luger"\nname = "[b] Gun"\ndamage = "4d6"\nS = -20\n'
        assert path.read_text("utf-8") == f"{POSSE.replace('luger', 'b-gun')}\n{table}"
        await press(pilot, *"uuuu")
        assert draft.text == POSSE


@driven
async def test_a_weapon_is_made_from_one_that_is_not_carried_by_mouse(home):
    app, _ = builder(home)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "k")
        await click(pilot, "Make weapon")
        assert find(app, "▸ Luger")[1] == find(app, "Modern")[1] + 2
        for label in "Modern", "AK-47", "OK", "Close":
            await click(pilot, label)
        assert isinstance(app.screen, SquadBuilderScreen)
        for label in "Custom AK-47", "Make a custom copy", "OK", "Close":
            await click(pilot, label)
        assert draft.weapons(0)[2:] == [{"id": "custom-ak-47-2"}]
        assert draft.stock.models == {"custom-ak-47": "ak-47", "custom-ak-47-2": "ak-47"}


@pytest.mark.parametrize(
    ("label", "keys", "cause"),
    [
        ("Name", ["enter", *"Uzi", "enter"], "Name is in use for the Uzi"),
        ("Damage", ["enter", *"1d2-5", "enter"], "Damage can never come to 1"),
        ("Capacity", ["enter", "0", "enter"], "Capacity should be at least 1, not 0."),
        ("Capacity", ["enter", *"lots", "enter"], "Capacity should be a whole number."),
        ("Blast", ["l"], 'Only a grenade, or a weapon with Effect "shell", can burst.'),
        ("Hands", ["enter", "j", "j", "enter"], 'not suit unit 1 ("Doc"), ready: a shield leaves'),
        ("Kind", ["enter", "k", "k", "enter"], 'A grenade weapon needs Fire class "x".'),
    ],
)
@driven
async def test_a_bad_stat_is_refused_with_its_cause(label, keys, cause, home):
    app, _ = builder(home, OWN)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "m", *keys_to(label), *keys)
        assert cause in words(app)
        assert draft.text == OWN


@driven
async def test_stepping_skips_what_does_not_fit_and_nothing_typed_restores_a_stat(home):
    app, _ = builder(home, OWN)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "m", *keys_to("Capacity"), "enter", "backspace", "enter", *"jjjll")
        assert draft.data["weapons"]["tom"] == {"like": "luger", "name": "Long Tom", "hands": "0"}


@driven
async def test_a_deleted_weapon_leaves_every_unit_and_one_undo_brings_it_back(home):
    app, _ = builder(home, OWN)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "enter")
        await click(pilot, "Change its stats")
        await press(pilot, "k", "enter", "j", "enter")
        assert isinstance(app.screen, SquadBuilderScreen)
        assert [unit["weapons"] for unit in draft.data["units"]] == [["saber"], ["uzi"]]
        assert draft.text.endswith('weapons = ["uzi"]\n')
        await press(pilot, "u")
        assert draft.text == OWN


@driven
async def test_snapshot(home, snapshot, monkeypatch):
    """Prices are pinned, so that tuning them leaves the picture as it is."""
    monkeypatch.setattr("skirmish.tui.builder.stats_dialog.unit_points", lambda sheet, rules: 30)
    monkeypatch.setattr("skirmish.tui.builder.stats_dialog.squad_points", lambda sheets, rules: 60)
    app, _ = builder(home, OWN)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "m", *keys_to("Capacity"))
        snapshot.snapshot_dir = Path(__file__).parent / "snapshots"
        snapshot.assert_match(screen_text(app), "own-weapon-80x24.txt")
