"""The switch that turns off the overriding house rules, from files and commands to reports."""

import json
import sys

import pytest

from skirmish.api import new_battle
from skirmish.cli import weapon_card
from skirmish.content.campaigns import read_campaign
from skirmish.content.library import find, prepare
from skirmish.saves.store import read_save, save_as
from skirmish.sim.runs import Runs
from skirmish.tui import app
from skirmish.tui.hosting import launch
from tests.campaign.plays import TINY

YARD = 'grid = "1......2...\\n...........\\n..........."\n'
CHOICES = [
    (False, [], False),
    (False, ["--as-written"], True),
    (True, [], True),
    (True, ["--no-as-written"], False),
]
"""What the file says, what is typed, and how it is then played."""


def with_key(text, as_written):
    return f"as_written = true\n{text}" if as_written else text


@pytest.fixture
def opened(skirmish, monkeypatch):
    def opened(*arguments):
        starts = []
        monkeypatch.setattr(app, "run", lambda start: starts.append(start) or 0)
        monkeypatch.setattr(launch, "open_server", lambda *_, **__: None)
        for stream in sys.stdin, sys.stdout:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        result = skirmish(*arguments)
        assert result.status == 0, result.err
        return starts[0]

    return opened


@pytest.mark.parametrize(("in_file", "typed", "expected"), CHOICES)
def test_a_command_overrules_the_map(in_file, typed, expected, opened, skirmish, put):
    put("maps/yard.toml", with_key(YARD, in_file))
    assert opened("play", "yard", *typed).setup.as_written is expected
    assert opened("host", "yard", *typed).args[0].setup.as_written is expected
    heading = skirmish("odds", "yard", *typed).out.splitlines()[0]
    assert heading.endswith("d20 rules as written" if expected else "d20 rules")


@pytest.mark.parametrize(("in_file", "typed", "expected"), CHOICES)
def test_a_command_overrules_the_campaign(in_file, typed, expected, opened, skirmish, put):
    put("campaigns/tiny.toml", with_key(TINY, in_file))
    assert opened("campaign", "tiny", *typed).args[0].run.as_written is expected
    call = "sim", "--campaign", "tiny", "--games", 1, "--seed", 1, *typed
    assert json.loads(skirmish(*call, "--json").out)["as_written"] is expected
    assert ("normal, as written, seed 1" in skirmish(*call).out) is expected


def test_simulated_runs_leave_the_choice_to_the_campaign(put):
    put("campaigns/tiny.toml", with_key(TINY, True))
    assert Runs(read_campaign(find("campaigns", "tiny")), "easy", "recruit").play(1).run.as_written


def test_the_switch_begins_a_new_run_which_is_resumed_and_listed_so(opened, skirmish, put):
    put("campaigns/tiny.toml", TINY)
    opened("campaign", "tiny").args[0].save()
    file = opened("campaign", "tiny", "--as-written").args[0]
    file.save()
    assert opened("campaign", file.path).args[0].run.as_written
    assert skirmish("list").out.count("normal, as written") == 1
    assert "normal, as written" in skirmish("check", file.path).out


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("campaign --as-written", "name the campaign"),
        ("host --resume --as-written", "a save has its own rules"),
        ("host --resume --no-as-written", "a save has its own rules"),
    ],
)
def test_it_is_refused_for_what_has_begun_already(call, cause, skirmish):
    result = skirmish(*call.split())
    assert result.status == 2 and cause in result.err


def test_the_simulators_workers_play_and_save_it(skirmish, home):
    call = "sim", "high-noon", "--as-written", "--games", 2, "--seed", 1
    out = skirmish(*call, "--jobs", 2, "--save-dir", home / "kept", "--json").out
    assert json.loads(out)["as_written"] is True
    games = [read_save(path) for path in (home / "kept").iterdir()]
    assert [game.match.view("blue").as_written for game in games] == [True, True]
    assert "d20 as written, seed 1" in skirmish(*call, "--jobs", 1).out

    path = save_as(games[0], "duel")
    assert "d20 as written" in skirmish("list").out
    assert "d20 as written" in skirmish("check", path).out
    assert json.loads(skirmish("check", path, "--json").out)[0]["as_written"] is True
    assert skirmish("replay", path, "--verify").status == 0


@pytest.mark.parametrize("typed", [[], ["--as-written"]])
def test_a_weapons_odds_come_from_a_battle_played_that_way(typed, skirmish, monkeypatch):
    asked = set()
    real = weapon_card.first_shot_odds
    monkeypatch.setattr(
        weapon_card, "first_shot_odds", lambda setup: asked.add(setup.as_written) or real(setup)
    )
    skirmish("weapons", "thompson", "--json", *typed)
    assert ("percentile as written" in skirmish("weapons", "thompson", *typed).out) is bool(typed)
    assert asked == {bool(typed)}


@pytest.mark.parametrize(
    ("shelf", "text"), [("maps", YARD), ("campaigns", TINY)], ids=["map", "run"]
)
def test_a_files_key_is_listed_and_checked(shelf, text, skirmish, put):
    path = put(f"{shelf}/mine.toml", with_key(text, True))
    assert "as written" in skirmish("check", path).out
    assert skirmish("list").out.count("d20 as written") == 1
    path.write_text(f'as_written = "maybe"\n{text}')
    assert "mine.toml:1: as_written: should be true or false" in skirmish("check", path).err
    path.write_text(f"as_writen = true\n{text}")
    assert 'Did you mean "as_written"?' in skirmish("check", path).err


def test_a_packed_map_keeps_the_key(skirmish, put):
    put("maps/yard.toml", with_key(YARD, True))
    assert skirmish("pack", "yard", "-o", "packed").status == 0
    assert prepare("packed").as_written


def test_a_program_chooses_by_keyword(put):
    put("maps/yard.toml", with_key(YARD, True))
    view = new_battle(as_written=True).view()
    assert view.as_written and all(unit.as_written for unit in view.units.values())
    assert not new_battle().view().as_written
    assert new_battle("yard").view().as_written
    assert not new_battle("yard", as_written=False).view().as_written
    with pytest.raises(TypeError, match="as_written should be True or False, not 'no'"):
        new_battle(as_written="no")
