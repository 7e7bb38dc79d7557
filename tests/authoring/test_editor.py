import random
from pathlib import Path

import pytest
from textual import events

from skirmish.board.terrain import TERRAIN
from skirmish.content.library import find as find_file
from skirmish.content.maps import read_map
from skirmish.tui.battle.screen import BattleScreen
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.editor.screen import MapEditorScreen
from skirmish.tui.map.board_view import BoardView
from tests.screens import app_for, click, driven, press, screen_text, settle

SMALL = "grid = '''\n1......\n.......\n.......\n.......\n......2\n'''\n"
YARD = """\
name = "The [b]Yard [/]"
grid = '''
..%%................
.1..####|####...,...
.1..#.......+..=....
....#..**.o.#..=..2.
..T./.......#.....2.
....####|####.~~....
'''
legend.o = { name = "barrel", enter = "no", cover = "light" }
"""


def editor(home, text=SMALL, **settings):
    path = home / "maps" / "yard.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return app_for(lambda: MapEditorScreen(path), **settings), path


async def mouse(pilot, kind, square, button=1):
    view = pilot.app.screen.query_one(BoardView)
    x, y = view.region.offset + view.offset_of(square)
    pilot.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
    await settle(pilot)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@driven
async def test_snapshot(home, size, snapshot):
    app, _ = editor(home, YARD)
    async with app.run_test(size=size) as pilot:
        await press(pilot, "v", "L", "l")
        snapshot.snapshot_dir = Path(__file__).parent / "snapshots"
        snapshot.assert_match(screen_text(app), f"editor-{size[0]}x{size[1]}.txt")


@driven
async def test_each_tool_by_keys(home):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, *"hkb", "enter", *"lljj", "enter", *"hk~f", "enter")
        await press(pilot, *"=iLK", "enter", *"jj", "enter", *"TdHhJ", "space", *"kk", "space", "s")
        assert read_map(path).field.rows == ("1.....=", "..###.=", "T.#~#.=", "T.###..", "T.....2")
        await press(pilot, "u")
        assert "T" not in "".join(app.screen.draft.rows)


@driven
async def test_every_terrain_is_taken_by_its_own_key(home):
    app, _ = editor(home)
    async with app.run_test() as pilot:
        for glyph in TERRAIN:
            await press(pilot, glyph)
            assert app.screen.tools.brush == glyph


@driven
async def test_the_mouse_alone(home):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await settle(pilot)
        for label in "Mirror: off", "Mirror: rotated", "water":
            await click(pilot, label)
        await mouse(pilot, events.MouseDown, (1, 0))
        await mouse(pilot, events.MouseMove, (3, 0))
        await mouse(pilot, events.MouseUp, (3, 0))
        await mouse(pilot, events.MouseMove, (3, 3), button=0)
        await click(pilot, "Block")
        await mouse(pilot, events.MouseDown, (0, 0), button=3)
        await mouse(pilot, events.MouseDown, (0, 1))
        await mouse(pilot, events.MouseUp, (1, 2))
        await click(pilot, "Save")
        assert read_map(path).field.rows == ("1~~~...", "11.....", "11...22", ".....22", "...~~~2")


@driven
async def test_a_resize_loses_nothing_on_the_way_and_is_one_undo(home):
    app, _ = editor(home)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, *"rhhlll", "down", "enter", "0", "enter")
        assert "from 1 to 250" in screen_text(app)
        await press(pilot, "escape", "escape")
        assert draft.rows[-1] == "......2."
        await press(pilot, "u")
        assert not draft.changed


@driven
async def test_the_check_is_live_and_an_unsaved_map_plays(home):
    app, _ = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, "K", "i", "enter", "J", "enter")
        assert "no way from blue's start to red's" in screen_text(app)
        await press(pilot, "u", "L", "backspace", "p")
        assert "no start square for red" in screen_text(app)
        await press(pilot, "u", "T", "d", "k", "enter", "p", "enter")
        assert isinstance(app.screen, BattleScreen)
        await press(pilot, "q")
        assert "This map has unsaved changes" in screen_text(app)


@pytest.mark.parametrize(
    "leave", [["q"], ["ctrl+q"], ["Q"], ["o", "enter"], ["m", "q"]], ids="+".join
)
@driven
async def test_unsaved_work_is_asked_about(home, leave):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, "enter", *leave)
        assert "unsaved changes" in screen_text(app)
        await press(pilot, "escape")
        assert app.screen.draft.changed and app.return_code is None
        await press(pilot, "Q", "down", "enter")
        assert not isinstance(app.screen, MapEditorScreen)
    assert [each.read_text() for each in path.parent.iterdir()] == [SMALL]


@driven
async def test_work_that_could_not_be_asked_about_is_recovered(home):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, "enter")
        app.exit(return_code=143)
    assert read_map(path.with_name("yard-recovered.toml")).field.rows[2] == "...#..."
    assert path.read_text() == SMALL


@driven
async def test_a_shipped_map_takes_a_new_name_and_typing_fires_no_key(home):
    _, other = editor(home)
    app = app_for(lambda: MapEditorScreen(find_file("maps", "warehouse")))
    async with app.run_test() as pilot:
        for name, words in ("Warehouse", "came with the game"), ("../q", "begin with a dot"):
            await press(pilot, "s", *name, "enter")
            assert words in screen_text(app)
            await press(pilot, "escape")
        await press(pilot, "s", *"YARD", "enter")
        assert "yard.toml is there already" in screen_text(app)
        await press(pilot, "enter", "s", *"qu[/", "backspace", "enter")
    assert other.read_text() == SMALL
    assert other.with_name("qu[.toml").read_bytes() == find_file("maps", "warehouse").read_bytes()


@driven
async def test_a_failed_save_keeps_the_work_and_the_screen(home):
    (home / "maps").write_text("in the way")
    app = app_for(lambda: MapEditorScreen(None))
    async with app.run_test() as pilot:
        await press(pilot, "enter", "q", "enter", "enter")
        assert "Not saved" in screen_text(app)
        await press(pilot, "escape")
        assert app.screen.draft.changed and app.return_code is None


@driven
async def test_as_written_is_in_the_file_only_while_it_is_on(home):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, *"ejjj", "right", "escape", "s")
        assert read_map(path).table.as_written
        await press(pilot, *"ejjj", "right", "escape", "s")
    assert "as_written" not in path.read_text()


@driven
async def test_a_squad_built_from_the_editor_is_the_maps(home):
    app, path = editor(home)
    async with app.run_test() as pilot:
        await press(pilot, *"ejjjj", "enter", "enter", "w", "enter", "Q", "enter", "enter")
        await press(pilot, "escape", "s")
    assert read_map(path).sides["blue"].table.loadout == "my-squad"
    assert "weapons" in (home / "loadouts" / "my-squad.toml").read_text()


@pytest.mark.parametrize("screen", [MapEditorScreen, SquadBuilderScreen])
@driven
async def test_random_keys_leave_a_file_that_opens(screen, tmp_path):
    luck = random.Random(7)
    keys = [*"hjklJLabcdefgimnrtuUvwxz#12*", *["enter"] * 8, "down", "space", "tab", "escape"]
    app = app_for(lambda: screen(None))
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, *luck.choices(keys, k=60))
        assert draft.changed
        draft.save(tmp_path / "random.toml")
    assert type(draft)(draft.path).version.rows == draft.version.rows
