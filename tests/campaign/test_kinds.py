"""A campaign whose soldiers and troops have kinds."""

from skirmish.campaign import camp
from skirmish.campaign.progress import begin
from skirmish.campaign.run import Run
from skirmish.campaign.soldiers import LEVELS_AT, learn, take_trait
from skirmish.content.campaign_tables import as_entry
from skirmish.content.generate.rng import Rng
from tests.campaign.plays import TINY, pretend, tiny


def with_kinds():
    text = TINY
    for name, kind in {"A": "officer", "B": "charger", "R": "sniper", "T": "trooper"}.items():
        text = text.replace(f'"{name}", weapons = ["luger"]', f'"{name}", kind = "{kind}"')
    campaign = tiny(text)
    return campaign, begin(campaign, "normal", 1)


def test_the_shop_adds_to_a_kinds_weapon_and_armor_slows_it():
    campaign, run = with_kinds()
    charger = run.roster[1].unit
    gear = campaign.sheet(camp.equipped(campaign, charger, "mills-bomb")).gear
    assert [it.weapon.id for it in gear] == ["saber", "mills-bomb"]
    slower = 30 - campaign.ware("plate").speed_feet
    assert campaign.sheet(camp.equipped(campaign, charger, "plate")).speed_feet == 40 - slower


def test_a_level_up_starts_from_the_kinds_level_and_keeps_its_trait():
    campaign, run = with_kinds()
    officer = run.roster[0]
    learn(officer, campaign.sheet(officer.unit), LEVELS_AT[0], Rng(1, "test"))
    trait = officer.choices[0][0]
    take_trait(officer, trait)
    sheet = campaign.sheet(officer.unit)
    assert (sheet.kind, sheet.level, sheet.traits) == ("officer", 4, ("sergeant", trait))


def test_recruits_start_from_their_kinds_level():
    campaign, _ = with_kinds()
    assert as_entry(campaign.table.recruits[0])["level"] == 4


def test_kinds_last_through_a_battle_and_the_runs_save():
    campaign, run = with_kinds()
    pretend(campaign, run)
    again = Run.model_validate_json(run.model_dump_json())
    sheets = [campaign.sheet(it.unit) for it in again.roster]
    assert sheets == [campaign.sheet(it.unit) for it in run.roster]
    assert [it.kind for it in sheets[:2]] == ["officer", "charger"]
