"""An author's tools: one mission alone, runs by mission, packing, and the manual's example."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from skirmish.cli import play
from skirmish.content.json_schemas import json_schema
from tests.content.samples import LOADOUT

WAR = """
roster = [{ name = "Ada", weapons = ["luger"] }, { name = "Tom", weapons = ["luger"] }]

[[missions]]
name = "Yard"
fork = "first"
map = "parts/yard.toml"
won = "alarm"

[[missions]]
name = "Lane"
fork = "first"
grid = "11....222"
red.units = [{ name = "Foe", count = 3, level = 6, weapons = ["luger"] }]

[[missions]]
name = "Road"
map = "parts/yard.toml"

[[missions]]
name = "The Gate"
grid = "11....22"
red.units = [{ name = "Foe" }, { name = "Help", needs = "alarm" }]
"""
MANUAL = (Path(__file__).parents[2] / "docs" / "writing-campaigns.md").read_text("utf-8")
EXAMPLE = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[0]
QUICK = "--games", 4, "--seed", 1, "--jobs", 1, "--json"


@pytest.fixture
def war(tmp_path):
    parts = tmp_path / "draft" / "parts"
    parts.mkdir(parents=True)
    (parts / "yard.toml").write_text('grid = "11....2222"\nred.loadout = "gang.toml"')
    (parts / "gang.toml").write_text(LOADOUT)
    (path := parts.parent / "war.toml").write_text(WAR)
    return path


@pytest.fixture
def played(skirmish, war, monkeypatch):
    def played(*arguments):
        battles = []
        monkeypatch.setattr(play, "show", battles.append)
        assert skirmish("play", war, "--seed", 5, *arguments).status == 0
        return battles[0].setup

    return played


def test_a_mission_is_played_by_name_or_number_with_its_flags(played):
    setup = played("--mission", "the gate")
    assert setup == played("--mission", 4)
    assert [it.sheet.name for it in setup.placements] == ["Ada", "Tom", "Foe"]
    assert (setup.seed, setup.fog, setup.scenario) == (5, True, "")
    setup = played("--mission", 4, "--flag", "Alarm", "--no-fog", "--as-written")
    assert setup.placements[-1].sheet.name == "Help" and setup.as_written and not setup.fog


def test_the_roster_has_grown_by_a_later_mission(played):
    first, last = (played("--mission", n).placements[0].sheet for n in (1, 4))
    assert last.level == first.level + 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play WAR --mission Yrad", 'Did you mean "Yard"?'),
        ("play WAR --mission 0", "from 1 to 4"),
        ("play WAR --mission 1 --flag alram", 'Did you mean "alarm"?'),
        ("play WAR --mission 1 --rules d20", "--rules: a mission has"),
        ("play --mission 1", "name the campaign"),
        ("play --flag alarm", "needs --mission"),
        ("sim warehouse --mission 1", "needs --campaign"),
        ("sim warehouse --choose safest", "needs --campaign"),
        ("sim --campaign WAR --flag alarm", "needs --mission"),
        ("sim --campaign WAR --mission 1 --choose any", "for whole runs"),
        ("sim --campaign WAR --mission 1 --blue g-men", "--blue: a mission has"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(command, cause, skirmish, war):
    status, _, err = skirmish(*(war if word == "WAR" else word for word in command.split()))
    assert status == 2 and cause in err


def test_a_mission_is_simulated_with_the_report_for_a_battle(skirmish, war):
    report = json.loads(skirmish("sim", "--campaign", war, "--mission", 4, *QUICK).out)
    assert report["games"] == 4 and [it["name"] for it in report["units"]] == ["Ada", "Tom", "Foe"]


def test_runs_are_reported_by_mission_and_take_what_they_are_told_to(skirmish, war):
    def fought(policy):
        report = json.loads(skirmish("sim", "--campaign", war, "--choose", policy, *QUICK).out)
        missions = report["missions"]
        assert [each["offered"] for each in missions[:2]] == [4, 4]
        assert sum(it["won"] for it in missions) == sum(it["won"] for it in report["battles"])
        return [each["fought"] for each in missions[:2]]

    assert (fought("safest"), fought("hardest")) == ([4, 0], [0, 4])
    assert re.search(r"2 +Lane +4 ", skirmish("sim", "--campaign", war, *QUICK[:-1]).out)


def test_a_packed_campaign_plays_the_same_with_its_files_gone(skirmish, war, home):
    before = skirmish("sim", "--campaign", war, *QUICK)
    assert skirmish("pack", war, "-o", "war").status == 0
    shutil.rmtree(war.parent)
    assert skirmish("sim", "--campaign", "war", *QUICK) == before
    assert re.search(r"war .* 3 battles", skirmish("list").out)
    assert skirmish("pack", "war", "-o", "again").status == 0
    first, second = ((home / "campaigns" / f"{it}.toml").read_text() for it in ("war", "again"))
    assert first == second


def test_playing_a_map_imports_no_campaign():
    code = "import sys, skirmish.cli.play; sys.exit('skirmish.campaign' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_manuals_example_has_no_flaw_and_every_mission_can_be_won(skirmish, put):
    path = put("campaigns/ford.toml", EXAMPLE)
    (report,) = json.loads(skirmish("check", path, "--json").out)
    assert report["ok"] and "flaws" not in report and EXAMPLE.count("\n") <= 35
    assert json.loads(skirmish("sim", "--campaign", path, *QUICK).out)["blue"]
    for mission in re.findall(r'--mission "(.*?)"', MANUAL)[0], 3:
        result = skirmish("sim", "--campaign", path, "--mission", mission, *QUICK)
        assert json.loads(result.out)["blue"]


def test_the_schema_knows_a_missions_keys_and_has_help_for_each():
    schema = json.loads(json_schema("campaign"))
    validator = Draft202012Validator(schema)
    assert validator.is_valid(tomllib.loads(EXAMPLE)) and validator.is_valid(tomllib.loads(WAR))
    for right, wrong in ("needs", "neads"), ("grid", "gird"):
        assert not validator.is_valid(tomllib.loads(WAR.replace(right, wrong)))
    for table in schema, *schema["$defs"].values():
        assert [key for key, it in table["properties"].items() if "description" not in it] == []
