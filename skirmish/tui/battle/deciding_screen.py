"""The part of the battle screen that turns a player's keys and clicks into decisions."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from skirmish.board.squares import Square
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.refusals import Refused
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Attack, Concede, Throw, Withdraw
from skirmish.rules.model.plans import Decision, PlanChange, Queue
from skirmish.rules.model.units import SIDES
from skirmish.rules.model.view import View
from skirmish.seats.seat import Seat
from skirmish.tui.battle import dialogs, mode_changes
from skirmish.tui.battle.laying_fire import Ambushing, Suppressing
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.order_entry import NOT_GIVEN_YET, OrderEntry
from skirmish.tui.battle.phases import Deciding, Phase, now
from skirmish.tui.battle.plan_panel import plan_rows
from skirmish.tui.battle.routine import Routine
from skirmish.tui.battle.spent_turns import SpaceGuard
from skirmish.tui.battle.squad_pointing import SquadPointing
from skirmish.tui.battle.view_screen import BattleViewScreen
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.text import Row

_TIP_THREAD = ThreadPoolExecutor(1, "hint")
"""One thread, so that tips that are asked for faster than they come are dropped."""


class DecidingScreen(BattleViewScreen):
    seat: Seat
    phase: Phase

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.space_guard = SpaceGuard()
        self.routines = {side: Routine() for side in SIDES}

    @property
    def routine(self) -> Routine:
        return self.routines[self.seat.side]

    def decided(self) -> None:
        """The side has decided, and the battle goes on."""
        raise NotImplementedError

    def played(self, decision: Decision) -> None:
        """The player's own decision has been accepted."""

    def decide(self, phase: Deciding, command: Command) -> bool:
        """Handle a command. False if it has nothing to do with the decision."""
        mode = self.mode
        tip = phase.tip
        phase.wants_tip = command is Do.HINT
        phase.tip = None
        if command is Do.FIRE and mode_changes.must_draw(mode.view):
            dialogs.choose_action(self, mode, self._chosen_from_list, first=Draw)
            return True
        if isinstance(tip, Withdraw) and command is Do.CONFIRM:
            command = Do.WITHDRAW
            tip = None
        if command is Do.END and (warning := self._space_warning()):
            self.tell(warning, "title")
        elif tip and command is Do.CONFIRM:
            self._handle_answer(tip)
        elif tip and command is Do.BACK:
            self._handle_answer(mode_changes.first_mode(mode.view))
        elif planned := phase.entry.interpret(command, mode):
            self._handle_plan_answer(phase, planned)
        elif answer := mode.handle_command(command) or mode_changes.interpret(mode, command):
            self._handle_answer(answer)
        elif command is Do.CONFIRM:
            self._confirm_on_a_unit(phase)
        else:
            return self._handle_other_command(phase, command)
        if command is Do.END:
            self.space_guard.clear()
        return True

    def _confirm_on_a_unit(self, phase: Deciding) -> None:
        mode = self.mode
        if mode.cursor and (pick := phase.entry.pick_at(mode.cursor)):
            self.decide(phase, pick)
        elif mode.cursor == mode.view.me.at:
            self.decide(phase, Do.ACTIONS)
        else:
            self.tell(mode.prompt().text, "bad")

    def _handle_other_command(self, phase: Deciding, command: Command) -> bool:
        """The commands that no mode answers. False if it is not one of them either."""
        if command is Do.ACTIONS:
            dialogs.choose_action(self, self.mode, self._chosen_from_list)
        elif command is Do.UNDO:
            self._undo(phase)
        elif command is Do.HINT:
            self.run_worker(self._hint(phase), group="hint", exclusive=True)
        elif command is Do.WITHDRAW:
            dialogs.withdraw(self, phase.entry.view, lambda: self._play(Withdraw()))
        elif command is Do.CONCEDE:
            dialogs.concede(self, lambda: self._play(Concede()))
        else:
            return False
        return True

    def _space_warning(self) -> str:
        """Why the key that ends a d20 turn should not do so now, if it should not."""
        view = self.mode.view
        if view.clocked or view.volley:
            return ""
        if not isinstance(self.mode, Moving):
            return NOT_GIVEN_YET
        warning = self.space_guard.warning(view, self.keymap.key(Do.END))
        self.space_guard.clear()
        return warning

    def click_square(self, phase: Deciding, square: Square) -> None:
        phase.wants_tip = False
        phase.tip = None
        self.note = None
        old_cursor = self.mode.cursor
        if isinstance(self.mode, Moving) and (pick := phase.entry.pick_at(square)):
            self.decide(phase, pick)
        elif (answer := self.mode.click(square)) is None:
            self.handle_command(Do.CONFIRM if square == old_cursor else Do.CENTER)
        else:
            self._handle_answer(answer)
        self.redraw(follow=self.mode.cursor != square)

    def go_to(self, square: Square | None) -> None:
        keeps_mode = self.mode.view.volley or isinstance(self.mode, SquadPointing)
        if square and isinstance(self.phase, Deciding) and not keeps_mode:
            self.mode = mode_changes.first_mode(self.mode.view)
        super().go_to(square)

    def _handle_answer(self, answer: Answer) -> None:
        """Act on a mode's answer, which is another mode, a refusal's reason or an action."""
        if isinstance(answer, Mode):
            self.mode = answer
        elif isinstance(answer, str):
            self.tell(answer, "bad")
        elif isinstance(self.phase, Deciding) and now() >= self.phase.acts_after:
            self._check_and_play(self.phase, self.phase.entry.decision_for(answer))

    def _handle_plan_answer(self, phase: Deciding, answer: OrderEntry | Decision | str) -> None:
        """Act on what `OrderEntry.interpret` made of a command."""
        if isinstance(answer, OrderEntry):
            phase.entry = answer
            self.mode = answer.first_mode()
        elif isinstance(answer, str):
            self.tell(answer, "bad")
        elif now() >= phase.acts_after:
            self._check_and_play(phase, answer)

    def _check_and_play(self, phase: Deciding, decision: Decision) -> None:
        """Play the decision, after asking the player if it is a risky one."""
        action = decision.action if isinstance(decision, Queue) else decision
        if refused := refusal(phase.entry.view, decision):
            self.tell(refused.value, "bad")
        elif isinstance(action, Attack | SpecialShot):
            dialogs.warn_of_friends(self, self.mode, action, lambda: self._play(decision))
        elif isinstance(action, Leave) and not escapes(self.mode.view, self.mode.view.me):
            dialogs.leave(self, self.mode, lambda: self._play(decision))
        else:
            self._play(decision)

    def _chosen_from_list(self, action: Action | Mode) -> None:
        if isinstance(action, Throw):
            self._handle_answer(mode_changes.throwing(self.mode, action.slot))
        elif isinstance(action, Suppress | Watch) and action.at:
            pointing = Suppressing if isinstance(action, Suppress) else Ambushing
            self._handle_answer(pointing(self.mode.view, self.mode.cursor))
        else:
            self._handle_answer(action)
        self.redraw()

    def _play(self, decision: Decision) -> None:
        view = self.seat.view()
        try:
            self.seat.play(decision)
        except Refused as refused:
            self.tell(str(refused), "bad")
            return
        self.played(decision)
        if view.deciding:
            self.routine.overruled(view, decision)
            self.space_guard.acted(view, decision)
        if isinstance(decision, PlanChange) and isinstance(self.phase, Deciding):
            while self.seat.next_event():
                pass
            self._handle_plan_answer(self.phase, self.phase.entry.again(self.seat.view()))
            self.redraw()
        else:
            self.decided()

    def _undo(self, phase: Deciding) -> None:
        try:
            self.seat.undo()
        except Refused as refused:
            self.tell(str(refused), "bad")
            return
        self.space_guard.clear()
        view = self.seat.view()
        before = phase.entry.view
        replanned = [unit for unit in view.friends if view.plan(unit) != before.plan(unit)]
        unit = replanned[0] if replanned else view.me
        if replanned and phase.entry.planning:
            self._handle_plan_answer(phase, OrderEntry(view, unit.id))
        else:
            self._handle_plan_answer(phase, OrderEntry(view))
        self.tell(f"Your last change to {self.mode.names.full[unit.id]}'s orders is undone.")

    async def _hint(self, phase: Deciding) -> None:
        from skirmish.ai.hint import hint

        action, why = await asyncio.wrap_future(_TIP_THREAD.submit(hint, self.mode.view))
        if phase.wants_tip:
            self.mode = mode_changes.previewing(self.mode, action)
            phase.tip = action
            self.tell(f"Tip: {why}", "good")

    def panel(self, width: int, height: int) -> list[Row]:
        rows = []
        if isinstance(self.phase, Deciding) and not isinstance(self.mode, SquadPointing):
            rows = plan_rows(self.phase.entry, self.mode.names, width)
        return rows + self.mode.panel(width, height - len(rows))
