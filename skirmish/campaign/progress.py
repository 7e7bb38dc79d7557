"""Beginning a run, and taking it on from one battle to the next."""

from skirmish.campaign.camp import add_volunteers, draw_wares, muster, recruit
from skirmish.campaign.mission_setup import fit_to_map, squad_for
from skirmish.campaign.offers import draw_offers, is_finale, villain_of
from skirmish.campaign.report import BattleReport
from skirmish.campaign.run import MOST_HOPE, Chapter, Difficulty, Offer, Run, Soldier, Ware
from skirmish.campaign.soldiers import deeds_in_words, learn, recover
from skirmish.content.campaigns import MOST_ROSTER, Campaign, as_entry
from skirmish.rules.model.units import Unit
from skirmish.wording import in_a_list

_CONSOLATION = 0.5
"""The share of a battle's usual pay that a defeat brings."""
_EXPERIENCE_FOR_FIGHTING = 2
_EXPERIENCE_IN_CAMP = 2
"""Those who stay behind gain some too, or they would soon be too weak to be of use."""


def begin(
    campaign: Campaign, difficulty: Difficulty, seed: int, as_written: bool | None = None
) -> Run:
    """The campaign chooses `as_written` if it is None."""
    run = new_run_without_offers(campaign, difficulty, seed)
    run.as_written = campaign.table.as_written if as_written is None else as_written
    _make_camp(campaign, run)
    return run


def new_run_without_offers(campaign: Campaign, difficulty: Difficulty, seed: int) -> Run:
    roster = [Soldier(unit=as_entry(each)) for each in campaign.table.roster]
    run = Run(seed=seed, difficulty=difficulty, roster=roster, money=campaign.table.pay // 2)
    muster(campaign, run)
    return run


def settle(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> None:
    """Apply a battle's report to the run as it stood before that battle."""
    finale = is_finale(campaign, run)
    villain = report.theirs[len(offer.enemies)] if villain_of(campaign, run) else None
    lines = []
    if report.ending:
        lines.append(report.ending)
    if villain and not finale:
        lines += _villains_fate(campaign, run, villain)
    lines += _soldiers_fates(campaign, run, offer, report, villain)
    if not report.won:
        run.hope -= 1
    if (finale and report.won) or not run.hope:
        run.ending = "victory" if report.won else "defeat"
        run.offers = []
        run.wares = []
    else:
        if not finale:
            lines += _rewards(campaign, run, offer, report.won)
        if not report.won:
            defeats = "One more defeat" if run.hope == 1 else "Two more defeats"
            lines.append(f"The cause has less hope. {defeats} will end it.")
    run.played.append(offer.mission)
    run.story.append(Chapter(title=report.title, won=report.won, lines=lines))
    run.unread = True
    if not run.ending:
        _prepare_next_battle(campaign, run)


def _prepare_next_battle(campaign: Campaign, run: Run) -> None:
    if is_finale(campaign, run):
        # A lost finale keeps its offers and wares. Otherwise one could lose to get better ones.
        volunteers = add_volunteers(campaign, run)
    else:
        run.battle += 1
        volunteers = _make_camp(campaign, run)
    if volunteers:
        names = [soldier.name for soldier in volunteers]
        run.story[-1].lines.append(f"{in_a_list(names)} volunteered.")


def _make_camp(campaign: Campaign, run: Run) -> list[Soldier]:
    """Draw new offers and wares. Returns the volunteers who have joined."""
    volunteers = add_volunteers(campaign, run)
    offers = draw_offers(campaign, run)
    # If no offer can be set up, all are kept, so that the camp can show the error.
    run.offers = [each for each in offers if fit_to_map(campaign, run, each)] or offers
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
    successor = villains[run.villain + 1]
    felled = villains[run.villain].felled or f"{unit.name} fell, and {successor.name} took over."
    run.villain += 1
    return [f"{felled} {bounty}"]


def _soldiers_fates(
    campaign: Campaign, run: Run, offer: Offer, report: BattleReport, villain: Unit | None
) -> list[str]:
    squad = squad_for(campaign, run, offer)
    rng = run.rng("fates")
    lines = []
    experience = _experience_gained(campaign, run, offer, report)
    resting = [each for each in run.roster if each not in squad]
    for soldier in run.roster:
        soldier.mending = max(0, soldier.mending - 1)
    for soldier, deeds in zip(squad, report.ours, strict=False):
        sheet = campaign.sheet(soldier.unit)
        said = deeds_in_words(deeds, villain)
        lives, fate = recover(soldier, sheet, deeds.unit, report.won, rng)
        if fate:
            said.append(fate)
        if not lives:
            run.roster.remove(soldier)
            run.fallen.append(soldier)
        elif levels := learn(soldier, sheet, experience, rng):
            said.append(f"rose to level {sheet.level + levels}")
        soldier.battles += 1
        soldier.felled += len(deeds.felled)
        soldier.record.append(f"{report.title}: {'; '.join(said) or 'was there'}.")
        if said:
            lines.append(f"{soldier.name} {'; '.join(said)}.")
    if experience:
        for soldier in resting:
            sheet = campaign.sheet(soldier.unit)
            if levels := learn(soldier, sheet, _EXPERIENCE_IN_CAMP, rng):
                lines.append(f"{soldier.name} rose to level {sheet.level + levels}, in camp.")
    return lines


def _experience_gained(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> int:
    """A win, each optional objective of a win, and a win against heavy odds add one each."""
    if not report.won:
        return 0 if is_finale(campaign, run) else _EXPERIENCE_FOR_FIGHTING
    experience = _EXPERIENCE_FOR_FIGHTING + 1 + report.options_met
    if offer.odds == "heavy":
        experience += 1
    return experience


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
    """How far a run has got, such as "battle 3 of 9" or "won"."""
    if run.ending == "victory":
        return "won"
    if run.ending == "defeat":
        return f"lost at battle {run.battle}"
    return f"battle {run.battle} of {campaign.battles}"
