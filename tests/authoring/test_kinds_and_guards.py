"""Choosing a kind in the builder, and posting guards in the editor."""

import tomllib

import pytest
from textual import events

from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.problems import BadFile
from skirmish.rules.model.kinds import KINDS
from skirmish.tui.editor.guards import show_guards
from skirmish.tui.editor.map_dialogs import Resizer
from skirmish.tui.editor.people_and_places import member_at
from skirmish.tui.map.picture import Picture
from tests.authoring.test_builder import builder
from tests.authoring.test_editor import editor, mouse
from tests.authoring.test_mission_editor import LOT, fill, pick, put
from tests.content.test_guard_flaws import YARD
from tests.screens import driven, press, screen_text

AL = '[[units]]\nname = "Al"\n'


def squad(tmp_path, keys):
    (tmp_path / "squad.toml").write_text(AL + keys)
    return LoadoutDraft(tmp_path / "squad.toml")


def carried(draft):
    return [gear.weapon.id for gear in draft.loadout.sheets[0].gear]


@pytest.mark.parametrize("kind", KINDS)
def test_a_kinds_weapon_can_be_added_to_copied_and_taken_away(tmp_path, kind):
    draft = squad(tmp_path, "weapons = []\n")
    draft.change_kind(0, kind)
    assert draft.unit(0) == {"name": "Al", "kind": kind}
    draft.rearm(0, [*draft.weapons(0), {"id": "mills-bomb"}])
    assert draft.unit(0)["weapons"] == [*KINDS[kind].weapons, "mills-bomb"]
    draft.file.undo()
    draft.make_weapon(0, 0, draft.weapons(0)[0], "Mine")
    assert carried(draft) == ["mine"]
    draft.file.undo()
    draft.rearm(0, [])
    assert carried(draft) == []


def test_removing_the_last_weapon_table_does_not_bring_the_kinds_back(tmp_path):
    draft = squad(tmp_path, 'kind = "sniper"\n[[units.weapons]]\nid = "luger"\n')
    draft.rearm(0, [])
    assert carried(draft) == []


def test_a_new_kind_keeps_only_what_the_author_set(tmp_path):
    draft = squad(tmp_path, 'kind = "sniper"\n')
    draft.change_unit(0, "level", 2)
    draft.change_kind(0, "charger")
    sheet = draft.loadout.sheets[0]
    assert (sheet.level, sheet.hit_points, carried(draft)) == (2, 22, ["saber"])
    draft.change_unit(0, "level", None)
    assert draft.loadout.sheets[0].level == 3


@driven
async def test_an_officer_by_keys(home):
    app, path = builder(home, AL)
    async with app.run_test() as pilot:
        await press(pilot, "k", "enter")
        assert "points" in screen_text(app)
        await pick(pilot, "officer")
        assert "Beaten by: Drop the officer" in screen_text(app)
        await press(pilot, "j", "enter")
        assert "Webley" in screen_text(app)
        await press(pilot, "escape", *"j" * 9, "enter")
        await pick(pilot, "Medic", "Sergeant")
        await press(pilot, "escape", "c", "s")
    first, copy = tomllib.loads(path.read_text())["units"]
    assert first == {"name": "Al", "kind": "officer", "traits": ["medic"]}
    assert copy == first | {"name": copy["name"]}


@driven
async def test_a_guarded_yard_is_made_in_the_editor_alone(home):
    app, path = editor(home, LOT)
    async with app.run_test() as pilot:
        await put(pilot, (8, 0), "A new red unit", "Post")
        await pick(pilot, "Faces", "Kind", key="right")
        await press(pilot, "escape")
        await put(pilot, (5, 2), "A new red unit", "Walker")
        await pick(pilot, "Faces", "Lay out")
        await press(pilot, *"lll", "enter", "enter", "j", "enter", "delete")
        await mouse(pilot, events.MouseDown, (8, 4))
        await mouse(pilot, events.MouseUp, (8, 4))
        await press(pilot, "escape", "n", "l", "enter", "enter")
        await pick(pilot, "Put the alarm's bell")
        await press(pilot, "t")
        await pick(pilot, "Alarm")
        await pick(pilot, "Full at", key="right")
        await press(pilot, "escape", "escape", "s")
        data = tomllib.loads(path.read_text())
        await press(pilot, "t")
        await pick(pilot, "Alarm")
        await pick(pilot, "Side", key="left")
        await press(pilot, "escape", "escape")
        assert "alarm" not in app.screen.draft.data
    assert data["alarm"] == {"bell": [9, 4], "full": 4}
    assert data["red"]["units"] == [
        {"name": "Post", "at": [8, 0], "facing": "north", "kind": "trooper"},
        {"name": "Walker", "at": [5, 2], "patrol": [[8, 2], [8, 4]]},
    ]


def opened(tmp_path, text):
    (tmp_path / "yard.toml").write_text(text)
    return MapDraft(tmp_path / "yard.toml")


@driven
async def test_a_patrol_can_be_typed(home):
    app, _ = editor(home, LOT)
    async with app.run_test() as pilot:
        await put(pilot, (5, 2), "A new red unit", "Walker")
        await fill(pilot, "Patrol", "1,1 3,4")
        await press(pilot, "escape")
        assert app.screen.draft.data["red"]["units"][0]["patrol"] == [[1, 1], [3, 4]]


def test_resizing_moves_rounds_and_the_bell_and_cuts_neither_off(tmp_path):
    draft = opened(tmp_path, YARD.replace("[alarm]", "[alarm]\nbell = [14, 0]"))
    resizer = Resizer(draft)
    with pytest.raises(BadFile, match="would cut off the round of Walker"):
        resizer._set("width", 15)
    resizer._set("x", 2)
    resizer._set("y", 2)
    resizer._set("width", 21)
    resizer._set("height", 5)
    assert draft.data["red"]["units"][1]["patrol"] == [[17, 4], [17, 3]]
    assert draft.data["alarm"]["bell"] == [16, 1]


def marks(draft, chosen=None):
    picture = Picture(draft.field.board)
    show_guards(picture, draft, chosen)
    squares = picture.board.grid.squares
    return {at: tint.role for tint in picture.tints for at in squares(tint.squares)}


def test_gazes_and_rounds_are_drawn_and_the_chosen_guards_whole_sweep(tmp_path):
    draft = opened(tmp_path, YARD)
    drawn = marks(draft)
    assert (drawn[15, 0], drawn[15, 2]) == ("gaze", "red-strong")
    assert (4, 2) not in drawn
    assert marks(draft, member_at(draft, (10, 3)))[4, 2] == "gaze-later"


@pytest.mark.parametrize("patrol", ["[[99, 99]]", "[[17, 1]]", "[[16, 0]]", "[[10, 3]]"])
def test_a_broken_round_or_bell_does_not_stop_the_drawing(tmp_path, patrol):
    text = YARD.replace("[[15, 3], [15, 2]]", patrol).replace("[alarm]", "[alarm]\nbell = [90, 0]")
    draft = opened(tmp_path, text)
    assert marks(draft, member_at(draft, (10, 3)))[15, 0] == "gaze"
