"""What a battle brings the run, apart from the soldiers' fates: results, pay and prizes."""

from skirmish.campaign.camp import has_a_recruit, recruit
from skirmish.campaign.mission_map import objective_names
from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import bring_about
from skirmish.campaign.run import Offer, Run, Ware
from skirmish.content.campaign_tables import Result
from skirmish.content.campaigns import Campaign
from skirmish.content.validation import key_of

_CONSOLATION = 0.5
"""The share of a battle's usual pay that a defeat brings."""


def results_of(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> list[str]:
    """Apply what comes of the mission and its objectives, and of those that were left for it."""
    missions = campaign.table.missions
    mission = missions[offer.mission]
    results: list[Result | None] = []
    if report.won or not campaign.must_be_won(offer.mission):
        results += _of_objectives(campaign, run, offer, report)
        results.append(mission.won if report.won else mission.lost or mission.left)
    results += [missions[it.mission].left for it in run.offers if it.mission != offer.mission]
    return [line for result in results for line in bring_about(campaign, run, result)]


def _of_objectives(
    campaign: Campaign, run: Run, offer: Offer, report: BattleReport
) -> list[Result]:
    results = campaign.table.missions[offer.mission].met
    if not results:
        return []
    met = {it for n, it in enumerate(objective_names(campaign, run, offer)) if n in report.met}
    return [result for name, result in results.items() if key_of(name) in met]


def note_the_enemy(run: Run, offer: Offer, report: BattleReport) -> None:
    """A kind that has been met is no longer news, and a fallen enemy's name is not used again."""
    for troop, unit in zip(offer.enemies, report.theirs, strict=False):
        if troop.get("kind") and troop["kind"] not in run.kinds_met:
            run.kinds_met.append(troop["kind"])
        if not (unit.standing or unit.gone) and unit.name not in run.dead_enemies:
            run.dead_enemies.append(unit.name)


def rewards(campaign: Campaign, run: Run, offer: Offer, won: bool) -> list[str]:
    table = campaign.table
    mission = table.missions[offer.mission]
    sentences = []
    if campaign.has_money:
        pay = offer.pay if won else round(table.pay * _CONSOLATION)
        run.money += pay
        paid = "The pay was" if won else "Friends scraped together"
        sentences += [f"{paid} {pay} {table.currency}."] if pay else []
    if won and (prize := campaign.ware(mission.prize or "")):
        run.wares.append(Ware(price=0, item=prize.id))
        sentences.append(f"A prize waits in camp: {prize.name}.")
    if won and mission.recruit and has_a_recruit(campaign, run):
        run.roster.append(recruit(campaign, run, run.rng("freed"), seasoned=True))
        sentences.append(f"{run.roster[-1].name} joined.")
    if won and mission.heartens and run.hope < table.hope:
        run.hope += 1
        sentences.append("Hope has come back.")
    return [" ".join(sentences)] if sentences else []
