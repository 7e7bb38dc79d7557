"""Reading One Page Dungeon's JSON export, in which the floor is a list of rectangles."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from itertools import product
from math import floor
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, FailFast, Field

from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN, WALL, WATER
from skirmish.content.importing.floor_plan import Frame
from skirmish.content.importing.json_export import parsed
from skirmish.content.importing.starts_and_marks import ImportedGrid
from skirmish.content.problems import BadFile, Problem, printable
from skirmish.content.reading import MEGABYTE
from skirmish.content.scenario_tables import MOST_AREAS
from skirmish.content.validation import LONGEST_NAME, LONGEST_PROSE
from skirmish.rules.model.battlefield import MOST_SQUARES
from skirmish.wording import count

SCALE = 2
"""A cell is 10'. At 5', a row of columns would be a wall, and every corridor single file."""
MOST_CELLS = (MOST_SQUARES - 2) // SCALE
"""On each side, which leaves room for a wall all round."""
_MOST_OVERLAP = 4
"""How many times over the rectangles may cover the largest map. Real ones don't overlap at all."""
_PILLAR = "T"

_Whole = Annotated[int, Field(ge=-100_000, le=100_000)]
_Fraction = Annotated[float, Field(ge=-100_000, le=100_000)]
_Side = Annotated[int, Field(ge=1, le=MOST_CELLS)]


class _Way(IntEnum):
    """A door's `type`. Any other is a plain door."""

    OPENING = 0
    ARCH = 2
    ENTRANCE = 3
    PORTCULLIS = 4
    DOUBLE = 5
    SECRET = 6
    STAIRS = 8
    STEPS = 9


_LEAVES: dict[int, str] = {
    **dict.fromkeys((_Way.OPENING, _Way.ENTRANCE, _Way.STAIRS, _Way.STEPS), OPEN + OPEN),
    **dict.fromkeys((_Way.PORTCULLIS, _Way.DOUBLE), CLOSED_DOOR + CLOSED_DOOR),
    _Way.ARCH: OPEN + WALL,
}
"""The two squares across each kind of doorway."""
_PLAIN_DOOR = CLOSED_DOOR + WALL


class _Cell(BaseModel):
    x: _Whole
    y: _Whole

    @property
    def corner(self) -> Square:
        return self.x * SCALE, self.y * SCALE

    def squares(self, width: int = 1, height: int = 1) -> Iterator[Square]:
        left, top = self.corner
        return product(range(left, left + width * SCALE), range(top, top + height * SCALE))


class _Room(_Cell):
    w: _Side
    h: _Side
    rotunda: bool = False

    @property
    def middle(self) -> complex:
        return complex(self.x + self.w / 2, self.y + self.h / 2) * SCALE

    def floor(self) -> Iterator[Square]:
        for x, y in self.squares(self.w, self.h):
            off = complex(x + 0.5, y + 0.5) - self.middle
            if not self.rotunda or abs(complex(off.real / self.w, off.imag / self.h)) <= SCALE / 2:
                yield x, y


class _Door(_Cell):
    dir: _Cell
    type: int = 1

    def across(self) -> list[Square]:
        x, y = self.corner
        return [(x, y), (x, y + 1) if self.dir.x else (x + 1, y)]


class _Place(BaseModel):
    x: _Fraction
    y: _Fraction


class _Note(BaseModel):
    text: Annotated[str, Field(max_length=LONGEST_PROSE)]
    ref: int | None = None
    pos: _Place


class _Dungeon(BaseModel):
    title: str = ""
    story: str = ""
    rects: Annotated[list[_Room], Field(min_length=1), FailFast()]
    doors: Annotated[list[_Door], FailFast()] = []
    notes: Annotated[list[_Note], Field(max_length=MOST_AREAS), FailFast()] = []
    columns: Annotated[list[_Cell], FailFast()] = []
    water: Annotated[list[_Cell], FailFast()] = []


def read_one_page(text: str, path: Path) -> ImportedGrid:
    if len(text) > MEGABYTE:
        raise BadFile(path, Problem("", "is larger than the limit of 1 MB for such a dungeon."))
    dungeon = parsed(_Dungeon, text, path, "Export the dungeon again as JSON.")
    frame = _frame(dungeon.rects, path)
    glyphs = _glyphs(dungeon)
    columns = range(frame.left, frame.right + 1)
    lines = range(frame.top, frame.bottom + 1)
    rows = tuple("".join(glyphs.get((x, y), WALL) for x in columns) for y in lines)

    def on_the_map(at: Square) -> Square:
        x = min(max(at[0], frame.left), frame.right)
        y = min(max(at[1], frame.top), frame.bottom)
        return x - frame.left, y - frame.top

    notes = _numbered(dungeon.notes)
    labels = {
        str(number): list(on_the_map((floor(note.pos.x * SCALE), floor(note.pos.y * SCALE))))
        for number, note in notes.items()
    }
    keys = {
        "name": _line(dungeon.title)[:LONGEST_NAME].strip(),
        "description": _line(dungeon.story)[:LONGEST_PROSE],
        "setting": "dungeon",
        "labels": labels,
    }
    entrances = [it.corner for it in dungeon.doors if it.type == _Way.ENTRANCE]
    return ImportedGrid(
        rows,
        Frame(-1, -1, len(columns), len(lines)),
        _conversions(dungeon),
        {key: value for key, value in keys.items() if value},
        [f"{number}: {_line(note.text)}" for number, note in notes.items()],
        on_the_map(entrances[0]) if entrances else None,
    )


def _frame(rooms: list[_Room], path: Path) -> Frame:
    """The outermost squares, which are a wall round all the floor."""
    left = min(it.x for it in rooms)
    top = min(it.y for it in rooms)
    right = max(it.x + it.w for it in rooms)
    bottom = max(it.y + it.h for it in rooms)
    if max(right - left, bottom - top) > MOST_CELLS:
        cause = f"span {right - left} x {bottom - top} cells; the limit is {MOST_CELLS} each way."
        raise BadFile(path, Problem("rects", cause))
    if sum(it.w * it.h for it in rooms) > _MOST_OVERLAP * MOST_CELLS**2:
        raise BadFile(path, Problem("rects", "hold more floor than the largest map."))
    return Frame(left * SCALE - 1, top * SCALE - 1, right * SCALE, bottom * SCALE)


def _glyphs(dungeon: _Dungeon) -> dict[Square, str]:
    """What is on each square that isn't rock."""
    rooms = {square: room for room in dungeon.rects for square in room.floor()}
    glyphs = dict.fromkeys(rooms, OPEN)
    drawn = {square: WATER for cell in dungeon.water for square in cell.squares()}
    for column in dungeon.columns:
        if room := rooms.get(column.corner):
            drawn[_column_square(column.corner, room.middle)] = _PILLAR
    for door in dungeon.doors:
        drawn |= dict(zip(door.across(), _LEAVES.get(door.type, _PLAIN_DOOR), strict=True))
    return glyphs | {square: glyph for square, glyph in drawn.items() if square in glyphs}


def _column_square(corner: Square, middle: complex) -> Square:
    """A column stands where four squares meet. It takes the outer one, to keep a room symmetric."""
    x, y = corner
    return x - 1 if x < middle.real else x, y - 1 if y < middle.imag else y


def _numbered(notes: list[_Note]) -> dict[int, _Note]:
    """In order, by the numbers on the dungeon's own page if each has one."""
    by_ref = {note.ref: note for note in notes if note.ref is not None and 0 <= note.ref < 1000}
    if len(by_ref) < len(notes):
        return dict(enumerate(notes, 1))
    return {number: by_ref[number] for number in sorted(by_ref)}


def _line(text: str) -> str:
    return printable(" ".join(text.split()))


def _conversions(dungeon: _Dungeon) -> list[str]:
    ways = Counter(door.type for door in dungeon.doors)
    notes = [f"Each of the dungeon's cells is 10', or {SCALE} x {SCALE} squares."]
    if secret := ways[_Way.SECRET]:
        notes.append(f"Made plain doors of {count(secret, 'secret door')}.")
    if gates := ways[_Way.PORTCULLIS]:
        notes.append(f"Made plain doors of {count(gates, 'portcullis', 'portcullises')}.")
    if stairs := ways[_Way.STAIRS] + ways[_Way.STEPS]:
        notes.append(f"Made open ground of {count(stairs, 'flight')} of stairs.")
    if dungeon.notes:
        labels = count(len(dungeon.notes), "note")
        notes.append(f"Made numbered labels of {labels}. The text is at the top of the file.")
    return notes
