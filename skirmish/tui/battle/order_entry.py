"""Order entry: whose order the player is giving, and whether it is for now or for a plan."""

from dataclasses import replace
from typing import Self

from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Move
from skirmish.rules.model.plans import CallOff, Decision, FireAtWill, Go, Queue
from skirmish.rules.model.view import View
from skirmish.rules.planning import after_plans, firm_agenda
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.mode_changes import first_mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.kit.commands import Command, Do, UnitCommand
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Span

_ON_THE_CLOCK = (Do.PLAN, Do.NEXT_UNIT, Do.PREVIOUS_UNIT, Do.CALL_OFF, Do.AT_WILL)


class OrderEntry:
    def __init__(self, view: View, planned: int | None = None) -> None:
        """`planned` is the unit whose plan is being added to. In stretches there is always one."""
        self.view = view
        self.planning = planned is not None or bool(view.stretch)
        self.unit = view.me if planned is None else view.units[planned]
        self.plan = view.plan(self.unit)
        self.shown = replace(view, actor=self.unit.id) if self.planning else view
        self.clocked = view.clocked

    def again(self, view: View) -> Self:
        """The same order entry, after a change of plan."""
        return type(self)(view, self.unit.id if self.planning else None)

    def first_mode(self) -> Mode:
        if self.planning:
            return first_mode(after_plans(self.view, self.unit.id))
        return (
            Moving(self.view, self._halted_short_of)
            if self._halted_short_of
            else first_mode(self.view)
        )

    @property
    def _halted_short_of(self) -> Square | None:
        next_action = self.plan.actions[0] if self.plan.actions and self.plan.paused else None
        return next_action.to if isinstance(next_action, Move) else None

    def decision_for(self, action: Action) -> Decision:
        return Queue(self.unit.id, action) if self.planning else action

    def interpret(self, command: Command, mode: Mode) -> "OrderEntry | Decision | str | None":
        """None if the command has nothing to do with plans."""
        view = self.view
        unit = self.unit
        if not self.clocked:
            return Refusal.NOT_IN_THESE_RULES.value if command in _ON_THE_CLOCK else None
        match command:
            case Do.PLAN:
                return OrderEntry(view, unit.id if view.stretch or not self.planning else None)
            case Do.BACK if self.can_back_out and isinstance(mode, Moving):
                return OrderEntry(view)
            case Do.NEXT_UNIT | Do.PREVIOUS_UNIT:
                by = 1 if command is Do.NEXT_UNIT else -1
                return OrderEntry(view, cycled(view.fighting(view.side), unit, by).id)
            case UnitCommand(Do.CENTER, unit_id) if view.units.get(unit_id) in view.fighting(
                view.side
            ):
                return OrderEntry(view, unit_id if self.planning or unit_id != unit.id else None)
            case Do.CALL_OFF:
                return CallOff(unit.id)
            case Do.AT_WILL:
                return FireAtWill(unit.id, not self.plan.at_will)
            case Do.END if self.planning or self.plan.actions or self.plan.at_will:
                return Go()
        return None

    @property
    def follows_on(self) -> bool:
        """Whether the order being given would come after others."""
        return self.planning and bool(firm_agenda(self.view, self.unit))

    @property
    def can_back_out(self) -> bool:
        return self.planning and not self.view.stretch

    def pick_at(self, square: Square) -> UnitCommand | None:
        """The command that picks another of the side's units, if one stands on the square."""
        there = self.view.unit_at(square)
        if (
            self.clocked
            and there
            and there in self.view.fighting(self.view.side)
            and there != self.unit
        ):
            return UnitCommand(Do.CENTER, there.id)
        return None

    def prompt(self, mode: Mode) -> Span:
        """The mode's prompt, made to say whose order it is."""
        prompt = mode.prompt()
        name = names_in(self.view).full[self.unit.id]
        text = prompt.text.removeprefix(f"{name}: ")
        if self.planning:
            when = ", next" if self.follows_on else ""
            return prompt._replace(text=f"Plan for {name}{when}: {text}")
        if isinstance(mode, Moving) and mode.cursor == self._halted_short_of:
            return prompt._replace(text=f"{name}: go on as ordered? {text}")
        return prompt if text.startswith(name) else prompt._replace(text=f"{name}: {text}")

    def offers(self, mode: Mode) -> Offers:
        """The mode's keys, with those for plans among them."""
        own = mode.offers()
        if not (self.clocked and isinstance(mode, Moving)):
            return own
        at_will = Do.AT_WILL, "Hold" if self.plan.at_will else "At will"
        call_off = (
            (Do.CALL_OFF, "Call off") if not refusal(self.view, CallOff(self.unit.id)) else None
        )
        if self.planning:
            ours = [(Do.END, "Go"), (Do.NEXT_UNIT, "Unit"), call_off, at_will]
        else:
            going = (Do.END, "Go on" if self.plan.actions or self.plan.at_will else "Wait")
            ours = [going, (Do.PLAN, "Plan"), at_will]
        return [*own[:2], *ours, *(each for each in own[2:] if each and each[0] is not Do.END)]
