"""The roster in a mission: who goes, where they stand, and what is left out without them."""

import pytest

from skirmish.campaign import camp
from skirmish.campaign.alone import setup_alone
from skirmish.campaign.cast import keys_for
from skirmish.campaign.progress import begin
from skirmish.campaign.results import with_their_names
from skirmish.campaign.soldiers import heal
from skirmish.content.campaigns import make_campaign, read_campaign
from skirmish.content.problems import BadFile
from skirmish.saves.runs import RunFile, is_run_of, read_run
from tests.campaign.plays import (
    DEAD,
    begun,
    mission,
    names_on,
    next_setup,
    on_offer,
    pretend,
    roster,
    tiny,
)
from tests.campaign.test_generated import TINY, set_up

GUARD_EVE = 'objectives = [{ side = "blue", goal = "protect", who = "Eve" }]'


def after_adas_death(keys):
    campaign, run = begun(roster(), mission("A"), mission("B", keys))
    return next_setup(campaign, pretend(campaign, run, ours=[DEAD]))


def said(setup):
    return [cue.say for cue in setup.mission.cues if not cue.say.endswith("is dead.")]


def named(setup, who):
    return [setup.units[each].name for each in who.units]


@pytest.mark.parametrize(
    ("head", "keys", "going"),
    [
        ("squad = 2", "", ["Ada", "Tom"]),
        ("", "squad = 1", ["Ada"]),
        ("squad = 1", "squad = 2", ["Ada", "Tom"]),
        ("squad = 2", GUARD_EVE, ["Ada", "Eve"]),
        ("squad = 2", GUARD_EVE.replace(" }", ", optional = true }"), ["Ada", "Tom"]),
    ],
)
def test_who_goes(head, keys, going):
    assert names_on(next_setup(*begun(head, roster(), mission("A", keys))), "blue") == going


def test_one_who_is_needed_goes_wounded():
    campaign, run = begun(roster(), mission("A", GUARD_EVE))
    run.roster[2].mending, run.roster[2].going = 1, False
    assert "Eve" in names_on(next_setup(campaign, run), "blue")


def test_a_name_with_nothing_to_carry_is_a_place_and_any_other_unit_is_an_ally():
    keys = """blue.units = [
      { name = "tom", at = [7, 0] }, { name = "Dog" }, { name = "Eve", weapons = ["thompson"] },
    ]"""
    setup = next_setup(*begun(roster(), mission("A", keys)))
    assert names_on(setup, "blue") == ["Ada", "Tom", "Eve", "Dog", "Eve"]
    assert (setup.placements[1].at, setup.placements[1].sheet.gear[0].weapon.id) == (
        (7, 0),
        "luger",
    )


def test_what_speaks_only_of_the_dead_is_left_out_with_what_waits_for_it():
    setup = after_adas_death("""blue.units = [{ name = "Ada", group = "van", at = [7, 0] }]
    objectives = [
      { side = "blue", name = "hers", goal = "reach", who = "Ada", area = [8, 0] },
      { side = "blue", goal = "reach", who = ["Ada", "Tom"], area = [9, 0], after = "hers" },
    ]
    events = [
      { when = "met", objective = "hers", say = "No." },
      { when = "hurt", who = "van", say = "No." },
      { when = "time", round = 1, meet = "hers", say = "No." },
      { when = "time", round = 1, order = { who = "Ada", to = "attack" }, say = "No." },
      { when = "hurt", who = ["Ada", "Eve"], say = "Yes." },
    ]""")
    (objective,) = setup.objectives
    assert (named(setup, objective.terms.who), objective.after) == (["Tom"], None)
    assert (said(setup), names_on(setup, "blue")) == (["Yes."], ["Tom", "Eve"])


def test_an_event_still_does_what_does_not_concern_the_absent():
    setup = after_adas_death("""red.units = [{ name = "Foe" }, { name = "Late" }]
    events = [{ when = "time", round = 2, arrive = "Late", flee = "Ada" }]""")
    assert setup.placements[-1].late


@pytest.mark.parametrize("flags", [[], ["on"]])
def test_every_part_of_a_mission_can_depend_on_a_flag(flags):
    keys = """red.units = [{ name = "Foe" }, { name = "Gun", needs = "on" }]
    blue.units = [{ name = "Guide", needs = "on" }]
    bystanders = [{ name = "Cook", at = [6, 0], needs = "on" }]
    loot = [{ name = "box", at = [7, 0], needs = "on" }]
    objectives = [
      { side = "blue", goal = "get-out", loot = "box", area = [0, 0] },
      { side = "blue", goal = "protect", who = ["Guide", "Cook"] },
      { side = "blue", goal = "survive", round = 3, needs = "on" },
    ]
    events = [
      { when = "down", who = "Gun", say = "On." },
      { when = "time", round = 1, say = "Off.", unless = "on" },
    ]"""
    campaign, run = begun(roster(), mission("A", keys))
    run.flags = flags
    setup = next_setup(campaign, run)
    found = len(setup.placements), len(setup.objectives), len(setup.mission.loot), said(setup)
    assert found == ((7, 3, 1, ["On."]) if flags else (4, 0, 0, ["Off."]))


def test_a_renamed_soldier_is_still_meant_and_has_the_new_name_in_every_text():
    keys = f"""blue.briefing = "Eve, not Evelyn."
    events = [{{ when = "hurt", who = "Eve", say = "{"Eve " * 500}" }}]
    {GUARD_EVE}"""
    campaign, run = begun(roster(), mission("A", keys))
    camp.rename(campaign, run, run.roster[2], r"Eve [/] \1")
    setup = next_setup(campaign, run)
    assert named(setup, setup.objectives[0].terms.who) == [r"Eve [/] \1"]
    assert setup.mission.story("blue").briefing == r"Eve [/] \1, not Evelyn."


def test_a_new_name_leaves_a_longer_one_alone_and_can_not_be_anothers():
    campaign, run = begun(roster(**{"Ada Quill": ""}), mission("A"))
    camp.rename(campaign, run, run.roster[0], "Zed")
    assert with_their_names(run, "Ada and Ada Quill") == "Zed and Ada Quill"
    for name in "ada", "ZED", "", "a\x1b":
        with pytest.raises(ValueError, match="name"):
            camp.rename(campaign, run, run.roster[1], name)


@pytest.mark.parametrize("name", ["red", "Blue", "nemesis", "the named enemy", "Foe"])
@pytest.mark.parametrize("goes", [True, False])
def test_a_soldier_with_a_name_that_means_somebody_else_changes_nothing(name, goes):
    keys = f"""villain = true
    objectives = [{{ side = "blue", goal = "defeat", who = "{name}", count = 1 }}]"""
    head = f'squad = {3 + goes}\nvillains = [{{ name = "Boss" }}]'
    odd, plain = (
        next_setup(*begun(head, roster(**{it: ""}), mission("A", keys), mission("B")))
        for it in (name, "Kit")
    )
    assert odd.objectives == plain.objectives
    assert [it.terms.who.units for it in odd.mission.cues] == [
        it.terms.who.units for it in plain.mission.cues
    ]


@pytest.mark.parametrize("name", ["help", None], ids=["a group", "the captive"])
def test_a_soldier_may_have_a_name_that_the_generator_uses(name):
    name = name or set_up("rescue").placements[-1].sheet.name
    event = f'events = [{{ when = "hurt", who = "{name}", say = "Mine." }}]'
    setup = set_up("rescue", event, TINY.replace('name = "A"', f'name = "{name}"'))
    (cue,) = [it for it in setup.mission.cues if it.say == "Mine."]
    assert (cue.terms.who.units, setup.placements[0].late) == ((0,), False)
    assert setup.objectives[0].terms.who.units == (setup.placements[-1].id,)


FORT = """
grid = "1111......222"
blue = { loadout = "fort", units = [
  { name = "Guard", count = 3, at = [5, 0], weapons = ["thompson"] },
  { name = "Relief", weapons = ["thompson"] },
  { name = "Eve", at = [9, 0], weapons = ["thompson"] },
] }
red = "fort-red"
objectives = [{ side = "blue", goal = "protect", who = "Captain" }]
events = [{ when = "time", round = 2, arrive = "Relief" }]
"""
WITH_FILES = """
[[missions]]
name = "A"
map = "maps/fort.toml"
blue.loadout = "friends"
red.units = [{ name = "Extra" }]

[[missions]]
name = "B"
grid = "111..22"
red = "fort-red"
"""


@pytest.fixture
def path(tmp_path, home):
    """A campaign whose map is beside it, and whose loadouts are in the home."""
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "fort.toml").write_text(FORT)
    (home / "loadouts").mkdir()
    for name, unit in {"fort": "Captain", "fort-red": 'R\\\\\\"', "friends": "Friend"}.items():
        (home / "loadouts" / f"{name}.toml").write_text(f'units = [{{ name = "{unit}" }}]')
    (tmp_path / "story.toml").write_text(roster() + WITH_FILES)
    return tmp_path / "story.toml"


def test_soldiers_take_a_maps_parts_and_its_latecomers_and_a_loadout_are_allies(path):
    campaign = read_campaign(path)
    setup = next_setup(campaign, begin(campaign, "normal", 1))
    assert names_on(setup, "blue") == ["Ada", "Tom", "Eve", "Relief", "Friend"]
    assert names_on(setup, "red") == ['R\\"', "Extra"]
    assert named(setup, setup.objectives[0].terms.who) == ["Ada"]
    assert [it.at for it in setup.placements[1:3]] == [(5, 0), (9, 0)]
    assert {it.sheet.gear[0].weapon.id for it in setup.placements[:3]} == {"luger"}


def test_a_part_that_nobody_takes_stays_only_if_the_mission_speaks_of_it(path):
    path.write_text("squad = 1" + roster() + WITH_FILES.replace("red.units", GUARDS + "red.units"))
    campaign = read_campaign(path)
    setup = next_setup(campaign, begin(campaign, "normal", 1))
    assert names_on(setup, "blue") == ["Ada", "Relief", "Friend", "Guard 1"]


GUARDS = 'events = [{ when = "down", who = "Guard", say = "Gone." }]\n'


def test_a_map_and_a_loadout_may_share_a_name(path, home):
    (home / "maps").mkdir()
    (home / "maps" / "friends.toml").write_text(FORT)
    path.write_text(roster() + WITH_FILES.replace("maps/fort.toml", "friends"))
    campaign = read_campaign(path)
    assert names_on(next_setup(campaign, begin(campaign, "normal", 1)), "blue")[-1] == "Friend"


def test_a_run_holds_every_file_and_opens_when_they_are_gone(path, home):
    campaign = read_campaign(path)
    file = RunFile(campaign, begin(campaign, "normal", 1))
    file.save()
    first = next_setup(campaign, file.run)
    for each in path.parent / "maps" / "fort.toml", *(home / "loadouts").iterdir():
        each.unlink()
    (path.parent / "moved").mkdir()
    moved = path.rename(path.parent / "moved" / path.name)
    again = read_run(file.path)
    assert is_run_of(again, moved)
    assert next_setup(again.campaign, again.run) == first
    assert names_on(next_setup(again.campaign, pretend(again.campaign, again.run)), "red") == [
        'R\\"'
    ]
    with pytest.raises(BadFile, match="mission 1, map"):
        read_campaign(moved)


@pytest.mark.parametrize("value", ["5", "true", '"a"', "[1]", "{ a = 1 }"])
def test_missions_that_are_no_list_of_tables_are_an_error(value, tmp_path):
    with pytest.raises(BadFile, match="mission"):
        make_campaign(f"missions = {value}" + roster(), tmp_path / "odd.toml")


@pytest.mark.parametrize(("difficulty", "points"), [("easy", 80), ("normal", 100), ("hard", 115)])
def test_difficulty_changes_a_written_enemys_hit_points(difficulty, points):
    campaign = tiny(roster() + mission("A", 'red.units = [{ name = "Foe", hit_points = 100 }]'))
    assert next_setup(campaign, begin(campaign, difficulty, 1)).placements[-1].hit_points == points


WAVE = 'red.units = [{ name = "Foe" }, { name = "Wave" }]\n'


@pytest.mark.parametrize(
    "cue", ['when = "hurt", who = "Ada"', 'when = "time", round = 3, needs = "x"']
)
def test_a_unit_never_comes_if_the_event_that_brings_it_is_left_out(cue):
    events = (
        f'events = [{{ {cue}, arrive = "Wave" }}, {{ when = "down", who = "Wave", say = "So." }}]'
    )
    campaign, run = begun(roster(), mission("A", 'lost = "x"'), mission("B", WAVE + events))
    assert names_on(next_setup(campaign, pretend(campaign, run, ours=[DEAD])), "red") == ["Foe"]


def test_a_soldier_who_would_come_late_begins_on_the_map_if_nobody_else_is_left():
    late = 'events = [{ when = "time", round = 2, arrive = "Eve" }]'
    campaign, run = begun(roster(), mission("A"), mission("B", late))
    eve = next_setup(campaign, pretend(campaign, run, ours=[DEAD, DEAD])).placements[0]
    assert (eve.sheet.name, eve.late) == ("Eve", False)


def test_an_objective_asks_for_no_more_soldiers_than_are_left():
    both = 'objectives = [{ side = "blue", goal = "protect", who = ["Ada", "Tom"], count = 2 }]'
    campaign, run = begun(roster(), mission("A"), mission("B", both))
    pretend(campaign, run, ours=[DEAD])
    assert keys_for(campaign, run, run.offers[0])["objectives"][0]["count"] == 1


def test_a_mission_that_can_not_be_set_up_is_passed_over_so_that_no_run_is_stuck():
    nobody = 'red.units = [{ name = "X", unless = "a" }]'
    campaign, run = begun(roster(), mission("A", 'won = "a"'), mission("B", nobody), mission("C"))
    assert '"B" is left out' in pretend(campaign, run).story[0].lines[-1]
    assert (on_offer(campaign, run), run.battle) == (["C"], 2)
    assert pretend(campaign, run).ending == "victory"


def test_a_new_name_that_holds_the_old_one_is_not_doubled():
    campaign, run = begun(roster(), mission("A"))
    camp.rename(campaign, run, run.roster[0], "Ada Lee")
    assert with_their_names(run, "Ada, or Ada Lee") == "Ada Lee, or Ada Lee"


def test_a_mission_alone_lacks_the_soldier_whose_death_its_flags_tell_of():
    campaign = tiny(roster(Ada='death = "gone"') + mission("A") + mission("B"))
    assert names_on(setup_alone(campaign, 1, ["gone"], 1), "blue") == ["Tom", "Eve"]
    with pytest.raises(BadFile, match="nobody left"):
        setup_alone(tiny('roster = [{ name = "A", death = "x" }]' + mission("A")), 0, ["x"], 1)


def test_a_doctor_takes_nobody_past_the_highest_speed():
    campaign, run = begun(roster(Ada="speed_feet = 100"), mission("A"))
    run.roster[0].scars = ["a limp"]
    heal(run.roster[0], campaign.sheet(run.roster[0].unit))
    assert campaign.sheet(run.roster[0].unit).speed_feet == 100
