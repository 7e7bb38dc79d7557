"""A run's course: hope, the enemy, the roster, and the camp."""

from collections import Counter
from random import Random

import pytest

from skirmish.campaign import camp
from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin
from skirmish.campaign.soldiers import take_trait
from skirmish.content.points import unit_points
from skirmish.content.problems import BadFile
from skirmish.sim.runs import choose_in_camp
from tests.campaign.plays import DEAD, SHIPPED, TINY, first_release, pretend, tiny


@pytest.mark.parametrize(
    ("results", "ending", "battle"),
    [
        ("www", "victory", 3),
        ("llw", "victory", 3),
        ("wwlw", "victory", 3),
        ("lwll", "defeat", 3),
        ("wl", "", 3),
    ],
)
def test_a_run_survives_two_defeats_and_a_lost_finale_is_fought_again(results, ending, battle):
    campaign = tiny()
    run = begin(campaign, "normal", 1)
    for result in results:
        pretend(campaign, run, result == "w")
    assert (run.ending, run.battle, len(run.story)) == (ending, battle, len(results))


@pytest.mark.parametrize(
    ("fate", "last"), [("fled", "Boss"), ("wounded", "Second"), ("captured", "Second")]
)
def test_a_named_enemy_who_is_felled_early_is_replaced(fate, last):
    campaign = tiny()
    run = pretend(campaign, pretend(campaign, begin(campaign, "normal", 1), villain=fate))
    assert setup_of(campaign, run, run.offers[0]).objectives[0].terms.who.words == last
    assert ("The boss is gone." in " ".join(run.story[0].lines)) == (last == "Second")


def test_the_enemy_grows_by_stage_and_never_with_the_player():
    campaign = first_release("salt-road")
    strong, weak = (begin(campaign, "normal", 5) for _ in range(2))
    for _ in range(4):
        pretend(campaign, strong), pretend(campaign, weak, ours=[DEAD] * 3)
        assert strong.offers == weak.offers
    first = begin(campaign, "normal", 5).offers
    points = [
        sum(
            unit_points(campaign.sheet(it), campaign.table.rules)
            for each in offers
            for it in each.enemies
        )
        for offers in (first, strong.offers)
    ]
    assert points[0] < points[1]


def test_first_aid_counts_and_being_left_behind_is_worse():
    campaign = tiny()

    def fates(won, **end):
        runs = (
            pretend(
                campaign, begin(campaign, "easy", seed), won, ours=[{"fate": "wounded", **end}] * 5
            )
            for seed in range(30)
        )
        return Counter(
            it
            for run in runs
            for it in ["dead"] * len(run.fallen) + [bool(each.scars) for each in run.roster]
        )

    tended, untended, left = fates(True, tended=True), fates(True), fates(False)
    assert tended["dead"] == 0 < untended["dead"] < left["dead"]
    assert 0 < tended[True] < untended[True] < left[True]


def test_the_dead_are_remembered_and_volunteers_fill_the_gaps():
    campaign = tiny()
    run = pretend(campaign, begin(campaign, "normal", 1), False, ours=[DEAD] * 5)
    assert [each.record for each in run.fallen] == [["Here: was killed."]] * 5
    assert len({each.name for each in run.roster}) == len(run.squad) == 4


def test_after_a_defeat_one_who_was_carried_out_comes_home_with_the_squad():
    def stories(**end):
        runs = [pretend(tiny(), begin(tiny(), "normal", n), False, ours=[end]) for n in range(40)]
        soldiers = (it for run in runs for it in (*run.roster, *run.fallen) if it.name == "A")
        return [line for it in soldiers for line in it.record], sum(len(it.fallen) for it in runs)

    carried, carried_dead = stories(fate="wounded", carried_off=True)
    left, left_dead = stories(fate="wounded")
    assert len(carried) == 40 and not any("left behind" in line for line in carried)
    assert all("left behind" in line for line in left)
    assert carried_dead < left_dead


def test_a_level_brings_a_choice_of_two_traits():
    campaign = tiny()
    run = pretend(campaign, pretend(campaign, begin(campaign, "normal", 1)))
    soldier = run.squad[0]
    ((first, second),) = soldier.choices
    take_trait(soldier, second)
    sheet = campaign.sheet(soldier.unit)
    assert (sheet.level, sheet.traits, soldier.choices) == (3, (second,), []) and first != second


def test_a_ware_is_paid_for_once_and_a_prize_waits_until_it_is_taken():
    campaign = tiny()
    run = pretend(campaign, pretend(campaign, begin(campaign, "normal", 1)))
    (prize,) = [each for each in run.wares if not each.price]
    armor, soldier, money = (
        next(it for it in run.wares if it.item == "leather"),
        run.roster[0],
        run.money,
    )
    for ware in prize, armor, armor:
        camp.buy(campaign, run, ware, soldier)
    sheet = campaign.sheet(soldier.unit)
    assert (sheet.gear[0].weapon.id, sheet.armor.id, run.money) == (
        "thompson",
        "leather",
        money - 10,
    )


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_there_is_a_squad_and_a_choice_of_missions(name, seed):
    campaign, dice = first_release(name), Random(seed)
    run = begin(campaign, "hard", seed)
    while not run.ending:
        assert 4 <= len(run.roster) <= 8 and 4 <= len(run.squad) <= 5
        assert len(run.offers) == (1 if run.battle == campaign.battles else 3)
        choose_in_camp(campaign, run)
        ends = [
            {"fate": dice.choice(["dead", "wounded", "captured", "fled"])}
            for _ in range(dice.randrange(6))
        ]
        pretend(
            campaign,
            run,
            dice.random() < 0.8,
            dice.randrange(len(run.offers)),
            ends,
            dice.choice(["dead", "fled"]),
        )
    written = [
        n
        for n in run.played
        if not (campaign.table.missions[n].generate or campaign.table.missions[n].finale)
    ]
    assert len(written) == len(set(written))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_campaign_of_the_first_release_has_no_flaw(name):
    assert campaign_flaws(first_release(name)) == []


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("thompson = 10", "tompson = 10", "wares", 'Did you mean "thompson"?'),
        ("finale = true", "", 'name = "Patrol"', "none with finale"),
        ("meetings = [1]", "meetings = [3]", "meetings", "before the finale"),
        ('generate = "eliminate"', 'generate = "picnic"', "generate", "can't be"),
        (
            'prize = "thompson"',
            'prise = "thompson"',
            "prise",
            'mission 2 ("Yard"), prise: is not a known key',
        ),
        ('who = "nemesis"', 'who = "Nobody"', "objectives", "is not a unit or group"),
        ('who = "nemesis"', 'who = "Boss"', "objectives", "is not a unit or group"),
        ('who = "nemesis"', 'who = "Foe"', "objectives", "is not a unit or group"),
        ('prize = "thompson"', "first = 3", "first", "would never be offered"),
        ('prize = "thompson"', 'red.loadout = "x"', "red", "is not in [[files]]"),
    ],
)
def test_an_error_has_its_line_and_cause(old, new, line, cause):
    text = TINY.replace(old, new)
    with pytest.raises(BadFile) as caught:
        campaign_flaws(tiny(text))
    (problem,) = caught.value.problems
    assert cause in str(problem) and text.split("\n")[problem.line - 1].startswith(line)


def test_a_lost_finale_pays_nothing_and_draws_nothing_anew():
    campaign = tiny()
    run = pretend(campaign, pretend(campaign, begin(campaign, "normal", 1)))
    before = run.model_copy(deep=True)
    pretend(campaign, run, won=False)
    assert (run.money, run.offers, run.wares) == (before.money, before.offers, before.wares)
    assert [it.experience for it in run.roster] == [it.experience for it in before.roster]


def test_a_weaker_lieutenant_buys_the_enemy_no_more_troops():
    campaign = tiny(
        TINY.replace('name = "Boss",', 'name = "Boss", level = 10,').replace("60]", "160]")
    )
    runs = (pretend(campaign, begin(campaign, "normal", 1), villain=it) for it in ("fled", "dead"))
    finales = (pretend(campaign, run).offers[0] for run in runs)
    kept, felled = ([each | {"name": ""} for each in it.enemies] for it in finales)
    assert kept == felled


def test_a_limp_and_heavy_armor_add_up():
    campaign = tiny()
    assert (
        campaign.sheet(camp.equipped(campaign, {"name": "A", "speed_feet": 25}, "plate")).speed_feet
        == 15
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_after_a_defeat_a_mission_that_brings_hope_is_on_offer(name):
    campaign = first_release(name)
    for seed in range(8):
        run = pretend(campaign, begin(campaign, "normal", seed), won=False)
        assert any(campaign.table.missions[each.mission].heartens for each in run.offers)
