"""A mission ends as its file says: random ones, ended in every way, are held against the manual."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.match.grades import grade
from skirmish.match.match import Match
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.actions import Concede, Withdraw
from skirmish.rules.model.events import Checked, Ended, Remembered
from skirmish.rules.model.fate_events import MetFate, Panicked
from skirmish.rules.model.mission_events import ChangedSide, Cued, Said, Settled, Used
from tests.rules.manual import ENEMY, SIDES, Manual, fights, lies_as_placed
from tests.rules.missions import brittle_mission, random_setup
from tests.rules.table import BOTH

SEEDS = range(120)


@cache
def played(seed, rules):
    setup, dice = random_setup(seed, rules, brittle_mission), Random(seed)
    if rules == "percentile" and seed % 5 == 0:
        setup = replace(setup, stretch=30)
    match, level = Match(setup), LEVELS[dice.choice(["recruit", "recruit", "veteran"])]()
    gives_up = dice.choice([None, None, None, Withdraw(), Withdraw(), Concede()])
    while not match.outcome:
        if gives_up and dice.random() < 0.1:
            match.play(gives_up)
        elif dice.random() < 0.2:
            match.play(dice.choice(legal_actions(match.view())))
        else:
            match.play(level.choose(match.view()))
    return match


class Audit:
    """Goes through a battle's record with the manual in hand."""

    def __init__(self, match):
        self.match, self.state = match, match.setup.first_state()
        self.manual = Manual(self.state)
        self.fired = []
        self.quitters = set()

    def run(self):
        for step in self.match.steps:
            self.quitters = {step.side} if isinstance(step.action, Withdraw | Concede) else set()
            for event, _ in step.records:
                self.before(event)
                event.apply(self.state)
            if not self.state.outcome:
                self.nothing_is_overdue()
                assert not self.manual.losers(set()), "the battle should be over"
        self.the_result_is_right(self.match.steps[-1])

    def before(self, event):
        state, manual = self.state, self.manual
        match event:
            case Cued(number):
                self.fired.append(cue := state.cues[number])
                assert cue.when != "down" or manual.are_down(cue.terms)
            case Said():
                cue = self.fired[-1]
                for who in filter(None, [cue.flee, cue.change_side and cue.change_side.who]):
                    assert cue.arrive or any(unit.standing for unit in manual.here(who))
            case Panicked(unit):
                assert state.units[unit].standing
            case ChangedSide(unit):
                assert state.units[unit].standing or lies_as_placed(state.units[unit])
                manual.turned.add(unit)
            case Used(unit, at):
                manual.uses.append((unit, at))
            case Checked(unit, "rout") if not event.passed:
                self.quitters.add(state.units[unit].side)
            case Settled(number, status):
                self.is_rightly_settled(state.objectives[number], status)

    def is_rightly_settled(self, objective, status):
        cue, manual = self.fired[-1] if self.fired else None, self.manual
        if cue and objective.id == (cue.meet if status == "met" else cue.fail):
            return
        if status == "met":
            assert manual.is_met(objective), objective
        else:
            never_began = objective.goal == "protect" and not manual.has_begun(objective)
            assert manual.has_failed(objective) or never_began, objective

    def nothing_is_overdue(self):
        state, manual = self.state, self.manual
        for each in state.objectives:
            if each.status == "open":
                assert not manual.has_failed(each), each
                quit_ = each.goal == "get-out" and each.side in self.quitters
                if each.goal in ("defeat", "hold", "get-out", "rescue", "destroy") and not quit_:
                    assert not manual.is_met(each), each
        for cue in state.cues.values():
            assert cue.when != "down" or not manual.are_down(cue.terms), cue
        for cue in self.fired:
            assert not cue.arrive or not state.reserves.keys() & cue.arrive.units

    def the_result_is_right(self, last):
        state, manual, winner = self.state, self.manual, self.match.outcome.winner
        assert not any(unit.fleeing or unit.fate == "bleeding" for unit in state.units.values())
        self.forget_the_last_bystanders_fates(last)
        self.nothing_is_overdue()
        if isinstance(last.action, Concede):
            assert winner == ENEMY[last.side]
            assert not any(map(fights, manual.side(last.side)))
        elif losers := manual.losers(self.quitters):
            assert winner == (ENEMY[min(losers)] if len(losers) == 1 else None)
        else:
            assert state.time == (state.field.rounds if state.rules == "d20" else state.field.ticks)
            assert self.match.outcome == (manual.winner_at_the_limit(), "limit")
        for side in SIDES:
            assert grade(self.match.view(side)).letter == manual.grade(side, winner)

    def forget_the_last_bystanders_fates(self, last):
        """One who is still running as the battle ends is safe, and that settles nothing."""
        for event, _ in reversed(last.records):
            if not isinstance(event, Ended | MetFate | Remembered | Settled):
                break
            unit = self.state.units[event.unit] if isinstance(event, MetFate) else None
            if unit and unit.side not in SIDES and unit.fate == "escaped":
                self.state.put(self.state.units[unit.id]._replace(fate="", standing=True))


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_mission_ends_as_its_file_says(seed, rules):
    Audit(played(seed, rules)).run()


def ways_of_ending(match):
    events = [event for event, _ in match.steps[-1].records]
    winner, how = match.outcome
    if how == "rout" and not any(isinstance(it, Checked) and it.test == "rout" for it in events):
        how = "flight"
    yield how
    if winner is None and how != "limit":
        yield "both at once"
    if any(isinstance(event, ChangedSide) for event in events):
        yield "a change of side"
    if any(isinstance(step.action, Withdraw) for step in match.steps[:-1]):
        yield "after a second wave"


@pytest.mark.parametrize("rules", BOTH)
def test_the_random_missions_end_in_every_way(rules):
    assert {way for seed in SEEDS for way in ways_of_ending(played(seed, rules))} >= {
        *("elimination", "flight", "rout", "withdrawal", "concession", "limit"),
        *("objectives", "failure", "both at once", "a change of side", "after a second wave"),
    }
