"""A plan in words: what the picked unit will do, and which of the squad have orders."""

from skirmish.narration.names import UnitNames
from skirmish.narration.plans import plan_in_words
from skirmish.rules.model.units import IDLING
from skirmish.tui.battle.order_entry import OrderEntry
from skirmish.tui.battle.panels import short_name
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, clickable, flow, row, rule

_MOST_ROWS = 4
_TAG_WIDTH = 4


def plan_rows(entry: OrderEntry, names: UnitNames, width: int) -> list[Row]:
    view = entry.view
    unit = entry.unit
    if not (entry.planning or (entry.clocked and (entry.plan.actions or entry.plan.at_will))):
        return []
    *first, last = plan_in_words(view, names, unit) or ["no orders yet"]
    steps = [*(f"{step}," for step in first), last]
    rows = [rule(width, "If you go on")]
    if entry.planning:
        title = f"Plan for {short_name(names, unit, width - 14)}"
        rows = [rule(width, title), _squad(entry, names, width)]
    interrupted = entry.plan.paused and bool(entry.plan.actions)
    if entry.planning and interrupted:
        steps.insert(0, "unless replaced:")
    listed = flow(steps, width, "good")
    if len(listed) > _MOST_ROWS:  # The newest orders matter most to whoever is adding more.
        listed = [row(Span("…", "good")), *listed[1 - _MOST_ROWS :]]
    forecast = [rule(width, "After that")] if entry.follows_on else []
    return [*rows, *listed, *forecast]


def _squad(entry: OrderEntry, names: UnitNames, width: int) -> Row:
    """Each unit's tag, with a count of its orders. A long squad shows the part that is picked."""
    view = entry.view
    room = (width + 1) // _TAG_WIDTH  # The last needs no space after it.
    if len(view.friends) > room:
        room = max(1, (width - 2) // _TAG_WIDTH)
    first = view.friends.index(entry.unit) // room * room
    cells = [Span("…", "dim")] if first else []
    for unit in view.friends[first : first + room]:
        role = f"{unit.side}-{'active' if unit == entry.unit else 'strong'}"
        idling = unit.task in IDLING and not view.plan(unit).call_off
        count = len(view.agenda(unit)) - idling
        orders = Span(f"{'+' if count > 9 else count or '-'} ", "dim")
        cells += clickable(
            row(Span(names.tags[unit.id], role), orders), UnitCommand(Do.CENTER, unit.id)
        )
    if first + room < len(view.friends):
        cells.append(Span("…", "dim"))
    return tuple(cells)
