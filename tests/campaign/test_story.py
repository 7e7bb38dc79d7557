"""The order of missions, forks, flags, results and scenes."""

from pathlib import Path

import pytest

from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.epilogues import ending_lines, epilogue
from skirmish.campaign.progress import answer, begin, progress_of, settle
from skirmish.campaign.results import in_words
from skirmish.campaign.scenes import options_of, scene_lines
from skirmish.content.campaigns import read_campaign
from skirmish.sim.runs import Runs
from tests.campaign.plays import (
    DEAD,
    begun,
    mission,
    names_on,
    next_setup,
    on_offer,
    pretend,
    roster,
    unfought,
)

DRAWN = 'threat = [30, 30, 30, 30]\ntroops = [{ name = "T", weapons = ["luger"] }]'
SHOP = "wares = { thompson = 10 }"
FINALE = mission("End", "finale = true")


def missions(*names):
    return "".join(map(mission, names))


def course(campaign, run, results):
    """What was on offer before each battle. The first is taken, and is won or lost as given."""
    offered = []
    for result in results:
        offered.append("".join(on_offer(campaign, run)))
        pretend(campaign, run, result == "w")
    return " ".join(offered)


def test_the_manuals_campaign_has_no_flaw_and_can_be_played(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "writing-campaigns.md").read_text("utf-8")
    path = tmp_path / "ford.toml"
    path.write_text(manual.split("```toml\n")[1].split("```")[0], "utf-8")
    campaign = read_campaign(path)
    assert campaign_flaws(campaign) == []
    assert Runs(campaign, "normal", "veteran").play(0).run.ending


def test_missions_are_fought_in_order_and_the_last_until_it_is_won():
    campaign, run = begun(roster(), missions("A", "B", "C"))
    assert course(campaign, run, "wllw") == "A B C C"
    assert (run.ending, run.hope, run.money, run.wares) == ("victory", 1, 0, [])


@pytest.mark.parametrize(("results", "expected"), [("www", "A B D"), ("lww", "A C D")])
def test_a_result_chooses_the_branch_and_what_is_passed_over_never_comes_back(results, expected):
    campaign, run = begun(
        roster(),
        mission("A", 'won = "Up"'),
        mission("B", 'needs = "up"'),
        mission("C", 'unless = "UP"\nwon = "up"'),
        mission("D"),
    )
    assert course(campaign, run, results) == expected


def test_a_mission_that_must_be_won_gives_nothing_until_it_is():
    keys = "must_win = true\nwon = { money = 7 }\nlost = 'never'"
    campaign, run = begun(SHOP, roster(), mission("A", keys), FINALE)
    assert course(campaign, run, "ll") == "A A"
    assert (run.money, run.flags, run.roster[0].experience) == (30, [], 0)
    assert pretend(campaign, run).money == 30 + 7 + 60


@pytest.mark.parametrize("head", ["", DRAWN])
@pytest.mark.parametrize("seed", range(4))
def test_a_fork_is_offered_together_and_what_is_left_has_its_result_once(head, seed):
    sides = [
        mission(it, f'fork = "x"\nleft = {{ sets = "no {it}", say = "No {it}." }}') for it in "AB"
    ]
    campaign, run = begun(head, roster(), *sides, missions(*"CDEF"), FINALE, seed=seed)
    while "A" not in on_offer(campaign, run):
        assert "B" not in on_offer(campaign, run)
        pretend(campaign, run)
    assert "B" in on_offer(campaign, run) and len(run.offers) <= 3
    pretend(campaign, run, offer=on_offer(campaign, run).index("A"))
    while not run.ending:
        assert not {"A", "B"} & set(on_offer(campaign, run))
        pretend(campaign, run)
    assert run.flags == ["no b"]
    assert sum(chapter.lines.count("No B.") for chapter in run.story) == 1


def test_a_fork_that_is_lost_and_must_be_won_can_not_be_changed_for_the_other():
    sides = [mission(it, 'fork = "x"\nmust_win = true\nleft = { money = 5 }') for it in "AB"]
    campaign, run = begun(SHOP, roster(), *sides, FINALE)
    assert course(campaign, run, "lw") == "AB A"
    assert run.money == 30 + 5 + 60


@pytest.mark.parametrize(("keys", "flag"), [("", "left"), ('lost = "lost"', "lost")])
def test_losing_is_leaving_unless_it_has_a_result_of_its_own(keys, flag):
    campaign, run = begun(roster(), mission("A", f'left = "left"\n{keys}'), FINALE)
    assert pretend(campaign, run, won=False).flags == [flag]


def test_a_drawn_mission_with_a_cost_is_offered_once_and_a_flag_puts_one_first():
    head = DRAWN, roster(), mission("A", 'left = "burnt"'), missions("B", "C")
    later = [mission(it, "first = 2") for it in "DEFG"]
    campaign, run = begun(*head, *later, mission("H", 'needs = "burnt"'), FINALE)
    pretend(campaign, run, offer=on_offer(campaign, run).index("B"))
    assert on_offer(campaign, run)[0] == "H"
    assert "A" not in course(campaign, run, "www")


def test_a_mission_that_can_not_be_set_up_gives_its_place_and_costs_nothing():
    broken = 'left = "burnt"\nevents = [{ when = "down", who = "nobody", say = "No." }]'
    for seed in range(4):
        texts = [mission(it, broken) for it in "ABCD"]
        campaign, run = begun(DRAWN, roster(), *texts, mission("E"), FINALE, seed=seed)
        assert on_offer(campaign, run) == ["E"]
        assert pretend(campaign, run).flags == []


def test_a_battle_with_no_mission_due_is_skipped():
    campaign, run = begun(DRAWN, roster(), mission("A"), FINALE)
    assert (course(campaign, run, "ww"), run.ending) == ("A End", "victory")


def test_a_mission_with_no_troops_has_the_usual_pay():
    texts = [mission(it, "threat = 0") for it in "ABC"]
    _, run = begun(DRAWN, SHOP, roster(), *texts, FINALE)
    assert [(it.odds, it.pay) for it in run.offers] == [("fair", 60)] * 3


@pytest.mark.parametrize(("won", "progress"), [(True, "won"), (False, "lost at battle 1")])
def test_a_run_with_no_mission_left_ends_as_its_last_battle_did(won, progress):
    campaign, run = begun(SHOP, roster(), mission("A"), mission("B", 'needs = "never"'))
    pretend(campaign, run, won)
    assert (progress_of(campaign, run), run.wares) == (progress, [])


def test_a_run_ends_when_nobody_is_left():
    campaign, run = begun(roster(), missions("A", "B"))
    pretend(campaign, run, ours=[DEAD] * 3)
    assert progress_of(campaign, run) == "lost at battle 1"
    assert run.story[0].lines[-1] == "Nobody is left to go on."


def test_an_objective_has_its_result_though_an_earlier_one_is_left_out():
    keys = """met = { Gate = "open", well = "wet" }
    objectives = [
      { side = "blue", name = "ghost", goal = "story", text = "A", needs = "never" },
      { side = "blue", name = "well", goal = "story", text = "B" },
      { side = "blue", name = "gate", goal = "story", text = "C" },
    ]"""
    campaign, run = begun(roster(), mission("A", keys), FINALE)
    settle(campaign, run, run.offers[0], unfought(campaign, run, won=False)._replace(met=[1]))
    assert run.flags == ["open"]


@pytest.mark.parametrize(
    ("hope", "keys", "won", "left"),
    [
        (3, "won = { hope = -9 }", True, 1),
        (2, "lost = { hope = -1 }", False, 1),
        (3, "lost = { hope = 1 }", False, 3),
        (3, "won = { hope = 2 }", True, 3),
        (1, "lost = { hope = -1 }", False, 0),
    ],
)
def test_a_result_never_takes_the_last_hope_nor_adds_to_the_most(hope, keys, won, left):
    campaign, run = begun(f"hope = {hope}", roster(), mission("A", keys), FINALE)
    assert (pretend(campaign, run, won).hope, run.ending) == (left, "" if left else "defeat")


def test_a_death_sets_its_flag_and_the_endings_follow_the_flags():
    head = """victory = "Won."
    defeat = "Lost."
    endings = [
      { needs = "grave", say = "For Ada." }, { unless = "grave", say = "All home." },
      { after = "defeat", say = "Alas." },
    ]"""
    campaign, run = begun(head, roster(Ada='death = "grave"'), FINALE)
    assert ending_lines(campaign, pretend(campaign, run, ours=[DEAD])) == ["Won.", "For Ada."]
    run = begin(campaign, "normal", 1)
    course(campaign, run, "lll")
    assert ending_lines(campaign, run) == ["Lost.", "Alas."]


SCENES = """scenes = [
  { say = "Tom asks.", who = "tom", first = 2, options = [
    { label = "Pay", money = -1000 },
    { label = "Hidden", needs = "never" },
    { label = "Take", sets = "took", money = 5, prize = "thompson", card = "a sulk", say = "So." },
  ] },
  { say = "Later.", needs = "took" },
]"""


def test_a_choice_is_made_once_before_any_mission_and_may_open_the_next_scene():
    gun = 'red.units = [{ name = "Foe" }, { name = "Gun", needs = "took" }]'
    campaign, run = begun(SCENES, roster(), mission("A"), mission("B", gun), FINALE)
    assert run.scene is None
    money = pretend(campaign, run).money
    scene = campaign.table.scenes[0]
    assert (run.scene, run.offers, list(options_of(scene, run))) == (0, [], [2])
    assert in_words(campaign, run, scene.options[2])[:2] == ["a sulk", "+5 coins"]
    assert answer(campaign, run, 2) == ["So."]
    assert (run.scene, run.money, [it.item for it in run.wares]) == (1, money + 5, ["thompson"])
    answer(campaign, run, None)
    assert scene_lines(campaign, run, run.answers[0]) == ["Tom asks.", "You chose: Take", "So."]
    assert names_on(next_setup(campaign, run), "red") == ["Foe", "Gun"]
    assert pretend(campaign, run).scene is None


def test_a_scene_needs_its_people_alive():
    campaign, run = begun(SCENES, roster(), missions("A", "B"))
    assert pretend(campaign, run, ours=[{}, DEAD]).scene is None


def test_a_scene_is_told_however_long_the_campaign():
    head = 'scenes = [{ say = "Late.", needs = "far" }]'
    campaign, run = begun(head, roster(), mission("A") * 31, mission("B", 'won = "far"'), FINALE)
    course(campaign, run, "w" * 32)
    assert run.scene == 0


def test_money_that_buys_nothing_is_never_shown():
    campaign, run = begun(
        'scenes = [{ say = "A", options = [{ label = "B", money = 5 }] }]', roster(), FINALE
    )
    assert not campaign.has_money
    assert in_words(campaign, run, campaign.table.scenes[0].options[0]) == []


def test_soldiers_join_and_leave_by_their_flags():
    people = roster(Tom='unless = "feud"', Kit='needs = "feud"')
    hurt = 'events = [{ when = "hurt", who = "Tom", say = "Ow." }]'
    campaign, run = begun(people, mission("A", 'won = "feud"'), mission("B", hurt), FINALE)
    assert names_on(next_setup(campaign, run), "blue") == ["Ada", "Tom", "Eve"]
    assert pretend(campaign, run).story[0].lines[-2:] == ["Tom left.", "Kit joined."]
    assert names_on(next_setup(campaign, run), "blue") == ["Ada", "Eve", "Kit"]
    assert len(pretend(campaign, run).everyone) == 4
    assert epilogue(campaign, run, run.soldier("Tom")).endswith("Tom left before the end.")
