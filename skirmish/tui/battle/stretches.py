"""Two players at one keyboard on the clock: who watches each stretch, and who plans next."""

import asyncio
from typing import TYPE_CHECKING

from skirmish.rules.model.units import OTHER, Side
from skirmish.seats.seat import Seat, Turn
from skirmish.tui.battle.conference import Conference
from skirmish.tui.battle.lull import Lull
from skirmish.tui.battle.phases import BehindCurtain, CallingBoth
from skirmish.tui.kit.text import Span

if TYPE_CHECKING:
    from skirmish.tui.battle.screen import BattleScreen


class Stretches:
    def __init__(self, screen: "BattleScreen") -> None:
        self._screen = screen
        self._at_keyboard: Side | None = None
        for routine in screen.routines.values():
            routine.lull = Lull()

    async def find_planner(self) -> None:
        """Go on until the screen's seat is that of a player who must plan, or the battle ends."""
        raise NotImplementedError

    @property
    def go_label(self) -> str:
        """What comes of saying that the plans are made."""
        seat = self._screen.seat
        if self._runs_the_clock():
            return "Run the clock"
        return f"Pass to {seat.names[OTHER[seat.side]]}"

    @property
    def conference(self) -> Conference | None:
        """The screen's phase, if it is that one."""
        phase = self._screen.phase
        return phase if isinstance(phase, Conference) else None

    def _runs_the_clock(self) -> bool:
        return self._screen.seat.plans_last

    def _deciding_seat(self) -> Seat:
        seat = self._screen.seat
        return seat.hand_over() if seat.turn is Turn.HAND_OVER else seat

    async def _pass_keyboard(self, seat: Seat) -> None:
        await self._screen.stay_in(BehindCurtain(seat.side))
        self._sit_down(seat)

    def _sit_down(self, seat: Seat) -> None:
        self._at_keyboard = seat.side
        self._screen.sit_down(seat)


class StretchesInFog(Stretches):
    """Each player watches alone. Whoever has the keyboard is asked at every stop.

    So the clock never runs on with nobody asked, and nothing on the planner's screen tells
    whether the other player will be passed over.
    """

    @property
    def go_label(self) -> str:
        seat = self._screen.seat
        may_pass_over = seat.view().time and not seat.plans_last
        return f"{super().go_label} if needed" if may_pass_over else super().go_label

    async def find_planner(self) -> None:
        screen = self._screen
        while screen.seat.turn is not Turn.OVER:
            seat = self._deciding_seat()
            if seat.side == self._at_keyboard:
                return
            routine = screen.routines[seat.side]
            routine.prepare(seat)
            if self._at_keyboard and routine.has_nothing_to_decide(seat.view()):
                routine.go_on(seat)
                name = seat.names[seat.side]
                screen.note = Span(f"{name}'s orders stood, and the clock ran.", "title")
                await asyncio.sleep(0)  # Let a key in.
            else:
                await self._pass_keyboard(seat)
                await screen.show_missed()


class OpenStretches(Stretches):
    """Both players watch each stretch, and then agree who plans."""

    def __init__(self, screen: "BattleScreen") -> None:
        super().__init__(screen)
        self._onlooker = screen.seat.onlooker()
        self._seats: dict[Side, Seat] = {}
        self._both_watching = False
        self._going_on: set[Side] = set()
        """The sides that keep their plans at this stop."""

    def _runs_the_clock(self) -> bool:
        return super()._runs_the_clock() or OTHER[self._screen.seat.side] in self._going_on

    async def find_planner(self) -> None:
        while True:
            if self._onlooker.is_behind:
                await self._watch_together()
            if self._screen.seat.turn is Turn.OVER:
                return
            seat = self._deciding_seat()
            self._seats[seat.side] = seat
            routine = self._screen.routines[seat.side]
            if seat.side in self._going_on:
                routine.run_on(seat)
            elif seat.side == self._at_keyboard:
                return
            else:
                routine.catch_up(seat)
                await self._give_keyboard(seat)

    async def _give_keyboard(self, seat: Seat) -> None:
        if self._both_watching:  # They have just been told who is to look away.
            self._both_watching = False
            self._sit_down(seat)
        else:
            await self._pass_keyboard(seat)

    async def _watch_together(self) -> None:
        screen = self._screen
        if not self._both_watching:
            await screen.stay_in(CallingBoth())
        self._both_watching = True
        self._at_keyboard = None
        self._onlooker.log.mark_read()
        await screen.show_to_both(self._onlooker)
        if screen.seat.turn is not Turn.OVER:
            await self._confer()

    async def _confer(self) -> None:
        first = self._deciding_seat()
        self._seats[first.side] = first
        sides = (first.side,) if first.plans_last else (first.side, OTHER[first.side])
        conference = Conference(first.names, sides, tuple(filter(self._has_a_decision, sides)))
        self._screen.repeats.arm()
        await self._screen.stay_in(conference)
        self._going_on = set(sides)
        if not conference.runs_on:
            self._going_on -= set(conference.planners)

    def _has_a_decision(self, side: Side) -> bool:
        seat = self._seats.get(side)
        if seat is None:  # Its player has not planned since the battle was loaded.
            return True
        routine = self._screen.routines[side]
        routine.catch_up(seat)
        return not routine.has_nothing_to_decide(seat.view())
