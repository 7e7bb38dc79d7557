"""The text round the map: the header, the order of play, units' blocks and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from skirmish.narration import words
from skirmish.narration.log import Line
from skirmish.narration.roster import Roster
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import Unit
from skirmish.rules.view import View
from skirmish.tui.text import (
    Row,
    Span,
    clickable,
    clip,
    fit,
    flow,
    meter,
    row,
    rule,
    spread,
    width_of,
    wrap,
)


class Plan(NamedTuple):
    """Where on the clock the action under the cursor would land."""

    name: str
    ticks: int


class _Entry(NamedTuple):
    when: int
    unit: Unit | None
    what: str
    role: str


def header(view: View, width: int) -> Row:
    rules, field = RULESETS[view.rules], view.field
    now, limit = words.moment(view.rules, view.time), rules.time_limit(field)
    clock = f"{now} of {words.seconds(limit) if rules.CLOCKED else limit}"
    right = [Span(f"  {clock.capitalize()} ")]
    if field.objective == "hold":
        right[:0] = [
            Span("◇ ", "title"),
            Span(f"Blue {view.points['blue']} ", "blue-strong"),
            Span(f"Red {view.points['red']} ", "red-strong"),
            Span(f"of {field.points}", "dim"),
        ]
    left = row(Span(f" {field.name}", "title"), Span(f"  {view.rules}", "dim"))
    if field.objective in ("breakthrough", "leader"):
        left += (Span(f"  {field.objective}", "dim"),)
    return clickable(spread(left, tuple(right), width), "briefing")


def _timeline(view: View, plan: Plan | None) -> list[_Entry]:
    rules = RULESETS[view.rules]
    entries = [
        _Entry(when, unit, words.doing(view, unit) if rules.CLOCKED else "", unit.side)
        for unit, when in rules.order_of_play(view)
    ]
    if not rules.CLOCKED:
        return entries
    entries += [_Entry(each.due, None, each.weapon.name, "bad") for each in view.charges]
    if plan:
        entries.append(_Entry(view.time + plan.ticks, None, plan.name, "chosen"))
    return sorted(entries, key=lambda entry: entry.when)


def _when(view: View, entry: _Entry) -> str:
    if not RULESETS[view.rules].CLOCKED:
        return str(entry.when)
    return f"+{(entry.when - view.time) / 10:.1f}" if entry.when > view.time else "now"


def order_strip(view: View, roster: Roster, plan: Plan | None, width: int) -> Row:
    """Who acts next, in one row. To fit, names shrink to tags and the least urgent entries go."""
    entries = _timeline(view, plan)
    for brief in False, True:
        cells = {n: _strip_cell(view, roster, entry, brief) for n, entry in enumerate(entries)}
        if (excess := sum(map(width_of, cells.values())) - width) < 0:
            break
    for n in sorted(cells, key=lambda n: (_urgency(view, entries[n]), -n)):
        if excess >= 0:
            excess -= width_of(cells.pop(n))
    return (Span(" "), *(span for cell in cells.values() for span in cell))


def _urgency(view: View, entry: _Entry) -> int:
    if entry.unit is None or entry.unit.id == view.actor:
        return 2
    return int(entry.unit.task not in ("walk", "wait", "watching"))


def _strip_cell(view: View, roster: Roster, entry: _Entry, brief: bool) -> Row:
    when, unit = _when(view, entry), entry.unit
    if unit is None:
        return row(Span(f"{when} {entry.what}", entry.role), "  ")
    name = (
        roster.tags[unit.id] if brief and unit.id != view.actor else clip(roster.names[unit.id], 10)
    )
    who = (
        Span(f"▸{name}", f"{unit.side}-active") if unit.id == view.actor else Span(name, unit.side)
    )
    what = f" {_task(view, roster, entry)}".rstrip()
    spans = row(Span(f"{when} ", "dim"), who, Span(f"{what}  ", "dim"))
    return clickable(spans, f"look {unit.id}")


def _task(view: View, roster: Roster, entry: _Entry) -> str:
    target = entry.unit.task_at if entry.unit else None
    if target is not None and target in view.units:
        return f"{entry.what}→{roster.tags[target]}"
    return "" if entry.what == "ready" else entry.what


def squads(view: View, roster: Roster, plan: Plan | None, width: int) -> list[Row]:
    """The order of play in full, then the units that have acted, and the enemies last seen."""
    entries, clocked = _timeline(view, plan), RULESETS[view.rules].CLOCKED
    rows = [rule(width, "Timeline" if clocked else "Order of play")]
    for entry in entries:
        when = Span(f"{_when(view, entry):>{4 if clocked else 2}} ", "dim")
        if entry.unit:
            rows.append(
                _squad_row(view, roster, entry.unit, when, _task(view, roster, entry), width)
            )
        else:
            rows.append(row(when, Span(entry.what, entry.role)))
    listed = {entry.unit.id for entry in entries if entry.unit}
    done = [unit for unit in view.everyone() if unit.id not in listed]
    rows += [_squad_row(view, roster, unit, Span(" · ", "faint"), "", width) for unit in done]
    for unit, time in view.markers.values():
        seen = row(Span(f"last seen {words.moment(view.rules, time)}", "dim"))
        rows.append(
            spread(row(Span(" ? ", "dim"), Span(roster.names[unit.id], unit.side)), seen, width)
        )
    return rows


def _squad_row(view: View, roster: Roster, unit: Unit, when: Span, doing: str, width: int) -> Row:
    state = doing or " ".join(words.states(view, unit)[:1])
    name = Span(fit(roster.names[unit.id], 9), f"{unit.side}{'-strong' * (unit.id == view.actor)}")
    spans = row(
        when,
        name,
        " ",
        *meter(unit.hp / unit.max_hp, 5, unit.side),
        f"{unit.hp:>3} ",
        Span(state, "dim"),
    )
    return clickable(spread(spans, (), width + 1), f"look {unit.id}")


def name_row(roster: Roster, unit: Unit, width: int) -> Row:
    name = row(
        Span(roster.tags[unit.id], f"{unit.side}-unit"),
        Span(f" {roster.names[unit.id]}", f"{unit.side}-strong"),
    )
    health = row(*meter(unit.hp / unit.max_hp, 8, unit.side), f" {unit.hp}/{unit.max_hp}")
    return clickable(spread(name, health, width), f"inspect {unit.id}")


def weapon_rows(unit: Unit, width: int) -> list[Row]:
    rows = [
        spread(
            row(arm.weapon.name),
            row(Span(words.supply(arm), "text" if arm.loaded and not arm.jammed else "bad")),
            width,
        )
        for arm in unit.held
    ]
    return rows or [row(Span("Nothing in hand", "dim"))]


def unit_rows(view: View, roster: Roster, unit: Unit, width: int) -> list[Row]:
    states = flow([f"{state}," for state in words.states(view, unit)], width + 1, "title")
    if states:
        states[-1] = row(Span(states[-1][0].text[:-1], "title"))
    return [name_row(roster, unit, width), *weapon_rows(unit, width), *states]


def log_rows(lines: Sequence[Line], view: View, width: int, whole: bool = False) -> list[Row]:
    """A row a line, with as much of its arithmetic as fits; or, if `whole`, all of it."""
    rows: list[Row] = []
    for line in lines:
        stamp = f"{line.time / 10:>5.1f} " if RULESETS[view.rules].CLOCKED else " "
        room = width - len(stamp)
        first, *more = wrap(line.text, room, _role(line))
        fits = not more and cell_len(line.text) + 2 + cell_len(line.detail) <= room
        if line.detail and (fits or not whole) and not more:
            first += (Span(clip(f"  {line.detail}", room - cell_len(line.text)), "dim"),)
        elif line.detail:
            more += [row("  ", *each) for each in wrap(line.detail, room - 2, "dim")]
        rows += [row(Span(stamp, "dim"), *first), *(row(" " * len(stamp), *each) for each in more)]
    return rows


def _role(line: Line) -> str:
    if line.weight == "heading":
        return "title"
    if line.weight == "strong":
        return f"{line.side}-strong" if line.side else "strong"
    return "dim" if line.weight == "quiet" else line.side or "text"
