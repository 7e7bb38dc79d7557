"""The colors of each theme, and what each role on the screen is drawn with."""

from typing import Literal, NamedTuple

ThemeId = Literal["dark", "light", "color-blind"]
Colors = dict[str, str]

_DARK: Colors = {
    "page": "#0e1014", "raised": "#232933", "text": "#d9dee6", "dim": "#8791a0", "faint": "#4b5463",
    "accent": "#f0c05a", "good": "#86d08c", "bad": "#ff7d6e", "blue": "#74b4ff", "red": "#ff7d6e",
    "blue-fill": "#2a6df0", "red-fill": "#cf2f24", "on-fill": "#ffffff", "bright": "#ffe9a8",
    "blue-deep": "#1c4aa8", "red-deep": "#931f18", "lost": "#16181d", "peril": "#ff8a7a",
    "ground": "#333c2d", "fog": "#0e1014", "night": "#060a1c", "grit": "#66735c",
    "stone": "#c3c7cf", "stone-fill": "#474c56", "wood": "#c79a5b", "glass": "#86d4e3",
    "leaf": "#6fb562", "leaf-fill": "#2c4830", "water": "#6aa9e0", "water-fill": "#1b3450",
    "paving": "#454339", "cursor": "#ffe14d", "on-cursor": "#0e1014",
    # Tints, at their full strength.
    "reach": "#3d9bff", "go": "#2fd060", "gold": "#ffc61a", "amber": "#ff8c1a",
    "alert": "#f01c14", "grave": "#b0189c", "smoke": "#8b9098",
}  # fmt: skip
_LIGHT: Colors = _DARK | {
    "page": "#faf7f0", "raised": "#e8e2d3", "text": "#23272e", "dim": "#565d68", "faint": "#aeb0b0",
    "accent": "#7d5000", "good": "#17662a", "bad": "#b01a10", "blue": "#1149a8", "red": "#b01a10",
    "blue-fill": "#2461c0", "bright": "#30291a",
    "ground": "#efecd9", "fog": "#4c5058", "grit": "#a9a78c", "stone": "#2f343c",
    "stone-fill": "#b7b8b8", "wood": "#8a5a1c", "glass": "#0f7d94", "leaf": "#2c7326",
    "leaf-fill": "#d3e4bd", "water": "#1d62a8", "water-fill": "#bfdaf2", "paving": "#e0d8c0",
}  # fmt: skip
# Blue against orange, after Okabe and Ito, so that nothing depends on telling red from green.
_COLOR_BLIND: Colors = _DARK | {
    "red": "#ffab3d", "red-fill": "#c25e00", "red-deep": "#874100", "bad": "#ffab3d",
    "good": "#6fc7f5", "accent": "#f0e442", "leaf": "#55b9a0", "leaf-fill": "#1c3531",
    "ground": "#34393c", "grit": "#596066",
    "go": "#19d9e6", "gold": "#f0e442", "alert": "#f06a00", "amber": "#cc79a7", "peril": "#ffab3d",
}  # fmt: skip

PALETTES: dict[ThemeId, Colors] = {"dark": _DARK, "light": _LIGHT, "color-blind": _COLOR_BLIND}

# A 256-color terminal has few dark or pale colors, so these are picked from its own list.
_DARK_256: Colors = {
    "page": "#121212", "raised": "#303030", "ground": "#3a3a3a", "grit": "#6c6c6c",
    "paving": "#444444", "stone-fill": "#585858", "leaf-fill": "#3a3a3a", "water-fill": "#00005f",
    "blue-fill": "#005fff", "red-fill": "#d70000", "blue-deep": "#005faf", "red-deep": "#870000",
    "lost": "#1c1c1c", "dim": "#949494", "faint": "#585858",
    "red": "#ff5f5f", "bad": "#ff5f5f", "wood": "#af875f", "accent": "#ffd75f",
}  # fmt: skip
_LIGHT_256: Colors = {
    "page": "#ffffff", "raised": "#dadada", "ground": "#eeeeee", "grit": "#9e9e9e",
    "paving": "#e4e4e4", "leaf-fill": "#d7ffaf", "water-fill": "#afd7ff",
    "blue-fill": "#005fd7", "red-fill": "#d70000", "blue-deep": "#005faf", "red-deep": "#870000",
    "lost": "#1c1c1c",
}  # fmt: skip
_COLOR_BLIND_256: Colors = {
    "red": "#ffaf00", "bad": "#ffaf00", "red-fill": "#d75f00", "red-deep": "#875f00",
}  # fmt: skip
PALETTES_256: dict[ThemeId, Colors] = {
    "dark": _DARK | _DARK_256,
    "light": _LIGHT | _LIGHT_256,
    "color-blind": _COLOR_BLIND | _DARK_256 | _COLOR_BLIND_256,
}

SIXTEEN: Colors = {
    "accent": "yellow", "good": "green", "bad": "bright_red", "blue": "bright_cyan",
    "red": "bright_red", "blue-fill": "blue", "red-fill": "red", "on-fill": "bright_white",
    "wood": "yellow", "glass": "cyan", "leaf": "green", "water": "cyan",
    "water-fill": "cyan", "peril": "bright_red",
    "page": "black", "faint": "bright_black", "grit": "bright_black",
}  # fmt: skip
"""With 16 colors there are no tints. Any color not listed here is the terminal's default."""


class RoleStyle(NamedTuple):
    ink: str
    """The text color's name in the palette."""
    fill: str = ""
    """The background color's name, if the role has its own."""
    always: str = ""
    """A text style, such as bold, for every terminal."""
    fallback: str = ""
    """The text style to use where the fill, or a faint ink, can't be shown."""


ROLES: dict[str, RoleStyle] = {
    # Text
    "text": RoleStyle("text"),
    "strong": RoleStyle("text", always="bold"),
    "dim": RoleStyle("dim"),
    "faint": RoleStyle("faint", fallback="dim"),
    "title": RoleStyle("accent", always="bold"),
    "key": RoleStyle("accent", always="bold"),
    "good": RoleStyle("good"),
    "bad": RoleStyle("bad"),
    "blue": RoleStyle("blue"),
    "red": RoleStyle("red"),
    "blue-strong": RoleStyle("blue", always="bold"),
    "red-strong": RoleStyle("red", always="bold"),
    "neutral": RoleStyle("good"),
    "neutral-strong": RoleStyle("good", always="bold"),
    "chosen": RoleStyle("page", "accent", "bold", "reverse"),
    # Units
    "blue-unit": RoleStyle("on-fill", "blue-fill", "bold", "reverse"),
    "red-unit": RoleStyle("on-fill", "red-fill", "bold", "underline"),
    "neutral-unit": RoleStyle("page", "good", "bold", "italic"),
    "neutral-active": RoleStyle("page", "good", "bold underline", "italic"),
    "blue-active": RoleStyle("page", "blue", "bold underline", "reverse"),
    "red-active": RoleStyle("page", "red", "bold underline", "reverse"),
    "blue-pointed": RoleStyle("blue-deep", "cursor", "bold"),
    "red-pointed": RoleStyle("red-deep", "cursor", "bold"),
    "neutral-pointed": RoleStyle("on-cursor", "cursor", "bold"),
    "blue-health": RoleStyle("on-fill", "blue-deep"),
    "red-health": RoleStyle("on-fill", "red-deep"),
    "neutral-health": RoleStyle("page", "good"),
    "blue-shaded": RoleStyle("on-fill", "blue-deep", "bold"),
    "red-shaded": RoleStyle("on-fill", "red-deep", "bold"),
    "neutral-shaded": RoleStyle("good", "lost", "bold"),
    "lost": RoleStyle("on-fill", "lost"),
    "badge": RoleStyle("cursor", "lost", "bold"),
    "flash": RoleStyle("on-cursor", "cursor", "bold", "reverse"),
    "struck": RoleStyle("red-fill", "on-fill", "bold", "reverse"),
    "harm": RoleStyle("cursor", "lost", "bold", "reverse"),
    "peril": RoleStyle("peril", "lost", "bold", "reverse"),
    "tracer": RoleStyle("bright", always="bold"),
    # The marks of tints. `inks.WASHES` has their colors.
    "walk": RoleStyle("blue", always="bold"),
    "run": RoleStyle("dim", fallback="dim"),
    "flank": RoleStyle("good", always="bold"),
    "path": RoleStyle("text", always="bold"),
    "slight": RoleStyle("dim", fallback="dim"),
    "danger": RoleStyle("bad"),
    "deadly": RoleStyle("bright", always="bold"),
    "warned": RoleStyle("bright", always="bold"),
    "gaze": RoleStyle("accent"),
    "gaze-later": RoleStyle("accent"),
    "area": RoleStyle("accent", always="bold"),
    "near": RoleStyle("good"),
    "far": RoleStyle("dim"),
    "smoke": RoleStyle("text"),
    "marked": RoleStyle("bright", always="bold"),
    "later-mark": RoleStyle("accent"),
    "their-mark": RoleStyle("bad"),
    "spark": RoleStyle("accent", always="bold"),
    "debris": RoleStyle("accent"),
    "blast": RoleStyle("bright", always="bold"),
}
