"""What a command or the editor writes hides no other file, and respects a file's mode."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from skirmish.atomic_write import write
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.library import prepare
from skirmish.content.problems import BadFile
from skirmish.tui.editor.screen import MapEditorScreen
from tests.screens import app_for, driven, press, screen_text

MAP = "grid = '''\n1....\n.....\n....2\n'''\n"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def files(home, put, monkeypatch, tmp_path):
    put("maps/Yard.toml", MAP)
    put("maps/pit.txt", "1.2")
    (tmp_path / "in.tsv").write_text("F\tF\tF\tF\tF\tF\n" * 6)
    monkeypatch.chdir(tmp_path)
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


PATHS = [
    ("home/maps/WAREHOUSE.toml", "came with the game"),
    ("home/maps/../maps/warehouse.toml.toml", "came with the game"),
    ("home/loadouts/g-men.toml", "came with the game"),
    ("home/maps/yard.toml", "Yard.toml has that name"),
    ("home/maps/pit.toml", "pit.txt has that name"),
    ("con", "for a device"),
    ("maps/NUL.old.toml", "for a device"),
]


@pytest.mark.parametrize("command", [["generate"], ["import", "in.tsv"]], ids=lambda it: it[0])
@pytest.mark.parametrize(
    ("name", "words"), [("warehouse", "came with the game"), ("Pit", "pit.txt has that"), *PATHS]
)
def test_not_even_force_hides_a_file(skirmish, files, command, name, words):
    before = files()
    status, _, err = skirmish(*command, "-o", name, "--force")
    assert (status, files()) == (1, before)
    assert words in err


@pytest.mark.parametrize(("name", "words"), [("home/maps/Yard.txt", "Yard.toml has that"), *PATHS])
def test_edit_begins_no_file_that_would_hide_another(skirmish, files, name, words):
    status, _, err = skirmish("edit", name)
    assert status == 1
    assert words in err


def test_a_bare_name_in_another_case_is_the_same_file(skirmish, files, home):
    before = files()
    assert "Yard.toml: is there already" in skirmish("generate", "-o", "YARD").err
    assert files() == before
    assert skirmish("generate", "-o", "YARD", "--force").status == 0
    assert files().keys() == before.keys()
    assert (home / "maps/Yard.toml").read_text() != MAP


def test_a_shipped_name_is_free_outside_the_home(skirmish, files):
    assert skirmish("generate", "-o", "warehouse.toml").status == 0


def test_a_file_that_hides_a_shipped_one_already_is_still_saved(put):
    draft = MapDraft(put("maps/warehouse.toml", MAP))
    draft.set("rounds", 9)
    draft.save(draft.path)
    assert "rounds = 9" in draft.path_for("Warehouse").read_text()


def test_a_new_map_does_not_hide_the_loadout_of_the_map_beside_it(put):
    put("maps/yard.toml", f'blue = "g-men"\n{MAP}')
    before = prepare("yard")
    put("maps/g-men.toml", 'grid = "1..2"')
    assert prepare("yard") == before


@pytest.mark.parametrize(
    ("opened", "name"),
    [("Yard.toml", "pit"), ("Yard.toml", "pit.txt"), ("pit.txt", "yard"), ("pit.txt", "Warehouse")],
)
def test_save_as_hides_no_file(files, home, opened, name):
    with pytest.raises(BadFile, match="has that name"):
        MapDraft(home / "maps" / opened).path_for(name)


def test_a_name_taken_while_the_draft_was_open_is_not_hidden(home, put):
    draft = LoadoutDraft(home / "loadouts/crew.toml")
    put("loadouts/Crew.toml", "")
    with pytest.raises(BadFile, match="would hide"):
        draft.save(draft.path)


@driven
async def test_the_editor_asks_before_it_replaces_a_read_only_file(put):
    (path := put("maps/yard.toml", MAP)).chmod(0o400)
    app = app_for(lambda: MapEditorScreen(path))
    async with app.run_test() as pilot:
        await press(pilot, "enter", "s")
        assert "yard.toml is read-only." in screen_text(app)
        await press(pilot, "escape")
        assert path.read_text() == MAP
        await press(pilot, "s", "down", "enter")
    assert path.read_text() != MAP
    assert mode(path) == 0o400


@pytest.mark.parametrize("bits", [0o400, 0o600, 0o664, 0o755], ids=oct)
def test_force_keeps_the_mode(skirmish, put, bits):
    (path := put("maps/yard.toml", MAP)).chmod(bits)
    assert skirmish("generate", "-o", "yard").status == 1
    assert path.read_text() == MAP
    assert skirmish("generate", "-o", "yard", "--force").status == 0
    assert path.read_text() != MAP
    assert mode(path) == bits


def test_a_write_that_asks_nobody_leaves_a_read_only_file(put):
    (path := put("settings.toml", "old")).chmod(0o444)
    with pytest.raises(FileExistsError, match="read-only"):
        write(path, "new")
    assert path.read_text() == "old"


@pytest.fixture
def windows(monkeypatch):
    """Its `replace` fails on a read-only file, and once for each error that is put in the list."""
    errors, replace = [], Path.replace

    def as_on_windows(draft, path):
        if errors or not mode(path) & stat.S_IWUSR:
            error = PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            error.winerror = errors.pop() if errors else 5
            raise error
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("skirmish.atomic_write.sleep", lambda _: None)
    monkeypatch.setattr(sys, "platform", "win32")
    return errors


def test_windows_waits_for_a_file_that_is_in_use_but_not_for_ever(windows, home, put):
    path = put("file", "old")
    windows += [32, 5, 32]
    write(path, "new")
    windows += [32] * 100
    with pytest.raises(PermissionError):
        write(path, "newer")
    assert {each: each.read_text() for each in home.iterdir()} == {path: "new"}


def test_windows_replaces_a_read_only_file_when_told_to(windows, put):
    (path := put("file", "old")).chmod(0o400)
    write(path, "new", lambda _: True)
    assert (path.read_text(), mode(path)) == ("new", 0o400)
