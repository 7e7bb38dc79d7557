"""d20 turns that end by themselves, and the Space that a player presses after one anyway."""

from skirmish.narration.names import names_in
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.reload import Reload, reload_refusal
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions, refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.events import Event
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.round_events import TurnBegan
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View


def slots_to_reload(unit: Unit) -> list[int]:
    """The guns in hand that are worth reloading: those that are jammed, or half empty."""
    low = [arm for arm in unit.held if arm.jammed or 2 * arm.loaded <= arm.weapon.capacity]
    return [arm.slot for arm in low if not reload_refusal(unit, arm.slot)]


def nothing_left(view: View) -> bool:
    """Whether the unit has finished a run, and could only top up a gun that hardly needs it."""
    if refusal(view, Watch()) is not Refusal.RAN:
        return False
    if view.plan(view.me).paused or slots_to_reload(view.me):  # A paused run was cut short.
        return False
    return all(isinstance(action, Move | Reload | Wait) for action in legal_actions(view))


class SpaceGuard:
    """Keeps a Space that was meant for one turn from spending another."""

    def __init__(self) -> None:
        self._acted_in: View | None = None
        self._put_off = False
        self._what_happened = ""

    def acted(self, view: View, decision: Decision) -> None:
        self.clear()
        self._put_off = isinstance(decision, Defer)
        if not view.clocked:
            self._acted_in = view

    def notice(self, event: Event) -> None:
        """Even the same unit's turn in the same round is another turn, if it has begun anew."""
        if isinstance(event, TurnBegan):
            self._turn_passed()

    def squad_stopped(self, view: View) -> None:
        """The player may be about to stop it too."""
        if not view.clocked:
            self._what_happened = "The squad had stopped already."

    def clear(self) -> None:
        self._acted_in = None
        self._what_happened = ""

    def warning(self, view: View, key: str) -> str:
        """What to say instead of ending this turn. Empty if the player must mean this one."""
        if self._acted_in and self._acted_in.actor != view.actor:
            self._turn_passed()
        if not self._what_happened:
            return ""
        asked = names_in(view).full[view.me.id]
        return f"{self._what_happened} Press {key} again to skip {asked}'s turn."

    def _turn_passed(self) -> None:
        if last := self._acted_in:
            how = "is put off" if self._put_off else "had ended already"
            self._what_happened = f"{names_in(last).full[last.me.id]}'s turn {how}."
            self._acted_in = None
