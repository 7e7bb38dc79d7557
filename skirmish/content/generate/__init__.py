"""Maps and squads made from a seed, the same on every machine."""

from skirmish.content.generate.maps import (
    DEFAULT_SIZE,
    SMALLEST,
    STYLES,
    Style,
    generate_map,
    map_text,
)
from skirmish.content.generate.quick import quick_battle
from skirmish.content.generate.squads import ERAS, make_squad

__all__ = [
    "DEFAULT_SIZE",
    "ERAS",
    "SMALLEST",
    "STYLES",
    "Style",
    "generate_map",
    "make_squad",
    "map_text",
    "quick_battle",
]
