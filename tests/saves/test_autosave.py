import errno
import os
import shutil
import stat
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import pytest

from skirmish.match.game import Game, new_game
from skirmish.rules.model.actions import Move
from skirmish.saves import autosave, encoding
from skirmish.saves.autosave import Autosaver
from skirmish.saves.errors import SaveError
from skirmish.saves.store import delete_save, list_saves, read_save, save_as
from tests.saves.battles import PLAYERS, play, random_game
from tests.scenes import battle, setup, unit


@pytest.fixture
def game():
    return random_game("d20", 0)


@pytest.fixture
def patient(monkeypatch):
    """Every save is waited for, however busy the machine is."""
    monkeypatch.setattr(autosave, "PATIENCE", 60)


def autosaved(game, actions=0, seed=0, on_error=pytest.fail):
    saver = Autosaver(game, on_error)
    for _ in range(actions):
        play(game, 1, seed)
        saver.save()
    return saver.close()


def holds(path, game):
    return read_save(path).match.steps == game.match.steps


def test_each_battle_has_one_autosave_however_often_it_is_resumed(game, home):
    first = autosaved(game, 3)
    other = autosaved(random_game("d20", 0), 1)
    resumed = read_save(first)
    assert autosaved(resumed, 3) == first != other
    assert holds(first, resumed)
    assert sorted((home / "saves").iterdir()) == [first, other]


def test_playing_on_never_changes_a_named_save(game):
    named = save_as(game, "opening")
    before = named.read_bytes()
    assert autosaved(game, 2) != named != autosaved(read_save(named), 2)
    assert named.read_bytes() == before


def test_an_autosave_from_elsewhere_is_left_alone(game, home, tmp_path):
    sent = Path(shutil.move(autosaved(game, 1), tmp_path))
    assert autosaved(read_save(sent), 2).parent == home / "saves"
    assert holds(sent, game)


def test_games_that_resume_one_save_at_once_never_write_over_each_other(game):
    path = autosaved(game, 1)
    games = [read_save(path) for _ in range(4)]
    told = []
    with ThreadPoolExecutor(4) as pool:
        paths = list(pool.map(autosaved, games, [8] * 4, range(4), [told.append] * 4))
    assert {notice.title for notice in told} == {"Saved as a copy"}
    assert len(set(paths)) == len(list_saves()) == 4
    assert all(map(holds, paths, games))


def test_an_undone_move_is_gone_from_the_save():
    game = Game(battle("1....2", [unit("A")], [unit("B")]), PLAYERS)
    saver = Autosaver(game, pytest.fail)
    game.match.play(Move((1, 0)))
    saver.save()
    game.match.undo()
    game.match.play(Move((2, 0)))
    assert holds(saver.close(), game)


@pytest.mark.parametrize("name", ["../../up", "/", "こんにちは", "𝒜" * 60])
def test_no_map_name_reaches_outside_the_folder(name, home):
    game = new_game(setup("1.2", [unit("A")], [unit("B")], name=name), PLAYERS)
    assert autosaved(game).parent == home / "saves"


def test_each_step_is_encoded_once(game, monkeypatch):
    step_line = Mock(wraps=encoding._step_line)
    monkeypatch.setattr(encoding, "_step_line", step_line)
    autosaved(game, 10)
    assert [call.args[0] for call in step_line.call_args_list] == game.match.steps


def test_play_is_never_two_actions_ahead_of_a_slow_disk(game, monkeypatch, patient):
    monkeypatch.setattr(os, "fsync", lambda _: time.sleep(0.05))
    saver = Autosaver(game, pytest.fail)
    saver.save()
    saver.catch_up()
    assert holds(Path(game.autosave.path), game)
    saver.close()


def test_a_stalled_disk_does_not_stall_play(game, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(autosave, "PATIENCE", 0.01)
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(60))
    saver = Autosaver(game, pytest.fail)
    for _ in range(3):
        play(game, 1)
        saver.save()
    assert list_saves() == []
    disk.set()
    assert holds(saver.close(), game)


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EACCES])
@pytest.mark.parametrize("call", ["os.fsync", "pathlib.Path.replace"])
def test_a_failed_write_is_told_once_and_keeps_the_save_before(
    call, number, game, home, monkeypatch, patient
):
    path = autosaved(game, 1)
    told = []

    def fail(*_):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as broken:
        broken.setattr(call, fail)
        failure = autosaved(game, 4, on_error=told.append)
    assert isinstance(failure, SaveError)
    assert str(failure) == f"Can't save in {home / 'saves'}: {os.strerror(number)}."
    assert told == [autosave.failure_notice(failure)]
    assert len(read_save(path).match.steps) == 2
    assert list((home / "saves").iterdir()) == [path]
    assert autosaved(game) == path
    assert holds(path, game)


def test_play_goes_on_after_a_flush_and_its_failure_is_not_told_again(game, home):
    (home / "saves").touch()
    told = []
    saver = Autosaver(game, told.append)
    assert isinstance(saver.flush(), SaveError)
    saver.save()
    saver.flush()
    (home / "saves").unlink()
    play(game, 1)
    assert holds(saver.close(), game)
    assert told == []


def test_an_unforeseen_error_does_not_stop_the_saving_in_silence(game, monkeypatch, patient):
    monkeypatch.setattr(encoding, "_step_line", lambda step: 1 / 0)
    saver = Autosaver(game, pytest.fail)
    saver.save()
    with pytest.raises(ZeroDivisionError):
        saver.save()


def test_a_home_that_cannot_hold_saves(game, home):
    (home / "saves").touch()
    assert "Not a directory" in str(autosaved(game))
    with pytest.raises(SaveError, match="Not a directory"):
        save_as(game, "named")
    assert list_saves() == []


def test_what_a_killed_write_left_is_ignored_and_then_cleared(game, home):
    path = autosaved(game, 1)
    path.with_name(f".{path.name}.tmp").write_text('{"format":1,"summ')
    assert [entry.path for entry in list_saves()] == [path]
    assert autosaved(read_save(path), 1) == path
    assert list((home / "saves").iterdir()) == [path]


def test_an_autosave_that_was_deleted_in_play_comes_back(game):
    autosaved(game, 1).unlink()
    assert holds(autosaved(game, 1), game)


def test_the_file_is_whole_after_every_action_and_a_linked_backup_never_changes(game, patient):
    saver = Autosaver(game, pytest.fail)
    backups = {}
    for number in range(12):
        path = saver.flush()
        assert holds(path, game)
        if number % 4 == 0:
            backup = path.with_name(f"backup-{number}.json")
            backup.hardlink_to(path)
            backups[backup] = path.read_bytes()
        play(game, 1)
    saver.close()
    assert all(path.read_bytes() == content for path, content in backups.items())


@pytest.mark.skipif(sys.platform == "win32", reason="an open file can't be replaced there")
def test_a_slow_backup_reads_the_version_that_it_opened(game):
    saver = Autosaver(game, pytest.fail)
    path = saver.flush()
    before = path.read_bytes()
    with path.open("rb") as backup:
        for _ in range(2):
            play(game, 1)
            saver.flush()
        assert backup.read() == before
    assert list(path.parent.iterdir()) == [saver.close()]


@pytest.mark.skipif(sys.platform == "win32", reason="a folder can't be synced there")
def test_a_save_is_synced_and_then_renamed_and_then_its_folder_is_synced(game, monkeypatch):
    path = autosaved(game)
    synced = []
    play(game, 1)

    def note_sync(handle):
        is_folder = stat.S_ISDIR(os.fstat(handle).st_mode)
        synced.append((is_folder, holds(path, game)))

    monkeypatch.setattr(os, "fsync", note_sync)
    autosaved(game)
    assert synced == [(False, False), (True, True)]


def test_a_padded_save_with_a_twin_goes_on_in_place_and_is_deleted_whole(game):
    path = autosaved(game, 1)
    path.write_text(path.read_text().replace(',\n"setup"', " " * 40 + ',\n"setup"'))
    twin = Path(shutil.copy(path, path.with_name(f".{path.name}.twin")))
    assert [entry.unfinished for entry in list_saves()] == [True]
    resumed = read_save(path)
    assert autosaved(resumed, 2) == path
    assert holds(path, resumed)
    delete_save(path)
    assert not twin.exists()


def test_a_file_that_is_touched_or_put_back_the_same_is_still_the_games_own(game, tmp_path):
    path = autosaved(game)
    for number in range(3):
        Path(shutil.copy(path, tmp_path)).replace(path)
        os.utime(path, (number, number))
        assert autosaved(game, 1) == path


@pytest.mark.parametrize("actions", [0, 2])
def test_a_second_window_that_only_looks_makes_no_copy(game, actions):
    path = autosaved(game, 1)
    onlooker = Autosaver(read_save(path), pytest.fail)
    onlooker.flush()
    autosaved(game, actions)
    onlooker.close()
    assert holds(path, game)
    assert autosaved(game, 1) == path
    assert len(list_saves()) == 1


@pytest.mark.parametrize(
    ("meddle", "why"),
    [
        (lambda path: autosaved(read_save(path), 3, seed=7), "was changed by another window"),
        (lambda path: path.write_bytes(b"\xff"), "was changed by another window"),
        (lambda path: path.chmod(0o444), "is read-only"),
    ],
)
def test_the_player_is_told_once_of_a_move_to_a_copy(game, meddle, why):
    path = autosaved(game, 1)
    told = []
    meddle(path)
    theirs = path.read_bytes()
    copy = autosaved(game, 2, on_error=told.append)
    (notice,) = told
    assert f'"{path.stem}" {why}' in notice.text and f'"{copy.stem}"' in notice.text
    assert holds(copy, game) and path.read_bytes() == theirs
