"""Beginning a run, and taking it on from one battle to the next."""

from skirmish.campaign.camp import add_volunteers, draw_wares, muster, recruit
from skirmish.campaign.cast import squad_for
from skirmish.campaign.fates import soldiers_fates
from skirmish.campaign.mission_map import objective_names
from skirmish.campaign.mission_setup import fit_to_map
from skirmish.campaign.offers import draw_offers, missions_due
from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import bring_about
from skirmish.campaign.run import Answer, Chapter, Difficulty, Offer, Run, Soldier, Ware
from skirmish.campaign.scenes import next_scene
from skirmish.campaign.villains import villain_of, villains_fate
from skirmish.content.campaign_tables import Result, as_entry
from skirmish.content.campaigns import Campaign
from skirmish.content.validation import key_of
from skirmish.wording import count, in_a_list

_CONSOLATION = 0.5
"""The share of a battle's usual pay that a defeat brings."""


def begin(
    campaign: Campaign, difficulty: Difficulty, seed: int, as_written: bool | None = None
) -> Run:
    """The campaign chooses `as_written` if it is None."""
    run = new_run_without_offers(campaign, difficulty, seed)
    run.as_written = campaign.table.as_written if as_written is None else as_written
    run.wares = draw_wares(campaign, run)
    _go_on_in_camp(campaign, run)
    return run


def new_run_without_offers(campaign: Campaign, difficulty: Difficulty, seed: int) -> Run:
    table = campaign.table
    money = table.pay // 2 if campaign.has_money else 0
    run = Run(seed=seed, difficulty=difficulty, hope=table.hope, money=money)
    add_those_who_join(campaign, run)
    return run


def add_those_who_join(campaign: Campaign, run: Run) -> list[Soldier]:
    """The roster's people join as soon as their flags hold."""
    due = [it for it in campaign.table.roster if it.holds(run.flags) and not run.soldier(it.name)]
    joining = [Soldier(unit=as_entry(each)) for each in due]
    run.roster += joining
    if joining:
        muster(campaign, run)
    return joining


def answer(campaign: Campaign, run: Run, option: int | None) -> list[str]:
    """Close the scene that is waiting, with one of its options or none. Returns what to tell."""
    assert run.scene is not None
    run.answers.append(Answer(scene=run.scene, option=option, chapter=len(run.story)))
    scene = campaign.table.scenes[run.scene]
    lines = bring_about(campaign, run, None if option is None else scene.options[option])
    return lines + _go_on_in_camp(campaign, run)


def settle(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> None:
    """Apply a battle's report to the run as it stood before that battle."""
    mission = campaign.table.missions[offer.mission]
    finale = campaign.is_finale(offer.mission)
    again = not report.won and (finale or mission.must_win)
    squad = squad_for(campaign, run, offer)
    met = {it for n, it in enumerate(objective_names(campaign, run, offer)) if n in report.met}
    villain = (
        report.theirs[len(offer.enemies)] if villain_of(campaign, run, offer.mission) else None
    )
    if finale and report.won:
        run.ending = "victory"
    lines = [report.ending] if report.ending else []
    if not again:
        lines += _results(campaign, run, offer, report.won, met)
    if villain and not (finale or again):
        lines += villains_fate(campaign, run, villain, report, squad)
    lines += soldiers_fates(campaign, run, offer, report, squad, villain)
    _note_the_enemy(run, offer, report)
    if not (again or finale):
        lines += _rewards(campaign, run, offer, report.won)
        run.played.append(offer.mission)
    if not report.won:
        lines += _lose_hope(run)
    run.story.append(Chapter(title=report.title, won=report.won, lines=lines))
    run.unread = True
    if not run.ending:
        run.story[-1].lines += _make_camp(campaign, run, again)
    if run.ending:
        run.offers = []
        run.wares = []
        run.scene = None


def _results(campaign: Campaign, run: Run, offer: Offer, won: bool, met: set[str]) -> list[str]:
    """What comes of the mission and its objectives, and of those that were left for it."""
    missions = campaign.table.missions
    mission = missions[offer.mission]
    results: list[Result | None] = [
        result for name, result in mission.met.items() if key_of(name) in met
    ]
    results.append(mission.won if won else mission.lost or mission.left)
    passed_over = [missions[it.mission].left for it in run.offers if it.mission != offer.mission]
    return [line for it in (*results, *passed_over) for line in bring_about(campaign, run, it)]


def _note_the_enemy(run: Run, offer: Offer, report: BattleReport) -> None:
    """A kind that has been met is no longer news, and a fallen enemy's name is not used again."""
    for troop, unit in zip(offer.enemies, report.theirs, strict=False):
        if troop.get("kind") and troop["kind"] not in run.kinds_met:
            run.kinds_met.append(troop["kind"])
        if not (unit.standing or unit.gone) and unit.name not in run.dead_enemies:
            run.dead_enemies.append(unit.name)


def _lose_hope(run: Run) -> list[str]:
    run.hope -= 1
    if not run.hope:
        run.ending = "defeat"
        return []
    return [f"The cause has less hope. It ends after {count(run.hope, 'more defeat')}."]


def _make_camp(campaign: Campaign, run: Run, again: bool) -> list[str]:
    """To fight `again`, the offers and wares stay. Otherwise one could lose to get better ones."""
    if not again:
        run.battle += 1
        run.offers = []
        run.wares = draw_wares(campaign, run)
    lines = []
    if volunteers := add_volunteers(campaign, run):
        lines.append(f"{in_a_list([soldier.name for soldier in volunteers])} volunteered.")
    return lines + _go_on_in_camp(campaign, run)


def _go_on_in_camp(campaign: Campaign, run: Run) -> list[str]:
    """Go on to the next scene or, with none left, to the missions. With none of those, it ends."""
    joined = add_those_who_join(campaign, run)
    lines = [f"{in_a_list([soldier.name for soldier in joined])} joined."] if joined else []
    if not run.roster:
        run.ending = "defeat"
        return ["Nobody is left to go on."]
    run.scene = next_scene(campaign, run)
    while run.scene is None and not (run.offers or run.ending):
        if missions_due(campaign, run):
            _make_offers(campaign, run)
        elif not campaign.in_order and run.battle < campaign.battles:
            run.battle += 1
            run.scene = next_scene(campaign, run)
        else:
            run.ending = "victory" if run.story and run.story[-1].won else "defeat"
    return lines


def _make_offers(campaign: Campaign, run: Run) -> None:
    offers = draw_offers(campaign, run)
    # If no offer can be set up, all are kept, so that the camp can show the error.
    run.offers = [each for each in offers if fit_to_map(campaign, run, each)] or offers
    run.offered += [each.mission for each in run.offers]


def _rewards(campaign: Campaign, run: Run, offer: Offer, won: bool) -> list[str]:
    table = campaign.table
    mission = table.missions[offer.mission]
    sentences = []
    if campaign.has_money:
        pay = offer.pay if won else round(table.pay * _CONSOLATION)
        run.money += pay
        paid = "The pay was" if won else "Friends scraped together"
        sentences.append(f"{paid} {pay} {table.currency}.")
    if won and (prize := campaign.ware(mission.prize or "")):
        run.wares.append(Ware(price=0, item=prize.id))
        sentences.append(f"A prize waits in camp: {prize.name}.")
    if won and mission.recruit and table.recruits and len(run.roster) < campaign.most_soldiers:
        run.roster.append(recruit(campaign, run, run.rng("freed"), seasoned=True))
        sentences.append(f"{run.roster[-1].name} joined.")
    if won and mission.heartens and run.hope < table.hope:
        run.hope += 1
        sentences.append("Hope has come back.")
    return [" ".join(sentences)] if sentences else []


def progress_of(campaign: Campaign, run: Run) -> str:
    """How far a run has got, such as "battle 3 of 9" or "won"."""
    if run.ending == "victory":
        return "won"
    if run.ending == "defeat":
        return f"lost at battle {run.battle}"
    if campaign.in_order and any(it.needs or it.unless for it in campaign.table.missions):
        return f"battle {run.battle}"  # How many there will be depends on the way that it goes.
    return f"battle {run.battle} of {campaign.battles}"
