"""A run is never lost, and no result counts twice."""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest

from skirmish.ai.recruit import Recruit
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin, settle
from skirmish.campaign.report import report_of
from skirmish.cli import main
from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, new_game
from skirmish.match.roller import Roller
from skirmish.rules.model.actions import Concede
from skirmish.saves import runs
from skirmish.saves.autosave import Autosaver
from skirmish.saves.runs import RunFile, glance_at, read_run, run_paths, unfinished_runs
from skirmish.saves.store import read_save, save_as
from skirmish.saves.verify import first_difference
from tests.campaign.plays import TINY, pretend, tiny
from tests.saves.fuzzing import spoil

FIXTURE = Path(__file__).parent / "fixtures" / "run-format-1.json"


def started(seed=1):
    file = RunFile(tiny(), begin(tiny(), "normal", seed))
    file.save()
    return file


def fight(file, actions=10_000):
    """Play the battle under way, or else the first on offer, as the screen would save it."""
    if not file.game:
        offer = file.run.offers[0]
        file.begin_battle(
            offer,
            new_game(setup_of(file.campaign, file.run, offer), {"blue": HUMAN, "red": "veteran"}),
        )
    saver = Autosaver(file.game, pytest.fail, file)
    match = file.game.match
    for _ in range(actions):
        if match.outcome:
            break
        match.play(Recruit().choose(match.view()))
        saver.save()
    saver.close()
    return file


def reloaded():
    (path,) = run_paths()
    return read_run(path)


def test_a_run_that_is_loaded_at_every_turn_is_the_same_run(home):
    straight = started()
    while not straight.run.ending:
        fight(straight).end_battle()
    run_paths()[0].unlink()
    started()
    while not reloaded().run.ending:
        fight(reloaded(), 5)
        fight(reloaded())
        waiting = reloaded()  # Killed between the battle's end and the camp.
        assert waiting.game.match.outcome
        waiting.end_battle()
        assert reloaded().game is None
    assert reloaded().run == straight.run
    assert reloaded().replay(0).match.steps == straight.replay(0).match.steps


def test_a_new_run_never_overwrites_an_old_one_and_nor_does_a_second_game():
    started(1)
    started(2)
    one = read_run(min(run_paths()))
    other = read_run(min(run_paths()))
    one.run.money = 111
    other.run.money = 222
    told = []
    one.save(pytest.fail)
    other.save(told.append)
    assert [notice.title for notice in told] == ["Saved as a copy"]
    assert sorted(read_run(path).run.money for path in run_paths()) == [30, 111, 222]


def test_a_named_save_of_a_battle_never_writes_back_to_its_run():
    path = save_as(fight(started(), 3).game, "mine")
    before = run_paths()[0].read_bytes()
    game = read_save(path)
    game.match.play(Concede())
    Autosaver(game, pytest.fail).close()
    assert [each.read_bytes() for each in run_paths()] == [before]


def test_a_named_save_of_a_battle_has_dice_of_its_own():
    def rolls_to_come(match):
        roller = Roller(match.seed, match.steps[-1].rolls, match.setup.reseeds)
        return [roller.roll(100) for _ in range(20)]

    fight(started(), 3)
    game = reloaded().game
    before = rolls_to_come(game.match)
    named = read_save(save_as(game, "mine")).match
    assert rolls_to_come(named) != before == rolls_to_come(game.match)
    assert named.steps == game.match.steps and not first_difference(named)


def test_a_run_that_is_touched_or_only_looked_at_stays_one_run():
    file = fight(started(), 2)
    onlooker = reloaded()
    os.utime(file.path, (1, 1))
    fight(file, 2)
    fight(onlooker, 0)
    assert reloaded().game.match.steps == file.game.match.steps


def finished():
    file = started()
    while not file.run.ending:
        fight(file).end_battle()
    return file


def test_a_finished_run_is_passed_over_and_listed_without_being_read_whole(monkeypatch):
    going = started()
    over = finished()
    read_text = Mock(wraps=runs.read_text)
    monkeypatch.setattr(runs, "read_text", read_text)
    assert [path for path, _ in unfinished_runs(pytest.fail)] == [going.path]
    assert glance_at(over.path)[1] == over.run
    assert [call.args[0] for call in read_text.call_args_list] == [going.path]
    over.path.write_text(json.dumps(json.loads(over.path.read_text()), indent=1))
    assert [path for path, _ in unfinished_runs(pytest.fail)] == [going.path]
    assert glance_at(over.path)[1] == over.run


def test_the_fixture_loads_with_no_other_file_replays_and_plays_on():
    """Never write it anew: add a migration, and a run in the new format."""
    file = read_run(FIXTURE)
    assert file.campaign.table.name == "The Salt Road"
    assert (len(file.run.story), file.run.battle) == (2, 3)
    assert file.replay(1).match.outcome and not file.game.match.outcome
    match = file.game.match
    while not match.outcome:
        match.play(Recruit().choose(match.view()))
    settle(file.campaign, file.run, file.offer, report_of(match))
    assert len(file.run.story) == 3


def test_aspoiled_run_is_refused_or_goes_on(tmp_path):
    fight(started()).end_battle()
    fight(reloaded(), 2)
    text = run_paths()[0].read_text()
    taken = 0
    for seed in range(60):
        document = json.loads(text)
        dice = Random(seed)
        spoil(dice.choice([document["run"], document["run"], document]), document, dice)
        path = tmp_path / "spoiled.json"
        path.write_text(json.dumps(document))
        with suppress(BadFile):
            file = read_run(path)
            assert fight(file).game.match.outcome
            file.end_battle()
            taken += 1
    assert 0 < taken < 60


def test_check_list_and_sim_know_campaigns(home, capsys):
    (home / "campaigns").mkdir()
    (home / "campaigns" / "tiny.toml").write_text(TINY)
    started()
    run_paths()[0].write_text(json.dumps(json.loads(run_paths()[0].read_text()), indent=1))
    for call in (
        "check tiny tiny-1",
        "list",
        "sim --campaign tiny --blue-ai recruit --games 3 --jobs 1 --json",
    ):
        with pytest.raises(SystemExit) as stop:
            main(call.split())
        assert not stop.value.code
    words, _, figures = capsys.readouterr().out.partition("{")
    assert all(
        it in words
        for it in ('campaign "Tiny [/]"', 'run of "Tiny [/]"', "Snow Line", "battle 1 of 3")
    )
    figures = json.loads("{" + figures)
    assert figures["blue"] + figures["red"] == 3 == sum(figures["battles"][0].values())


def test_a_run_stored_before_guards_and_loot_plays_to_its_end():
    file = read_run(FIXTURE)
    while not file.run.ending:
        for offer in file.run.offers:
            assert setup_of(file.campaign, file.run, offer).placements
        pretend(file.campaign, file.run)
    assert file.run.ending == "victory"
