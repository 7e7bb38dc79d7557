"""The base of the screens that play recorded events by themselves, on a timer."""

from textual.app import ComposeResult
from textual.timer import Timer

from skirmish.narration.log import Log
from skirmish.seats.seat import Witness
from skirmish.tui.battle.animation import EffectFrame, frames_of
from skirmish.tui.battle.view_screen import BattleViewScreen


class PlaybackScreen(BattleViewScreen):
    def __init__(self, witness: Witness) -> None:
        super().__init__(witness.view())
        self.witness = witness
        self._timer: Timer | None = None
        self._frames: list[EffectFrame] = []
        """Those of the present event that are still to come."""

    @property
    def battle_log(self) -> Log:
        return self.witness.log

    @property
    def playing(self) -> bool:
        return self._timer is not None

    @property
    def pace(self) -> float:
        """How long a frame is shown, as a share of its normal time."""
        raise NotImplementedError

    def played_out(self) -> None:
        """There are no more events."""
        raise NotImplementedError

    def parts(self) -> ComposeResult:
        yield self.panes

    def next_frame(self) -> bool:
        """Go on to the next frame, of this event or a later one. False if there is none."""
        while not self._frames and (event := self.witness.next_event()):
            view = self.witness.view()
            self.see(view)
            self._frames = frames_of(event, view)
        self.frame = self._frames.pop(0) if self._frames else None
        return self.frame is not None

    def play_on(self) -> None:
        self.next_frame()
        self.show_frame()

    def show_frame(self) -> None:
        """Draw the frame that is due, and set a timer for the one after."""
        if self.frame:
            self._timer = self.set_timer(self.frame.seconds * self.pace, self._time_is_up)
            self.redraw()
        else:
            self._timer = None
            self.played_out()

    def _time_is_up(self) -> None:
        if self.playing:  # A key may have come between the timer and this call.
            self.play_on()

    def stop_playing(self) -> None:
        self._frames = []
        if self._timer:
            self._timer.stop()
            self._timer = None
