"""The four missions with guards can be done quietly, and their briefings give good advice."""

import pytest

from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.content.library import prepare
from skirmish.match.match import Match
from skirmish.rules.abilities import Seize
from skirmish.rules.abilities.knock_out import KnockOut
from skirmish.rules.abilities.warned.mark import Mark
from skirmish.rules.abilities.work import Work
from skirmish.rules.check.noticing import coming_steps, noticed_squares
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.events import Fired
from skirmish.rules.ruleset import RULESETS
from tests.scenes import events

MISSIONS = "last-train", "trench-raid", "safe-house", "long-shot"
either_ruleset = pytest.mark.parametrize("rules", RULESETS)


class Prowler:
    """One soldier creeps about while the rest of blue waits, and so does any guard who wakes."""

    def __init__(self, scenario, rules, name):
        self.match = Match(prepare(scenario, rules=rules, seed=1))
        self.ids = {unit.name: unit.id for unit in self.match.setup.units.values()}
        self.id = self.ids[name]

    def _turn(self):
        while not self.match.outcome and self.match.view().me.id != self.id:
            self.match.play(Wait())
        assert not self.match.outcome
        return self.match.view()

    def do(self, action):
        """Waits until the action is allowed."""
        while refusal(self._turn(), action):
            self.match.play(Wait())
        self.match.play(action)

    def wait_until(self, condition):
        while not condition():
            self.match.play(Wait())

    def creep_to(self, square):
        """Keeps to squares that no guard notices, now or in the next four steps of his round."""
        while (view := self._turn()).me.at != square:
            way = route(view.board, view.me.at, view.board.grid.bit(square), self._watched())
            step = Move(way.squares[0]) if way else Wait()
            self.match.play(Wait() if refusal(view, step) else step)

    def _watched(self):
        red = self.match.view("red")
        squares = 0
        for guard in red.fighting("red"):
            for later in guard, *coming_steps(red.board, guard):
                squares |= noticed_squares(red.board, later) | red.board.grid.bit(later.at)
        return squares

    def knock_out(self, name):
        self.do(KnockOut(self.ids[name]))
        self.wait_until(lambda: not self.guard(name).standing)

    def guard(self, name):
        return self.match.view("red").units[self.ids[name]]

    def has_met_first_objective(self):
        return self.match.view("blue").objectives[0].status == "met"

    @property
    def alarm(self):
        return self.match.view("blue").alarm


@either_ruleset
@pytest.mark.parametrize("name", MISSIONS)
def test_no_guard_notices_a_squad_that_stays_where_it_began(name, rules):
    match = Match(prepare(name, rules=rules, seed=1))
    while match.time < 8 * RULESETS[rules].ROUND:
        match.play(Wait())
    assert all(guard.unaware for guard in match.view("red").fighting("red"))
    assert not events(match, Fired)


@either_ruleset
def test_the_signal_can_be_cleared_with_no_alarm(rules):
    mira = Prowler("last-train", rules, "Mira")
    mira.creep_to((24, 1))
    mira.do(Work(0))
    while not mira.has_met_first_objective():
        mira.do(Wait() if refusal(mira.match.view(), Work(0)) else Work(0))
    assert mira.alarm == 0
