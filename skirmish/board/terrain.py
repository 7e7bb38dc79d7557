"""The kinds of terrain, by the glyph that a map draws them with."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal


class Cover(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2

    @property
    def word(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Terrain:
    name: str
    enter: Literal["normal", "double", "no"] = "normal"
    opaque: bool = False
    cover: Cover = Cover.NONE
    toughness: int = 0
    """How many dice of blast turn this terrain to rubble; 0 if no blast can."""


OPEN, WALL, RUBBLE, CLOSED_DOOR, OPEN_DOOR = ".", "#", ",", "+", "/"
WINDOW = "|"
WATER = "~"
BLUE_START = "1"
RED_START = "2"
MARKED = "*"

TERRAIN: dict[str, Terrain] = {
    OPEN: Terrain("open ground"),
    WALL: Terrain("wall", "no", True, Cover.HEAVY, 3),
    "T": Terrain("tree", "no", True, Cover.HEAVY, 3),
    "=": Terrain("low wall", "no", False, Cover.HEAVY, 3),
    WINDOW: Terrain("window", "no", False, Cover.HEAVY, 1),
    "%": Terrain("brush", "double", False, Cover.LIGHT, 1),
    RUBBLE: Terrain("rubble", "double", False, Cover.LIGHT),
    WATER: Terrain("water", "double"),
    CLOSED_DOOR: Terrain("closed door", "double", True, Cover.HEAVY, 1),
    OPEN_DOOR: Terrain("open door", toughness=1),
    BLUE_START: Terrain("open ground"),
    RED_START: Terrain("open ground"),
    MARKED: Terrain("marked ground"),
}
