"""The four missions with guards can be done quietly, and their briefings give good advice."""

import pytest

from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.content.library import prepare
from skirmish.match.match import Match
from skirmish.rules.abilities import Seize
from skirmish.rules.abilities.knock_out import KnockOut
from skirmish.rules.abilities.ring import way_to_the_bell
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
        assert not (self.match.outcome or self.alarm)
        return self.match.view()

    def do(self, action):
        """Waits until the action is allowed."""
        while refusal(self._turn(), action):
            self.match.play(Wait())
        self.match.play(action)

    def wait_until(self, condition):
        while not condition():
            self.match.play(Wait())

    def creep(self, *squares):
        for square in squares:
            self._creep_to(square)

    def _creep_to(self, square):
        """Keeps to squares that no guard notices, and waits while there is no such way."""
        while (view := self._turn()).me.at != square:
            barred = self._watched() | view.occupied()
            way = route(view.board, view.me.at, view.board.grid.bit(square), barred)
            step = Move(way.squares[0]) if way else Wait()
            self.match.play(Wait() if refusal(view, step) else step)

    def _watched(self):
        red = self.match.view("red")
        steps_ahead = 2 if red.clocked else 0  # Under d20 they walk only between rounds.
        squares = 0
        for guard in red.fighting("red"):
            for later in guard, *coming_steps(red.board, guard, steps_ahead):
                squares |= noticed_squares(red.board, later) | red.board.grid.bit(later.at)
        return squares

    def guard(self, name):
        return self.match.view("red").units[self.ids[name]]

    def finish_the_work(self):
        while self._turn().objectives[0].status == "open":
            self.match.play(Wait() if refusal(self.match.view(), Work()) else Work())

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
    mira.creep((16, 1))
    mira.wait_until(lambda: mira.guard("Watchman").at == (21, 0))
    mira.wait_until(lambda: mira.guard("Watchman").at[1] > 1)
    mira.do(Move((24, 1)))
    mira.creep((24, 1))  # Sighting a guard may have cut the dash short.
    mira.finish_the_work()
    assert mira.alarm == 0


@either_ruleset
def test_the_lines_can_be_cut_with_no_alarm(rules):
    roth = Prowler("trench-raid", rules, "Roth")
    roth.creep((16, 2), (20, 2))
    roth.wait_until(lambda: roth.guard("Orderly").facing == "south")
    roth.creep((24, 6), (26, 10), (27, 11))
    roth.finish_the_work()
    assert roth.alarm == 0


@either_ruleset
def test_echo_can_seize_the_kingpin_at_his_window(rules):
    echo = Prowler("safe-house", rules, "Echo")
    echo.creep((6, 8))
    echo.do(KnockOut(echo.ids["Porter"]))
    echo.creep((8, 9), (16, 9), (21, 5))
    echo.do(Seize(echo.ids["Kingpin"]))
    echo.wait_until(lambda: echo.match.outcome)
    assert (echo.match.outcome.winner, echo.alarm) == ("blue", 0)
    assert not echo.guard("Porter").standing


@either_ruleset
def test_ghost_can_mark_the_dealer_from_the_knoll_with_no_alarm(rules):
    ghost = Prowler("long-shot", rules, "Ghost")
    ghost.creep((8, 14), (11, 14), (20, 14))
    ghost.do(Mark(ghost.ids["Dealer"]))
    ghost.wait_until(lambda: ghost.match.view("blue").units[ghost.id].warning)
    assert ghost.alarm == 0
    ghost.wait_until(lambda: events(ghost.match, Fired))
    assert [shot.unit for shot in events(ghost.match, Fired)] == [ghost.id]


def test_the_ridge_has_no_view_of_the_dealer():
    setup = prepare("long-shot")
    board = setup.field.board
    dealer = next(unit for unit in setup.units.values() if unit.name == "Dealer")
    ridge = [at for at in board.grid.squares(board.walkable) if at[0] < 9]
    assert not any(sees(board, at, dealer.at) for at in ridge)


def test_the_watchman_reaches_the_bell_sooner_than_gunfire_would_fill_the_alarm():
    setup = prepare("last-train")
    state = setup.first_state()
    watchman = next(unit for unit in state.units.values() if unit.name == "Watchman")
    squares = len(way_to_the_bell(state, watchman))
    assert 0 < squares < 6 * (setup.field.alarm.full - 1)
