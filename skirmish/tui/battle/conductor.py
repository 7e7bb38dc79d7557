"""Running a battle for whoever is at the keyboard: the AI's turns, playback and hand-overs."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from skirmish.narration.feed import Feed
from skirmish.narration.lines import Line
from skirmish.rules.actions import Action, Wait
from skirmish.rules.events import Event, Exploded, Rolled, Sighted
from skirmish.rules.units import SIDES, Side
from skirmish.rules.view import View
from skirmish.saves.autosave import Autosaver
from skirmish.saves.encoding import SaveError
from skirmish.saves.game import HUMAN, Game


class Audience(Protocol):
    async def witness(self, event: Event, feed: Feed) -> None: ...

    async def linger(self, why: str, way_on: str) -> None:
        """Leave the screen as it is until the player has taken it in."""

    async def hand_over(self, feed: Feed) -> None:
        """Show nothing until the other player is at the keyboard."""

    def recap(self, lines: list[Line]) -> None: ...


class Conductor:
    def __init__(self, game: Game, on_save_error: Callable[[str], None]) -> None:
        self.game = game
        self.match = match = game.match
        self.secret = game.secret
        self.feeds = {side: Feed(match, side) for side in game.humans or SIDES[:1]}
        for side, feed in self.feeds.items():
            feed.seek(self._last_decision(side) + 1 if self.secret else len(match.steps))
            feed.news = len(feed.lines)
        self.viewer = match.side if match.side in self.feeds else next(iter(self.feeds))
        self._seated = not self.secret
        self._saver = Autosaver(game, on_save_error)

    @property
    def feed(self) -> Feed:
        return self.feeds[self.viewer]

    @property
    def eventful(self) -> bool:
        """Whether the last decision led to something that the viewer should take in."""
        seen = (
            each.event for each in self.match.steps[-1].records if self.viewer in each.witnesses
        )
        return any(isinstance(event, Rolled | Sighted | Exploded) for event in seen)

    def save(self) -> None:
        self._saver.save()

    def play(self, action: Action) -> None:
        self._saver.catch_up()
        self.match.play(action)
        self._saver.save()

    def undo(self) -> None:
        self._saver.catch_up()
        self.match.undo()
        self._saver.save()
        for feed in self.feeds.values():
            feed.seek(min(feed.reel.step, len(self.match.steps)))

    def flush(self) -> Path | SaveError:
        """Wait until the battle is on disk, or known not to be. Play may go on."""
        return self._saver.flush()

    def close(self) -> None:
        self._saver.close()

    async def run(self, audience: Audience) -> View | None:
        """Play on until a human must decide, and give that view. None if the battle is over."""
        match = self.match
        while not match.outcome and (level := self.game.players[match.side]) != HUMAN:
            await self._play_back(audience)
            self.play(await asyncio.to_thread(_choose, level, match.view()))
        if self.secret and not match.outcome and (match.side != self.viewer or not self._seated):
            await self._change_seats(audience)
        await self._play_back(audience)
        if match.outcome:
            return None
        self.viewer = match.side
        self.feed.seek(len(match.steps))
        return match.view()

    async def _play_back(self, audience: Audience) -> None:
        while event := self.feed.advance():
            await audience.witness(event, self.feed)

    async def _change_seats(self, audience: Audience) -> None:
        last = self.match.steps[-1]
        if self._seated and not isinstance(last.action, Wait):
            await self._play_back(audience)
            if self.eventful:
                await audience.linger(f"{self.match.side.title()} decides next.", "Hand over")
        self.viewer, self._seated = self.match.side, True
        await audience.hand_over(self.feed)
        self.feed.news = len(self.feed.lines)
        await self._play_back(audience)
        audience.recap(self.feed.lines[self.feed.news :])

    def _last_decision(self, side: Side) -> int:
        return max((n for n, step in enumerate(self.match.steps) if step.side == side), default=0)


def _choose(level: str, view: View) -> Action:
    from skirmish.ai.levels import LEVELS  # Loaded here, off the way to the first frame.

    return LEVELS[level]().choose(view)
