import json
from collections import Counter
from functools import cache
from pathlib import Path
from typing import get_args

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.ai.recruit import Recruit
from skirmish.board.paths import reach
from skirmish.cli.check_report import examine
from skirmish.content import armory
from skirmish.content.drafts.protected_files import shipped_names
from skirmish.content.library import loadout_path, open_map, prepare
from skirmish.content.loadouts import read_loadout
from skirmish.home import shipped
from skirmish.match.match import Match
from skirmish.narration.names import names_in
from skirmish.rules.model.events import Fired
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.mission import Goal
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.battles import play_out
from tests.scenes import events

FILES = [shipped() / name for name in shipped_names()]
MAPS = [path.stem for path in FILES if path.parent.name == "maps"]
RELEASED = json.loads((Path(__file__).parent / "released_loadouts.json").read_text())
scenario = cache(prepare)


@pytest.mark.parametrize("path", FILES, ids=shipped_names())
def test_every_file_passes_check(path):
    assert examine(str(path)).facts["name"]


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("name", MAPS)
def test_every_scenario_is_fought_out_under_both_rulesets(name, rules):
    match = Match(prepare(name, rules=rules))
    play_out(match, dict.fromkeys(SIDES, Recruit()))
    assert match.outcome.winner
    assert match.outcome.how != "limit"


@pytest.mark.parametrize("name", MAPS)
def test_each_unit_has_a_start_square_and_a_tag_of_its_own(name):
    setup = scenario(name)
    assert Counter({side: setup.field.starts[side].bit_count() for side in SIDES}) >= Counter(
        each.side for each in setup.placements if not (each.placed or each.late)
    )
    state = setup.first_state()
    for late in list(state.reserves.values()):
        state.add(late.unit(), announced=True)
    tags = names_in(state.view("blue", from_above=True)).tags
    assert len(set(tags.values())) == len(setup.units)


@pytest.mark.parametrize("name", MAPS)
def test_every_unit_and_marked_square_can_be_walked_to(name):
    setup = scenario(name)
    board = setup.field.board
    wanted = {unit.at for unit in setup.units.values()} | set(
        board.grid.squares(setup.field.marked)
    )
    assert wanted <= reach(board, setup.units[0].at, 10_000).keys()


@pytest.mark.parametrize("name", MAPS)
def test_nobody_starts_boxed_in_by_friends(name):
    setup = scenario(name)
    board = setup.field.board
    everyone = board.grid.mask(unit.at for unit in setup.units.values())
    # Captives in cells, and guards asleep in their bunks, are meant to be shut in.
    awake = [unit for unit in setup.units.values() if not unit.takes_no_turns]
    assert all(len(reach(board, unit.at, 13, everyone)) > 10 for unit in awake)


@pytest.mark.parametrize("name", MAPS)
def test_each_has_a_turn_in_its_story_and_two_endings(name):
    mission = scenario(name).mission
    assert any(cue.say for cue in mission.cues) and mission.blue.ending and mission.red.ending


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("name", MAPS)
def test_any_squad_can_play_it(name, rules):
    for blue, red in ("sniper-team", "lawmen"), ("militia", "hunters"):
        match = Match(prepare(name, blue, red, rules))
        play_out(match, dict.fromkeys(SIDES, Recruit()))
        assert match.outcome and not match.setup.scenario


def test_each_scenario_has_a_briefing_and_loadouts_of_its_own():
    maps = [open_map(name) for name in MAPS]
    assert all(len(map_.field.description) > 100 for map_ in maps)
    named = sorted(loadout_path(map_, side).stem for map_ in maps for side in SIDES)
    assert len(set(named)) == len(named)
    assert {*named, *RELEASED} == {path.stem for path in FILES if path.parent.name == "loadouts"}


@pytest.mark.parametrize("name", RELEASED)
def test_a_players_map_can_still_name_each_unit_of_a_released_loadout(name):
    sheets = read_loadout(shipped() / "loadouts" / f"{name}.toml").sheets
    assert {sheet.name for sheet in sheets} >= set(RELEASED[name])


def test_there_are_three_for_each_era_and_six_for_each_ruleset():
    def era(setup):
        eras = Counter(
            unit.arms[0].weapon.era for unit in setup.units.values() if unit.side == "blue"
        )
        return eras.most_common(1)[0][0]

    assert list(Counter(era(scenario(name)) for name in MAPS).values()) == [3, 3, 3, 3]
    assert list(Counter(scenario(name).rules for name in MAPS).values()) == [6, 6]


def test_between_them_they_use_every_goal_job_and_kind_and_most_of_the_armory():
    setups = [scenario(name) for name in MAPS]
    objectives = [each for setup in setups for each in setup.objectives]
    assert {each.goal for each in objectives} >= set(get_args(Goal)) - {"story"}
    for job in "work", "loot", "led", "wanted":
        assert any(getattr(each.terms, job) for each in objectives), job
    assert {unit.sheet.kind for setup in setups for unit in setup.units.values()} >= set(KINDS)
    assert sum(each.goal == "hold" for each in objectives) <= 2
    carried = {
        arm.weapon.id for setup in setups for unit in setup.units.values() for arm in unit.arms
    }
    for_scenarios = armory.weapons().keys() - set(armory.OLD_SCHOOL)
    assert len(carried & for_scenarios) > 0.8 * len(for_scenarios)


def test_the_default_battle_makes_contact_by_round_two():
    for seed in range(5):
        match = Match(prepare(seed=seed))
        veteran = LEVELS["veteran"]()
        while not events(match, Fired):
            match.play(veteran.choose(match.view()))
        assert match.time <= 2
