"""The replay screen, which steps through a battle's decisions forward or backward."""

from bisect import bisect_right
from typing import NamedTuple

from textual.geometry import clamp

from skirmish.match.game import Game
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.model.view import View
from skirmish.seats.spectator import OPENING, Spectator
from skirmish.tui.battle.playback_screen import PlaybackScreen
from skirmish.tui.kit.commands import Command, Do, Select
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import BATTLE, KeyBinding
from skirmish.tui.kit.settings import PAUSES
from skirmish.tui.kit.text import Row, Span, row

_SHARED = (Do.BACK, Do.HELP, Do.INSPECT, Do.OVERLAY, Do.ZOOM, Do.OVERVIEW, Do.LOG, Do.BRIEFING)
_JUMPS = {Do.FORWARD: 1, Do.BACKWARD: -1, Do.FAR_FORWARD: 10, Do.FAR_BACKWARD: -10}
_LEAST_PAUSE = 0.1
"""The shortest pause, as a share of the normal one. An instant replay would show nothing."""
NOT_YET = "This battle can be watched once it is over. Until then each player's view is secret."


class Viewpoint(NamedTuple):
    side: Side
    from_above: bool = False


class ReplayScreen(PlaybackScreen):
    witness: Spectator

    KEYS = {
        Do.FORWARD: KeyBinding(("right", "l"), "Forward one step"),
        Do.BACKWARD: KeyBinding(("left", "h"), "Back one step"),
        Do.FAR_FORWARD: KeyBinding(("down", "j", "pagedown"), "Forward ten steps"),
        Do.FAR_BACKWARD: KeyBinding(("up", "k", "pageup"), "Back ten steps"),
        Do.FIRST: KeyBinding(("home", "g"), "To the start"),
        Do.LAST: KeyBinding(("end", "G"), "To the end"),
        Do.PLAY: KeyBinding(("space", "enter"), "Play or pause"),
        Do.EYES: KeyBinding(("tab",), "Change whose view is shown"),
        **{name: BATTLE[name] for name in _SHARED},
        Do.QUIT: KeyBinding(("q",), "Quit"),
    }

    def __init__(self, game: Game) -> None:
        match = game.match
        self._match = match
        # While a battle with secrets is unfinished, the replay must not show the AI's view.
        self._secret = bool(match.setup.has_secrets and not match.outcome and game.humans)
        sides = game.humans if self._secret else SIDES
        self._viewpoints = [Viewpoint(side) for side in sides]
        """The views on offer, the present one first."""
        if match.outcome:
            self._viewpoints.insert(0, Viewpoint("blue", from_above=True))
        spectator = Spectator(match, *self._viewpoints[0])
        spectator.seek(self._stops[0])
        super().__init__(spectator)

    @property
    def pace(self) -> float:
        return max(PAUSES[self.services.settings.speed], _LEAST_PAUSE)

    @property
    def _stops(self) -> list[int]:
        """The steps that the replay can stop at: those in which this view saw something."""
        viewpoint = self._viewpoints[0]
        steps = self._match.steps
        if self._secret:  # Even a count of the enemy's decisions would tell of hidden units.
            own = [n for n, step in enumerate(steps) if step.side == viewpoint.side]
            return [*own, len(steps)]
        stops = {OPENING}
        for n, step in enumerate(steps, 1):
            seen = any(viewpoint.side in record.witnesses for record in step.records)
            if seen or viewpoint.from_above:
                stops.add(n)
        return sorted(stops)

    @property
    def _place(self) -> int:
        """The index of the last stop that has been reached."""
        return bisect_right(self._stops, self.witness.step) - 1

    def handle_command(self, command: Command) -> None:
        self.note = None
        was_playing = self._pause()
        stops = self._stops
        match command:
            case Do() if command in _JUMPS:
                self._seek(stops[clamp(self._place + _JUMPS[command], 0, len(stops) - 1)])
            case Do.FIRST:
                self._seek(stops[0])
            case Do.LAST:
                self._seek(stops[-1])
            case Select(place):
                self._seek(stops[place])
            case Do.PLAY if not was_playing:
                if self._place == len(stops) - 1:
                    self._seek(stops[0])
                self.play_on()
            case Do.EYES:
                self._viewpoints.append(self._viewpoints.pop(0))
                step = self.witness.step
                self.witness = Spectator(self._match, *self._viewpoints[0])
                self._seek(step)
            case Do.BACK:
                self.dismiss()
            case _:
                self.handle_view_command(command)

    def _seek(self, step: int) -> None:
        self.witness.seek(step)
        self.frame = None
        view = self.witness.view()
        self.see(view)
        if view.actor is not None:
            self.mode.cursor = view.me.at

    def _pause(self) -> bool:
        """Pause at the next decision, so that stepping works from there. True if it was playing."""
        if not self.playing:
            return False
        self.stop_playing()
        stops = self._stops
        self._seek(stops[min(self._place + 1, len(stops) - 1)])
        return True

    def see(self, view: View) -> None:
        super().see(view)
        self.battle_log.mark_read()  # Or the traces of the whole battle would pile up on the map.

    def played_out(self) -> None:
        self._seek(len(self._match.steps))
        self.redraw()

    def status(self, width: int) -> Row:
        """The progress bar. A click on it jumps to that point."""
        spectator = self.witness
        last = len(self._stops) - 1
        place = self._place
        whose = "From above" if spectator.from_above else f"{spectator.side.title()}'s view"
        viewpoint = Span(f" {whose} ", "title", Do.EYES)
        digits = len(str(last))
        count = f" {place:>{digits}}/{last} "
        length = width - len(viewpoint.text) - len(count)
        here = round(place * (length - 1) / max(1, last))
        bar = ("━" * here + "●").ljust(length, "─")
        track = []
        for x, mark in enumerate(bar):
            stop = round(x * last / (length - 1))
            track.append(Span(mark, "key" if x <= here else "faint", Select(stop)))
        return row(viewpoint, *track, Span(count, "dim"))

    def offers(self) -> tuple[Offers, Offers]:
        own = [
            (Do.PLAY, "Pause" if self.playing else "Play"),
            (Do.BACKWARD, "Back"),
            (Do.FORWARD, "Forward"),
            (Do.EYES, "View") if len(self._viewpoints) > 1 else None,
            (Do.LOG, "Log"),
            (Do.INSPECT, "Inspect"),
            (Do.OVERVIEW, "Map"),
            (Do.ZOOM, "Zoom"),
        ]
        return own, [(Do.BACK, "Close"), (Do.HELP, "Help")]
