"""A map's grid: from text as people type it to rows of equal length."""

from collections.abc import Collection
from textwrap import dedent
from unicodedata import bidirectional, category, east_asian_width

from skirmish.board.terrain import OPEN, TERRAIN
from skirmish.content.problems import Problem, quoted
from skirmish.content.validation import composed
from skirmish.rules.model.battlefield import MOST_SQUARES, START_GLYPHS
from skirmish.rules.model.units import Side


def grid_rows(
    text: str, glyphs: Collection[str], problems: list[Problem], placed: Collection[Side] = ()
) -> tuple[str, ...]:
    """Adds what is wrong to `problems`. The sides in `placed` need no start square."""
    lines = "\n".join(composed(line.rstrip(" \t\r")) for line in text.split("\n"))
    drawn = lines.strip("\n")
    if "\t" not in drawn:  # A tab is left in, to be reported.
        drawn = dedent(drawn)
    rows = drawn.split("\n")
    width = max(map(len, rows))
    if not drawn:
        problems.append(Problem("grid", "is empty.", ("grid",)))
        return ()
    if max(width, len(rows)) > MOST_SQUARES:
        cause = f"is {width} x {len(rows)}; the limit is {MOST_SQUARES} x {MOST_SQUARES}."
        problems.append(Problem("grid", cause, ("grid",)))
        return ()
    blank_lines_above = len(lines) - len(lines.lstrip("\n"))
    problems += _unknown_glyphs(rows, {" ", *glyphs}, blank_lines_above)
    for side, glyph in START_GLYPHS.items():
        if glyph not in drawn and side not in placed:
            cause = f"has no start square for {side}. Draw a {glyph}."
            problems.append(Problem("grid", cause, ("grid",)))
    return tuple(row.replace(" ", OPEN).ljust(width, OPEN) for row in rows)


def _unknown_glyphs(rows: list[str], glyphs: set[str], blank_lines_above: int) -> list[Problem]:
    """A problem for each unknown glyph, at the place where it first appears."""
    problems = []
    for y, row in enumerate(rows):
        for glyph in sorted(set(row) - glyphs, key=row.index):
            glyphs.add(glyph)
            place = f"grid, row {y + 1}, column {row.index(glyph) + 1}"
            problems.append(Problem(place, _why_unknown(glyph), ("grid", blank_lines_above + y)))
    return problems


def _why_unknown(glyph: str) -> str:
    if glyph == "\t":
        return "is a tab, which has no fixed width. Use spaces or dots."
    if cause := glyph_fault(glyph):
        return cause
    return f"{quoted(glyph)} is not a terrain. Use one of {' '.join(TERRAIN)} or a [legend] entry."


def glyph_fault(glyph: str) -> str | None:
    """Why a character can't stand for a square."""
    if len(glyph) != 1:
        return f"{quoted(glyph)} should be one character."
    if not glyph.isprintable() or glyph.isspace() or category(glyph).startswith("M"):
        return f"U+{ord(glyph):04X} can't be seen on its own, so it can't stand for a square."
    if bidirectional(glyph) in ("R", "AL", "AN"):
        return f"U+{ord(glyph):04X} is written right to left, so it can't stand for a square."
    if east_asian_width(glyph) in ("W", "F"):
        return f"{quoted(glyph)} is two columns wide, so it can't stand for a square."
    return None
