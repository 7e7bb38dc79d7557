"""Beginning a run, and taking it on from one battle to the next."""

from skirmish.campaign.camp import draw_wares, fill_the_gaps, muster, recruit
from skirmish.campaign.mission_setup import can_stage, squad_for
from skirmish.campaign.offers import draw_offers, is_finale, villain_of
from skirmish.campaign.report import BattleReport
from skirmish.campaign.run import MOST_HOPE, Chapter, Difficulty, Offer, Run, Soldier, Ware
from skirmish.campaign.soldiers import deeds_in_words, learn, recover
from skirmish.content.campaigns import MOST_ROSTER, Campaign, as_entry
from skirmish.rules.model.units import Unit
from skirmish.wording import in_a_list

_CONSOLATION = 0.5
"""The share of a battle's usual pay that a defeat brings."""


def begin(campaign: Campaign, difficulty: Difficulty, seed: int) -> Run:
    run = mustered(campaign, difficulty, seed)
    _make_camp(campaign, run)
    return run


def mustered(campaign: Campaign, difficulty: Difficulty, seed: int) -> Run:
    """A new run that has its squad, and nothing on offer yet."""
    roster = [Soldier(unit=as_entry(each)) for each in campaign.table.roster]
    run = Run(seed=seed, difficulty=difficulty, roster=roster, money=campaign.table.pay // 2)
    muster(campaign, run)
    return run


def settle(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> None:
    """Apply a battle's report to the run as it stood before that battle."""
    finale = is_finale(campaign, run)
    villain = report.theirs[len(offer.enemies)] if villain_of(campaign, run) else None
    lines = [report.ending] * bool(report.ending)
    if villain and not finale:
        lines += _villains_fate(campaign, run, villain)
    lines += _soldiers_fates(campaign, run, offer, report, villain)
    run.hope -= not report.won
    if (finale and report.won) or not run.hope:
        run.ending = "victory" if report.won else "defeat"
        run.offers = []
        run.wares = []
    else:
        lines += [] if finale else _rewards(campaign, run, offer, report.won)
        last = "One more defeat will end it." if run.hope == 1 else "Two more defeats will end it."
        lines += [] if report.won else [f"The cause has less hope. {last}"]
    run.played.append(offer.mission)
    run.story.append(Chapter(title=report.title, won=report.won, lines=lines))
    run.unread = True
    if not run.ending:
        run.battle += not finale
        # A lost finale changes nothing but the squad, or losing it would be a way to draw again.
        volunteers = fill_the_gaps(campaign, run) if finale else _make_camp(campaign, run)
        if joined := [each.name for each in volunteers]:
            run.story[-1].lines.append(f"{in_a_list(joined)} volunteered.")


def _make_camp(campaign: Campaign, run: Run) -> list[Soldier]:
    volunteers = fill_the_gaps(campaign, run)
    offers = draw_offers(campaign, run)
    # If none can be staged, they stay, so that the camp shows why.
    run.offers = [each for each in offers if can_stage(campaign, run, each)] or offers
    run.wares = draw_wares(campaign, run)
    return volunteers


def _villains_fate(campaign: Campaign, run: Run, unit: Unit) -> list[str]:
    villains = campaign.table.villains
    if unit.standing or unit.gone:
        return [f"{unit.name} got away."]
    run.money += campaign.table.pay
    bounty = f"That brought in {campaign.table.pay} {campaign.table.currency}."
    if run.villain + 1 == len(villains):
        return [f"{unit.name} was carried off alive, and will be back. {bounty}"]
    run.villain += 1
    felled = (
        villains[run.villain - 1].felled
        or f"{unit.name} fell, and {villains[run.villain].name} took over."
    )
    return [f"{felled} {bounty}"]


def _soldiers_fates(
    campaign: Campaign, run: Run, offer: Offer, report: BattleReport, villain: Unit | None
) -> list[str]:
    squad = squad_for(campaign, run, offer)
    rng = run.rng("fates")
    lines = []
    experience = 0 if is_finale(campaign, run) and not report.won else 2
    experience += 1 + report.options_met + (offer.odds == "heavy") if report.won else 0
    resting = [each for each in run.roster if each not in squad]
    for soldier in run.roster:
        soldier.mending = max(0, soldier.mending - 1)
    for soldier, deeds in zip(squad, report.ours, strict=False):
        sheet = campaign.sheet(soldier.unit)
        said = deeds_in_words(deeds, villain)
        lives, fate = recover(soldier, sheet, deeds.unit, report.won, rng)
        said += [fate] * bool(fate)
        if not lives:
            run.roster.remove(soldier)
            run.fallen.append(soldier)
        elif levels := learn(soldier, sheet, experience, rng):
            said.append(f"rose to level {sheet.level + levels}")
        soldier.battles, soldier.felled = soldier.battles + 1, soldier.felled + len(deeds.felled)
        soldier.record.append(f"{report.title}: {'; '.join(said) or 'was there'}.")
        lines += [f"{soldier.name} {'; '.join(said)}."] * bool(said)
    for soldier in resting if experience else ():  # Or the bench would soon be of no use.
        sheet = campaign.sheet(soldier.unit)
        if levels := learn(soldier, sheet, 2, rng):
            lines.append(f"{soldier.name} rose to level {sheet.level + levels}, in camp.")
    return lines


def _rewards(campaign: Campaign, run: Run, offer: Offer, won: bool) -> list[str]:
    table = campaign.table
    mission = campaign.table.missions[offer.mission]
    pay = offer.pay if won else round(table.pay * _CONSOLATION)
    run.money += pay
    if not won:
        return [f"Friends scraped together {pay} {table.currency}."]
    lines = [f"The pay was {pay} {table.currency}."]
    if mission.prize and (prize := campaign.ware(mission.prize)):
        run.wares.append(Ware(price=0, item=prize.id))
        lines.append(f"A prize waits in camp: {prize.name}.")
    if mission.recruit and len(run.roster) < MOST_ROSTER:
        run.roster.append(Soldier(unit=recruit(campaign, run, run.rng("freed"), seasoned=True)))
        lines.append(f"{run.roster[-1].name} joined.")
    if mission.heartens and run.hope < MOST_HOPE:
        run.hope += 1
        lines.append("Hope has come back.")
    return [" ".join(lines)]


def progress_of(campaign: Campaign, run: Run) -> str:
    """Such as: battle 3 of 9; won."""
    endings = {"victory": "won", "defeat": f"lost at battle {run.battle}"}
    return endings.get(run.ending, f"battle {run.battle} of {campaign.battles}")
