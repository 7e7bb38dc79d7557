"""Making a mission on the editor's screen."""

from pathlib import Path
from typing import get_args

import pytest
from textual import events

from skirmish.content import library
from skirmish.content.drafts.people import members
from skirmish.content.flaws import flaws
from skirmish.content.maps import read_map
from skirmish.content.missions import TERMS
from skirmish.content.scenario_tables import EventEntry, ObjectiveEntry
from skirmish.rules.model.mission import Goal
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.editor.mission_keys import KIND_HELP
from skirmish.tui.editor.summaries import summary
from skirmish.tui.kit.commands import Select
from skirmish.tui.kit.menu import Menu
from tests.authoring.test_editor import editor, mouse
from tests.authoring.test_people_and_places import JAIL
from tests.screens import click, driven, press, screen_text, settle, type_ahead

LOT = "grid = '''\n" + "..........\n" * 5 + "'''\n"


async def pick(pilot, *labels, key="enter"):
    """Go to each row in turn, by the start of its label, and press a key there."""
    for label in labels:
        rows = [item.label.removeprefix("[ ] ") for item in pilot.app.screen.query_one(Menu).items]
        pilot.app.screen.perform(Select([it.startswith(label) for it in rows].index(True)))
        await press(pilot, key)


async def fill(pilot, label, text):
    await pick(pilot, label)
    type_ahead(pilot.app, *text)
    await press(pilot, "enter")


async def put(pilot, square, kind, name):
    pilot.app.screen.tools.go_to(square)
    await press(pilot, "w", "enter")
    await pick(pilot, kind)
    await fill(pilot, "Name", name)


@driven
async def test_the_ok_corral_is_set_up_in_the_editor_alone(home):
    app, path = editor(home, LOT)
    async with app.run_test() as pilot:
        await put(pilot, (1, 1), "A new blue unit", "Wyatt")
        await pick(pilot, "Weapons")
        await press(pilot, "1", "enter", "escape")
        await put(pilot, (8, 1), "A new red unit", "Ike")
        await pick(pilot, "Group")
        await fill(pilot, "A new group", "Cowboys")
        await press(pilot, "escape")
        await put(pilot, (8, 3), "A new red unit", "Billy")
        await pick(pilot, "Arrives", "Arrives", "Wounds", key="right")
        await press(pilot, "escape")
        await put(pilot, (5, 0), "A new bystander", "Fly")
        await press(pilot, "escape", "n", "J", "enter", "l", "enter")
        await fill(pilot, "A new area", "alley")

        await press(pilot, "t")
        await fill(pilot, "Blue briefing", "Disarm them.")
        await fill(pilot, "Red ending", "They ride.")
        await pick(pilot, "Reveal positions", "Objectives", "Add one", "defeat", "Who", "Cowboys")
        await press(pilot, "escape", "escape")
        await pick(pilot, "Add one", "reach", "Side")
        assert "the grid has no *" in screen_text(app)
        await pick(pilot, "Area", "alley")
        await press(pilot, "escape", "escape")
        await pick(pilot, "Events", "Add one", "met", "Objective", "red: reach", "Make flee", "Ike")
        await press(pilot, "escape", "escape", "escape", "escape")
        assert "Ready to play. It has 2 objectives and 2 events." in screen_text(app)
        assert "defeat, reach" in screen_text(app)
        await press(pilot, "s", "p", "enter")
        assert "Disarm them." in screen_text(app)
        await press(pilot, "escape")
        assert isinstance(app.screen, BattleScreen)

    setup = library.prepare(path)
    assert not flaws(read_map(path))
    assert [(it.sheet.name, it.side, it.at, it.late) for it in setup.placements] == [
        ("Wyatt", "blue", (1, 1), False),
        ("Ike", "red", (8, 1), False),
        ("Billy", "red", (8, 3), True),
        ("Fly", "neutral", (5, 0), False),
    ]
    table = read_map(path).table
    blue, red = read_map(path).sides.values()
    assert (blue.table.briefing, red.table.ending) == ("Disarm them.", "They ride.")
    assert blue.table.units[0].weapons and red.table.units[1].wounds == 1
    assert table.areas == {"alley": [5, 4, 6, 4]} and not table.quiet_markers
    assert [it.model_dump(exclude_defaults=True) for it in table.events] == [
        {"when": "time", "round": 2, "arrive": ["Billy"]},
        {"when": "met", "objective": "reach 1", "flee": ["Ike"]},
    ]


@driven
async def test_snapshot(home, snapshot):
    app, _ = editor(home, JAIL)
    async with app.run_test(size=(80, 24)) as pilot:
        await press(pilot, "w")
        screens = screen_text(app)
        await press(pilot, "t")
        await pick(pilot, "Events", "1")
        snapshot.snapshot_dir = Path(__file__).parent / "snapshots"
        snapshot.assert_match(screens + screen_text(app), "mission-80x24.txt")


@driven
async def test_people_and_areas_by_mouse(home):
    app, _ = editor(home, JAIL)
    async with app.run_test() as pilot:
        draft = app.screen.draft

        async def drag(start, end):
            await mouse(pilot, events.MouseDown, start)
            await mouse(pilot, events.MouseUp, end)

        await settle(pilot)
        await click(pilot, "People")
        await drag((3, 1), (1, 2))
        await mouse(pilot, events.MouseDown, (1, 0))
        await click(pilot, "Cole")
        assert "The loadout lawmen has been copied into the map" in screen_text(app)
        await drag((1, 2), (1, 2))
        await click(pilot, "Group")
        await click(pilot, "None")
        await click(pilot, "Close")
        await click(pilot, "Area")
        await drag((1, 1), (0, 0))
        await click(pilot, "Move cell here")
        placed = {it.name: (it.at, it.person.group) for it in members(draft) if it.at}
        assert placed == {"Cole": ((1, 0), ""), "Ike": ((1, 2), "")}
        assert draft.data["areas"] == {"cell": [0, 0, 1, 1]}
        await press(pilot, *"uuuu")
        assert draft.text == JAIL


@driven
async def test_a_resize_moves_what_is_on_the_ground_and_cuts_nothing_off(home):
    app, _ = editor(home, JAIL)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "r", "left")
        assert "Move cell first" in screen_text(app) and not draft.changed
        await pick(pilot, "Change columns", key="left")
        await pick(pilot, "Width", "Width", key="right")
        await press(pilot, "escape")
        assert draft.rows[1] == "....#..." and members(draft)[0].at == (5, 1)
        assert draft.data["areas"]["cell"] == [6, 0, 7, 1]
        assert draft.data["events"][0]["change_terrain"]["area"] == [4, 1]
        await press(pilot, "u")
        assert draft.text == JAIL


@driven
async def test_somebody_mirrored_into_a_wall_is_pointed_out(home):
    app, _ = editor(home, JAIL)
    async with app.run_test() as pilot:
        await press(pilot, "m")
        await pick(pilot, "Copy the left half to the right")
        assert '("Ike"), at: nobody can stand there' in screen_text(app)
        assert "stuck" in screen_text(app)


@driven
async def test_rows_follow_the_trigger_and_leave_no_stray_keys(home):
    app, _ = editor(home, JAIL)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "t")
        await pick(pilot, "Events", "1", "When", "seen", "Who", "blue")
        await press(pilot, "escape")
        await pick(pilot, "Change terrain", "None", "  to", "Change side", "Ike")
        assert draft.data["events"][0] == {
            "when": "seen",
            "who": "blue",
            "flee": ["ike", "Billy"],
            "order": {"who": "gang", "to": "attack"},
            "change_side": {"who": "Ike", "to": "red"},
        }
        await press(pilot, "escape")
        await pick(pilot, "Remove it")
        assert "events" not in draft.data


@driven
async def test_the_squad_row_of_a_side_that_is_a_table(home):
    app, _ = editor(home, JAIL)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, "e")
        await pick(pilot, "Red squad", "posse")
        assert "posse, 2 in the map" in screen_text(app)
        await pick(pilot, "Red squad", "Only the units")
        assert list(draft.data["red"]) == ["units"]


@pytest.mark.parametrize("kind", TERMS)
def test_every_goal_and_trigger_has_help_and_a_summary(kind):
    if kind in get_args(Goal):
        entry = ObjectiveEntry(side="blue", goal=kind, who="Ike", area="cell", round=2)
    else:
        entry = EventEntry(when=kind, who="Ike", area="cell", round=2, objective="free")
    assert KIND_HELP[kind]
    for key, words in {
        "who": "Ike",
        "area": "cell",
        "round": "round 2",
        "objective": "free",
    }.items():
        assert (words in summary(entry)) == (key in TERMS[kind])
