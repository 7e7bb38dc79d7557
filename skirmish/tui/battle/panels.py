"""The text round the map: the header, units' blocks and the log."""

from collections.abc import Sequence

from rich.cells import cell_len

from skirmish.narration import words
from skirmish.narration.lines import Line
from skirmish.narration.roster import Roster
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import Unit
from skirmish.rules.view import View
from skirmish.tui.text import (
    Row,
    Span,
    clickable,
    clip,
    flow,
    meter,
    row,
    spread,
    wrap,
)

_MOST_NEWS = 100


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


def vigor(unit: Unit) -> float:
    """The share that is left of whichever runs out first: hit points, or room for shock."""
    return min(unit.hp, unit.max_hp - unit.shock) / unit.max_hp


def name_row(roster: Roster, unit: Unit, width: int) -> Row:
    name = row(
        Span(roster.tags[unit.id], f"{unit.side}-unit"),
        Span(f" {roster.names[unit.id]}", f"{unit.side}-strong"),
    )
    health = row(*meter(vigor(unit), 8, unit.side), f" {unit.hp}/{unit.max_hp}")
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


def state_rows(view: View, unit: Unit, width: int) -> list[Row]:
    states = words.states(view, unit)
    return flow([f"{state}," for state in states[:-1]] + states[-1:], width, "title")


def unit_rows(view: View, roster: Roster, unit: Unit, width: int) -> list[Row]:
    return [
        name_row(roster, unit, width),
        *weapon_rows(unit, width),
        *state_rows(view, unit, width),
    ]


def latest(lines: Sequence[Line], news: int, height: int) -> list[Line]:
    """The last lines. If the news from `news` on would not fit, its quiet lines give way first."""
    fresh = list(lines[max(news, len(lines) - _MOST_NEWS) :])
    if len(fresh) <= height:
        return list(lines[-height:])
    for line in [each for each in fresh[:-1] if each.weight == "quiet"][: len(fresh) - height]:
        fresh.remove(line)
    if len(fresh) > height:
        more = f"…{len(fresh) - height + 1} lines before these are in the whole log"
        fresh = [Line(more, weight="quiet", time=fresh[-height].time), *fresh[1 - height :]]
    return fresh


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
