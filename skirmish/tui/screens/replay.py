"""Watching a battle again, a decision at a time, either way."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import clamp
from textual.timer import Timer

from skirmish.narration.feed import Feed
from skirmish.rules.units import SIDES, Side
from skirmish.saves.game import Game
from skirmish.tui.battle.effects import effect_of
from skirmish.tui.battle.watching import Watching
from skirmish.tui.keys import BATTLE, Command
from skirmish.tui.screens.dialogs import message
from skirmish.tui.settings import PAUSES
from skirmish.tui.text import Row, Span, row
from skirmish.tui.widgets.keybar import Offers

_SHARED = ("back", "help", "inspect", "overlay", "zoom", "overview", "log", "briefing")
_JUMPS = {"forward": 1, "backward": -1, "far-forward": 10, "far-backward": -10}
_OPENING = 1
"""The steps of a match that nobody has played in yet."""
_LEAST_PAUSE = 0.1
"""Of the normal one: a replay that took no time would show nothing."""
_NOT_YET = "This battle can be watched once it is over. Until then each player's view is secret."


class Eyes(NamedTuple):
    side: Side
    from_above: bool = False


class ReplayScreen(Watching):
    KEYS = {
        "forward": Command(("right", "l"), "One decision on"),
        "backward": Command(("left", "h"), "One decision back"),
        "far-forward": Command(("down", "j", "pagedown"), "Ten decisions on"),
        "far-backward": Command(("up", "k", "pageup"), "Ten decisions back"),
        "first": Command(("home", "g"), "To the start"),
        "last": Command(("end", "G"), "To the end"),
        "play": Command(("space", "enter"), "Play or pause"),
        "eyes": Command(("tab",), "Whose view"),
        **{name: BATTLE[name] for name in _SHARED},
        "quit": Command(("q",), "Quit"),
    }

    def __init__(self, game: Game) -> None:
        self._match = match = game.match
        # While a battle in fog goes on, the AI's view is as secret here as it is there.
        self._fogged = bool(match.setup.fog and not match.outcome and game.humans)
        self._eyes = [Eyes(side) for side in (game.humans if self._fogged else SIDES)]
        """The views on offer, the present one first."""
        if match.outcome:
            self._eyes.insert(0, Eyes("blue", from_above=True))
        self._barred = game.secret
        self._timer: Timer | None = None
        super().__init__(self._feed(self._stops[0]))
        self.stage.display = not self._barred

    def parts(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        if self._barred:
            self.app.push_screen(message("Replay", _NOT_YET), self._leave)

    def _leave(self, _: None) -> None:
        def close() -> None:
            self.dismiss()  # Not returned: Textual would await it, which it forbids here.

        self.call_later(close)

    def _feed(self, step: int) -> Feed:
        feed = Feed(self._match, *self._eyes[0])
        feed.seek(step)
        return feed

    @property
    def _stops(self) -> list[int]:
        """The steps of which this view saw something."""
        eyes, steps = self._eyes[0], self._match.steps
        if self._fogged:  # Even a count of the enemy's decisions would tell of hidden units.
            return [*(n for n, step in enumerate(steps) if step.side == eyes.side), len(steps)]
        seen = (
            n
            for n, step in enumerate(steps, 1)
            if eyes.from_above or any(eyes.side in each.witnesses for each in step.records)
        )
        return sorted({_OPENING, *seen})

    @property
    def _place(self) -> int:
        return sum(stop <= self.feed.reel.step for stop in self._stops) - 1

    def obey(self, command: str) -> None:
        if self._barred:  # A key typed ahead may slip in as the message closes.
            return
        self.note, playing = None, self._pause()
        stops = self._stops
        match command.split():
            case [jump] if jump in _JUMPS:
                self._seek(stops[clamp(self._place + _JUMPS[jump], 0, len(stops) - 1)])
            case ["first"]:
                self._seek(stops[0])
            case ["last"]:
                self._seek(stops[-1])
            case ["seek", place]:
                self._seek(stops[int(place)])
            case ["play"] if not playing:
                if self._place == len(stops) - 1:
                    self._seek(stops[0])
                self._run_on()
            case ["eyes"]:
                self._eyes.append(self._eyes.pop(0))
                self.feed = self._feed(self.feed.reel.step)
                self._seek(self.feed.reel.step)
            case ["back"]:
                self.dismiss()
            case _:
                self.look_about(command)

    def _seek(self, step: int) -> None:
        self.feed.seek(step)
        self.feed.news, self.effect = len(self.feed.lines), None
        self.see(view := self.feed.reel.view())
        if view.actor is not None:
            self.mode.cursor = view.me.at

    def _pause(self) -> bool:
        """True if it was playing. It stops between decisions, so that stepping works from there."""
        if not self._timer:
            return False
        self._timer.stop()
        self._timer = None
        stops = self._stops
        self._seek(stops[min(self._place + 1, len(stops) - 1)])
        return True

    def _run_on(self) -> None:
        while event := self.feed.advance():
            self.see(view := self.feed.reel.view())
            self.feed.news, self.effect = len(self.feed.lines), effect_of(event, view)
            if self.effect:
                pause = self.effect.seconds * max(PAUSES[self.host.settings.speed], _LEAST_PAUSE)
                self._timer = self.set_timer(pause, self._run_on)
                break
        else:
            self._timer = None
            self._seek(len(self._match.steps))
        self.redraw()

    def status(self, width: int) -> Row:
        """The scrubber: a click on it goes there."""
        reel, last, place = self.feed.reel, len(self._stops) - 1, self._place
        eyes = Span(
            " From above " if reel.from_above else f" {reel.side.title()}'s view ", "title", "eyes"
        )
        count = f" {place:>{len(str(last))}}/{last} "
        length = width - len(eyes.text) - len(count)
        here = round(place * (length - 1) / max(1, last))
        track = (
            Span(mark, "key" if x <= here else "faint", f"seek {round(x * last / (length - 1))}")
            for x, mark in enumerate(("━" * here + "●").ljust(length, "─"))
        )
        return row(eyes, *track, Span(count, "dim"))

    def offers(self) -> tuple[Offers, Offers]:
        own = [
            ("play", "Pause" if self._timer else "Play"),
            ("backward", "Back"),
            ("forward", "On"),
            ("eyes", "View") if len(self._eyes) > 1 else None,
            ("log", "Log"),
            ("inspect", "Inspect"),
            ("overview", "Map"),
            ("zoom", "Zoom"),
        ]
        return own, [("back", "Close"), ("help", "Help")]
