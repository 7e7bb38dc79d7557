"""`skirmish campaign NAME` opens what was named, or says why not."""

import io
import shutil
import sys

import pytest

from skirmish.cli import main
from skirmish.saves.runs import run_paths
from skirmish.tui import app
from tests.campaign.plays import TINY
from tests.campaign.test_saves import finished, started


@pytest.fixture
def opened(monkeypatch, capsys):
    """The run that a call opens, saved as the camp would save it, or else None."""

    def opened(*arguments, typed=""):
        starts = []
        monkeypatch.setattr(app, "run", lambda start: starts.append(start) or 0)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        for stream in sys.stdin, sys.stdout:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        with pytest.raises(SystemExit):
            main(["campaign", *map(str, arguments)])
        opened.said = capsys.readouterr().err
        if not starts:
            return None
        (file,) = starts[0].args
        file.save()
        return file

    return opened


def written(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tiny.toml").write_text(text)
    return folder / "tiny.toml"


def test_campaigns_of_one_name_each_resume_their_own_run_even_once_edited(opened, home, tmp_path):
    mine = written(home / "campaigns", TINY)
    theirs = written(tmp_path / "friend", TINY.replace("It begins.", "Hello."))
    first, second = opened("tiny").path, opened(theirs).path
    assert first != second
    for path in mine, theirs:
        path.write_text(path.read_text() + "# Edited.\n")
    assert [opened(it).path for it in ("tiny", theirs, mine)] == [first, second, first]


def test_a_run_outlives_its_campaigns_file(opened, tmp_path):
    path = written(tmp_path / "here", TINY)
    run = opened(path).path
    moved = shutil.move(path.parent, tmp_path / "there") / "tiny.toml"
    assert opened(moved).path == opened("tiny").path == run
    assert opened(path) is None and "no such campaign" in opened.said


def test_a_run_opens_by_name_or_path_though_it_is_finished_or_not_the_latest(opened):
    over, older, _ = finished(), started(2), started(3)
    for file in over, older:
        assert opened(file.path.stem).run == opened(file.path).run == file.run
    assert len(run_paths()) == 3
    assert opened(older.path.stem, "--new") is None and "is a run" in opened.said


def test_a_run_from_elsewhere_opens_and_is_left_alone(opened, tmp_path):
    file = started(2)
    sent = shutil.move(file.path, tmp_path / "tiny-1.json")
    started(3)
    copy = opened(sent)
    assert copy.run == file.run and copy.path in run_paths()


def test_the_cause_of_a_damaged_run_stays_in_view(opened, home):
    written(home / "campaigns", TINY)
    path = opened("tiny").path
    path.write_text(path.read_text()[:500])
    for arguments in [path], [path.stem], ["tiny"], []:
        assert opened(*arguments, typed="n\n") is None
        assert "is cut off or damaged" in opened.said
    assert opened("salt-road") and not opened.said
    assert opened("tiny", typed="\n").path != path


def test_another_campaign_that_takes_over_a_name_begins_its_own_run(opened, home):
    shipped = opened("salt-road").path
    own = written(home / "campaigns", TINY).rename(home / "campaigns" / "salt-road.toml")
    assert opened(own).path != shipped
    assert opened(shipped).path == shipped
