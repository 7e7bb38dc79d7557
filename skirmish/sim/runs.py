"""Playing whole runs of a campaign with no screen, making simple choices in camp."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from skirmish.campaign.camp import buy, can_buy, gain, muster
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import begin, settle
from skirmish.campaign.report import report_of
from skirmish.campaign.run import DIFFICULTIES, Difficulty, Offer, Run, Soldier
from skirmish.campaign.soldiers import take_trait
from skirmish.content.campaigns import MOST_SQUAD, Campaign
from skirmish.match.match import Match
from skirmish.rules.model.units import Sheet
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


class RunTally:
    """Totals over many runs."""

    def __init__(self, results: Iterable[RunResult]) -> None:
        self.games = 0
        self.as_written = False
        self.deaths_in_wins: list[int] = []
        """How many soldiers died in each run that was won."""
        # These two count by the battle's number in the campaign.
        self.battles_won: Counter[int] = Counter()
        self.battles_lost: Counter[int] = Counter()
        for run, battles in results:
            self.games += 1
            self.as_written = run.as_written
            if run.ending == "victory":
                self.deaths_in_wins.append(len(run.fallen))
            self.battles_won.update(each.battle for each in battles if each.won)
            self.battles_lost.update(each.battle for each in battles if not each.won)

    @property
    def wins(self) -> int:
        return len(self.deaths_in_wins)


class Runs(NamedTuple):
    """Runs that differ only in their seed."""

    campaign: Campaign
    difficulty: Difficulty
    player: str
    as_written: bool | None = None
    """With None, the campaign chooses."""

    def play(self, seed: int) -> RunResult:
        campaign = self.campaign
        battles = list[Fought]()
        run = begin(campaign, self.difficulty, seed, self.as_written)
        enemy = DIFFICULTIES[self.difficulty].level
        while not run.ending:
            offer = choose_in_camp(campaign, run)
            match = Match(setup_of(campaign, run, offer))
            blue = player_named(self.player, seed)
            red = player_named(enemy, seed)
            play_out(match, {"blue": blue, "red": red})
            report = report_of(match)
            squad = [deeds.unit.sheet for deeds in report.ours]
            battles.append(Fought(run.battle, offer, squad, report.won))
            settle(campaign, run, offer, report)
        return RunResult(run, battles)


def choose_in_camp(campaign: Campaign, run: Run) -> Offer:
    """Pick traits and a mission at random, buy what is useful, and send the strongest soldiers."""
    rng = run.rng("plain choices")
    for soldier in run.roster:
        while soldier.choices:
            take_trait(soldier, rng.pick(soldier.choices[0]))
    for ware in rng.shuffled(run.wares):
        if not can_buy(run, ware):
            continue
        if ware.item and (taker := _who_gains_most(campaign, run, ware.item)):
            buy(campaign, run, ware, taker)
        elif ware.recruit and len(run.fit) <= MOST_SQUAD:
            buy(campaign, run, ware)
    for soldier in run.roster:
        soldier.going = False
    muster(campaign, run)
    return rng.pick(run.offers)


def _who_gains_most(campaign: Campaign, run: Run, item: str) -> Soldier | None:
    """None if the item would make nobody in the squad stronger."""
    best = None
    most = 0
    for soldier in run.squad:
        points = gain(campaign, soldier, item) or 0
        if points > most:
            best = soldier
            most = points
    return best


def simulate_runs(runs: Runs, seed: int, games: int, jobs: int) -> Iterator[RunResult]:
    return play_all(runs.play, seeds_from(seed, games), min(jobs, games), batch=1)
