"""Playing whole runs of a campaign with no screen, making simple choices in camp."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from skirmish.campaign.camp import buy, can_buy, can_use, gain, muster
from skirmish.campaign.danger import odds_against
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.progress import answer, begin, settle
from skirmish.campaign.report import BattleReport, report_of
from skirmish.campaign.run import DIFFICULTIES, Difficulty, Offer, Run, Soldier, Ware
from skirmish.campaign.scenes import options_of
from skirmish.campaign.soldiers import take_trait
from skirmish.content.campaigns import Campaign
from skirmish.match.match import Match
from skirmish.rules.model.units import Sheet
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from skirmish.sim.workers import play_all, seeds_from

Policy = Literal["any", "safest", "hardest"]
"""Which of the missions on offer a simulated player takes."""


class Fought(NamedTuple):
    battle: int
    offer: Offer
    squad: list[Sheet]
    won: bool
    odds: float
    """As `odds_against` gave them beforehand."""
    report: BattleReport
    offered: list[int]
    """The missions that it was chosen from."""
    dead: int
    """How many soldiers it cost, with those who died of it afterward."""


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
        # These four count by the mission's place in the campaign's list.
        self.offered: Counter[int] = Counter()
        self.fought: Counter[int] = Counter()
        self.won: Counter[int] = Counter()
        self.dead: Counter[int] = Counter()
        for run, battles in results:
            self.games += 1
            self.as_written = run.as_written
            if run.ending == "victory":
                self.deaths_in_wins.append(len(run.fallen))
            self.battles_won.update(each.battle for each in battles if each.won)
            self.battles_lost.update(each.battle for each in battles if not each.won)
            for each in battles:
                self.offered.update(each.offered)
                self.fought[each.offer.mission] += 1
                self.won[each.offer.mission] += each.won
                self.dead[each.offer.mission] += each.dead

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
    policy: Policy = "any"

    def play(self, seed: int) -> RunResult:
        campaign = self.campaign
        battles = list[Fought]()
        run = begin(campaign, self.difficulty, seed, self.as_written)
        enemy = DIFFICULTIES[self.difficulty].level
        while not run.ending:
            offer = choose_in_camp(campaign, run, self.policy)
            if offer is None:
                break
            match = Match(setup_of(campaign, run, offer))
            odds = odds_against(campaign, run, offer)
            blue = player_named(self.player, seed)
            red = player_named(enemy, seed)
            play_out(match, {"blue": blue, "red": red})
            report = report_of(match)
            squad = [deeds.unit.sheet for deeds in report.ours]
            battle, offered, buried = run.battle, [it.mission for it in run.offers], len(run.fallen)
            settle(campaign, run, offer, report)
            dead = len(run.fallen) - buried
            battles.append(Fought(battle, offer, squad, report.won, odds, report, offered, dead))
        return RunResult(run, battles)


def choose_in_camp(campaign: Campaign, run: Run, policy: Policy = "any") -> Offer | None:
    """Answer scenes and pick traits at random, buy what is useful, and send the strongest.

    Returns None if an answer has ended the run.
    """
    rng = run.rng("plain choices")
    while run.scene is not None:
        options = list(options_of(campaign.table.scenes[run.scene], run))
        answer(campaign, run, rng.pick(options) if options else None)
    if run.ending:
        return None
    for ware in sorted(rng.shuffled(run.wares), key=lambda it: it.service == "training"):
        _buy_if_useful(campaign, run, ware)
    for soldier in run.roster:
        while soldier.choices:
            take_trait(soldier, rng.pick(soldier.choices[0]))
        soldier.going = False
    muster(campaign, run)
    if policy == "any":
        return rng.pick(run.offers)
    choose = min if policy == "safest" else max
    return choose(run.offers, key=partial(odds_against, campaign, run))


def _buy_if_useful(campaign: Campaign, run: Run, ware: Ware) -> None:
    if not can_buy(campaign, run, ware):
        return
    is_short = len(run.fit) < campaign.table.squad
    if ware.item and (taker := _who_gains_most(campaign, run, ware.item)):
        buy(campaign, run, ware, taker)
    elif ware.recruit and len(run.roster) <= campaign.table.squad:
        buy(campaign, run, ware)
    elif ware.service == "doctor" and is_short:
        buy(campaign, run, ware, next((it for it in run.roster if it.mending), None))
    elif ware.service == "training":
        for soldier in run.squad:
            if can_buy(campaign, run, ware) and can_use(campaign, soldier, ware):
                buy(campaign, run, ware, soldier)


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
