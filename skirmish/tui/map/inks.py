"""The map's colors: a landscape's materials, by day or night, in fog and under tints."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rich.style import Style
from textual.color import Color

from skirmish.board.landscapes import LANDSCAPES, LandscapeId
from skirmish.tui.kit.colors import PALETTES, ROLES, ThemeId
from skirmish.tui.kit.look import Look

Sight = Literal["seen", "remembered", "unseen"]


class Wash(NamedTuple):
    """How a tint colors the ground, where the terminal can show that."""

    color: str
    strength: float
    marked: bool = True
    """Whether its mark is drawn as well. Without color it always is."""


WASHES = {
    "walk": Wash("on-fill", 0.09),
    "flank": Wash("go", 0.22, marked=False),
    "path": Wash("reach", 0.45),
    "slight": Wash("amber", 0.22),
    "danger": Wash("alert", 0.28),
    "deadly": Wash("grave", 0.6),
    "warned": Wash("alert", 0.56, marked=False),
    "gaze": Wash("amber", 0.27, marked=False),
    "gaze-later": Wash("amber", 0.11, marked=False),
    "area": Wash("amber", 0.5, marked=False),
    "near": Wash("go", 0.3),
    "far": Wash("grave", 0.2),
    "smoke": Wash("smoke", 0.8, marked=False),
    "marked": Wash("gold", 0.5),
    "later-mark": Wash("gold", 0.18),
    "their-mark": Wash("alert", 0.2),
    "blast": Wash("amber", 1.0),
    "spark": Wash("on-fill", 1.0),
    "debris": Wash("on-cursor", 0.6),
    "flash": Wash("cursor", 1.0),
}

_PLAIN = {
    "floor": "ground", "wall": "stone-fill", "face": "stone-fill", "cover": "wood", "door": "wood",
    "rock": "dim", "block": "dim", "scrub": "leaf", "crop": "leaf", "water": "water-fill",
    "ripple": "water", "hedge": "leaf-fill",
}  # fmt: skip
"""The theme's color for each material, on a map with no setting and in 16 colors."""
_IN_EVERY_SETTING = {"glass": "#a8e6f2", "door": "#f0c080", "stone": "#e8e4dc", "block": "#b8b0a4"}
_GROUNDS = "ground", "grit", "paving", "floor", "water"
_FADES: dict[Sight, float] = {"seen": 0.0, "remembered": 0.33, "unseen": 0.6}
_PALE = 0.5
"""Marks are drawn dark on ground that is brighter than this."""
_CHECKER = 0.035
"""How much darker every other square is, so that squares can be counted."""
_WEAKEST_OF_256 = 0.1
"""With 256 colors a weaker tint would be too loud, and is left out."""
_PLATE = 0.8
"""How far a sign on the map hides the ground behind it."""
_BLACK = Color(0, 0, 0)
_WHITE = Color(255, 255, 255)


class Inks:
    def __init__(self, look: Look, setting: LandscapeId | None, night: bool) -> None:
        self.look = look
        self._materials = _materials(look, setting, night) if look.tinted else {}
        self.terrain = cache(self._terrain)
        self.mark = cache(self._mark)
        self.sign = cache(self._sign)
        self.underlined = cache(Style(underline=True).__add__)

    def _terrain(
        self, ink: str, fill: str, tint: str = "", sight: Sight = "seen", odd: bool = False
    ) -> Style:
        """`tint` is a key of `WASHES`, or empty. `odd` is for every other square."""
        if not self.look.tinted:
            name = self.look.palette.get(_PLAIN.get(ink, ink))
            # With no color at all, bright terrain would be taken for units.
            return Style(color=name, dim=sight != "seen" or ink == "grit" or not self.look.palette)
        color = self._shown(self._lit(ink, sight))
        background = self._lit(fill, sight)
        if odd and self.look.depth == "full":
            background = background.blend(_BLACK, _CHECKER)
        if tint:
            background = self._washed(background, WASHES[tint])
        return Style(color=color.hex, bgcolor=self._shown(background).hex)

    def _mark(self, role: str, under: Style, underline: bool | None = None) -> Style:
        """A role's ink on the background of `under`, pale or dark so as to stand out from it."""
        if under.bgcolor is None:
            return self.look.style(role) + Style(underline=underline)
        ink, _, always, _ = ROLES[role]
        theme: ThemeId = "dark" if self.look.theme == "light" else self.look.theme
        if Color.from_rich_color(under.bgcolor).brightness > _PALE:
            theme = "light"
        color = self._shown(Color.parse(PALETTES[theme][ink]))
        own = Style(color=color.hex, bgcolor=under.bgcolor, underline=underline)
        return Style.parse(always) + own

    def _sign(self, role: str, under: Style) -> Style:
        """A role's own style. One with no fill gets a plate, tinged by the ground."""
        style = self.look.style(role)
        if under.bgcolor is None or ROLES[role].fill:
            return style
        plate = Color.from_rich_color(under.bgcolor).blend(self._materials["page"], _PLATE)
        return style + Style(bgcolor=self._shown(plate).hex)

    def _lit(self, material: str, sight: Sight) -> Color:
        color = self._materials[material]
        if sight != "seen" and self.look.depth == "256":
            color = color.monochrome  # Its dull colors are too few to keep a hue.
        elif sight == "unseen":
            color = color.blend(color.monochrome, 0.25)
        return color.blend(self._materials["fog"], _FADES[sight])

    def _washed(self, ground: Color, wash: Wash) -> Color:
        color = self._materials[wash.color]
        strength = wash.strength
        if self.look.depth == "256" and strength < _WEAKEST_OF_256:
            return ground
        # With 256 colors, a weak tint may come out as the very color of the ground.
        while strength < 1 and self._shown(ground.blend(color, strength)) == self._shown(ground):
            strength += 0.05
        return ground.blend(color, strength)

    def _shown(self, color: Color) -> Color:
        return color if self.look.depth == "full" else _nearest_of_256(color)


inks_for = lru_cache(maxsize=8)(Inks)


def _materials(look: Look, setting: LandscapeId | None, night: bool) -> dict[str, Color]:
    """Every color that the map uses, in plain sight."""
    palette = look.palette
    plain = palette | {material: palette[name] for material, name in _PLAIN.items()}
    colors = {name: Color.parse(color) for name, color in plain.items()}
    if setting is None:
        return colors
    landscape = LANDSCAPES[setting]
    own = _IN_EVERY_SETTING | landscape.colors
    is_dark = Color.parse(own["ground"]).brightness < _PALE
    for material, text in own.items():
        color = Color.parse(text)
        if look.theme == "light" and is_dark and material not in _IN_EVERY_SETTING:
            color = color.blend(_WHITE, 0.56) if material in _GROUNDS else color.darken(0.25)
        # On dark ground, pale things still catch the moon.
        if night and (material in _GROUNDS or not is_dark or look.theme == "light"):
            r, g, b = (int(it * by) for it, by in zip(color.rgb, landscape.moonlight, strict=True))
            color = Color(r, g, b).clamped
        colors[material] = color
    colors["leaf-fill"] = colors["ground"]
    colors["hedge"] = colors["leaf"].blend(_BLACK, 0.55)
    if night and look.theme != "light":
        colors["fog"] = colors["night"]
    return colors


_LEVELS = 0, 95, 135, 175, 215, 255
_GRAYS = range(8, 239, 10)


def _nearest_of_256(color: Color) -> Color:
    """Rich's own choice turns dark, dull colors into loud ones."""
    r, g, b = (min(_LEVELS, key=lambda level: abs(level - part)) for part in color.rgb)
    gray = min(_GRAYS, key=lambda level: abs(level - 255 * color.brightness))

    def distance(other: Color) -> int:
        return sum((a - b) ** 2 for a, b in zip(color.rgb, other.rgb, strict=True))

    return min(Color(r, g, b), Color(gray, gray, gray), key=distance)
