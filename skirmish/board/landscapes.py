"""The landscape that each value of a map's `setting` stands for. None changes how squares play."""

from dataclasses import replace
from typing import Literal, NamedTuple

from skirmish.board.board import Legend
from skirmish.board.terrain import TERRAIN

LandscapeId = Literal["desert", "snow", "farmland", "forest", "city", "trenches", "dungeon"]


class Landscape(NamedTuple):
    names: dict[str, str]
    """What it calls each terrain, by the usual name. The screen picks a tile by this name."""
    colors: dict[str, str]
    """The color of each material in daylight."""
    moonlight: tuple[float, float, float] = 0.68, 0.73, 0.90
    """What night multiplies red, green and blue by."""


LANDSCAPES: dict[LandscapeId, Landscape] = {
    "desert": Landscape(
        names={
            "wall": "adobe wall", "low wall": "mud wall", "tree": "cactus", "brush": "mesquite",
            "rubble": "rocks", "water": "creek", "crops": "sagebrush", "hedgerow": "prickly pear",
        },
        colors={
            "ground": "#dcc08c", "grit": "#c0a06a", "paving": "#cfa970", "floor": "#bb976f",
            "wall": "#ad5f2e", "face": "#6e3a24", "cover": "#8a542c", "rock": "#7d5a43",
            "leaf": "#3d7444", "scrub": "#5f6b2c", "crop": "#66795c", "wood": "#5e3d22",
            "water": "#6fb0b4", "ripple": "#d5eeea",
        },
        moonlight=(0.72, 0.76, 1.25),
    ),
    "snow": Landscape(
        names={
            "wall": "log wall", "low wall": "stone wall", "tree": "pine", "brush": "drift",
            "water": "broken ice", "crops": "dead stalks", "hedgerow": "frozen hedge",
        },
        colors={
            "ground": "#e3eaf1", "grit": "#bccadb", "paving": "#c4c8cd", "floor": "#c0ad94",
            "wall": "#6b5340", "face": "#3f2f24", "cover": "#5b6470", "rock": "#5b6470",
            "leaf": "#1f5546", "scrub": "#7f9cc0", "crop": "#8a7654", "wood": "#5e4630",
            "water": "#a9cfe6", "ripple": "#f4fbff",
        },
    ),
    "farmland": Landscape(
        names={"low wall": "stone wall", "tree": "oak", "brush": "brambles", "water": "shallows"},
        colors={
            "ground": "#47682f", "grit": "#658a42", "paving": "#6e5e3c", "floor": "#5c4832",
            "wall": "#cfc5ab", "face": "#857a64", "cover": "#b3b0a2", "rock": "#a8a596",
            "leaf": "#8fcc58", "scrub": "#9ccb66", "crop": "#e0c25a", "wood": "#c79a5b",
            "water": "#28567c", "ripple": "#7fb6e0",
        },
    ),
    "forest": Landscape(
        names={
            "wall": "log wall", "low wall": "fallen log", "tree": "fir", "brush": "ferns",
            "rubble": "rocks", "water": "shallows",
        },
        colors={
            "ground": "#37522f", "grit": "#526e42", "paving": "#625235", "floor": "#57452f",
            "wall": "#9a7a52", "face": "#5c452c", "cover": "#b08a56", "rock": "#9aa096",
            "leaf": "#62b866", "scrub": "#8bc46a", "crop": "#b9c266", "wood": "#c79a5b",
            "water": "#1f4a60", "ripple": "#6fb0c8",
        },
    ),
    "city": Landscape(
        names={
            "wall": "brick wall", "low wall": "crates", "tree": "plane tree", "brush": "weeds",
            "water": "canal", "road": "street",
        },
        colors={
            "ground": "#5a5d65", "grit": "#70747d", "paving": "#42444b", "floor": "#5a4d42",
            "wall": "#a2503c", "face": "#662f24", "cover": "#c9a064", "rock": "#a9a9a9",
            "leaf": "#6fa558", "scrub": "#8fb070", "crop": "#9fb866", "wood": "#c79a5b",
            "water": "#1d3f55", "ripple": "#5f9ab8",
        },
    ),
    "trenches": Landscape(
        names={
            "wall": "dugout wall", "low wall": "sandbags", "tree": "shattered tree",
            "brush": "weeds", "rubble": "shell hole", "water": "flooded crater",
        },
        colors={
            "ground": "#6b5638", "grit": "#85704c", "paving": "#55462f", "floor": "#52463a",
            "wall": "#8a7558", "face": "#4a3a28", "cover": "#e0cf9a", "rock": "#a39478",
            "leaf": "#a08a6a", "scrub": "#96a060", "crop": "#b0a860", "wood": "#c79a5b",
            "water": "#38504f", "ripple": "#7f9f9a",
        },
    ),
    "dungeon": Landscape(
        names={"low wall": "stone wall", "tree": "pillar", "brush": "weeds", "water": "shallows"},
        colors={
            "ground": "#5c554b", "grit": "#746c60", "paving": "#4a453e", "floor": "#5c554b",
            "wall": "#9b9a98", "face": "#5e5d5c", "cover": "#c2bba9", "rock": "#cfc8b8",
            "leaf": "#7fae6a", "scrub": "#97b57a", "crop": "#b0a860", "wood": "#d9a458",
            "water": "#1d4756", "ripple": "#6fb0c0",
        },
    ),
}  # fmt: skip


def renamed(legend: Legend, setting: LandscapeId | None) -> Legend:
    """A map's own terrain and the built-in kinds, under the names that a setting gives them."""
    if setting is None:
        return legend
    names = LANDSCAPES[setting].names
    kinds = dict(legend)
    for glyph, terrain in (TERRAIN | kinds).items():
        if terrain.name in names:
            kinds[glyph] = replace(terrain, name=names[terrain.name])
    return tuple(kinds.items())
