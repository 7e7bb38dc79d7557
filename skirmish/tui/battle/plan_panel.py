"""A plan in words: what the picked unit will do, and which of the squad have orders."""

from skirmish.narration.names import UnitNames
from skirmish.narration.plans import plan_in_words
from skirmish.narration.stops import whose_plans
from skirmish.rules.model.units import IDLING, Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.order_entry import OrderEntry
from skirmish.tui.battle.panels import short_name
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, clickable, flow, row, rule, wrap

_MOST_ROWS = 4
_TAG_WIDTH = 4
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
"""An ordinary digit would read as part of a tag such as R1."""


def plan_rows(entry: OrderEntry, names: UnitNames, width: int) -> list[Row]:
    has_plan = entry.view.clocked and entry.plan.has_orders
    if entry.planning:
        title = f"Plan for {short_name(names, entry.unit, width - 14)}"
        rows = _stop_rows(entry, names, width)
        rows += [rule(width, title), _squad_row(entry, names, width)]
    elif has_plan:
        rows = [rule(width, "If you go on")]
    else:
        return []
    rows += _order_rows(entry, names, width)
    if entry.follows_on:
        rows.append(rule(width, "After that"))
    return rows


def _stop_rows(entry: OrderEntry, names: UnitNames, width: int) -> list[Row]:
    if not entry.stopped_for:
        return []
    text = f"{entry.stopped_for} {whose_plans(entry.view, names)}"
    return [rule(width, "The clock has stopped"), *wrap(text.strip(), width, "title")]


def _order_rows(entry: OrderEntry, names: UnitNames, width: int) -> list[Row]:
    *earlier, last = plan_in_words(entry.view, names, entry.unit) or ["no orders yet"]
    steps = [f"{step}," for step in earlier] + [last]
    interrupted = entry.plan.paused and (entry.plan.actions or entry.unit.task == "walk")
    if entry.planning and interrupted:
        steps.insert(0, "unless replaced:")
    rows = flow(steps, width, "good")
    if len(rows) > _MOST_ROWS:  # The newest orders matter most to whoever is adding more.
        return [row(Span("…", "good")), *rows[-(_MOST_ROWS - 1) :]]
    return rows


def _squad_row(entry: OrderEntry, names: UnitNames, width: int) -> Row:
    """Each unit's tag and how many orders it has. A long squad is shown one page at a time."""
    view = entry.view
    per_page = (width + 1) // _TAG_WIDTH  # The last tag needs no space after it.
    if len(view.friends) > per_page:
        per_page = max(1, (width - 2) // _TAG_WIDTH)  # Leave room for a "…" at each end.
    page = view.friends.index(entry.unit) // per_page
    first = page * per_page
    cells = []
    if first > 0:
        cells.append(Span("…", "dim"))
    for unit in view.friends[first : first + per_page]:
        style = "active" if unit == entry.unit else "strong"
        tag = Span(names.tags[unit.id], f"{unit.side}-{style}")
        orders = Span(f"{_order_count(view, unit)} ", "dim")
        cells += clickable(row(tag, orders), UnitCommand(Do.CENTER, unit.id))
    if first + per_page < len(view.friends):
        cells.append(Span("…", "dim"))
    return tuple(cells)


def _order_count(view: View, unit: Unit) -> str:
    """How many orders the unit has, in one character. Standing idle is not an order."""
    count = len(view.agenda(unit))
    if unit.task in IDLING and not view.plan(unit).call_off:
        count -= 1
    if count == 0:
        return "-"
    return "+" if count > 9 else _RAISED_DIGITS[count]
