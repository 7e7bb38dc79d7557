"""`skirmish odds` for any pair of units."""

import json
from dataclasses import replace

import pytest
from typer import BadParameter

from skirmish.cli.odds_report import first_shot_odds
from skirmish.cli.unit_choice import pair_of
from tests.scenes import setup, unit

GRID = "1.=...2\n1.......2\n1.........2"


def squad(*names):
    return "".join(f"[[units]]\nname = '{name}'\nweapons = ['luger']\n" for name in names)


@pytest.fixture
def odds(skirmish, put):
    blue, red = (
        put("b.toml", squad("Doc", "Émile", "Kid")),
        put("r.toml", squad("Doc", "Ike", "Ike")),
    )
    return lambda *more: skirmish("odds", put("m.txt", GRID), "--blue", blue, "--red", red, *more)


@pytest.mark.parametrize(
    ("options", "names", "feet"),
    [
        ("", "Doc at Doc", 30),
        ("--shooter éMILE", "Émile at Doc", 30),
        ("--target doc", "Doc at Doc", 30),
        ("--target kid", "Doc at Kid", 35),
        ("--shooter kid --target doc", "Kid at Doc", 35),
        ("--shooter doc --target red:3", "Doc at Ike", 55),
        ("--shooter RED:doc --target 2", "Doc at Émile", 30),
        ("--shooter red:2", "Ike at Doc", 40),
    ],
)
def test_any_unit_fires_at_any_enemy(options, names, feet, odds):
    out = odds(*options.split()).out
    assert out.replace(" (Luger 9mm)", "").startswith(f"{names}: {feet}'")
    assert json.loads(odds(*options.split(), "--json").out)["feet"] == feet


def test_the_cover_is_the_targets():
    blue = setup("1=....2", [unit("A", "luger")], [unit("B", "luger")])
    back = first_shot_odds(blue, pair=pair_of(blue, "b"))
    mirrored = setup("2=....1", [unit("B", "luger")], [unit("A", "luger")])
    assert back == first_shot_odds(mirrored)
    assert (first_shot_odds(blue)["cover"], back["cover"]) == ("none", "heavy")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--shooter doc", '"doc" fits more than one unit. Say which: blue:1 (Doc), red:1 (Doc).'),
        ("--target ike", "Say which: red:2 (Ike), red:3 (Ike)."),
        ("--shooter kid --target blue:2", "is on the shooter's own side, blue."),
        ("--shooter kidd", '--shooter: "kidd" is not in this battle. Did you mean "Kid"?'),
        ("--target red:4", "Use red:1 (Doc), red:2 (Ike), red:3 (Ike)."),
        ("--target [/]", '"[/]" is not in this battle. Use blue:1 (Doc),'),
    ],
)
def test_a_wrong_name_is_a_wrong_call(options, cause, odds):
    status, out, err = odds(*options.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_a_side_and_a_number_pick_one_unit_whatever_the_names():
    battle = setup(GRID, [unit("red:1"), unit("1")], [unit("2"), unit("red:1")])
    assert [each.id for each in pair_of(battle, "1", "red:1")] == [1, 2]


def with_red(**changes):
    battle = setup(GRID, [unit("Doc", "luger")], [unit("Ike", hit_points=5), unit("Billy")])
    doc, ike, billy = battle.placements
    return replace(battle, placements=(doc, replace(ike, **changes), billy))


@pytest.mark.parametrize(("at", "there"), [((4, 0), (4, 0)), ((8, 1), (8, 0))])
def test_a_latecomer_stands_where_it_would_arrive(at, there):
    battle = with_red(late=True, at=at)
    assert pair_of(battle)[1].name == "Billy"
    pair = pair_of(battle, target_name="ike")
    assert pair[1].at == there
    assert first_shot_odds(battle, pair=pair)["modes"]


def test_a_unit_that_starts_down_is_refused():
    with pytest.raises(BadParameter, match="is down when the battle begins"):
        pair_of(with_red(damage=5), target_name="ike")
