"""Soldiers as people: voices, friends, wounds, what they bring back, and their epilogues."""

import pytest

from skirmish.campaign import camp
from skirmish.campaign.epilogues import epilogue
from skirmish.campaign.progress import settle
from skirmish.campaign.report import Deeds, report_of
from skirmish.campaign.run import Soldier, Ware
from skirmish.campaign.soldiers import heal, recover
from skirmish.content.generate.rng import Rng
from skirmish.match.match import Match
from skirmish.rules.model.units import HIGHEST_LEVEL, SIDES
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from tests.campaign.plays import DEAD, begun, mission, next_setup, pretend, roster, unfought

OCCASIONS = "sets_out", "hurt", "last_words", "boasts", "thanks", "avenges", "mourns"
VOICE = "".join(f'voice.{each} = "{each}{{other}}"\n' for each in OCCASIONS)
LONG = mission("A") * 9
WOUNDED = {"fate": "wounded"}
RECRUITS = 'recruits = [{ name = "R", level = 1, weapons = ["luger"] }]'


def battle(campaign, run, ours=(), won=True, **deeds):
    """Settle a battle. Each keyword is a soldier, with the names in each of their deeds."""
    report = unfought(campaign, run, won, ours=ours)
    units = {it.name: it for it in [*(each.unit for each in report.ours), *report.theirs]}
    for number, each in enumerate(report.ours):
        done = deeds.get(each.unit.name, {})
        changes = {deed: [units[name] for name in names] for deed, names in done.items()}
        report.ours[number] = each._replace(**changes)
    settle(campaign, run, run.offers[0], report)
    return run.story[-1].lines


def quotes(lines):
    return [line for line in lines if '"' in line]


def test_in_real_battles_no_line_is_said_twice_and_every_death_is_marked():
    foes = 'red.units = [{ name = "Foe", level = 4, weapons = ["luger"], count = 3 }]'
    people = roster(**dict.fromkeys(("Ada", "Tom", "Eve"), VOICE))
    heard = set()
    for seed in range(3):
        campaign, run = begun("hope = 9", people, mission("A", foes) * 9, seed=seed)
        told = []
        while not run.ending:
            match = Match(next_setup(campaign, run))
            play_out(match, {side: player_named("recruit", seed) for side in SIDES})
            report = report_of(match)
            assert sum("sets_out" in line for line in report.said) <= 1
            settle(campaign, run, run.offers[0], report)
            told += [
                it.partition('" ')[0].rstrip('"') for it in (*report.said, *run.story[-1].lines)
            ]
        assert len(quotes(told)) == len(set(quotes(told)))
        for soldier in run.fallen:
            assert f'{soldier.name}: "last_words' in told
            assert 'The last words were: "last_words' in epilogue(campaign, run, soldier)
            assert any(line.startswith(f"† {soldier.name}") for line in told)
        heard |= {each for each in OCCASIONS if any(each in line for line in told)}
    assert heard >= {"sets_out", "hurt", "last_words", "mourns"}


def test_a_rescue_makes_friends_who_fight_better_together_and_is_thanked_for_once():
    campaign, run = begun(roster(Tom=VOICE), LONG)
    before = next_setup(campaign, run).placements
    lines = battle(campaign, run, Ada={"carried": ["Tom"]}, Eve={"aided": ["Tom"]})
    assert "Ada and Tom are friends for life." in lines and quotes(lines) == ['Tom: "thanksAda"']
    after = next_setup(campaign, run).placements
    gains = [
        (new.hit_points - old.hit_points, new.sheet.morale - old.sheet.morale)
        for old, new in zip(before, after, strict=True)
    ]
    assert gains[:3] == [(2, 1), (2, 1), (0, 0)]
    assert quotes(battle(campaign, run, Eve={"carried": ["Tom"]})) == []
    assert run.roster[2].friend == ""


def test_a_friend_mourns_and_is_never_replaced():
    campaign, run = begun(roster(Tom=VOICE, Eve=VOICE), LONG)
    battle(campaign, run, Eve={"aided": ["Ada"]})
    assert quotes(battle(campaign, run, [DEAD])) == ['Eve: "mournsAda"']
    battle(campaign, run, Eve={"aided": ["Tom"]})
    assert [each.friend for each in run.roster] == ["", "Ada"]


def test_two_speak_in_camp_at_most_and_an_old_deed_is_not_brought_up_later():
    campaign, run = begun(roster(Ada=VOICE, Tom=VOICE, Eve=VOICE), LONG)
    deeds = {"avenged": ["Eve"], "carried": ["Tom"], "aided": ["Eve"], "felled": ["Foe"] * 3}
    assert len(quotes(battle(campaign, run, Ada=deeds))) == 2
    assert quotes(battle(campaign, run)) == []
    assert quotes(battle(campaign, run, Ada={"felled": ["Foe"] * 3})) == ['Ada: "boasts"']


def test_recruits_of_one_sort_do_not_repeat_each_other():
    head = RECRUITS.replace(" }", ', voice.last_words = "Oh." }')
    campaign, run = begun(head, roster(), LONG)
    battle(campaign, run, [DEAD] * 3)
    assert quotes(battle(campaign, run, [DEAD] * 2)) == ['R: "Oh."']


def test_an_epilogue_tells_what_happened():
    people = roster(Ada='epilogue = "Not told."', Tom='epilogue = "Tom farms."', Kit="")
    campaign, run = begun("squad = 3", people, mission("A"), mission("B"))
    camp.rename(campaign, run, run.roster[1], "Tam")
    battle(campaign, run, Tam={"carried": ["Ada"], "felled": ["Foe"]})
    battle(campaign, run, [DEAD])
    told = {each.role: epilogue(campaign, run, each) for each in run.everyone}
    assert told["Tom"] == (
        'Tam fought in 2 battles, and put down 1 of the enemy. At "Here", Tam carried Ada. '
        "Tam never forgot Ada. Tam farms."
    )
    assert told["Ada"].endswith('When Ada fell, Tam came. The end came at "Here".')
    assert told["Kit"] == "Kit kept the camp, and never had to fire a shot."


@pytest.mark.parametrize("in_the_same_battle", [True, False])
def test_to_avenge_a_wound_does_not_settle_a_later_death(in_the_same_battle):
    campaign, run = begun(roster(), LONG)
    battle(campaign, run, Tom={"avenged": ["Ada"]})
    report = unfought(campaign, run, ours=[DEAD])
    report.ours[0] = report.ours[0]._replace(fell_to=report.theirs[0])
    if in_the_same_battle:
        report.ours[1] = report.ours[1]._replace(avenged=[report.ours[0].unit])
    settle(campaign, run, run.offers[0], report)
    told = epilogue(campaign, run, run.fallen[0])
    assert "at the hands of Foe" in told and ("Tom settled" in told) == in_the_same_battle


@pytest.mark.parametrize(("head", "won"), [("", True), ("hope = 1", False)])
def test_nobody_must_miss_a_battle_when_the_run_is_over(head, won):
    for seed in range(5):
        campaign, run = begun(head, roster(), mission("A"), seed=seed)
        assert "miss" not in " ".join(battle(campaign, run, [WOUNDED] * 3, won))


def test_the_wounded_stay_in_camp_until_they_mend_unless_they_can_not_be_spared():
    campaign, run = begun(roster(), LONG)
    for soldier, battles in zip(run.roster, (1, 2, 2), strict=True):
        soldier.mending = battles
    run.roster[2].going = False
    assert battle(campaign, run)[-1] == "Tom can't be spared, and must fight on after all."
    assert [each.name for each in run.squad] == ["Ada", "Tom"]
    assert len(pretend(campaign, run).squad) == 3


@pytest.mark.parametrize("figures", [{}, {"dexterity": 3, "strength": 3, "morale": 2}])
def test_a_doctor_gives_back_just_what_scars_took(figures):
    campaign, run = begun(roster(), LONG)
    unit = next_setup(campaign, run).units[0]._replace(fate="wounded")
    soldier = Soldier(unit={"name": "Ada"} | figures)
    whole = campaign.sheet(soldier.unit)
    for seed in range(60):
        recover(
            soldier,
            campaign.sheet(soldier.unit),
            Deeds(unit, [], [], False),
            False,
            Rng(seed, "test"),
        )
    assert len(soldier.scars) == 4 - len(figures)
    while soldier.scars or soldier.mending:
        heal(soldier, campaign.sheet(soldier.unit))
    assert campaign.sheet(soldier.unit) == whole


def test_volunteers_are_green_and_come_only_to_a_squad_that_is_two_short():
    campaign, run = begun(RECRUITS, roster(Kit='needs = "never"', Jo='needs = "never"'), LONG)
    for _ in range(4):
        pretend(campaign, run)
    assert len(pretend(campaign, run, ours=[DEAD]).roster) == 2
    volunteer = pretend(campaign, run, ours=[DEAD]).roster[-1]
    (hand,) = [each.recruit for each in run.wares if each.recruit]
    assert (volunteer.origin, volunteer.unit["level"]) == (0, 1) and hand["level"] > 2


def test_no_recruit_comes_before_their_flag():
    head = RECRUITS.replace(" }", ', needs = "known" }')
    campaign, run = begun(
        head, roster(), mission("A", "recruit = true"), mission("B", 'won = "known"'), LONG
    )
    assert (len(pretend(campaign, run, ours=[DEAD] * 2).roster), run.wares) == (1, [])
    assert len(pretend(campaign, run).roster) == 2


def test_veterans_outgrow_the_bench():
    campaign, run = begun("squad = 2", roster(), LONG)
    for _ in range(8):
        battle(campaign, run, Ada={"felled": ["Foe"]})
    ada, tom, eve = (each.unit["level"] for each in run.roster)
    assert ada > tom >= eve + 2


@pytest.mark.parametrize(
    ("owner", "won", "end", "kept"),
    [
        ("Foe", True, {}, True),
        ("Foe", False, {"fate": "withdrew"}, True),
        ("Foe", False, {"fate": "captured"}, False),
        ("Tom", True, {}, False),
    ],
)
def test_a_gun_that_is_carried_off_is_kept_unless_its_owner_has_it_back(owner, won, end, kept):
    campaign, run = begun(roster(), LONG)
    report = unfought(campaign, run, won, ours=[end])
    ada, tom = report.ours[:2]
    gun = tom.unit.arms[0]
    report.ours[0] = ada._replace(unit=ada.unit.with_taken(gun))
    if owner == "Tom":
        report.ours[1] = tom._replace(unit=tom.unit.with_arm(gun._replace(taken=True)))
    settle(campaign, run, run.offers[0], report)
    assert run.wares == ([Ware(price=0, item="luger")] if kept else [])
    assert len(pretend(campaign, run).wares) == kept


def test_swapping_wares_makes_neither_money_nor_guns():
    campaign, run = begun("wares = { thompson = 10, plate = 10, leather = 10 }", roster(), LONG)
    rng = Rng(0, "test")
    for _ in range(50):
        camp.buy(campaign, run, rng.pick([it for it in run.wares if it.item]), rng.pick(run.roster))
    sheets = [campaign.sheet(each.unit) for each in run.roster]
    owned = [it.item for it in run.wares if it.item] + [it.gear[0].weapon.id for it in sheets]
    owned += [it.armor.id for it in sheets if it.armor]
    assert (run.money, sorted(owned)) == (0, ["leather", *["luger"] * 3, "plate", "thompson"])


def test_nothing_is_sold_on_credit_or_to_no_purpose():
    campaign, run = begun("wares = { thompson = 31 }", roster(Ada=f"level = {HIGHEST_LEVEL}"), LONG)
    for ware in run.wares:
        camp.buy(campaign, run, ware, run.roster[0])
    assert run.money == 30 and not camp.can_use(campaign, run.roster[0], run.wares[-1])


def test_about_half_of_those_left_bleeding_get_back_but_none_who_bled_to_death():
    campaign, run = begun(roster(), mission("One"))
    unit = next_setup(campaign, run).units[0]._replace(standing=False, fate="dead", dies_at=3)

    def survivors(left_bleeding):
        deeds = Deeds(unit, [], [], False, left_bleeding=left_bleeding)
        soldiers = (run.roster[0].model_copy(deep=True) for _ in range(200))
        return sum(
            recover(it, unit.sheet, deeds, False, Rng(n, ""))[0] for n, it in enumerate(soldiers)
        )

    assert 90 < survivors(True) < 130 and survivors(False) == 0
