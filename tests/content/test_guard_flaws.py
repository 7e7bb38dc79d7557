"""What `check` says of guards, rounds and the alarm, and what keeps them when a map is reused."""

import tomllib

import pytest

from skirmish.cli.check_report import examine
from skirmish.content import library
from skirmish.content.flaws import flaws
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map, read_map
from skirmish.content.packing import packed
from skirmish.content.problems import BadFile

GRID = "1...............###\n................#.#\n................###\n...................\n"
POST = {"name": "Post", "at": [12, 0], "facing": "east"}
WALKER = {"name": "Walker", "at": [10, 3], "patrol": [[15, 3]]}
RUNNER = POST | {"kind": "runner"}
YARD = f"""\
grid = '''
{GRID}'''

[alarm]

[[red.units]]
name = "Post"
kind = "trooper"
at = [12, 0]
facing = "east"

[[red.units]]
name = "Walker"
kind = "dog"
at = [10, 3]
patrol = [[15, 3], [15, 2]]
"""


def flaws_of(*red, **keys):
    sides = {"blue": {"units": [{"name": "Al"}]}, "red": {"units": list(red)}}
    return flaws(make_map({"grid": GRID, **sides, **keys}))


@pytest.mark.parametrize(
    ("red", "keys"),
    [
        ([RUNNER, WALKER], {"alarm": {"bell": [16, 0]}}),
        ([POST, WALKER], {"alarm": {"full": 2}, "events": [{"when": "alarm", "say": "Help!"}]}),
        ([{"name": "Gun", "at": [9, 0], "weapons": ["luger"]}], {"alarm": {}}),
        ([WALKER | {"patrol": [[15, 3], [15, 1], [10, 1]], "count": 2}], {}),
        ([WALKER, {"name": "Next", "at": [10, 2], "patrol": [[15, 2]]}], {}),
    ],
)
def test_sound_guards_have_none(red, keys):
    assert flaws_of(*red, **keys) == []


@pytest.mark.parametrize(
    ("red", "keys", "flaw"),
    [
        ([{"name": "Xa", "at": [9, 0]}], {"alarm": {}}, "Nobody can raise the alarm"),
        ([POST], {"alarm": {}}, "only to 1 of 3"),
        ([POST], {"alarm": {"side": "blue"}}, "all the guards are red's"),
        ([RUNNER], {}, '"Post" is a runner, but red has no bell'),
        ([RUNNER], {"alarm": {"bell": [18, 0]}}, "Nobody on red's side can walk to the bell"),
        ([POST | {"at": [8, 0], "facing": "west"}], {}, "notices blue's start at 0,0"),
        (
            [WALKER, {"name": "Other", "at": [15, 3], "patrol": [[10, 3]]}],
            {},
            '"Walker" and "Other" meet at 13,3',
        ),
        ([WALKER, POST | {"at": [13, 3]}], {}, 'since "Post" is at 13,3'),
        ([POST | {"unaware": False}], {}, "since `facing` makes it a guard"),
        (
            [POST, WALKER],
            {"events": [{"when": "time", "round": 2, "arrive": "Post"}]},
            '"Post" comes late but has a post',
        ),
    ],
)
def test_a_flaw_is_named_once(red, keys, flaw):
    (found,) = flaws_of(*red, **keys)
    assert flaw in found


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    return tmp_path / "yard.toml"


def test_check_names_the_kinds_and_the_alarm(yard):
    report = "\n".join(examine(str(yard)).words)
    assert "2 units (trooper x1, dog x1)" in report
    assert "alarm: red's, full at 3, with no bell" in report


def test_packing_keeps_posts_rounds_and_an_alarm_with_no_keys(yard):
    data = tomllib.loads(packed(read_map(yard)))
    assert data["alarm"] == {"side": "red"}
    assert data["red"]["units"] == tomllib.loads(YARD)["red"]["units"]


def test_another_squad_takes_over_the_posts_and_rounds(yard, tmp_path):
    (tmp_path / "others.toml").write_text('units = [{ name = "Yu", count = 2 }]')
    setup = library.prepare(yard, red=tmp_path / "others.toml")
    red = [(it.name, it.facing, it.patrol) for it in setup.units.values() if it.side == "red"]
    assert red == [("Yu 1", "east", ()), ("Yu 2", "east", ((15, 3), (15, 2), (10, 3)))]


def test_a_kinds_weapon_is_checked_like_any_other():
    with pytest.raises(BadFile, match="a shield leaves one hand"):
        make_loadout({"units": [{"name": "Al", "kind": " Sniper", "shield": True}]})
