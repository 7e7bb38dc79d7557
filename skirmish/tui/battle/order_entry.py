"""Which unit the player is giving an order to, and whether it is for now or for its plan."""

from dataclasses import replace
from typing import Self

from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.narration.stops import why_stopped
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Move
from skirmish.rules.model.plans import (
    TOGETHER,
    CallOff,
    Decision,
    FireAtWill,
    FireOnContact,
    Go,
    PlanChange,
    Queue,
)
from skirmish.rules.model.view import View
from skirmish.rules.planning import after_plans, firm_agenda
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.mode_changes import first_mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.kit.commands import Command, Do, UnitCommand
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Span

NOT_GIVEN_YET = "That order is not given yet. Confirm it, or back out, first."
_PLAN_COMMANDS = (
    Do.PLAN,
    Do.NEXT_UNIT,
    Do.PREVIOUS_UNIT,
    Do.CALL_OFF,
    Do.AT_WILL,
    Do.TOGETHER,
    Do.ON_CONTACT,
)


class OrderEntry:
    def __init__(self, view: View, planned: int | None = None) -> None:
        """`planned` is the id of the unit whose plan is being added to.

        When the clock has stopped for the whole squad, every order goes into a plan.
        """
        self.view = view
        self.stopped_for = why_stopped(view, names_in(view))
        self._whole_squad = bool(view.stretch or self.stopped_for)
        self.planning = planned is not None or self._whole_squad
        self.unit = view.me if planned is None else view.units[planned]
        self.plan = view.plan(self.unit)
        self.shown = replace(view, actor=self.unit.id) if self.planning else view

    def again(self, view: View) -> Self:
        """The same order entry, after a change of plan."""
        plan = view.plan(self.unit)
        # A direct order would replace the plan that these two have just begun.
        begun = plan.actions[-1:] == (TOGETHER,) or plan.on_contact
        return type(self)(view, self.unit.id if self.planning or begun else None)

    def first_mode(self) -> Mode:
        if self.planning:
            return first_mode(after_plans(self.view, self.unit.id))
        if self._interrupted_walk:
            return Moving(self.view, self._interrupted_walk)
        return first_mode(self.view)

    @property
    def _interrupted_walk(self) -> Square | None:
        """Where the unit was walking to, if something interrupted it."""
        if not (self.plan.actions and self.plan.paused):
            return None
        next_action = self.plan.actions[0]
        return next_action.to if isinstance(next_action, Move) else None

    def decision_for(self, action: Action) -> Decision:
        return Queue(self.unit.id, action) if self.planning else action

    def interpret(self, command: Command, mode: Mode) -> "OrderEntry | Decision | str | None":
        """The next order entry, a decision, or the reason for a refusal.

        It is None if the command has nothing to do with plans.
        """
        view = self.view
        unit = self.unit
        if not self.view.clocked:
            return Refusal.NOT_IN_THESE_RULES.value if command in _PLAN_COMMANDS else None
        squad = view.fighting(view.side)
        match command:
            case Do.PLAN:
                if self.can_back_out:
                    return OrderEntry(view)
                return OrderEntry(view, unit.id)
            case Do.BACK if self.can_back_out and isinstance(mode, Moving):
                return OrderEntry(view)
            case Do.NEXT_UNIT | Do.PREVIOUS_UNIT:
                step = 1 if command is Do.NEXT_UNIT else -1
                return OrderEntry(view, cycled(squad, unit, step).id)
            case UnitCommand(Do.CENTER, unit_id) if view.units.get(unit_id) in squad:
                if unit_id == unit.id and not self.planning:
                    return OrderEntry(view)
                return OrderEntry(view, unit_id)
            case Do.END if not isinstance(mode, Moving):
                return NOT_GIVEN_YET
            case Do.END if self.planning or self.plan.has_orders:
                return Go()
        return self._change_of_plan(command)

    def _change_of_plan(self, command: Command) -> PlanChange | None:
        match command:
            case Do.CALL_OFF:
                return CallOff(self.unit.id)
            case Do.AT_WILL:
                return FireAtWill(self.unit.id, not self.plan.at_will)
            case Do.ON_CONTACT:
                return FireOnContact(self.unit.id, not self.plan.on_contact)
            case Do.TOGETHER:
                return Queue(self.unit.id, TOGETHER)
        return None

    @property
    def follows_on(self) -> bool:
        """Whether the order being given would come after others."""
        return self.planning and bool(firm_agenda(self.view, self.unit))

    @property
    def can_back_out(self) -> bool:
        """Whether the player can stop planning and go back to the unit whose turn it is."""
        return self.planning and not self._whole_squad

    def pick_at(self, square: Square) -> UnitCommand | None:
        """The command that picks another of the side's units, if one stands on the square."""
        view = self.view
        there = view.unit_at(square)
        if not view.clocked or there is None or there == self.unit:
            return None
        if there not in view.fighting(view.side):
            return None
        return UnitCommand(Do.CENTER, there.id)

    def prompt(self, mode: Mode) -> Span:
        """The mode's prompt, made to say whose order it is."""
        prompt = mode.prompt()
        name = names_in(self.view).full[self.unit.id]
        text = prompt.text.removeprefix(f"{name}: ")
        if self._shows_the_stop(mode):
            return Span(f"{self.stopped_for} Change any plans, or go on.", "title")
        if self.planning:
            when = ", next" if self.follows_on else ""
            if self.view.stretch and _at_rest(mode) and prompt.role == "dim":
                text = "pick a square or an action."  # The row must also say what Space does.
            return prompt._replace(text=f"Plan for {name}{when}: {text}")
        if isinstance(mode, Moving) and mode.cursor == self._interrupted_walk:
            return prompt._replace(text=f"{name}: go on as ordered? {text}")
        if text.startswith(name):
            return prompt
        return prompt._replace(text=f"{name}: {text}")

    def _shows_the_stop(self, mode: Mode) -> bool:
        """The reason for a stop has the prompt until the player begins on an order."""
        return bool(self.stopped_for) and _at_rest(mode) and self.unit == self.view.me

    def offers(self, mode: Mode) -> Offers:
        """The mode's keys, with the keys for plans after the first two."""
        mode_keys = mode.offers()
        if not (self.view.clocked and isinstance(mode, Moving)):
            return mode_keys
        rest = [offer for offer in mode_keys[2:] if offer and offer[0] is not Do.END]
        return [*mode_keys[:2], *self._plan_keys(), *rest]

    def _plan_keys(self) -> Offers:
        at_will = (Do.AT_WILL, "Hold" if self.plan.at_will else "At will")
        if not self.planning:
            end_label = "Go on" if self.plan.has_orders else "Wait"
            return [(Do.END, end_label), (Do.PLAN, "Plan"), at_will]
        keys = [(Do.END, "Go on" if self.stopped_for else "Go"), (Do.NEXT_UNIT, "Unit")]
        if not refusal(self.view, CallOff(self.unit.id)):
            keys.append((Do.CALL_OFF, "Call off"))
        on_contact = (Do.ON_CONTACT, "Just walk" if self.plan.on_contact else "Contact")
        return [*keys, (Do.TOGETHER, "Together"), on_contact, at_will]


def _at_rest(mode: Mode) -> bool:
    return isinstance(mode, Moving) and mode.cursor == mode.view.me.at
