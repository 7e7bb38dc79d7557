"""A home folder as version 0.2 wrote it. Every later version must open all that it holds.

Never write these files anew: add a migration.
"""

import json
import shutil
from unittest.mock import Mock

import pytest

from skirmish.ai.planner import decisions
from skirmish.ai.recruit import Recruit
from skirmish.campaign.mission_setup import setup_of
from skirmish.cli import main
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.conditions import ARM_HURT, LEG_HURT
from skirmish.rules.model.events import Stepped
from skirmish.rules.model.plans import Go
from skirmish.rules.model.units import SIDES
from skirmish.saves.autosave import Autosaver
from skirmish.saves.records import read_records
from skirmish.saves.runs import glance_at, read_run, run_paths, unfinished_runs
from skirmish.saves.store import list_saves, read_save
from skirmish.seats.spectator import Spectator
from skirmish.tui.kit.settings import read_settings
from tests.saves.test_fixtures import FIXTURES, position
from tests.scenes import events

POSITIONS = json.loads((FIXTURES / "home-0.2-positions.json").read_text())
"""What each side saw at the end of each battle, according to version 0.2."""
HOSTED = "saves/auto-yard-1.json"
MID_PLAN = "saves/mid-plan.json"
FINISHED = "saves/finished.json"
RUN_IN_CAMP = "runs/errand-1.json"
RUN_IN_BATTLE = "runs/errand-2.json"
FINISHED_RUN = "runs/errand-3.json"


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.copytree(FIXTURES / "home-0.2", home, dirs_exist_ok=True)


def full_position(view):
    """The position, with pins, wounded limbs, tasks under way and queued orders."""
    facts = {"pins": [], "limbs": [], "tasks": [], "plans": []}
    for unit in view.units.values():
        if unit.pinned:
            facts["pins"].append([unit.id, unit.pinned, unit.pinned_until])
        limbs = [
            limb
            for limb, wound in [("arm", ARM_HURT), ("leg", LEG_HURT)]
            if unit.held_condition(wound)
        ]
        if limbs:
            facts["limbs"].append([unit.id, limbs])
        if unit.task:
            facts["tasks"].append([unit.id, unit.task, unit.due])
    for unit in view.friends:
        orders = [[order.kind, getattr(order, "to", None)] for order in view.plan(unit).actions]
        if orders:
            facts["plans"].append([unit.id, orders])
    return position(view) | json.loads(json.dumps(facts))


def positions(match):
    return {side: full_position(match.view(side)) for side in SIDES}


def replayed_positions(match):
    found = {}
    for side in SIDES:
        spectator = Spectator(match, side)
        while spectator.next_event():
            pass
        found[side] = full_position(spectator.view())
    return found


def play_out(match):
    while not match.outcome:
        for decision in decisions(Recruit(), match.view()):
            match.play(decision)


@pytest.mark.parametrize("name", [HOSTED, MID_PLAN, FINISHED])
def test_a_battle_loads_as_written_replays_and_plays_on(name, home):
    game = read_save(home / name)
    assert positions(game.match) == replayed_positions(game.match) == POSITIONS[name]
    play_out(game.match)
    assert read_save(Autosaver(game, pytest.fail).close()).match.steps == game.match.steps


def only_the_keys_of(old, new):
    """`new` without the keys that later formats have added."""
    if isinstance(old, dict):
        return {key: only_the_keys_of(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [only_the_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("name", [RUN_IN_CAMP, RUN_IN_BATTLE, FINISHED_RUN])
def test_a_run_loads_as_written_replays_and_plays_on(name, home):
    file = read_run(home / name)
    written = json.loads((home / name).read_text())["run"]
    assert only_the_keys_of(written, file.run.model_dump(mode="json")) == written
    matches = [file.replay(chapter).match for chapter in range(len(file.run.story))]
    if file.game:
        matches.append(file.game.match)
    assert [positions(match) for match in matches] == POSITIONS[name]
    assert [replayed_positions(match) for match in matches] == POSITIONS[name]

    while not file.run.ending:
        if not file.game:
            offer = file.run.offers[0]
            setup = setup_of(file.campaign, file.run, offer)
            file.begin_battle(offer, new_game(setup, {"blue": HUMAN, "red": "recruit"}))
        play_out(file.game.match)
        file.end_battle(pytest.fail)
    assert read_run(home / name).run == file.run
    assert len(run_paths()) == 3


def test_the_lists_know_what_is_finished(home):
    finished = {entry.name: entry.summary.finished for entry in list_saves()}
    assert finished == {"auto-yard-1": False, "mid-plan": False, "finished": True}
    unfinished = {path for path, _ in unfinished_runs(pytest.fail)}
    assert unfinished == {home / RUN_IN_CAMP, home / RUN_IN_BATTLE}
    _, run = glance_at(home / FINISHED_RUN)
    assert run.ending == "victory"


def test_queued_walks_are_carried_out(home):
    match = read_save(home / MID_PLAN).match
    saved = len(match.steps)
    while not events(match, Stepped, since=saved):
        if match.side == "blue":
            match.play(Go())
        else:
            match.play(Recruit().choose(match.view()))
    assert match.view("blue").units[events(match, Stepped, since=saved)[0].unit].side == "blue"


def test_an_autosave_with_a_padded_summary_goes_on_in_the_same_file(home):
    assert "}    " in (home / HOSTED).read_text()
    game = read_save(home / HOSTED)
    play_out(game.match)
    assert Autosaver(game, pytest.fail).close() == home / HOSTED


def test_the_hosted_battle_resumes_with_the_same_invitation(home, monkeypatch):
    last = home / "hosting" / "last.json"
    written = json.loads(last.read_text())
    written["save"] = str(home / HOSTED)  # It names the save by its full path.
    last.write_text(json.dumps(written))
    open_server = Mock()
    monkeypatch.setattr("skirmish.tui.hosting.launch.open_server", open_server)
    monkeypatch.setattr("skirmish.cli.host.require_terminal", Mock())
    monkeypatch.setattr("skirmish.cli.host.show", Mock())
    with pytest.raises(SystemExit) as stop:
        main(["host", "--resume"])
    assert not stop.value.code
    invitation = open_server.call_args.args[0]
    assert invitation.model_dump(include=set(written)) == written


def test_the_records_and_settings_are_kept():
    assert read_records() == {"alley": {"recruit": "A"}}
    settings, error = read_settings()
    assert error is None
    assert (settings.theme, settings.ascii, settings.speed) == ("light", True, "fast")
    assert (settings.opponent, settings.keys) == ("elite", {"fire": "f3", "reload": "f2"})
