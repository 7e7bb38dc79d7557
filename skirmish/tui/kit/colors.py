"""The colors of each theme, and what each role on the screen is drawn with."""

from typing import Literal, NamedTuple

ThemeId = Literal["dark", "light", "color-blind"]
Colors = dict[str, str]

_DARK: Colors = {
    "page": "#0e1014", "raised": "#232933", "text": "#d9dee6", "dim": "#8791a0", "faint": "#4b5463",
    "accent": "#f0c05a", "good": "#86d08c", "bad": "#ff7d6e", "blue": "#74b4ff", "red": "#ff7d6e",
    "blue-fill": "#2a6df0", "red-fill": "#bd3328", "on-fill": "#ffffff", "bright": "#ffe9a8",
    "ground": "#2c3327", "fog": "#191c1e", "grit": "#66735c", "stone": "#c3c7cf",
    "stone-fill": "#474c56", "wood": "#c79a5b", "glass": "#86d4e3", "leaf": "#6fb562",
    "leaf-fill": "#27402a", "water": "#6aa9e0", "water-fill": "#1b3450", "gold-fill": "#4d4118",
    "walk": "#25465c", "run": "#283a41", "path": "#3d7290", "danger": "#572826",
    "area": "#6b431a", "near": "#2a4a30", "far": "#37364f", "smoke": "#5b6068",
    "cursor": "#ffe9a8", "on-cursor": "#0e1014", "paving": "#3b3a33",
    "slight": "#43392b", "deadly": "#741c5a", "warned": "#8f2620", "gaze": "#625a22",
}  # fmt: skip
_LIGHT: Colors = {
    "page": "#faf7f0", "raised": "#e8e2d3", "text": "#23272e", "dim": "#626a76", "faint": "#aeb0b0",
    "accent": "#8f5c00", "good": "#1f7a33", "bad": "#b8271b", "blue": "#1656b8", "red": "#b8271b",
    "blue-fill": "#2461c0", "red-fill": "#bd3328", "on-fill": "#ffffff", "bright": "#30291a",
    "ground": "#efecd9", "fog": "#d0cfca", "grit": "#a9a78c", "stone": "#2f343c",
    "stone-fill": "#b7b8b8", "wood": "#8a5a1c", "glass": "#0f7d94", "leaf": "#2c7326",
    "leaf-fill": "#d3e4bd", "water": "#1d62a8", "water-fill": "#bfdaf2", "gold-fill": "#f3da85",
    "walk": "#bcd9f2", "run": "#dae6e8", "path": "#86b8e6", "danger": "#f2bcb2",
    "area": "#f5c384", "near": "#bfe3ba", "far": "#d7d2ee", "smoke": "#a4a7ad",
    "cursor": "#ffcf33", "on-cursor": "#0e1014", "paving": "#e0d8c0",
    "slight": "#f5dfc4", "deadly": "#dc93c8", "warned": "#ec8f84", "gaze": "#efe08a",
}  # fmt: skip
# Blue against orange, after Okabe and Ito, so that nothing depends on telling red from green.
_COLOR_BLIND: Colors = _DARK | {
    "red": "#ffab3d", "red-fill": "#b35c00", "bad": "#ffab3d", "good": "#6fc7f5",
    "accent": "#f0e442", "danger": "#5c3c10", "area": "#63365a", "near": "#17475e",
    "far": "#3d3d3d", "leaf": "#55b9a0", "leaf-fill": "#1c3531", "ground": "#2d3134",
    "grit": "#596066", "slight": "#403a2c", "deadly": "#8a2468", "warned": "#96520a",
}  # fmt: skip

PALETTES: dict[ThemeId, Colors] = {"dark": _DARK, "light": _LIGHT, "color-blind": _COLOR_BLIND}

# A 256-color terminal has few dark or pale tints, so these are picked from its own list.
_DARK_256: Colors = {
    "page": "#121212", "raised": "#303030", "ground": "#303030", "fog": "#1c1c1c",
    "grit": "#6c6c6c",
    "paving": "#3a3a3a", "stone-fill": "#585858", "leaf-fill": "#303030", "water-fill": "#00005f",
    "gold-fill": "#5f5f00", "walk": "#005f87", "run": "#444444", "path": "#0087af",
    "danger": "#5f0000", "area": "#875f00", "near": "#005f00", "far": "#444444",
    "blue-fill": "#005fff", "red-fill": "#d70000", "dim": "#949494", "faint": "#585858",
    "red": "#ff5f5f", "bad": "#ff5f5f", "wood": "#af875f", "accent": "#ffd75f",
    "slight": "#4e4e4e", "deadly": "#87005f", "warned": "#af0000", "gaze": "#878700",
}  # fmt: skip
_LIGHT_256: Colors = {
    "page": "#ffffff", "raised": "#dadada", "ground": "#eeeeee", "fog": "#c6c6c6",
    "grit": "#9e9e9e",
    "paving": "#e4e4e4", "leaf-fill": "#d7ffaf", "water-fill": "#afd7ff", "gold-fill": "#ffd75f",
    "walk": "#afd7ff", "run": "#d7ffff", "path": "#5fafff", "danger": "#ffafaf", "area": "#ffd787",
    "near": "#afffaf", "far": "#d7d7ff", "blue-fill": "#005fd7", "red-fill": "#d70000",
    "slight": "#ffd7d7", "deadly": "#d787d7", "warned": "#ff8787", "gaze": "#ffff87",
}  # fmt: skip
PALETTES_256: dict[ThemeId, Colors] = {
    "dark": _DARK | _DARK_256,
    "light": _LIGHT | _LIGHT_256,
    "color-blind": _COLOR_BLIND
    | _DARK_256
    | {
        "red": "#ffaf00",
        "bad": "#ffaf00",
        "red-fill": "#af5f00",
        "danger": "#875f00",
        "warned": "#d75f00",
        "area": "#5f005f",
        "near": "#005f5f",
    },
}

SIXTEEN: Colors = {
    "accent": "yellow", "good": "green", "bad": "bright_red", "blue": "bright_cyan",
    "red": "bright_red", "blue-fill": "blue", "red-fill": "red", "on-fill": "bright_white",
    "wood": "yellow", "glass": "cyan", "leaf": "green", "water": "cyan",
    "deadly": "magenta", "page": "black", "faint": "bright_black", "grit": "bright_black",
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
    "blue-pointed": RoleStyle("blue-fill", "cursor", "bold"),
    "red-pointed": RoleStyle("red-fill", "cursor", "bold"),
    "flash": RoleStyle("on-cursor", "cursor", "bold", "reverse"),
    "tracer": RoleStyle("bright", always="bold"),
    # Terrain
    "open": RoleStyle("grit", fallback="dim"),
    "wall": RoleStyle("stone", "stone-fill", "bold"),
    "paved": RoleStyle("grit", "paving", fallback="dim"),
    "block": RoleStyle("dim", "stone-fill"),
    "stone": RoleStyle("dim"),
    "wood": RoleStyle("wood"),
    "door": RoleStyle("wood", "stone-fill", "bold"),
    "glass": RoleStyle("glass", "stone-fill"),
    "leaf": RoleStyle("leaf", "leaf-fill"),
    "tree": RoleStyle("leaf", "leaf-fill", "bold"),
    "water": RoleStyle("water", "water-fill"),
    "marked": RoleStyle("accent", "gold-fill", "bold"),
    # Tints: the fill tints a square, and the ink draws the tint's mark on it.
    "walk": RoleStyle("water", "walk"),
    "run": RoleStyle("dim", "run"),
    "flank": RoleStyle("good", "near", "bold"),
    "plan": RoleStyle("text", "near", "bold"),
    "path": RoleStyle("text", "path", "bold"),
    "slight": RoleStyle("dim", "slight", fallback="dim"),
    "danger": RoleStyle("bad", "danger"),
    "deadly": RoleStyle("bright", "deadly", "bold"),
    "warned": RoleStyle("bright", "warned", "bold"),
    "gaze": RoleStyle("accent", "gaze"),
    "gaze-later": RoleStyle("accent", "slight"),
    "area": RoleStyle("accent", "area", "bold"),
    "near": RoleStyle("good", "near"),
    "far": RoleStyle("dim", "far"),
    "smoke": RoleStyle("text", "smoke"),
}
