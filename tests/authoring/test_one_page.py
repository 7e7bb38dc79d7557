"""Importing One Page Dungeon's JSON."""

import json
import tomllib

import pytest

from skirmish.content.importing import import_map
from skirmish.content.maps import make_map
from skirmish.content.problems import BadFile
from skirmish.content.reading import read_text


def cell(x, y, **more):
    return {"x": x, "y": y, **more}


def note(text, x, y, **more):
    return {"text": text, "pos": cell(x, y), **more}


WEST = cell(-1, 0)
DUNGEON = {
    "title": "The Sump",
    "story": "It is\ndamp.",
    "rects": [
        cell(0, 0, w=1, h=1),
        cell(-4, -1, w=4, h=3),
        cell(-5, 0, w=1, h=1),
        cell(-8, -1, w=3, h=3, rotunda=True),
    ],
    "doors": [cell(0, 0, dir=WEST, type=3), cell(-5, 0, dir=WEST, type=1)],
    "notes": [note("A well.", -6.5, 0.5, ref="2"), note("Bones.", -2, -0.5, ref="1")],
    "columns": [cell(-3, 0), cell(-1, 0), cell(-3, 1), cell(-1, 1)],
    "water": [cell(-7, 0), cell(40, 40)],
}
PLAN = """\
####################
##....###........###
#......##.T....T.###
#..~~..+...........#
#..~~..#...........#
#......##.T....T.###
##....###........###
####################
"""


@pytest.fixture
def imported(tmp_path):
    def run(**changes):
        path = tmp_path / "export.json"
        path.write_text(json.dumps(DUNGEON | changes))
        return import_map(path).text

    return run


def ground(text):
    return tomllib.loads(text)["grid"].translate(str.maketrans("12*", "..."))


def test_it_looks_like_its_plan_and_blue_starts_at_the_entrance(imported):
    text = imported()
    field = make_map(tomllib.loads(text)).field
    assert ground(text) == PLAN
    assert (field.name, field.description, field.setting) == ("The Sump", "It is damp.", "dungeon")
    assert field.rows[3][17] == "1" and "can't walk there" not in text


def test_each_note_is_a_numbered_label_with_its_text_in_a_comment(imported):
    text = imported()
    assert tomllib.loads(text)["labels"] == {"1": [13, 2], "2": [4, 4]}
    assert "# 1: Bones.\n# 2: A well.\n" in text


def test_notes_with_no_number_are_numbered_and_their_text_stays_a_comment(imported):
    text = imported(notes=[note('a\ngrid = "x"\x1b\u2028[b]', 999, -999), note("b", -2, 0)])
    assert tomllib.loads(text)["labels"] == {"1": [19, 0], "2": [13, 3]}
    assert ground(text) == PLAN and "\x1b" not in text


@pytest.mark.parametrize(
    ("kind", "across"),
    [(0, ".."), (1, "+#"), (2, ".#"), (4, "++"), (5, "++"), (6, "+#"), (9, ".."), (77, "+#")],
)
def test_each_kind_of_door(imported, kind, across):
    rows = ground(imported(doors=[cell(-5, 0, dir=WEST, type=kind)])).splitlines()
    assert rows[3][7] + rows[4][7] == across


def test_a_flooded_way_is_still_a_way(imported):
    assert "can't walk there" not in imported(water=[cell(-5, 0), cell(-6, 0)])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rects": []}, "rects: List should have at least 1"),
        ({"rects": [cell(0, 0, w=3)]}, "rects, 1, h: Field required"),
        ({"rects": [cell(0, 0, w=3, h=3), cell(200, 0, w=3, h=3)]}, "the limit is 124"),
        ({"rects": [cell(0, 0, w=124, h=124)] * 5}, "more floor"),
        ({"rects": [cell(0, 0, w=1, h=1)]}, "no room for a battle"),
        ({"notes": [note("a", 0, 0)] * 101}, "notes: List should have at most 100"),
        ({"story": "x" * 2_000_000, "water": DUNGEON["water"]}, "limit of 1 MB"),
    ],
)
def test_a_bad_export_is_explained(imported, changes, words):
    with pytest.raises(BadFile, match=words):
        imported(**changes)


def test_any_other_command_says_to_import_it(tmp_path):
    path = tmp_path / "export.json"
    path.write_text(json.dumps(DUNGEON))
    with pytest.raises(BadFile, match="is a One Page Dungeon export"):
        read_text(path)
