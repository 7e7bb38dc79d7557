"""Playing whole runs of a campaign with no screen, making plain choices in camp."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.campaign.camp import buy, can_buy, gain, muster
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin, settle
from skirmish.campaign.report import report_of
from skirmish.campaign.run import DIFFICULTIES, Difficulty, Offer, Run
from skirmish.campaign.soldiers import take_trait
from skirmish.content.campaigns import MOST_SQUAD, Campaign
from skirmish.match.match import Match
from skirmish.rules.model.units import SIDES, Sheet
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from skirmish.sim.workers import play_all, seeds_from


class Fought(NamedTuple):
    battle: int
    offer: Offer
    squad: list[Sheet]
    won: bool


class RunResult(NamedTuple):
    run: Run
    battles: list[Fought]


class Runs(NamedTuple):
    """Runs that differ only in their seed."""

    campaign: Campaign
    difficulty: Difficulty
    player: str

    def play(self, seed: int) -> RunResult:
        campaign = self.campaign
        battles = list[Fought]()
        run = begin(campaign, self.difficulty, seed)
        names = (self.player, DIFFICULTIES[self.difficulty].level)
        while not run.ending:
            offer = choose_in_camp(campaign, run)
            match = Match(setup_of(campaign, run, offer))
            play_out(
                match,
                {side: player_named(name, seed) for side, name in zip(SIDES, names, strict=True)},
            )
            report = report_of(match)
            battles.append(
                Fought(run.battle, offer, [it.unit.sheet for it in report.ours], report.won)
            )
            settle(campaign, run, offer, report)
        return RunResult(run, battles)


def choose_in_camp(campaign: Campaign, run: Run) -> Offer:
    """Any trait and any mission, whatever can be afforded that is of use, and the strongest go."""
    rng = run.rng("plain choices")
    for soldier in run.roster:
        while soldier.choices:
            take_trait(soldier, rng.pick(soldier.choices[0]))
    for ware in rng.shuffled(run.wares):
        gains = [(gain(campaign, each, ware.item) or 0, each) for each in run.squad if ware.item]
        most, taker = max(gains, key=lambda each: each[0], default=(0, None))
        if can_buy(run, ware) and (most > 0 or (ware.recruit and len(run.fit) <= MOST_SQUAD)):
            buy(campaign, run, ware, taker)
    for soldier in run.roster:
        soldier.going = False
    muster(campaign, run)
    return rng.pick(run.offers)


def simulate_runs(runs: Runs, seed: int, games: int, jobs: int) -> Iterator[RunResult]:
    return play_all(runs.play, seeds_from(seed, games), min(jobs, games), batch=1)
