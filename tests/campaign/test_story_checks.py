"""What `check` finds in a campaign's flags, forks and choices, and what it leaves alone."""

import pytest

from skirmish.campaign.checks import campaign_flaws
from skirmish.cli.check_report import examine
from skirmish.content.campaigns import read_campaign
from skirmish.content.problems import BadFile
from tests.campaign.plays import tiny

ROSTER = 'roster = [{ name = "Ada" }, { name = "Tom", death = "grief" }]\n'
DRAWN = 'threat = [9, 9, 9]\ntroops = [{ name = "T" }]'
GRID = 'grid = "11....222222222222"'
FOE = 'red.units = [{ name = "Foe" }]'
GATE = 'objectives = [{ side = "blue", goal = "use", area = [3, 0], name = "gate" }]'
CHOICE = """scenes = [{ say = "Which?", who = "Ada", options = [
  { label = "A", sets = "a" }, { label = "B", sets = "b" }] }]"""


def story(*missions, top=""):
    text = f"{ROSTER}{top}\n"
    for number, keys in enumerate(missions, 1):
        foe = "" if "red.units" in keys else FOE
        text += f'[[missions]]\nname = "M{number}"\n{GRID}\n{foe}\n{keys}\n'
    return text


def flaws(*missions, top=""):
    return campaign_flaws(tiny(story(*missions, top=top)))


def error(*missions, top=""):
    """With the line that it points at."""
    text = story(*missions, top=top)
    with pytest.raises(BadFile) as caught:
        campaign_flaws(tiny(text))
    (problem,) = caught.value.problems
    return str(problem), text.split("\n")[problem.line - 1]


@pytest.mark.parametrize(
    ("missions", "top"),
    [
        (["", ""], ""),
        (['won = "a"\nmust_win = true', 'needs = "a"'], ""),
        (['won = "a"', 'needs = "a"'], "hope = 1"),
        (['won = "a"\nleft = "b"', 'needs = "a"\nfinale = true', 'needs = "b"\nfinale = true'], ""),
        (['needs = "a"\nfinale = true', 'needs = "b"\nfinale = true'], CHOICE),
        (['unless = "grief"'], ""),
        ([f'{GATE}\nmet.gate = "a"\nblue.must_finish = true', 'needs = "a"'], "hope = 1"),
        (['last = 1\nwon = "a"\nlost = "a"', "first = 2", 'needs = "a"\nfinale = true'], DRAWN),
    ],
)
def test_a_sound_story_has_no_flaw(missions, top):
    assert flaws(*missions, top=top) == []


@pytest.mark.parametrize(
    ("missions", "top", "flaw"),
    [
        (['won = "a"', 'needs = "a"'], "", 'after mission 1 ("M1") is lost'),
        (["must_win = true", 'unless = "grief"'], "", 'is won, with only "grief" set'),
        (['needs = "a"'], CHOICE, "no mission is open at the start"),
        ([f'{GATE}\nmet.gate = "a"', 'needs = "a"'], "hope = 1", '("M1") is won'),
        (['won = "a"', 'needs = "a"\nfinale = true'], DRAWN, "no finale is open"),
    ],
)
def test_a_dead_end_is_found(missions, top, flaw):
    (found,) = flaws(*missions, top=top)
    assert found.startswith("Dead end") and flaw in found


def test_a_dead_end_that_few_runs_meet_is_found():
    wins = [f'won = "f{n}"' for n in range(8)]
    needs = 'needs = ["f0", "f2", "f4", "f6"]\nunless = ["f1", "f3", "f5", "f7"]\nwon = "doom"'
    (found,) = flaws(*wins, needs, 'unless = "doom"', top="hope = 9")
    assert 'after mission 9 ("M9") is won' in found


def test_a_story_too_large_to_search_raises_no_alarm():
    pairs = [keys for n in range(20) for keys in (f'won = "f{n}"', f'needs = "f{n}"')]
    assert flaws(*pairs, "", top="hope = 9") == []


@pytest.mark.parametrize(
    ("missions", "top", "place"),
    [
        (["finale = true", ""], "", "mission 2"),
        (['needs = "a"', 'won = "a"', ""], "", "mission 1"),
        (
            ['fork = "f"\nwon = "a"', 'fork = "f"\nwon = "b"', 'needs = ["a", "b"]', ""],
            "",
            "mission 3",
        ),
        (['first = 2\nwon = "a"', 'needs = "a"', "finale = true"], DRAWN, "mission 2"),
        (["", ""], 'scenes = [{ say = "Late.", first = 3 }]', "scene 1"),
        (
            ['won = "a"\nlost = "b"', ""],
            'scenes = [{ say = "So.", needs = ["a", "b"] }]',
            "scene 1",
        ),
    ],
)
def test_what_never_comes_is_found(missions, top, place):
    (found,) = flaws(*missions, top=top)
    assert found.startswith(f"In {place}") and found.endswith("No run ever comes to it.")


@pytest.mark.parametrize(
    ("keys", "top", "flaw"),
    [
        ('needs = "greif"', "", 'Nothing sets the flag "greif". Did you mean "grief"?'),
        ('red.units = [{ name = "A", unless = "x" }]', "", 'red: Nothing sets the flag "x".'),
        ("", 'endings = [{ say = "So.", needs = "x" }]', "In endings 1: Nothing sets"),
        ('needs = "grief"\nunless = "grief"', "", "is ruled out by it"),
        (f'{GATE}\nmet.gaet = "a"', "", 'not an objective\'s `name`. Did you mean "gate"?'),
        ("first = 2", "", "`first` does nothing"),
        ('fork = "alone"', "", "`fork` does nothing"),
        ("recruit = true", "", "`recruit` does nothing"),
        ('must_win = true\nlost = "a"', "", "`lost` does nothing"),
        ('left = "a"\nlost = "b"', "", "`left` does nothing"),
        ("", "meetings = [1]", "`meetings` does nothing"),
    ],
)
def test_a_slip_is_one_flaw(keys, top, flaw):
    (found,) = flaws("", keys, "", top=top)
    assert flaw in found


def test_a_fork_with_a_mission_in_it_is_a_flaw():
    (found,) = flaws('fork = "f"', "", 'fork = "f"', "")
    assert "Other missions lie between" in found


def test_a_mission_is_tried_with_a_part_and_without_it():
    units = """red.units = [
      { name = "A", unless = "a" },
      { name = "B", needs = "a", at = [50, 0] },
    ]"""
    said, line = error('won = "a"', units)
    assert 'red, unit 2 ("B"), at' in said and 'with "a" set' in said and '"B"' in line
    said, _ = error('won = "a"', 'red.units = [{ name = "A", unless = "a" }]')
    assert "has no units" in said


def test_flags_that_no_run_has_together_are_not_tried_together():
    units = """red.units = [
      { name = "A", needs = "a", at = [4, 0] }, { name = "B", needs = "b", at = [4, 0] }]"""
    assert flaws('won = "a"\nlost = "b"', units) == []


def test_a_mission_is_tried_without_a_soldier_whom_it_names():
    keys = 'blue.units = [{ name = "Ada", down = true }]\n'
    keys += 'objectives = [{ side = "blue", goal = "protect", who = "Tom" }]'
    said, _ = error("", keys)
    assert "nobody standing" in said and 'with "Tom" absent' in said


def test_a_faulty_roster_does_not_make_its_names_errors(tmp_path):
    text = story('events = [{ when = "hurt", who = "Ada", say = "Ow." }]')
    (tmp_path / "war.toml").write_text(text.replace("roster", "rooster"))
    with pytest.raises(BadFile) as caught:
        examine(str(tmp_path / "war.toml"))
    (problem,) = caught.value.problems
    assert 'Did you mean "roster"?' in problem.cause


def test_a_file_with_only_missions_is_a_campaign(tmp_path):
    (tmp_path / "war.toml").write_text(story("").removeprefix(ROSTER))
    with pytest.raises(BadFile) as caught:
        examine(str(tmp_path / "war.toml"))
    assert [each.place for each in caught.value.problems] == ["roster"]


def test_an_error_is_put_in_the_map_or_in_the_mission_that_wrote_it(tmp_path):
    event = 'events = [{ when = "down", who = "%s", say = "So." }]'
    (tmp_path / "yard.toml").write_text(f"{GRID}\n{FOE}\n{event % 'Nobody'}")
    mission = f'[[missions]]\nname = "M"\nmap = "yard.toml"\n{event % "Noone"}'
    (tmp_path / "war.toml").write_text(ROSTER + mission)
    with pytest.raises(BadFile) as caught:
        campaign_flaws(read_campaign(tmp_path / "war.toml"))
    assert [(each.line, each.place) for each in caught.value.problems] == [
        (4, 'mission 1 ("M"), map "yard.toml", event 1, who'),
        (5, 'mission 1 ("M"), event 1, who'),
    ]
