import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from skirmish.cli import main
from skirmish.content import armory
from skirmish.content.drafts.shipped import shipped_names
from skirmish.content.json_schemas import json_schema
from skirmish.home import shipped


def faults(kind, text):
    validator = Draft202012Validator(json.loads(json_schema(kind)))
    return [error.message for error in validator.iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", ["map", "loadout"])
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


def test_known_ids_are_offered():
    tables = json.loads(json_schema("loadout"))["$defs"]
    assert tables["WeaponEntry"]["properties"]["id"]["anyOf"][0]["enum"] == list(armory.weapons())
    assert tables["UnitEntry"]["properties"]["armor"]["anyOf"][0]["enum"] == list(armory.armors())
