import json
import re
import tomllib
from functools import cache
from itertools import product

import pytest
from jsonschema import Draft202012Validator

from skirmish.cli import main
from skirmish.content import armory, key_help
from skirmish.content.drafts.protected_files import shipped_names
from skirmish.content.json_schemas import json_schema
from skirmish.content.loadouts import make_loadout
from skirmish.home import shipped
from skirmish.tui.kit.dialogs import INSIDE
from skirmish.tui.kit.text import wrap


@cache
def validator(kind):
    return Draft202012Validator(json.loads(json_schema(kind)))


def faults(kind, text):
    return [error.message for error in validator(kind).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", ["map", "loadout", "campaign"])
def test_the_kept_schema_is_what_the_command_prints(kind, capsys):
    with pytest.raises(SystemExit):
        main(["schema", kind])
    printed = capsys.readouterr().out
    Draft202012Validator.check_schema(json.loads(printed))
    kept = (shipped() / "schemas" / f"{kind}.json").read_text()
    assert kept == printed, f"run: skirmish schema {kind} > schemas/{kind}.json"


@pytest.mark.parametrize("name", [name for name in shipped_names() if name.endswith(".toml")])
def test_the_schemas_accept_a_shipped_file(name):
    assert faults(name.split("s/")[0], (shipped() / name).read_text("utf-8")) == []


def test_own_weapons_and_armor_are_accepted():
    text = """
        units = [{ name = "A", armor = "hide", weapons = ["mine", { id = "AK-47", spare = 3 }] }]
        weapons.mine = { like = "luger", d20_increment = 30, break = 4, M = "no" }
        armor.hide = { like = "leather", covers = ["head"] }
    """
    assert faults("loadout", text) == []


@pytest.mark.parametrize(
    ("kind", "text", "word"),
    [
        ("map", "name = 'A'", "grid"),
        ("map", "grid = '12'\nrule = 'd20'", "rule"),
        ("map", "grid = '12'\nlegend.o = { cover = 'total' }", "total"),
        ("loadout", "units = [{ name = 'A', level = 11 }]", "maximum of 10"),
        ("loadout", "units = [{ name = 'A' }]\nweapons.x = { like = 'luger', dmg = '1' }", "dmg"),
        ("loadout", "units = [{ name = 'A' }]\narmor.x = { d20_bonus = 1 }", "like"),
    ],
)
def test_a_mistake_is_flagged(kind, text, word):
    (fault,) = faults(kind, text)
    assert word in fault


@pytest.mark.parametrize("kind", ["map", "loadout"])
def test_every_key_has_help(kind):
    schema = json.loads(json_schema(kind))
    for table in schema, *schema["$defs"].values():
        assert [
            key for key, entry in table["properties"].items() if "description" not in entry
        ] == []


def test_the_help_for_a_key_fits_under_a_form():
    tables = key_help.MAP, key_help.SIDE, key_help.PERSON, key_help.OBJECTIVE, key_help.EVENT
    for table in tables:
        too_long = [key for key, words in table.items() if len(wrap(words, INSIDE)) > 2]
        assert set(too_long) <= {"grid"}  # No form has a row for the grid.


def test_known_ids_are_offered():
    tables = json.loads(json_schema("loadout"))["$defs"]
    assert tables["WeaponEntry"]["properties"]["id"]["anyOf"][0]["enum"] == list(armory.weapons())
    assert tables["CountedEntry"]["properties"]["armor"]["anyOf"][0]["enum"] == list(
        armory.armors()
    )


MANUAL = (shipped() / "docs" / "files.md").read_text("utf-8")
OWN = "units = [{ name = 'A' }]\n[weapons.x]\nlike = 'luger'\n"
FRAMES = {
    "## A map": ("map", "grid = '12'\n%s"),
    "### The legend": ("map", "grid = '12'\n[legend.o]\n%s"),
    "### A unit": ("loadout", "[[units]]\nname = 'A'\n%s"),
    "### A carried weapon": ("loadout", "units = [{ name = 'A', weapons = [{ id = 'g3', %s }] }]"),
    "### Your own weapons": ("loadout", OWN + "%s"),
    "### Your own armor": ("loadout", "units = [{ name = 'A' }]\n[armor.x]\nlike = 'chain'\n%s"),
}


def settings_shown(heading):
    """Each key of the section's first table, with each word and each end of a range beside it."""
    table = re.search(r"(?m)(^\|.*\n)+", MANUAL.partition(f"\n{heading}\n")[2])[0]
    for keys, values in re.findall(r"(?m)^\| (`.*?) \| (.*?) \|", table):
        values = re.split(r"\. [A-Z]", values)[0]
        words = [word for word in re.findall("`(.*?)`", values) if not re.search("[ _]", word)]
        ends = re.findall(r"(?<![\w\"'])(-?[\d,]+)(?:-| to )([\d,]*\d)", values)
        typed = [word if re.fullmatch(r'".*"|\d|true', word) else f'"{word}"' for word in words]
        typed += [end.replace(",", "") for pair in ends for end in pair]
        for key, value in product(re.findall("`(.*?)`", keys), typed):
            yield f"{key} = [{value}]" if values.startswith("a list") else f"{key} = {value}"


@pytest.mark.parametrize("heading", FRAMES)
def test_the_schemas_accept_each_value_in_the_manuals_tables(heading):
    kind, frame = FRAMES[heading]
    settings = list(settings_shown(heading))
    assert settings
    assert [each for each in settings if faults(kind, frame % each)] == []


def test_the_schemas_accept_the_manuals_examples():
    map_, loadout, stat_blocks = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)
    assert faults("map", map_) + faults("loadout", loadout) == []
    assert faults("loadout", stat_blocks) == []


@pytest.mark.parametrize(
    "setting",
    ["hands = 2", "hands = '2'", "era = 'Pulp'", "pen_class = 'a/b'", "three_round = 'yes'"],
)
def test_the_schema_accepts_the_spellings_that_the_game_does(setting):
    make_loadout(tomllib.loads(OWN + setting))
    assert faults("loadout", OWN + setting) == []


@pytest.mark.parametrize("setting", ["hands = 3", "hands = true", "era = 'pulpy'", "era = ''"])
def test_the_schema_refuses_other_spellings(setting):
    assert faults("loadout", OWN + setting)
