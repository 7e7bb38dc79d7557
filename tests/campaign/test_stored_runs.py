"""Runs of each format open whole, and a damaged one is refused with its cause."""

import json
from contextlib import suppress
from random import Random

import pytest

from skirmish.campaign.epilogues import ending_lines, epilogue
from skirmish.campaign.progress import answer, begin
from skirmish.campaign.scenes import scene_lines
from skirmish.campaign.troops import announcement
from skirmish.campaign.villains import villain_words
from skirmish.content.problems import BadFile
from skirmish.saves.runs import RunFile, read_run
from skirmish.sim.runs import choose_in_camp
from tests.campaign.plays import FIXTURES, TINY, names_on, next_setup, pretend, tiny
from tests.campaign.test_saves import fight
from tests.saves.fuzzing import spoil
from tests.saves.test_old_home import only_the_keys_of

FORMAT_2 = FIXTURES / "run-format-2.json"
"""Never write it anew: add a migration, and a run in the new format."""
FORMAT_1_KEYS = "seed difficulty battle hope money roster fallen offers wares villain played story"


def reread(document, folder):
    path = folder / "changed.json"
    path.write_text(json.dumps(document))
    return read_run(path)


def play_on(file):
    """To the end, with all that the screens tell of a run."""
    campaign, run = file.campaign, file.run
    villain_words(campaign, run)
    while not run.ending and choose_in_camp(campaign, run):
        pretend(campaign, run)
    told = [line for each in run.answers for line in scene_lines(campaign, run, each)]
    return told + ending_lines(campaign, run) + [epilogue(campaign, run, it) for it in run.everyone]


def test_format_2_keeps_its_flags_its_waiting_scene_and_a_new_name():
    file = read_run(FORMAT_2)
    campaign, run = file.campaign, file.run
    written = json.loads(FORMAT_2.read_text())["run"]
    assert only_the_keys_of(written, run.model_dump(mode="json")) == written
    assert (run.flags, run.scene, run.comebacks) == (["no", "one", "back"], 1, [0])
    assert (run.roster[1].role, run.roster[1].name) == ("Tom", "Tam [/]")
    assert file.replay(0).match.outcome
    assert answer(campaign, run, 0) == ["Kit joined."]
    answer(campaign, run, 0)
    assert "Tam [/]" in names_on(next_setup(campaign, run), "blue")
    assert "Tam [/] knows." in play_on(file) and run.ending == "victory"


def as_format_1(file):
    document = json.loads(file.path.read_text())
    run = {key: document["run"][key] for key in FORMAT_1_KEYS.split()}
    return document | {"run_format": 1, "run": run}


def test_a_run_of_format_1_has_no_news_of_kinds_even_once_it_is_saved_again(tmp_path):
    campaign = tiny(TINY.replace('"T", weapons = ["luger"]', '"T", kind = "sniper"'))
    file = RunFile(campaign, begin(campaign, "normal", 1))
    file.save()
    assert announcement(campaign, read_run(file.path).run)
    old = reread(as_format_1(file), tmp_path)
    old.save()
    assert not announcement(campaign, read_run(old.path).run)


def test_a_battle_of_format_1_keeps_the_squad_that_it_began_with(tmp_path):
    """Its ally has the name of a soldier in camp, which would now call that soldier up."""
    keys = """blue.units = [{ name = "Ally" }]
    objectives = [{ side = "blue", goal = "protect", who = "Ally" }]"""
    campaign = tiny(TINY.replace('generate = "eliminate"', f'grid = "111111..2222"\n{keys}'))
    file = RunFile(campaign, begin(campaign, "normal", 1))
    file.run.offers.sort(key=lambda each: each.mission)
    document = json.loads(json.dumps(as_format_1(fight(file, 2))).replace("Ally", "F"))
    old = fight(reread(document, tmp_path))
    old.end_battle()
    assert {it.name for it in old.run.everyone if it.battles} == set("ABCDE")


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("scene", 4, "a scene is not there"),
        ("scene", 0, "has been shown"),
        ("scene", None, "no mission to go on with"),
        ("answers 0 scene", 9, "a scene is not there"),
        ("answers 0 option", 2, "a choice is not there"),
        ("answers 0 chapter", 2, "after the story's end"),
        ("comebacks 0", 1, "a return of the named enemy"),
        ("villain", 1, "past the campaign's end"),
        ("battle", 5, "past the campaign's end"),
        ("played 0", 4, "an earlier mission"),
        ("played 0", -1, "played"),
        ("offered 0", 4, "an earlier mission"),
        ("ending", "victory", "goes on after its end"),
        ("flags 0", "\x1b[2J", "control character"),
        ("roster 0 origin", 1, "a recruit is not there"),
        ("roster 0 role", "Tom", "one role"),
        ("roster 0 role", "x" * 61, "not valid"),
        ("wares 0 origin", 1, "a recruit is not there"),
        ("wares 0 recruit name", "Ada", "one role"),
        ("wares 0 service", "doctor", "a ware is not there"),
    ],
)
def test_damage_is_refused_with_its_cause(place, value, cause, tmp_path):
    document = json.loads(FORMAT_2.read_text())
    holder = document["run"]
    *path, last = [int(key) if key.isdigit() else key for key in place.split()]
    for key in path:
        holder = holder[key]
    holder[last] = value
    with pytest.raises(BadFile, match=cause):
        reread(document, tmp_path)


def fuzz(seed, folder, fixture=FORMAT_2):
    """Whether a spoiled run was taken. If so, it must play to its end."""
    document = json.loads(fixture.read_text())
    dice = Random(seed)
    for _ in range(dice.choice([1, 1, 2])):
        spoil(document["run"], document["run"], dice)
    file = None
    with suppress(BadFile):
        file = reread(document, folder)
    if file:
        play_on(file)
    return bool(file)


def test_a_spoiled_run_of_format_2_is_refused_or_plays_to_its_end(tmp_path):
    assert 0 < sum(fuzz(seed, tmp_path) for seed in range(100)) < 100
