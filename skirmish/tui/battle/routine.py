"""The orders that a side's screen gives without asking: squad moves, watches, and ends of turns."""

from contextlib import suppress
from typing import TYPE_CHECKING

from skirmish.board.squares import Square
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refused
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Wait
from skirmish.rules.model.events import Event
from skirmish.rules.model.plans import CallOff, Decision, Go, PlanChange, Queue
from skirmish.rules.model.view import View
from skirmish.seats.seat import Seat, Turn
from skirmish.tui.battle.kept_watches import KeptWatches, renewals_for_stretch
from skirmish.tui.battle.spent_turns import nothing_left
from skirmish.tui.battle.squad_move import SquadMove
from skirmish.tui.battle.squad_places import likely_goals

if TYPE_CHECKING:
    from skirmish.tui.battle.lull import Lull


class Routine:
    def __init__(self) -> None:
        self.watches = KeptWatches()
        self.squad_move: SquadMove | None = None
        self.stopped = ""
        """Why the squad move ended, until the player is next asked."""
        self.handed_back = ""
        """Why the deciding unit's watch is not kept up, until the player is next asked."""
        self.planned = 0
        """How many of the latest changes of plan are the squad move's. One undo takes them back."""
        self.renewed = 0
        """How many watches were renewed as the player last let a stretch run."""
        self.told_of_watches = False
        self.lull: Lull | None = None
        """Only for a player who shares the keyboard in stretches."""
        self._changes: list[PlanChange] = []
        self._unreached: Square | None = None
        self._setting_out = False
        """Whether a squad move has yet to take its first step, which is the player's own order."""

    @property
    def has_orders(self) -> bool:
        return bool(self.squad_move or self.watches)

    def goals(self, view: View) -> list[Square]:
        """The places to offer for a squad move. One that was chosen and not reached is first."""
        goals = likely_goals(view)
        if self._unreached and self._unreached not in goals:
            goals.insert(0, self._unreached)
        return goals

    def move_squad(self, view: View, goal: Square) -> None:
        self.watches.clear()
        self.squad_move = SquadMove(view, goal)
        self._changes = self.squad_move.preparations(view)
        self._setting_out = True
        self.planned = 0
        self._unreached = None if goal in likely_goals(view) else goal

    def stop_squad(self) -> None:
        if self.squad_move:
            self.squad_move = None
            self._changes.clear()
            self.stopped = "The squad stops, as you ordered."

    def asked(self, view: View) -> None:
        self.watches.asked(view)
        self._setting_out = False
        self.stopped = ""
        self.handed_back = ""
        self._begin_lull(view)

    def _begin_lull(self, view: View) -> None:
        """The player has had the chance to answer all that has happened so far."""
        if self.lull:
            self.lull.begin(view)

    def overruled(self, view: View, decision: Decision) -> None:
        """The player has made a decision, which replaces the unit's routine."""
        self.planned = 0
        if isinstance(decision, Queue | CallOff):
            unit_id = decision.unit
        elif isinstance(decision, Action):
            unit_id = view.me.id
        else:
            return
        self._release(unit_id)
        action = decision.action if isinstance(decision, Queue) else decision
        if isinstance(target := getattr(action, "target", None), int):
            self._release(target)  # A friend who is told to act now must be asked what to do.
        if isinstance(action, Watch) and not view.stretch:
            self.watches.keep(unit_id, action)

    def _release(self, unit_id: int) -> None:
        self.watches.drop(unit_id)
        if self.squad_move:
            self.squad_move.places.pop(unit_id, None)
            if not self.squad_move.places:
                self.squad_move = None

    def next_event(self, seat: Seat) -> Event | None:
        """The seat's next event, which may be news that ends a routine."""
        event = seat.next_event()
        if event and self.has_orders:
            view = seat.view()
            self.watches.notice(event, view)
            if self.squad_move:
                self.squad_move.notice(event, view)
        if event and self.lull:
            self.lull.notice(event, seat.view())
        return event

    def catch_up(self, seat: Seat) -> None:
        while self.next_event(seat):
            pass

    def play(self, seat: Seat) -> bool:
        """Make the side's next decision, if it is a routine one. False if the player must."""
        decision = self._next_decision(seat.view())
        if decision is None:
            return False
        try:
            seat.play(decision, by_hand=self._setting_out)
        except Refused:  # The other player may have given up meanwhile.
            self.squad_move = None
            return False
        if not isinstance(decision, PlanChange):
            self._setting_out = False
        if self.squad_move and isinstance(decision, PlanChange):
            self.planned += 1
        else:
            self.planned = 0
        return True

    def play_unseen(self, seat: Seat) -> None:
        """Play on for a player who is away from the keyboard, for as long as that is routine."""
        if self.squad_move:
            self.squad_move.unattended = True
        while self.has_orders and seat.turn is Turn.MINE:
            self.catch_up(seat)
            if not self.play(seat):
                return

    def prepare(self, seat: Seat) -> None:
        """At a stop between stretches, make any routine changes of plan for an absent player."""
        self.catch_up(seat)
        while self.play(seat):
            self.catch_up(seat)

    def run_on(self, seat: Seat) -> None:
        """The player has seen the stretch and changes nothing, so no squad move is cut short."""
        self.catch_up(seat)
        if self.squad_move and not self.squad_move.why_stop(seat.view()):
            self.prepare(seat)
        self._begin_lull(seat.view())
        self.go_on(seat)

    def has_nothing_to_decide(self, view: View) -> bool:
        """Without fog both players read the answer, so the secret of a squad move can't count."""
        if not self.lull:
            return False
        if not view.fog:
            return self.lull.holds(view)
        marching = self.squad_move.places if self.squad_move else ()
        return not self.stopped and self.lull.holds(view, marching)

    def renew_watches(self, seat: Seat) -> None:
        """Call this last before a stretch, or a planned order would have to wait for the watch."""
        self.renewed = 0
        for renewal in renewals_for_stretch(seat.view()):
            with suppress(Refused):
                seat.play(renewal)
                self.renewed += 1

    def go_on(self, seat: Seat) -> None:
        """Let the plans stand for another stretch."""
        self.renew_watches(seat)
        self.planned = 0
        seat.play(Go(), by_hand=False)

    def _next_decision(self, view: View) -> Decision | None:
        if self.squad_move and not self._changes:
            self._stop_if_due(self.squad_move, view)
        if self._changes:
            change = self._changes.pop(0)
            return self._next_decision(view) if refusal(view, change) else change
        if self.squad_move:
            return self.squad_move.next_decision(view)
        if view.plan(view.me).alarms:  # The clock has stopped for the player's sake.
            return None
        if nothing_left(view):
            return Wait()
        renewal = self.watches.renewal(view)
        if isinstance(renewal, Watch):
            return renewal
        self.handed_back = renewal
        return None

    def _stop_if_due(self, move: SquadMove, view: View) -> None:
        if why := move.why_stop(view):
            self.stopped = why
            self.squad_move = None
            self._changes = move.cut_short(view)
            if move.has_arrived(view):
                self._unreached = None
