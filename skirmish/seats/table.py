"""A battle in play on this machine: a seat for each human, the AI's turns, and the autosave."""

import asyncio
from contextlib import suppress

from skirmish.ai.levels import LEVELS
from skirmish.ai.planner import decisions
from skirmish.match.game import HUMAN, Game
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Action
from skirmish.rules.model.plans import Decision, Go, PlanChange, Queue
from skirmish.rules.model.units import Side
from skirmish.saves.autosave import Autosaver
from skirmish.seats.seat import Onlooker, Seat, Turn, Witness
from skirmish.seats.spectator import (
    OPENING,
    Retrospect,
    SharedSpectator,
    Spectator,
    last_stretch_step,
)


class GameTable:
    def __init__(self, game: Game, saver: Autosaver) -> None:
        self.game = game
        self.saver = saver
        self._play_drafts()
        # With no human in the battle, whoever opened it looks on from blue's seat.
        sides = game.humans or ["blue"]
        self.seats = {side: self._seat(side) for side in sides}

    def _seat(self, side: Side) -> "TableSeat":
        return TableSeat(self, side)

    def first_seat(self) -> Seat:
        """The seat of the side that must decide, or else the only seat."""
        return self.seats.get(self.game.match.side) or next(iter(self.seats.values()))

    def play(self, action: Decision) -> None:
        self.saver.catch_up()
        self.game.match.play(action, tuple(self.game.humans))
        self._play_drafts()
        self.saver.save()

    def _play_drafts(self) -> None:
        """Play what was decided ahead of time on two screens, as far as the rules ask for it."""
        match = self.game.match
        while not match.outcome:
            decision = self._next_drafted()
            if decision is None:
                return
            with suppress(Refused):  # A save may hold an order that only older rules allowed.
                match.play(decision)
        for draft in self.game.drafts.values():
            draft.clear()

    def _next_drafted(self) -> Decision | None:
        """At one keyboard, a player who was ready keeps their orders and is asked again."""
        draft = self.game.drafts[self.game.match.side]
        decision = draft.pop(0) if draft else None
        return None if isinstance(decision, Go) else decision

    def undo(self) -> None:
        self.saver.catch_up()
        self.game.match.undo()
        self.saver.save()
        for seat in self.seats.values():
            if seat.step > len(self.game.match.steps):
                seat.go_back_to(len(self.game.match.steps))

    async def play_for_the_ai(self) -> None:
        """Play the AI's orders. It thinks in a thread, so the screen stays responsive."""
        view = self.game.match.view()
        level = LEVELS[self.game.players[view.side]]
        for decision in await asyncio.to_thread(decisions, level(), view):
            if not self.game.match.outcome:  # The player may have conceded meanwhile.
                self.play(decision)


class TableSeat(Spectator):
    """The `Seat` of a player at this keyboard."""

    def __init__(self, table: GameTable, side: Side) -> None:
        self._table = table
        self._game = table.game
        steps = self._game.match.steps
        super().__init__(self._game.match, side)
        # A save does not say which orders were routine, so all that it holds count.
        self._orders = self.decision_steps()
        """How many steps the match had as each order was given by hand."""
        if self.hides_view and self._game.match.setup.stretch:
            # The step in which a side lets the clock run holds the stretch that it has yet to see.
            self.seek(max(self._orders, default=OPENING))
        elif self.hides_view:
            # With a shared keyboard in fog, a player is shown everything since their last decision.
            own_steps = [n for n, step in enumerate(steps, 1) if step.side == side]
            self.seek(max(own_steps, default=OPENING))
        else:
            self.seek(len(steps))

    @property
    def turn(self) -> Turn:
        match = self._game.match
        if match.outcome:
            return Turn.OVER
        if self._game.players[match.side] != HUMAN:
            return Turn.OPPONENTS
        return Turn.MINE if match.side == self.side else Turn.HAND_OVER

    @property
    def names(self) -> dict[Side, str]:
        return self._game.names

    @property
    def against_a_person(self) -> bool:
        return self._game.is_between_two

    @property
    def plans_last(self) -> bool:
        return not self._game.match.unasked

    @property
    def hides_view(self) -> bool:
        return self._game.secret

    @property
    def actions(self) -> list[Action]:
        actions = []
        for step in self._game.match.steps:
            action = step.action.action if isinstance(step.action, Queue) else step.action
            if step.side == self.side and isinstance(action, Action):
                actions.append(action)
        return actions

    def decision_steps(self) -> list[int]:
        """The index of each step that this side played, apart from its changes of plan."""
        return [
            n
            for n, step in enumerate(self._game.match.steps)
            if step.side == self.side and not isinstance(step.action, PlanChange)
        ]

    @property
    def _last_order(self) -> int:
        """An order that still waits for the other player's has nothing to show, and is passed."""
        return max((step for step in self._orders if step < self.step), default=OPENING)

    def since_last_order(self) -> Witness:
        return Retrospect(self._game.match, self.side, self._last_order, self.step)

    def onlooker(self) -> Onlooker:
        match = self._game.match
        start = last_stretch_step(match)
        if start < len(match.steps) - 1:  # It goes no further, as the plans since may be undone.
            start += 1
        return SharedSpectator(match, max(OPENING, start))

    def go_back_to(self, step: int) -> None:
        """Forget the orders from a step on, so that the news is as it was before them."""
        self._orders = [each for each in self._orders if each < step]
        self.seek(max(self._orders, default=OPENING))
        while self.next_event(step):
            pass

    def play(self, action: Decision, by_hand: bool = True) -> None:
        self._require(Turn.MINE)
        step = len(self._game.match.steps)
        self._table.play(action)
        if by_hand:
            self._note_order(action, step)

    def _note_order(self, action: Decision, step: int) -> None:
        if not isinstance(action, PlanChange):
            self._orders.append(step)
            self.log.mark_read()

    def undo(self) -> None:
        self._require(Turn.MINE)
        self._table.undo()

    async def wait(self) -> None:
        self._require(Turn.OPPONENTS)
        await self._table.play_for_the_ai()

    def hand_over(self) -> Seat:
        self._require(Turn.HAND_OVER)
        seat = self._table.seats[self._game.match.side]
        if self._game.match.setup.stretch:  # Its news dates from its own last order.
            return seat
        if self.hides_view:
            seat.log.mark_read()
        else:  # Both players have just watched it all.
            while seat.next_event():
                pass
        return seat

    def _require(self, turn: Turn) -> None:
        if self.turn is not turn:
            raise Refused(Refusal.OVER if self.turn is Turn.OVER else Refusal.WAITING)
