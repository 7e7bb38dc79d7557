"""The commands that open the screen, as far as what they hand to it."""

import io
import os
import subprocess
import sys

import pytest

from skirmish.rules.model.actions import Concede
from skirmish.saves.store import save_as
from skirmish.tui import app
from tests.saves.battles import play, random_game


@pytest.fixture
def opened(skirmish, monkeypatch):
    def opened(*arguments):
        starts = []
        monkeypatch.setattr(app, "run", lambda start: starts.append(start) or 7)
        for stream in sys.stdin, sys.stdout, sys.stderr:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        result = skirmish(*arguments)
        assert result.status == 7, result.err
        opened.err = result.err
        return starts[0]

    return opened


def test_no_command_opens_the_menu(opened):
    assert opened() is None


@pytest.mark.parametrize(
    ("options", "blue", "red", "fog"),
    [
        ("", "human", "veteran", True),
        ("--side red --ai Recruit --no-fog", "recruit", "human", False),
        ("--hotseat", "human", "human", False),
        ("--hotseat --fog", "human", "human", True),
    ],
)
def test_who_plays(options, blue, red, fog, opened):
    game = opened("play", *options.split())
    assert (game.players, game.setup.fog) == ({"blue": blue, "red": red}, fog)


def test_what_is_played(opened, put):
    put("maps/yard.txt", "1..........2")
    put("loadouts/solo.toml", '[[units]]\nname = "Solo"')
    options = "--blue", "solo", "--red", "solo", "--rules", "percentile", "--seed", 0
    setup = opened("play", "yard", *options).setup
    assert (setup.field.name, setup.rules, setup.seed) == ("yard", "percentile", 0)
    assert [unit.name for unit in setup.units.values()] == ["Solo", "Solo"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("play --hotseat --ai recruit", "has no AI"),
        ("play --ai veteren", 'Did you mean "veteran"?'),
        ("play --rules [/]", "[/]"),
        ("play --seed -1", "--seed"),
        ("replay", "SAVE"),
        ("check", "FILE"),
        ("odds warehouse --aim 3", "--aim"),
        ("odds warehouse --rules percentile --hurried", "only the d20 rules"),
        ("plya", "No such command"),
    ],
)
def test_a_wrong_call(call, cause, skirmish):
    status, out, err = skirmish(*call.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("play warehose", 'warehose: there is no such map. Did you mean "warehouse"?'),
        ("load", "There is no unfinished battle"),
        ("load lost", "lost: there is no such save."),
        ("play", "needs a terminal"),
    ],
)
def test_a_call_that_cannot_be_met(call, cause, skirmish):
    status, out, err = skirmish(*call.split())
    assert (status, out) == (1, "")
    assert cause in err


def test_load_takes_the_latest_unfinished_battle_and_names_a_newer_bad_save(
    opened, put, monkeypatch
):
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n"))
    older, newer, over = (random_game("d20", seed) for seed in range(3))
    over.match.play(Concede())
    paths = [save_as(older, "a"), save_as(newer, "b"), save_as(over, "c"), put("saves/d.json", "")]
    for second, path in enumerate(paths):
        os.utime(path, (second, second))
    assert opened("load").match.setup == newer.match.setup
    assert opened.err == f"{paths[-1]}: is empty.\n"
    assert opened("load", "A").match.setup == older.match.setup


def test_replay_opens_the_save_to_be_watched(opened):
    game = play(random_game("d20", 0), 3)
    assert opened("replay", save_as(game, "mine")).game.match.steps == game.match.steps


def test_verify_finds_a_save_whose_dice_were_changed(skirmish):
    path = save_as(play(random_game("d20", 0), 9), "mine")
    assert skirmish("replay", "mine", "--verify")[::2] == (0, "")
    path.write_text(path.read_text().replace('"seed":0', '"seed":1'))
    status, _, err = skirmish("replay", "mine", "--verify")
    assert status == 1
    assert "mine.json: step 1, event" in err


def test_an_unforeseen_error_leaves_a_report_and_no_traceback(skirmish, monkeypatch, home):
    monkeypatch.setattr("skirmish.content.armory.weapons", lambda: 1 / 0)
    status, _, err = skirmish("weapons")
    (report,) = (home / "reports").iterdir()
    assert status == 1
    assert str(report) in err and "Traceback" not in err


def test_help_imports_neither_the_screen_nor_the_ssh_server():
    call = [sys.executable, "-X", "importtime", "-m", "skirmish", "--help"]
    done = subprocess.run(call, capture_output=True, text=True, check=True)
    assert "replay" in done.stdout
    assert "textual" not in done.stderr and "asyncssh" not in done.stderr
