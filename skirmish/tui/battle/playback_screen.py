"""The base of the screens that play recorded events by themselves, on a timer."""

from textual.app import ComposeResult
from textual.timer import Timer

from skirmish.narration.log import Log
from skirmish.seats.seat import Witness
from skirmish.tui.battle.animation import effect_of
from skirmish.tui.battle.view_screen import BattleViewScreen


class PlaybackScreen(BattleViewScreen):
    def __init__(self, witness: Witness) -> None:
        super().__init__(witness.view())
        self.witness = witness
        self._timer: Timer | None = None

    @property
    def battle_log(self) -> Log:
        return self.witness.log

    @property
    def playing(self) -> bool:
        return self._timer is not None

    @property
    def pace(self) -> float:
        """How long an effect is shown, as a share of its normal time."""
        raise NotImplementedError

    def played_out(self) -> None:
        """There are no more events."""
        raise NotImplementedError

    def parts(self) -> ComposeResult:
        yield self.panes

    def next_effect(self) -> bool:
        """Go on to the next event that has an animation. False if there is none."""
        self.effect = None
        while not self.effect and (event := self.witness.next_event()):
            view = self.witness.view()
            self.see(view)
            self.effect = effect_of(event, view)
        return self.effect is not None

    def play_on(self) -> None:
        self.next_effect()
        self.show_effect()

    def show_effect(self) -> None:
        """Draw the effect that is due, and set a timer for the one after."""
        if self.effect:
            self._timer = self.set_timer(self.effect.seconds * self.pace, self._time_is_up)
            self.redraw()
        else:
            self._timer = None
            self.played_out()

    def _time_is_up(self) -> None:
        if self.playing:  # A key may have come between the timer and this call.
            self.play_on()

    def stop_playing(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
