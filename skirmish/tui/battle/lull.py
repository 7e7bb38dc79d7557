"""Whether a stop between two stretches leaves a side with nothing to decide."""

from collections.abc import Collection

from skirmish.narration.names import names_in
from skirmish.rules.model.clock_events import CALLED_OFF, Dropped, Finished, Skipped, Stopped
from skirmish.rules.model.events import Event, Fired, Halted, UnitEvent
from skirmish.rules.model.fate_events import Aided, Fell, MetFate, Panicked, Rallied, Wavered
from skirmish.rules.model.mission_events import Woke
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import firm_agenda
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import perils, signs

_MOMENT = 10
"""In fewer ticks than this, what everybody was seen to be doing has hardly moved on."""


class Lull:
    """Follows what one side sees, from when its player last had the chance to plan."""

    def __init__(self) -> None:
        self._began: int | None = None
        self._news = False
        self._stirred = False
        """Whether the side saw anything but its own units going about their orders."""
        self._came_free: set[int] = set()

    def begin(self, view: View) -> None:
        self._began = view.time
        self._news = False
        self._stirred = False
        self._came_free.clear()

    def notice(self, event: Event, view: View) -> None:
        if _is_news(event, view):
            self._news = True
        if isinstance(event, Fired) or not (_is_ours(event, view) or isinstance(event, Stopped)):
            self._stirred = True
        if isinstance(event, Finished | Rallied | Aided | Woke):
            self._came_free.add(event.unit)

    def holds(self, view: View, marching: Collection[int] = ()) -> bool:
        """Whether there is nothing to decide. `marching` is the units that a squad move orders."""
        squad = [unit for unit in view.fighting(view.side) if not unit.unaware]
        if not squad:
            return True
        if self._began is None or self._news:
            return False
        passed = view.time - self._began
        freed = [it for it in squad if it.id in self._came_free and it.id not in marching]
        idle = [unit for unit in freed if not _has_orders(view, unit)]
        if passed < _MOMENT:  # One that has just fired is still busy with its gun.
            return all(unit.due > view.time for unit in idle)
        if not any(unit.id in marching or _has_orders(view, unit) for unit in squad):
            return False  # Its player may have pressed Space by mistake.
        if idle or self._stirred or passed >= signs.QUIET_ROUNDS * RULESETS[view.rules].ROUND:
            return False
        return not (signs.time_running_out(view) or perils.to_the_battle(view, names_in(view)))


def _is_ours(event: Event, view: View) -> bool:
    unit = view.units.get(event.unit) if isinstance(event, UnitEvent) else None
    return unit is not None and unit.side == view.side


def _is_news(event: Event, view: View) -> bool:
    if isinstance(event, Fell | MetFate | Panicked | Wavered) or signs.squad_news(event, view):
        return True
    if any(unit.id == signs.attacked(event) for unit in view.friends):
        return True
    if isinstance(event, Dropped):
        return _is_ours(event, view) and event.why != CALLED_OFF
    return isinstance(event, Halted | Skipped) and _is_ours(event, view)


def _has_orders(view: View, unit: Unit) -> bool:
    """Without fog both players read who is to plan, so only what both can see may count."""
    if unit.task:
        return True
    return view.fog and bool(firm_agenda(view, unit))
