"""Who acts when: the order of play, or the timeline on the clock."""

from bisect import insort
from typing import NamedTuple

from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import waits_until
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.panels import short_name
from skirmish.tui.battle.unit_pieces import badge_of
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import (
    Row,
    Span,
    clickable,
    row,
    width_of,
)

_ROUTINE = ("walk", "wait", "watching")
"""The tasks that are the least urgent to show."""
_LOW, _MIDDLE, _HIGH = range(3)


class PlannedAction(NamedTuple):
    """Where on the clock the action under the cursor would land."""

    name: str
    ticks: int


class _Entry(NamedTuple):
    when: int
    urgency: int
    """The least urgent entries are the first to be left out of the strip."""
    full: Row
    """The entry's cell in the strip."""
    brief: Row
    """The same cell, with the unit's tag in place of its name."""


class Timeline:
    """The order of play for one view. Only the planned action changes with the cursor."""

    def __init__(self, view: View, names: UnitNames) -> None:
        self.view = view
        self._names = names
        self._clocked = view.clocked
        slots = RULESETS[view.rules].order_of_play(view)
        entries = [self._unit_entry(unit, waits_until(view, unit) or when) for unit, when in slots]
        self._entries = sorted(entries, key=lambda entry: entry.when) if view.clocked else entries
        for charge in view.charges:
            self._insert(self._entries, charge.due, charge.weapon.name, "bad")

    def strip(self, plan: PlannedAction | None, width: int) -> Row:
        """The order as one row. To fit, names shrink to tags, and then some are only counted."""
        entries = self._entries_with(plan)
        cells = {n: entry.full for n, entry in enumerate(entries)}
        excess = sum(map(width_of, cells.values())) - width
        if excess >= 0:
            cells = {n: entry.brief for n, entry in enumerate(entries)}
            excess = sum(map(width_of, cells.values())) - width
        if excess >= 0:
            excess += len(f"…{len(entries)} more")
        for n in sorted(cells, key=lambda n: (entries[n].urgency, -n)):
            if excess >= 0:
                excess -= width_of(cells.pop(n))
        spans = [span for cell in cells.values() for span in cell]
        if left_out := len(entries) - len(cells):
            spans.append(Span(f"…{left_out} more", "dim"))
        return (Span(" "), *spans)

    def _entries_with(self, plan: PlannedAction | None) -> list[_Entry]:
        entries = self._entries.copy()
        if plan:
            self._insert(entries, self.view.time + plan.ticks, plan.name, "chosen")
        return entries

    def _insert(self, entries: list[_Entry], tick: int, what: str, role: str) -> None:
        cell = row(Span(f"{self._when(tick)} {what}", role), "  ")
        insort(entries, _Entry(tick, _HIGH, cell, cell), key=lambda entry: entry.when)

    def _unit_entry(self, unit: Unit, when: int) -> _Entry:
        active = unit.id == self.view.actor
        name = short_name(self._names, unit, 12)
        task = f" {self._task(unit)}".rstrip()
        stamp = self._when(when)
        # These are out of their initiative's place.
        if unit.id in self.view.follows:
            stamp = "→"
        elif unit.has(Perk.ACTS_LAST) and not self._clocked:
            stamp = "last"
        badge = Span(badge_of(self.view, unit), "title")

        def cell(called: str) -> Row:
            who = Span(f"▸{name}", f"{unit.side}-active") if active else Span(called, unit.side)
            spans = row(Span(f"{stamp} ", "dim"), who, badge, Span(f"{task}  ", "dim"))
            return clickable(spans, UnitCommand(Do.CENTER, unit.id))

        if active:
            urgency = _HIGH
        elif unit.task in _ROUTINE:
            urgency = _LOW
        else:
            urgency = _MIDDLE
        tag = self._names.tags[unit.id]
        return _Entry(when, urgency, cell(name), cell(tag))

    def _task(self, unit: Unit) -> str:
        if waits_until(self.view, unit):
            return "waiting"
        doing = labels.doing(self.view, unit) if self._clocked else ""
        if unit.task_at is not None and unit.task_at in self.view.units:
            return f"{doing}→{self._names.tags[unit.task_at]}"
        return doing

    def _when(self, when: int) -> str:
        if not self._clocked:
            return str(when)
        return f"+{(when - self.view.time) / 10:.1f}" if when > self.view.time else "now"
