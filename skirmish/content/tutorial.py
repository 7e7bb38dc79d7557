"""The small battle that teaches the game."""

from skirmish.content.library import make_setup
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.setup import Setup

_NAME = "First Steps"
_ABOUT = "Three hoodlums with pistols are coming for the yard. Stop them."

_GRID = """
..%%......####|###....
....T.....#......#..%%
..........####+###....
.1....=.............2.
......=.............2.
.1....=.....**..=....2
......=.....**..=.....
...T......,......%%...
~~~......%%...........
"""
_OURS = [
    {
        "name": "Ada",
        "level": 4,
        "dexterity": 16,
        "morale": 11,
        "weapons": ["thompson", "colt-1911"],
    },
    {
        "name": "Ben",
        "level": 4,
        "dexterity": 13,
        "morale": 11,
        "weapons": ["lee-enfield", "mills-bomb"],
    },
]
_THEIRS = [
    {"name": name, "level": 1, "dexterity": 8, "hit_points": 30, "weapons": ["luger"]}
    for name in ("Moe", "Nick", "Otto")
]


def tutorial() -> Setup:
    yard = make_map({"name": _NAME, "description": _ABOUT, "grid": _GRID})
    ours, theirs = (make_loadout({"units": units}) for units in (_OURS, _THEIRS))
    return make_setup(yard, ours, theirs, seed=6)


def is_tutorial(field: Battlefield) -> bool:
    return (field.name, field.description, field.rows) == (_NAME, _ABOUT, tuple(_GRID.split()))
