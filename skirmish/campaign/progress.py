"""Beginning a run, and taking it on from one battle to the next."""

from skirmish.campaign.aftermath import note_the_enemy, results_of, rewards
from skirmish.campaign.camp import draw_wares
from skirmish.campaign.cast import squad_in
from skirmish.campaign.fates import soldiers_fates
from skirmish.campaign.mission_setup import fit_to_map
from skirmish.campaign.offers import draw_offers, missions_due
from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import bring_about
from skirmish.campaign.roll import add_those_who_join, call_the_roll
from skirmish.campaign.run import Chapter, Difficulty, Offer, Run, SceneAnswer
from skirmish.campaign.scenes import next_scene
from skirmish.campaign.villains import villain_of, villains_fate
from skirmish.content.campaigns import Campaign
from skirmish.wording import count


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


def answer(campaign: Campaign, run: Run, option: int | None) -> list[str]:
    """Close the scene that is waiting, with one of its options or none. Returns what to tell."""
    assert run.scene is not None
    run.answers.append(SceneAnswer(scene=run.scene, option=option, chapter=len(run.story)))
    scene = campaign.table.scenes[run.scene]
    lines = bring_about(campaign, run, None if option is None else scene.options[option])
    return lines + _go_on_in_camp(campaign, run)


def settle(campaign: Campaign, run: Run, offer: Offer, report: BattleReport) -> None:
    """Apply a battle's report to the run as it stood before that battle."""
    again = not report.won and campaign.must_be_won(offer.mission)
    lines = [report.ending] if report.ending else []
    lines += _consequences(campaign, run, offer, report, again)
    if not (again or run.ending):
        lines += rewards(campaign, run, offer, report.won)
    if not (report.won or run.ending):
        lines.append(f"The cause has less hope. It ends after {count(run.hope, 'more defeat')}.")
    run.story.append(Chapter(title=report.title, won=report.won, lines=lines))
    run.unread = True
    if again:  # Nothing is drawn anew, or one could lose to get better offers and wares.
        run.offers = [offer]
    else:
        run.played.append(offer.mission)
        run.offers = []
    if not (again or run.ending):
        run.battle += 1
        run.wares = draw_wares(campaign, run)
    run.story[-1].lines += _go_on_in_camp(campaign, run)


def _consequences(
    campaign: Campaign, run: Run, offer: Offer, report: BattleReport, again: bool
) -> list[str]:
    """What the battle does to hope, the flags, the enemy and the soldiers. It may end the run."""
    finale = campaign.is_finale(offer.mission)
    squad = squad_in(campaign, run, offer, [each.unit.name for each in report.ours])
    villain = None
    if villain_of(campaign, run, offer.mission):
        villain = report.theirs[len(offer.enemies)]
    if not report.won:  # This comes before any result, which must not take the last hope.
        run.hope -= 1
    lines = results_of(campaign, run, offer, report)
    if finale and report.won:
        run.ending = "victory"
    elif not run.hope:
        run.ending = "defeat"
    if villain and not (finale or again):
        lines += villains_fate(campaign, run, villain, report, squad)
    note_the_enemy(run, offer, report)
    return lines + soldiers_fates(campaign, run, offer, report, squad, villain)


def _go_on_in_camp(campaign: Campaign, run: Run) -> list[str]:
    """Go on to the next scene or, with none left, to the missions. Returns what to tell."""
    lines = [] if run.ending else call_the_roll(campaign, run)
    if not (run.roster or run.ending):
        lines.append("Nobody is left to go on.")
        _stop_short(run, won=False)
    while not run.ending:
        run.scene = next_scene(campaign, run)
        if run.scene is not None or run.offers:
            return lines
        _make_offers(campaign, run)
        if run.offers:
            return lines
        broken = missions_due(campaign, run)
        for number in broken:
            name = campaign.table.missions[number].name
            lines.append(f'"{name}" is left out, since it can\'t be set up as things stand.')
        if campaign.in_order and broken:
            run.played += broken
        elif not campaign.in_order and run.battle < campaign.battles:
            run.battle += 1
        else:
            _stop_short(run, won=bool(run.story) and run.story[-1].won)
    run.offers = []
    run.wares = []
    run.scene = None
    return lines


def _stop_short(run: Run, won: bool) -> None:
    """End a run that can't go on, at the last battle that was fought."""
    run.ending = "victory" if won else "defeat"
    if not run.offers:
        run.battle = max(1, run.battle - 1)


def _make_offers(campaign: Campaign, run: Run) -> None:
    """Others are drawn in place of missions that can't be set up."""
    offers = draw_offers(campaign, run)
    broken: set[int] = set()
    while found := {it.mission for it in offers if not fit_to_map(campaign, run, it)}:
        broken |= found
        offers = draw_offers(campaign, run, broken)
    run.offers = offers
    run.offered += [each.mission for each in run.offers]


def progress_of(campaign: Campaign, run: Run) -> str:
    """How far a run has got, such as "battle 3 of 9" or "won"."""
    if run.ending == "victory":
        return "won"
    if run.ending == "defeat":
        return f"lost at battle {run.battle}"
    if campaign.length_varies:
        return f"battle {run.battle}"
    return f"battle {run.battle} of {campaign.battles}"
