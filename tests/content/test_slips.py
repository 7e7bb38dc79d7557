"""One slip gets one error, and that error names it."""

import tomllib
from copy import deepcopy
from pathlib import Path

import pytest

from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.content.problems import BadFile
from skirmish.content.reading import parse_toml
from tests.content.samples import LOADOUT, MAP

SCENARIO = """
grid = "1..*..2"
[blue]
briefing = "Go."
units = [{ name = "Ann", at = [0, 0], group = "us", weapons = [{ id = "luger", spare = 8 }] }]
[[bystanders]]
name = "Pat"
at = [2, 0]
[[objectives]]
side = "blue"
goal = "defeat"
who = ["red"]
[[events]]
when = "time"
round = 2
order = { who = "red", to = "attack" }
"""
SAMPLES = [(MAP, make_map), (SCENARIO, make_map), (LOADOUT, make_loadout)]


def problems_of(make, *arguments):
    with pytest.raises(BadFile) as caught:
        make(*arguments)
    return [str(each) for each in caught.value.problems]


def places(data, keys=()):
    """The keys of every value, at any depth."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield *keys, key
            yield from places(value, (*keys, key))


def holder(data, keys):
    for key in keys[:-1]:
        data = data[key]
    return data


@pytest.mark.parametrize(("text", "make"), SAMPLES, ids=["map", "scenario", "loadout"])
def test_a_key_in_the_wrong_case_is_one_error_with_the_key_that_was_meant(text, make):
    sound = tomllib.loads(text)
    for keys in places(sound):
        key = keys[-1]
        authors_own = len(keys) == 2 and keys[0] in ("legend", "weapons", "armor")
        if isinstance(key, str) and not authors_own:
            data = deepcopy(sound)
            holder(data, keys)[key.title()] = holder(data, keys).pop(key)
            (problem,) = problems_of(make, data)
            assert problem.endswith(f'{key.title()}: is not a known key. Did you mean "{key}"?')


@pytest.mark.parametrize(("text", "make"), SAMPLES, ids=["map", "scenario", "loadout"])
def test_one_bad_value_is_one_error(text, make):
    sound = tomllib.loads(text)
    for keys in places(sound):
        data = deepcopy(sound)
        if not isinstance(holder(data, keys)[keys[-1]], dict):
            holder(data, keys)[keys[-1]] = 0.5
            assert len(problems_of(make, data)) == 1, keys


def test_a_faulty_weapon_of_ones_own_raises_no_errors_where_it_is_carried():
    carried = [{"id": "mine", "count": 2, "accessories": ["bipod"]}, "mine"]
    unit = {"name": "A", "ready": 2, "weapons": carried}
    (problem,) = problems_of(make_loadout, {"units": [unit], "weapons": {"mine": {"like": "x"}}})
    assert "is not in the armory" in problem


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("[blue]\nsight_feet = 30", "move it above"),
        ("[[red.units]]\nname = 'A'\nsight_feet = 30", "move it above"),
        ("[[events]]\nwhen = 'time'\nrounds = 3", 'Did you mean "round"?'),
        ("[[events]]\nwhen = 'met'\nobjectives = 'a'", 'Did you mean "objective"?'),
        ("[[objectives]]\nside = 'red'\nobjective = 'hold'", 'Did you mean "goal"?'),
        ("[[bystanders]]\nnme = 'A'", 'Did you mean "name"?'),
    ],
)
def test_a_stray_key_under_a_heading_gets_its_hint(text, hint):
    (problem,) = problems_of(make_map, tomllib.loads(f"grid = '1.2'\n{text}"))
    assert hint in problem


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('a = { id = "l2a1", count = 2, }', "Remove the comma before the }"),
        ('a = { id = "l2a1",\n count = 2 }', "on the line where its { is"),
        ('a = { id = "l2a1", # one\n count = 2 }', "on the line where its { is"),
        ('a = {\n id = "l2a1" }', "on the line where its { is"),
        ('a = { id = "l2a1"\n}', "on the line where its { is"),
    ],
)
def test_an_inline_table_that_this_python_refuses_is_explained(text, advice):
    try:
        parsed = parse_toml(text, Path("x"))
    except BadFile as error:
        assert advice in str(error)
    else:  # TOML 1.1 allows these.
        assert parsed["a"]["id"] == "l2a1"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('a = { id = "l2a1" count = 2 }', "comma"),
        ('a = ["luger" "knife"]', "comma"),
        ('a = { "luger", "knife" }', "Put a list in [ ]"),
        ('a = "luger", "knife"', "Put a list in [ ]"),
        ("at = (1, 2)", "Put a list in [ ]"),
        ("at = 1, 2", "Put a list in [ ]"),
        ('a = [id = "luger"]', "in { }"),
        ('a = ["luger",\nlevel = 2', "Close the list above"),
        ('a = ["luger"\n\n[[units]]', "Close the list above"),
        ('a = ["luger",\n[[units]]', "Close the list above"),
        ("a = [1,, 2]", "extra comma"),
        ("a = { b = 1, b = 2 }", "once"),
        ('name: "Ann"', "not a colon"),
        ("hit points = 3", "with _"),
        ("level == 3", "one ="),
        ("level =", "Give the key a value"),
        ("level = 3,", "Remove the comma"),
        ("level = 3, morale = 4", "line of its own"),
        ("level = 3 // high", "comment with #"),
        ("; a note", "comment with #"),
        ("a = { shield = True }", "true or false"),
        ("armor = None", "Leave out"),
        ("damage = 2d6", "Put text in quotes"),
        ("speed_feet = 30'", "plain digits"),
        ("speed_feet = 30 feet", "plain digits"),
        ("spare = 1,000", "plain digits"),
        ("level = 03", "plain digits"),
        ("name = 'O'Hara'", "other kind of quotes"),
        ('say = "He said "run"."', "other kind of quotes"),
        ('say = "It’s over",', "Remove the comma"),
        ('loadout = "C:\\Users\\me"', "backslash"),
        ("[[units]", "A heading"),
    ],
)
def test_a_slip_in_toml_gets_its_cause(text, advice):
    (problem,) = problems_of(parse_toml, text + "\n", Path("x"))
    assert advice in problem
