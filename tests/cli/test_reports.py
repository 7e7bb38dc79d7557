"""The commands that print: check, list, weapons and odds."""

import json
import sys

import pytest
from rich.cells import cell_len

from skirmish.cli.weapon_card import print_card
from skirmish.content import armory
from skirmish.saves.store import save_as
from tests.content.samples import GRID, LOADOUT
from tests.saves.battles import random_game

NAMES = ["[/]", "Sgt [b", "Bob\\", "[Elite]", "こんにちは"]


def test_check_reports_on_each_file(skirmish, put):
    files = [
        put("a.toml", f"name = 'Crossroads'\nred = 'b'\ngrid = '''\n{GRID.replace('o', '#')}'''"),
        put("b.toml", LOADOUT),
        save_as(random_game("d20", 0), "c"),
        put("d.txt", "1#2"),
        put("e.txt", "1.x"),
    ]
    status, out, err = skirmish("check", *files, "--json")
    map_, loadout, save, sealed, bad = json.loads(out)
    assert status == 1
    assert map_ == {
        "ok": True,
        "file": str(files[0]),
        "kind": "map",
        "name": "Crossroads",
        "width": 10,
        "height": 4,
        "walk_feet": 45,
        "points": {"red": loadout["points"]},
        "squad_files": {"red": [str(files[1])]},
    }
    assert (loadout["kind"], loadout["name"], loadout["units"]) == ("loadout", "The posse", 2)
    assert (save["kind"], save["rules"], save["finished"]) == ("save", "d20", False)
    assert (sealed["ok"], sealed["walk_feet"]) == (True, None)
    assert (bad["ok"], len(bad["errors"]), bad["errors"]) == (False, 2, err.splitlines())


def test_check_takes_bare_names_and_shows_each_sides_points(skirmish):
    status, out, _ = skirmish("check", "warehouse")
    assert status == 0
    assert [" points under d20, from " in line for line in out.splitlines()] == [False, True, True]
    assert "g-men.toml" in out


def test_check_finds_the_faults_of_a_maps_loadouts(skirmish, put):
    put("loadouts/bad.toml", "[[units]]")
    path = put("maps/m.toml", "grid = '1.2'\nblue = 'g-man'\nred = 'bad'")
    status, _, err = skirmish("check", path)
    assert status == 1
    assert 'Did you mean "g-men"?' in err
    assert "bad.toml: unit 1, name: is missing." in err


def test_list_shows_the_good_beside_the_bad(skirmish, put, home):
    for name in "maps/broken.toml", "loadouts/broken.toml", "saves/broken.json":
        put(name, "[")
    save_as(random_game("d20", 0), "mine")
    status, out, _ = skirmish("list")
    assert status == 0
    assert f"Home: {home}\n" in out
    assert out.count("can't be used") == 3
    assert "The Warehouse" in out and "human against recruit  round 1" in out


def test_names_are_listed_as_typed_with_the_columns_in_line(skirmish, put):
    for number, name in enumerate(NAMES):
        put(f"maps/m{number}.toml", f"name = '{name}'\ngrid = '1.2'")
    lines = [line for line in skirmish("list").out.splitlines() if " 3x1 " in line]
    assert all(name in line for name, line in zip(NAMES, lines, strict=True))
    assert len(set(map(cell_len, lines))) == 1


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_check_and_odds(name, skirmish, put):
    squad = put(
        "s.toml",
        f"name = '{name}'\n[[units]]\nname = '{name}'\nweapons = ['w']\n"
        f"[weapons.w]\nlike = 'musket'\nname = '{name}'",
    )
    assert f'"{name}"' in skirmish("check", squad).out
    out = skirmish("odds", put("m.txt", "1.2"), "--blue", squad, "--red", squad).out
    assert out.startswith(f"{name} ({name}) at {name}: 10'")


def test_a_files_name_cannot_command_the_terminal(skirmish, put):
    good, bad = put("maps/\x1b[2Jgood.txt", "1.2"), put("maps/\x1b[2Jbad.txt", "")
    for result in skirmish("list"), skirmish("check", good, bad):
        assert "\\x1b[2Jgood" in result.out
        assert "\x1b" not in result.out + result.err


def test_a_name_that_the_locale_lacks_is_spelled_out(skirmish, put):
    sys.stdout.reconfigure(encoding="ascii")
    assert "Caf\\xe9" in skirmish("check", put("m.toml", "name = 'Café'\ngrid = '1.2'")).out


def test_weapons_lists_the_armory(skirmish):
    assert [each["id"] for each in json.loads(skirmish("weapons", "--json").out)] == [
        *armory.weapons()
    ]
    assert "Thompson M1921" in skirmish("weapons").out


def test_every_weapon_has_a_card_with_odds_under_both_rulesets(capsys):

    for weapon in armory.weapons().values():
        print_card(weapon)
        card = capsys.readouterr().out
        assert all("%" in part for part in card.split("The odds")[0].split("\npercentile\n"))
        assert max(map(len, card.splitlines())) <= 100


def test_a_card_gives_the_odds_that_a_battle_would(skirmish, put):
    (card,) = json.loads(skirmish("weapons", "AK-47", "--json").out)
    squad = put("s.toml", "[[units]]\nname = 'A'\nweapons = ['ak-47']")
    for rules, ranges in card["odds"].items():
        for each in ranges:
            range_ = put("m.txt", "1" + "." * min(248, each["feet"][1] // 5 - 1) + "2")
            call = "odds", range_, "--blue", squad, "--red", squad, "--rules", rules, "--json"
            assert json.loads(skirmish(*call).out)["modes"] == each["modes"]


def test_an_unknown_weapon_gets_the_likely_spelling(skirmish):
    assert skirmish("weapons", "thomson") == (
        1,
        "",
        '"thomson" is not in the armory. Did you mean "thompson"?\n',
    )


def test_odds_as_text(skirmish, put):
    blue = put("b.toml", "[[units]]\nname = 'Doc'\nweapons = ['thompson']")
    red = put("r.toml", "[[units]]\nname = 'Ike'\n[[units]]\nname = 'Billy'")
    call = "odds", put("m.txt", "1......=2\n........2"), "--blue", blue, "--red", red
    assert skirmish(*call).out.splitlines() == [
        "Doc (Thompson M1921) at Ike: 40', heavy cover, d20 rules",
        "  mode       rounds  mean damage  chance of each hit",
        "  single          1          2.8  35%",
        "  double          2          4.0  25% 25%",
        "  bursts         15          6.0  25% 25% 25%",
        "  full-auto      30          3.6  15% 15% 15%",
        "  full-auto could also hit the enemy at row 2, column 9.",
    ]
    assert "  single          1          3.6  45%" in skirmish(*call, "--aim", 1).out
