import os

import pytest

from skirmish.rules.model.actions import Concede
from skirmish.saves import encoding
from skirmish.saves.errors import SaveError
from skirmish.saves.store import latest_unfinished, list_saves, read_save, save_as
from tests.saves.battles import play, random_game


@pytest.fixture
def game():
    return random_game("d20", 0)


@pytest.mark.parametrize(
    "name",
    ["", " ", "..", "../x", "/tmp/x", "a/b", "a\\b", "C:x", ".x", "a\0", "a\n.", "x" * 61, "NUL"],
)
def test_no_name_reaches_outside_the_folder(name, game, tmp_path):
    with pytest.raises(SaveError, match="name"):
        save_as(game, name)
    assert [path.name for path in tmp_path.rglob("*")] == ["home"]


def test_a_named_save_cannot_pose_as_an_autosave(game):
    with pytest.raises(SaveError, match="kept for autosaves"):
        save_as(game, "Auto-map-1", overwrite=True)


@pytest.mark.parametrize("name", ["before the rush", "[Elite]", "こんにちは", "v1.2", "𝄞" * 60])
def test_a_name_is_listed_as_typed(name, game, home):
    assert save_as(game, name) == home / "saves" / f"{name}.json"
    assert [entry.name for entry in list_saves()] == [name]


@pytest.mark.parametrize("again", ["Café", "CAFÉ", "Cafe\u0301", " café.json "])
def test_a_name_that_is_taken_is_written_over_only_when_asked(again, game):
    path = save_as(game, "Café")
    play(game, 2)
    with pytest.raises(FileExistsError):
        save_as(game, again)
    assert len(read_save(path).match.steps) == 1
    assert save_as(game, again, overwrite=True) == path
    assert len(read_save(path).match.steps) == 3


def test_a_battle_too_long_to_load_is_not_written(game, monkeypatch):
    path = save_as(game, "long")
    monkeypatch.setattr(encoding, "MEGABYTE", path.stat().st_size // 50 + 1)
    with pytest.raises(SaveError, match="50 MB"):
        save_as(play(game, 5), "long", overwrite=True)
    assert len(read_save(path).match.steps) == 1


def test_saves_are_listed_newest_first_with_the_bad_among_them(game, home):
    paths = [save_as(game, "oldest"), save_as(play(random_game("percentile", 0), 9), "open")]
    game.match.play(Concede())
    paths += [save_as(game, "over"), home / "saves" / "cut.json"]
    paths[-1].write_text('{"format":1,')
    (home / "saves" / "folder.json").mkdir()
    (home / "saves" / "notes.txt").touch()
    for second, path in enumerate(paths):
        os.utime(path, (second, second))

    cut, over, open_, oldest = list_saves()
    assert (cut.name, cut.summary, cut.error.file) == ("cut", None, paths[-1])
    assert over.summary.progress == f"{game.match.outcome.winner} won"
    assert (open_.summary.rules, open_.summary.sides) == ("percentile", "human against recruit")
    assert oldest.summary.progress == "round 1"
    assert latest_unfinished() == paths[1]


def test_a_new_home_has_no_saves():
    assert (list_saves(), latest_unfinished()) == ([], None)
