"""The battle screen between decisions: animation, pauses to take things in, and the hand-over."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from textual.app import ComposeResult
from textual.message import Message

from skirmish.narration.feed import Feed
from skirmish.narration.lines import Line
from skirmish.rules.events import Event
from skirmish.rules.units import Side
from skirmish.tui.battle import dossiers
from skirmish.tui.battle.curtain import Curtain
from skirmish.tui.battle.effects import effect_of
from skirmish.tui.battle.watching import Watching
from skirmish.tui.key_names import shown
from skirmish.tui.settings import PAUSES
from skirmish.tui.text import Span


def now() -> float:
    """By the clock that keys are stamped with."""
    return Message().time


class Pause(NamedTuple):
    why: str
    way_on: str
    """What the key bar calls going on."""


class Playback(Watching):
    """The conductor's audience."""

    def __init__(self, feed: Feed, hidden: bool) -> None:
        super().__init__(feed)
        self.skipping = asyncio.Event()
        self.go_on = asyncio.Event()
        self.lingering: Pause | None = None
        self.asked_at = 0.0
        """When the player was last asked for something. Keys typed before were not meant for it."""
        self._curtain = Curtain()
        self._draw_curtain(feed.reel.side if hidden else None)

    def parts(self) -> ComposeResult:
        yield from (self.stage, self._curtain)

    @property
    def busy(self) -> bool:
        """Whether the battle is going on by itself, with nothing asked of the player."""
        return self.go_on.is_set() or not (self.lingering or self.awaited)

    @property
    def animating(self) -> bool:
        return self.busy and self.host.settings.speed != "instant" and not self.skipping.is_set()

    def key_pressed(self, key: str, command: str | None, time: float) -> None:
        if time < self.asked_at and command != "quit":
            return
        if self.awaited and command not in ("take-over", "quit"):
            keys = self.keymap.keys("take-over")
            self._curtain.announce(self.awaited, keys, f"{shown(key)} is not a key here.")
        else:
            super().key_pressed(key, command or ("skip" if self.busy else None), time)

    async def witness(self, event: Event, feed: Feed) -> None:
        if not self.animating:
            return
        view = feed.reel.view()
        if effect := effect_of(event, view):
            self.effect = effect
            self.see(view)
            self.redraw()
            with suppress(TimeoutError):
                async with asyncio.timeout(effect.seconds * PAUSES[self.host.settings.speed]):
                    await self.skipping.wait()

    async def linger(self, why: str, way_on: str) -> None:
        self.lingering, self.effect = Pause(why, way_on), None
        self.see(self.feed.reel.view())
        await self._until_told_to_go_on()
        self.lingering = None

    async def hand_over(self, feed: Feed) -> None:
        self._draw_curtain(feed.reel.side)
        await self._until_told_to_go_on()
        self.feed, self.effect, self.note = feed, None, None
        self.see(feed.reel.view())
        self.skipping.clear()
        self._draw_curtain(None)
        self.redraw()

    def recap(self, lines: list[Line]) -> None:
        """The log shows a short recap by itself."""
        if sum(line.weight != "quiet" for line in lines) > self.stage.log_height:
            self.app.push_screen(dossiers.log_page("Meanwhile", lines, self.feed.reel.view()))
        elif lines:
            self.note = Span("The log and the map show what happened meanwhile.", "title")

    async def _until_told_to_go_on(self) -> None:
        self.go_on.clear()
        self.asked_at = now()
        self.redraw()
        await self.go_on.wait()

    def _draw_curtain(self, side: Side | None) -> None:
        self.awaited = side
        """The side that must take over before anything is shown."""
        self._curtain.display, self.stage.display = side is not None, side is None
        if side:
            self.stage.wipe()

    def redraw(self, follow: bool = True) -> None:
        if self.awaited:
            self._curtain.announce(self.awaited, self.keymap.keys("take-over"))
        else:
            super().redraw(follow)
