"""One mission of a campaign, set up as a battle of its own."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from statistics import median_low

from skirmish.campaign.camp import muster
from skirmish.campaign.flags import flags_set, flags_used
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import new_run_without_offers
from skirmish.campaign.roll import add_those_who_join
from skirmish.campaign.run import Difficulty, Run
from skirmish.campaign.soldiers import learn, take_trait
from skirmish.campaign.ways import Stop, Ways
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import BadFile, Problem
from skirmish.rules.model.setup import Setup

_EXPERIENCE_A_BATTLE = 4
"""About what a soldier gains who goes on most missions, and wins most of them."""


def sample_stops(campaign: Campaign) -> list[Stop]:
    """Where some runs go. Drawn missions that depend on no flag need none."""
    used = flags_used(campaign.table)
    has_forks = any(each.fork for each in campaign.table.missions)
    if not (used or has_forks or campaign.in_order):
        return []
    return list(Ways(campaign, used & flags_set(campaign.table)).some_stops())


def battles_for(campaign: Campaign, number: int, samples: Sequence[Stop]) -> list[int]:
    """The numbers of the battles that a mission may be, in order."""
    missions = campaign.table.missions
    mission = missions[number]
    if campaign.in_order:
        seen = {stop.way.battle for stop in samples if number in stop.missions}
        forks = {each.fork or n for n, each in enumerate(missions[: number + 1])}
        return sorted(seen) or [len(forks)]
    if mission.finale:
        return [campaign.battles]
    return list(range(mission.first, min(mission.last + 1, campaign.battles)))


def run_at(
    campaign: Campaign, difficulty: Difficulty, seed: int, battle: int, flags: Iterable[str]
) -> Run:
    """A run that has come to a battle with nothing spent and nobody lost."""
    run = new_run_without_offers(campaign, difficulty, seed)
    run.battle = battle
    run.flags = sorted(flags)
    ruled_out = {it.name for it in campaign.table.roster if not it.holds(run.flags)}
    run.roster = [each for each in run.roster if each.role not in ruled_out]
    add_those_who_join(campaign, run)
    return run


def setup_alone(
    campaign: Campaign,
    number: int,
    flags: Collection[str],
    seed: int,
    difficulty: Difficulty = "normal",
    as_written: bool | None = None,
) -> Setup:
    """The flags that the mission needs are set too. Raises BadFile."""
    table = campaign.table
    battles = battles_for(campaign, number, sample_stops(campaign) if campaign.in_order else [])
    battle = median_low([it for it in battles if it not in table.meetings] or battles)
    run = run_at(campaign, difficulty, seed, battle, {*table.missions[number].needs, *flags})
    # Of those whose deaths set the same flags, only one need have died.
    dead = {tuple(it.death.sets): it.name for it in table.roster if it.death and it.death.sets}
    absent = [name for sets, name in dead.items() if set(sets) <= set(run.flags)]
    run.roster = [each for each in run.roster if each.role not in absent]
    if not run.roster:
        raise BadFile(campaign.path, Problem("roster", "has nobody left with these flags."))
    run.as_written = table.as_written if as_written is None else as_written
    _season(campaign, run)
    offer = offer_of(campaign, run, number, "fair", run.rng("alone"))
    return replace(setup_of(campaign, run, offer), seed=seed)


def _season(campaign: Campaign, run: Run) -> None:
    """Give the roster the levels that it would have by now, and let it have met the troops."""
    fought = run.battle - 1
    for soldier in run.roster:
        rng = run.rng(f"levels of {soldier.role}")
        learn(soldier, campaign.sheet(soldier.unit), fought * _EXPERIENCE_A_BATTLE, rng)
        while soldier.choices:
            take_trait(soldier, soldier.choices[0][0])
    muster(campaign, run)
    for battle in range(1, run.battle):
        due = [it.kind for it in campaign.table.troops if it.kind and it.first <= battle]
        run.kinds_met += [it for it in due if it not in ("trooper", *run.kinds_met)][:1]
