"""The part of the battle screen that begins, explains and calls off a side's routine orders."""

from contextlib import suppress

from skirmish import wording
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.choices import refusal
from skirmish.rules.model.plans import CallOff, Decision, Go
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.deciding_screen import DecidingScreen
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.order_entry import OrderEntry
from skirmish.tui.battle.phases import Deciding, now
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.squad_pointing import SquadPointing
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.text import Span


class RoutineScreen(DecidingScreen):
    _last_asked: Side | None = None
    _last_asked_at = 0

    @property
    def any_key_stops_squad(self) -> bool:
        """On an open hot-seat map, a key may be the other player's, and meant only to skip."""
        return self._last_asked == self.seat.side

    def decide(self, phase: Deciding, command: Command) -> bool:
        mode = self.mode
        if isinstance(mode, SquadPointing) and command in (Do.CONFIRM, Do.SQUAD_MOVE):
            self._move_squad(phase, mode)
        elif command is Do.SQUAD_MOVE:
            self._point_squad(phase)
        elif command is Do.CALL_OFF and self._x_is_for_watches(phase):
            pointed_at = self._watcher_pointed_at(phase)
            self._call_off(phase, [pointed_at] if pointed_at else self._watchers(phase))
        elif command is Do.CONFIRM and (watcher := self._watcher_pointed_at(phase)):
            self._call_off(phase, [watcher])
        elif command is Do.UNDO and self.routine.planned:
            self._undo_squad_move()
        else:
            if command is Do.AMBUSH:
                self._point_at_last_ambush()
            return super().decide(phase, command)
        phase.tip = None
        phase.wants_tip = False
        return True

    def interrupt(self, command: Command) -> bool:
        """Handle a key that is pressed while the battle goes on. True if it stopped a routine."""
        routine = self.routine
        is_meant = self.any_key_stops_squad or command is Do.CALL_OFF
        if routine.squad_move and is_meant and not self.seat.view().stretch:
            routine.stop_squad()
            return True
        if command is Do.CALL_OFF and routine.watches:
            routine.watches.clear()
            self.note = Span("Every watch is called off.", "title")
            return True
        return False

    def explain_asking(self, view: View) -> None:
        """If a routine has ended, say why."""
        self._last_asked = view.side
        self._last_asked_at = view.time
        routine = self.routine
        if routine.stopped:
            self.note = Span(routine.stopped, "title")
            self.space_guard.squad_stopped(view)
        elif routine.handed_back and refusal(view, Watch()):
            self.note = Span(routine.handed_back, "title")
        elif routine.handed_back:
            key = self.keymap.key(Do.AMBUSH if routine.watches.ambush_place(view.me) else Do.WATCH)
            name = self.mode.names.full[view.me.id]
            self.note = Span(f"{routine.handed_back} Press {key} to keep {name} watching.", "title")
        elif routine.squad_move:
            self.note = Span("The squad's next moves are planned.", "title")
        routine.asked(view)

    # Squad moves

    def _point_squad(self, phase: Deciding) -> None:
        view = phase.entry.view
        if view.volley:
            self.tell(Refusal.MID_VOLLEY.value, "bad")
        elif near := enemy_near(view):
            self.tell(f"{near} Each unit needs its own order.", "bad")
        else:
            self.mode = SquadPointing(self.mode.view, view, self.routine.goals(view))

    def _move_squad(self, phase: Deciding, mode: SquadPointing) -> None:
        if mode.refused:
            self.tell(mode.refused, "bad")
        elif now() >= phase.acts_after:
            self.routine.move_squad(phase.entry.view, mode.cursor)
            self.decided()

    def _undo_squad_move(self) -> None:
        """Take back all that it has planned since the clock stopped."""
        with suppress(Refused):
            for _ in range(self.routine.planned):
                self.seat.undo()
        self.routine.planned = 0
        self.routine.squad_move = None
        assert isinstance(self.phase, Deciding)
        self._handle_plan_answer(self.phase, OrderEntry(self.seat.view()))
        self.tell("The squad's last plans are taken back.")

    # Watches

    def _watchers(self, phase: Deciding) -> list[Unit]:
        return self.routine.watches.watchers(phase.entry.view)

    def _watcher_pointed_at(self, phase: Deciding) -> Unit | None:
        """On the clock a click picks a unit to plan for, which offers to call its orders off."""
        if isinstance(self.mode, Moving) and not (phase.tip or self.mode.view.clocked):
            return next((it for it in self._watchers(phase) if it.at == self.mode.cursor), None)
        return None

    def _x_is_for_watches(self, phase: Deciding) -> bool:
        """On the clock, the picked unit's own orders come first."""
        entry = phase.entry
        if not entry.view.clocked:
            return True
        has_orders = not refusal(entry.view, CallOff(entry.unit.id))
        return bool(self._watchers(phase)) and not (entry.planning or has_orders)

    def _call_off(self, phase: Deciding, watchers: list[Unit]) -> None:
        if not watchers:
            self.tell("Nobody is keeping watch.", "bad")
            return
        for unit in watchers:
            self.routine.watches.drop(unit.id)
            if phase.entry.view.clocked:
                self._play(CallOff(unit.id))
        names = wording.in_a_list([self.mode.names.full[unit.id] for unit in watchers])
        self.tell(f"You will be asked for new orders for {names}.", "title")

    def _point_at_last_ambush(self) -> None:
        me = self.mode.view.me
        place = self.routine.watches.ambush_place(me)
        if place and self.mode.cursor == me.at:
            self.mode.point(place)

    def _play(self, decision: Decision) -> None:
        routine = self.routine
        if isinstance(decision, Go):
            routine.renew_watches(self.seat)
        super()._play(decision)
        if isinstance(decision, Watch) and routine.watches and not routine.told_of_watches:
            routine.told_of_watches = True
            key = self.keymap.key(Do.CALL_OFF)
            self.tell(f"A watch is kept up until something happens. {key} calls it off.", "title")

    def take_back_go(self) -> None:
        """The watches that were renewed with it go too. Raises Refused if it is too late."""
        renewed = self.routine.renewed
        self.routine.renewed = 0
        for _ in range(1 + renewed):
            self.seat.undo()

    # Drawing

    def prompt(self, phase: Deciding) -> Span:
        mode = self.mode
        if isinstance(mode, SquadPointing):
            return mode.prompt()
        if watcher := self._watcher_pointed_at(phase):
            return Span(f"{mode.names.full[watcher.id]} is keeping watch. Call it off?")
        prompt = phase.entry.prompt(mode)
        offer = f" {self.keymap.key(Do.SQUAD_MOVE)} moves the squad."
        has_room = mode.cursor == mode.view.me.at and not phase.entry.planning
        if has_room and self._offers_squad_move(phase):
            return prompt._replace(text=prompt.text + offer)
        return prompt

    def order_offers(self, phase: Deciding) -> Offers:
        offers = list(phase.entry.offers(self.mode))
        if not isinstance(self.mode, Moving):
            return offers
        if self._watchers(phase) and self._x_is_for_watches(phase):
            offers.insert(2, (Do.CALL_OFF, "Call off"))
        if self._offers_squad_move(phase):
            offers.insert(1, (Do.SQUAD_MOVE, "Move squad"))
        return offers

    def _offers_squad_move(self, phase: Deciding) -> bool:
        return phase.quiet and isinstance(self.mode, Moving) and not self.routine.squad_move
