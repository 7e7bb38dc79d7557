"""docs/files.md must be enough to write a map and a loadout from."""

import re
from pathlib import Path

import pytest

from skirmish.board.terrain import TERRAIN
from skirmish.content import armory
from skirmish.content.flaws import flaws
from skirmish.content.library import prepare
from skirmish.content.loadouts import CountedEntry, LoadoutTable, WeaponEntry
from skirmish.content.maps import MapTable, TerrainEntry, read_map
from skirmish.content.missions import TERMS
from skirmish.content.own_equipment import table_of
from skirmish.content.scenario_tables import EventEntry, ObjectiveEntry, PersonEntry, SideTable
from skirmish.rules.model.equipment import Armor, Weapon
from skirmish.rules.model.gear import ACCESSORIES

PAGE = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")


def test_its_examples_make_a_battle(tmp_path):
    paths = [tmp_path / f"{name}.toml" for name in ("ford", "marshals", "old-school")]
    for path, text in zip(paths, re.findall(r"(?s)```toml\n(.*?)```", PAGE), strict=True):
        path.write_text(text)
    units = {it.sheet.name: it for it in prepare(*paths).units.values()}
    assert units["Marshal"].main.weapon.name == "Buntline Special"
    assert (units["Cave bear"].hp, units["Cave bear"].main.weapon.name) == (31, "Claw and bite")


@pytest.mark.parametrize(
    "table",
    [
        MapTable,
        TerrainEntry,
        LoadoutTable,
        CountedEntry,
        WeaponEntry,
        table_of(Weapon),
        table_of(Armor),
    ],
)
def test_it_has_every_key(table):
    keys = [field.alias or name for name, field in table.model_fields.items()]
    assert [key for key in keys if f"`{key}`" not in PAGE] == []


def test_it_has_every_terrain_armor_and_accessory():
    words, page = [*TERRAIN, *armory.armors(), *ACCESSORIES], PAGE.replace("\\|", "|")
    assert [word for word in words if f"`{word}`" not in page] == []


MISSIONS = (Path(__file__).parents[2] / "docs" / "missions.md").read_text("utf-8")


def test_the_example_of_a_mission_has_no_flaw(tmp_path):
    (tmp_path / "jail.toml").write_text(re.findall(r"(?s)```toml\n(.*?)```", MISSIONS)[0])
    assert flaws(read_map(tmp_path / "jail.toml")) == []
    assert [each.late for each in prepare(tmp_path / "jail.toml").placements][-2] is True


@pytest.mark.parametrize("table", [SideTable, PersonEntry, ObjectiveEntry, EventEntry])
def test_the_page_on_missions_has_every_key_goal_and_trigger(table):
    words = [*table.model_fields.keys() - CountedEntry.model_fields.keys(), *TERMS]
    assert [word for word in words if not re.search(f"`{word}[` ]", MISSIONS)] == []


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", it.lower()).replace(" ", "-") for it in headings}


def test_every_link_in_the_manual_leads_somewhere():
    root = Path(__file__).parents[2]
    broken = []
    for page in root / "README.md", *(root / "docs").glob("*.md"):
        for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []
