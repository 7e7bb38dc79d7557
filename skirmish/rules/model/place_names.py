"""A mission's areas in words."""

import re

from skirmish.board.squares import Square
from skirmish.rules.model.battlefield import MARKS, Area, Battlefield

_CORNERS = re.compile(r"\d+,\d+( to \d+,\d+)?")
"""The name of an area that its file gives only by its corners."""
_PARTS = (
    ("northwest", "north", "northeast"),
    ("west", "middle", "east"),
    ("southwest", "south", "southeast"),
)


def place_name(field: Battlefield, area: Area) -> str:
    """The area's own name or, since a player is shown no coordinates, what and where it is."""
    if not (area.at and area.to and _CORNERS.fullmatch(area.name)):
        return area.name
    middle = (area.at[0] + area.to[0]) // 2, (area.at[1] + area.to[1]) // 2
    terrain = field.board.terrain(middle)
    what = MARKS.name
    if area.at == area.to:
        what = f"the {terrain.name}" if terrain.enter == "no" else "the marked square"
    return f"{what} in the {_part_of_the_map(field, middle)}"


def _part_of_the_map(field: Battlefield, square: Square) -> str:
    grid = field.board.grid
    across = int(3 * (square[0] + 0.5) / grid.width)
    down = int(3 * (square[1] + 0.5) / grid.height)
    return _PARTS[down][across]
