"""Maps and squads made from a seed, the same on every machine."""

from skirmish.content.generate.battles import quick_battle
from skirmish.content.generate.maps import STYLES, Style, generate_map, map_text
from skirmish.content.generate.squads import ERAS, make_squad

__all__ = [
    "ERAS",
    "STYLES",
    "Style",
    "generate_map",
    "make_squad",
    "map_text",
    "quick_battle",
]
