"""The enemy as a story: the named one's returns, new kinds, dead names, and honest danger."""

from itertools import pairwise, permutations

import pytest

from skirmish.campaign import camp
from skirmish.campaign.danger import odds_against
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import new_run_without_offers, settle
from skirmish.campaign.run import DIFFICULTIES
from skirmish.campaign.troops import announcement
from skirmish.campaign.villains import villain_unit, villain_words
from tests.campaign.plays import (
    SHIPPED,
    begun,
    first_release,
    mission,
    names_on,
    next_setup,
    pretend,
    roster,
    shipped_campaign,
    unfought,
)

VILLAINS = """
[[villains]]
name = "Cade"
met = "Cade waits."
felled = "Ada buries Cade."
finished = "buried"
returns = [
  { after = "felled", say = "Ada sees {rival} miss.", met = "Wants {rival}.", becomes.level = 7 },
  { after = "wounded", sets = "wounded", becomes.armor = "plate" },
  { after = "beaten", sets = "beaten" },
  { after = "won", sets = "won" },
]
[[villains]]
name = "Next"
"""


def hunt():
    return begun("hope = 9", roster(), VILLAINS, mission("A", "villain = true") * 8)


def meet(campaign, run, fate, won=True, hp=None):
    """Tom is the last to hurt the named enemy."""
    report = unfought(campaign, run, won, villain=fate)
    report.theirs[0] = report.theirs[0]._replace(hp=hp or report.theirs[0].hp)
    report.ours[1] = report.ours[1]._replace(wounded=report.theirs[:1])
    settle(campaign, run, run.offers[0], report)
    return run.story[-1].lines


def test_one_who_is_felled_comes_back_changed_once_and_is_then_finished():
    campaign, run = hunt()
    camp.rename(campaign, run, run.roster[0], "Ada Lee")
    assert villain_words(campaign, run) == "Cade waits."
    assert "Ada Lee sees Tom miss." in meet(campaign, run, "dead")
    assert villain_words(campaign, run) == "Wants Tom."
    assert next_setup(campaign, run).placements[3].sheet.level == 7
    assert "Ada Lee buries Cade." in meet(campaign, run, "wounded")
    assert (run.flags, names_on(next_setup(campaign, run), "red")) == (["buried"], ["Next", "Foe"])
    assert villain_words(campaign, run) == "Next will be there."


def test_each_return_comes_once_and_the_changes_add_up():
    campaign, run = hunt()
    meet(campaign, run, "fled", hp=1)
    meet(campaign, run, "fled", hp=1)
    meet(campaign, run, "fled", won=False)
    assert "Cade got away." in meet(campaign, run, "fled", hp=1)
    meet(campaign, run, "dead")
    unit = villain_unit(campaign, run)
    assert (run.flags, unit["armor"], unit["level"]) == (["wounded", "beaten", "won"], "plate", 7)


@pytest.mark.parametrize(("first", "last"), list(permutations(["armored", "charger", "dog"], 2)))
def test_one_who_comes_back_as_another_kind_keeps_nothing_of_the_kind_before(first, last):
    villain = f"""
[[villains]]
name = "Cade"
kind = "{first}"
dexterity = 15
returns = [
  {{ after = "won", becomes.kind = "{first}" }},
  {{ after = "beaten", becomes.kind = "{last}" }},
]
"""
    campaign, run = begun(roster(), villain, mission("A", "villain = true"))
    run.comebacks = [0, 1]
    as_typed = campaign.sheet({"name": "Cade", "kind": last, "dexterity": 15})
    assert campaign.sheet(villain_unit(campaign, run)) == as_typed


def test_one_who_is_captured_is_finished_but_the_last_always_comes_back():
    campaign, run = hunt()
    meet(campaign, run, "captured")
    assert (run.villain, run.flags) == (1, ["buried"])
    assert "will be back" in meet(campaign, run, "captured")[0]
    assert names_on(next_setup(campaign, run), "red")[0] == "Next"


def drawn(troops, head="", threat=150):
    head += f"\nthreat = {[threat] * 6}\ntroops = [{troops}]"
    field = mission("A", "red.units = []", "111" + "." * 9 + "2" * 12)
    return begun(head, roster(), field * 7, field + "finale = true")


def kinds(offer):
    return [each.get("kind") for each in offer.enemies]


def test_kinds_come_one_at_a_time_and_each_is_announced_once():
    campaign, run = drawn("""
      { name = "T", kind = "trooper" }, { name = "S", kind = "sniper", announce = "A glint." },
      { name = "O", kind = "officer", first = 4 }, { name = "C", kind = "charger" },
      { name = "M", kind = "machine-gunner", needs = "never" }""")
    met = {"trooper"}
    for new in "sniper", "charger", None, "officer", None:
        assert bool(announcement(campaign, run)) == bool(new)
        assert announcement(campaign, run).startswith("A glint.") == (new == "sniper")
        for offer in run.offers:
            assert set(kinds(offer)) - met == {new} - {None}
            assert all(kinds(offer).count(it) == 1 for it in kinds(offer) if it != "trooper")
        met.add(new)
        pretend(campaign, run)


def test_troops_that_are_all_of_a_new_kind_are_still_paid_for():
    _, run = drawn('{ name = "S", kind = "sniper" }', threat=20)
    assert [kinds(each) for each in run.offers] == [["sniper"]] * 3


def test_nothing_is_announced_for_a_battle_with_no_troops():
    head = 'threat = [50, 50]\ntroops = [{ name = "S", kind = "sniper" }]'
    campaign, run = begun(head, roster(), mission("A", "threat = 0"), mission("B", "finale = true"))
    assert not announcement(campaign, run) and announcement(campaign, pretend(campaign, run))


@pytest.mark.parametrize(("fate", "again"), [("fled", True), ("wounded", False), ("dead", False)])
def test_the_name_of_one_who_fell_is_not_used_again(fate, again):
    campaign, run = drawn('{ name = "T", weapons = ["luger"] }', 'enemy_names = ["Gus"]')
    assert "Gus" in names_on(next_setup(campaign, run), "red")
    pretend(campaign, run, villain=fate)
    assert ("Gus" in names_on(next_setup(campaign, run), "red")) == again


@pytest.mark.parametrize("read", [first_release, shipped_campaign])
@pytest.mark.parametrize("name", SHIPPED)
def test_danger_rises_with_the_level_and_the_difficulty_at_every_stage(read, name):
    campaign = read(name)
    missions = campaign.table.missions
    plain = next(n for n, it in enumerate(missions) if it.threat >= 100 and not it.generate)

    def odds(battle, difficulty, level):
        run = new_run_without_offers(campaign, difficulty, 1)
        run.battle = battle
        run.kinds_met = [each.kind for each in campaign.table.troops if each.kind]
        return odds_against(campaign, run, offer_of(campaign, run, plain, level, run.rng("test")))

    for battle in range(1, campaign.battles + 1):
        table = [
            [odds(battle, it, level) for level in ("light", "fair", "heavy")] for it in DIFFICULTIES
        ]
        for line in *table, *zip(*table, strict=True):
            assert all(less < more for less, more in pairwise(line)), (battle, table)
