"""A table whose two players each have a screen, so that both can play at once.

On the clock the rules ask one side and then the other. Here both plan together: what a player
decides waits in a draft until the rules ask for it, and the clock runs only once both are ready.
The drafts are saved with the battle.
"""

from dataclasses import replace

from skirmish.match.game import HUMAN, Game
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import GiveUp
from skirmish.rules.model.events import Event
from skirmish.rules.model.plans import Decision, Go, PlanChange
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.model.view import View
from skirmish.rules.planning import with_change
from skirmish.saves.autosave import Autosaver
from skirmish.seats.chat import Chat
from skirmish.seats.seat import Seat, Turn
from skirmish.seats.spectator import OPENING
from skirmish.seats.table import GameTable, TableSeat

MOST_CHANGES = 200
"""The changes of plan that a side may make while the clock is stopped.

A draft is played all at once, so a longer one would hold up the other screen.
"""


class TwoScreenTable(GameTable):
    def __init__(self, game: Game, saver: Autosaver, chat: Chat) -> None:
        self.chat = chat
        super().__init__(game, saver)
        self._announce()

    def _seat(self, side: Side) -> TableSeat:
        return _ScreenSeat(self, side)

    def is_ready(self, side: Side) -> bool:
        """Whether a side has finished giving orders: its draft has more than changes of plan."""
        return not all(isinstance(each, PlanChange) for each in self.game.drafts[side])

    def drafts_changed(self) -> None:
        self.saver.catch_up()
        self._play_drafts()
        self.saver.save()
        self._announce()

    def give_up(self, side: Side, action: GiveUp) -> None:
        """A side can give up at any time. Raises Refused if it is not allowed."""
        self.game.match.give_up(side, action)
        self.game.drafts[side].clear()
        self.drafts_changed()

    def _announce(self) -> None:
        self.chat.ready = {side for side in SIDES if self.is_ready(side)}
        self.chat.news.tell()

    def _next_drafted(self) -> Decision | None:
        """The first side's `Go` is held back until the second side is ready too."""
        match = self.game.match
        draft = self.game.drafts[match.side]
        if not draft:
            return None
        others = [side for side in match.unasked if side in self.game.humans]
        held = isinstance(draft[0], Go) and not all(map(self.is_ready, others))
        return None if held else draft.pop(0)

    async def play_for_the_ai(self) -> None:
        await super().play_for_the_ai()
        self._announce()

    def hand_to_ai(self, side: Side, level: str) -> None:
        """The orders that the side has given stand. Raises Refused once the battle is over."""
        if self.game.match.outcome:
            raise Refused(Refusal.OVER)
        self.game.players[side] = level
        self.game.series = None
        self.drafts_changed()

    def sit_down(self, side: Side) -> Seat:
        """A side's seat, wound back to its last decision: a lost link may have hidden the rest."""
        seat = self.seats[side]
        seat.seek(max(seat.decision_steps(), default=OPENING))
        return seat


class _ScreenSeat(TableSeat):
    _table: TwoScreenTable

    @property
    def hides_view(self) -> bool:
        return False

    @property
    def turn(self) -> Turn:
        match = self._game.match
        if match.outcome:
            return Turn.OVER
        if self.side in (match.side, *match.unasked) and not self._table.is_ready(self.side):
            return Turn.MINE
        return Turn.ELSEWHERE if self._game.players[match.side] == HUMAN else Turn.OPPONENTS

    @property
    def _steps_to_show(self) -> int:
        """The other side's move is held back while it could still be undone."""
        match = self._game.match
        own = not match.outcome and match.side == self.side
        return len(match.steps) if own else match.committed_steps()

    def next_event(self, until: int | None = None) -> Event | None:
        limit = self._steps_to_show
        if until is not None:
            limit = min(limit, until)
        return super().next_event(limit)

    def view(self) -> View:
        """Once the screen has caught up, the view includes the plans in this side's draft."""
        view = super().view()
        if view.outcome or self.step != self._steps_to_show:
            return view
        if self.side in self._game.match.unasked:
            view = replace(view, actor=view.first_to_plan(self.side).id)
        for change in self._game.drafts[self.side]:
            if isinstance(change, PlanChange):
                view = with_change(view, change)
        return view

    def play(self, action: Decision, by_hand: bool = True) -> None:
        if isinstance(action, GiveUp):
            self._table.give_up(self.side, action)
            return
        self._require(Turn.MINE)
        while self.next_event():  # A draft that was checked against an old view might be refused.
            pass
        if refused := refusal(self.view(), action):
            raise Refused(refused)
        draft = self._game.drafts[self.side]
        if isinstance(action, PlanChange) and self._changes_made() >= MOST_CHANGES:
            raise Refused(Refusal.TOO_MANY_CHANGES)
        draft.append(action)
        self._table.drafts_changed()
        if by_hand:
            self._note_order(action, self.step)

    def _changes_made(self) -> int:
        """This side's changes of plan since the clock stopped, whether drafted or played."""
        changes = len(self._game.drafts[self.side])
        for step in reversed(self._game.match.steps):
            if not isinstance(step.action, PlanChange):
                break
            if step.side == self.side:
                changes += 1
        return changes

    def undo(self) -> None:
        """This also takes back being ready."""
        if draft := self._game.drafts[self.side]:
            if not isinstance(draft.pop(), PlanChange):
                self.go_back_to(self.step)
        elif self.side in self._game.match.unasked:
            raise Refused(Refusal.NOTHING_TO_UNDO)
        else:
            super().undo()
        self._table.drafts_changed()

    async def wait(self) -> None:
        if self.turn is Turn.OPPONENTS:
            await super().wait()
        else:
            await self._table.chat.news.until(
                lambda: self.turn is not Turn.ELSEWHERE or self.step < self._steps_to_show
            )
