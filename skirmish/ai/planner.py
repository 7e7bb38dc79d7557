"""Plans for a whole squad on the clock, from a player that gives one order at a time."""

from skirmish.ai.player import Player
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Fire, Move, Wait
from skirmish.rules.model.plans import CallOff, Decision, FireAtWill, Go, PlanChange, Queue
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import after_plans, bound_for, with_change


class Planner:
    def __init__(self, player: Player, view: View) -> None:
        self._player = player
        self._view = view
        self._changes: list[PlanChange] = []

    def plan(self) -> list[Decision]:
        """Plan anew for the unit that is asked or, in stretches, for all not in mid-attack."""
        view = self._view
        for unit in view.fighting(view.side):
            free = view.stretch and unit.task not in ("fire", "throw", "reload")
            if (free or unit == view.me) and not unit.unaware:
                self._plan_anew(unit)
        # A unit that stays where a friend is to walk would block it.
        if not any(isinstance(action, Move) for action in self._view.agenda(view.me)):
            for friend in bound_for(self._view, view.me.at, view.me):
                self._plan_anew(friend)
        return [*self._changes, Go()]

    def _plan_anew(self, unit: Unit) -> None:
        """Queue the next order, and a shot or a move to follow it."""
        self._change(CallOff(unit.id))
        last = self._next_order(unit)
        self._change(Queue(unit.id, last))
        if not isinstance(last, Fire | Wait | Watch):
            second = self._next_order(unit)
            if isinstance(second, Fire | Move):
                self._change(Queue(unit.id, second))
                last = second
        at_will = bool(self._view.stretch) or (isinstance(last, Fire) and last.keep)
        if at_will != self._view.plan(unit).at_will:
            self._change(FireAtWill(unit.id, at_will))

    def _next_order(self, unit: Unit) -> Action:
        action = self._player.choose(after_plans(self._view, unit.id))
        return Wait() if refusal(self._view, Queue(unit.id, action)) else action

    def _change(self, change: PlanChange) -> None:
        if not refusal(self._view, change):
            self._changes.append(change)
            self._view = with_change(self._view, change)


def decisions(player: Player, view: View) -> list[Decision]:
    """What the AI decides when its side is asked."""
    return Planner(player, view).plan() if view.stretch else [player.choose(view)]
