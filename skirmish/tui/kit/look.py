"""How things are drawn in this terminal, with this theme."""

from functools import cache
from typing import Literal

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from skirmish.tui.kit.colors import PALETTES, PALETTES_256, ROLES, SIXTEEN, Colors, ThemeId

Depth = Literal["full", "256", "sixteen", "none"]

_FOG_FADE = 0.35


class Look:
    def __init__(self, theme: ThemeId, depth: Depth, ascii_only: bool) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self._depth = depth
        self.tinted = depth in ("full", "256")
        """Whether background tints can be told apart."""
        by_depth = {"full": PALETTES[theme], "256": PALETTES_256[theme], "sixteen": SIXTEEN}
        self.palette: Colors = by_depth.get(depth, {})
        self.style = cache(self._style)

    def _style(self, role: str, on: str = "page", tint: str = "", fogged: bool = False) -> Style:
        """A role's style. `on` is the fill behind it, and a tint's fill replaces the role's own."""
        if not self.tinted:
            return self._untinted_style(role, fogged)
        ink, fill, always, _ = ROLES[role]
        color = self.palette[ink]
        background = self.palette[fill or on]
        if tint:
            background = self.palette[ROLES[tint].fill]
        if fogged:
            color = self._fade(color)
            is_bare_ground = not tint and (not fill or role == "paved")
            if is_bare_ground:
                background = self.palette["fog"]
            elif self._depth == "full":
                background = self._fade(background)
        return Style.parse(always) + Style(color=color, bgcolor=background)

    def _untinted_style(self, role: str, fogged: bool) -> Style:
        """With 16 colors or none, a text style such as reverse stands in for a missing color."""
        ink, fill, always, fallback = ROLES[role]
        color = self.palette.get(ink)
        background = self.palette.get(fill)
        effects = [always]
        has_its_color = background if fill else color
        if not has_its_color:
            effects.append(fallback)
        if fogged:
            effects.append("dim")
        return Style.parse(" ".join(effects)) + Style(color=color, bgcolor=background)

    def _fade(self, color: str) -> str:
        return Color.parse(color).blend(Color.parse(self.palette["fog"]), _FOG_FADE).hex

    def textual_theme(self) -> Theme:
        """The same colors, for Textual's own widgets."""
        if not self.tinted:
            return BUILTIN_THEMES["ansi-light" if self.theme == "light" else "ansi-dark"]
        colors = self.palette
        return Theme(
            name=f"skirmish-{self.theme}",
            primary=colors["accent"],
            secondary=colors["blue"],
            accent=colors["accent"],
            error=colors["bad"],
            success=colors["good"],
            foreground=colors["text"],
            background=colors["page"],
            surface=colors["raised"],
            panel=colors["raised"],
            dark=self.theme != "light",
        )


_STAND_INS = {
    "-": "─━═╌–—▔‾",
    "|": "│┃┆║▏▕▎▌▐▊▍▋▉",
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯┏┓┗┛┣┫┳┻╋╔╗╚╝½",
    "#": "█▀▇▆▓■▟▙",
    "=": "▄▅",
    "_": "▁▂▃",
    ":": "•▒∴",
    ".": "·░…",
    "'": "◦’",
    "o": "●",
    "~": "≈",
    "T": "♣",
    "@": "◎",
    "n": "♪",
    "t": "†",
    "P": "⚐",
    "*": "★◆◇✶",
    "x": "×",
    ">": "→▸›»",
    "<": "←‹◂",
    "^": "↑▲",
    "v": "↓▼",
    "/": "╱↗↙",
    "\\": "╲↖↘",
}
_TO_ASCII = {ord(fancy): plain for plain, fancies in _STAND_INS.items() for fancy in fancies}


class _AsciiOnly(LineFilter):
    """Swaps the game's drawing characters for plain ones as the screen is written."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(_TO_ASCII)) for each in segments]


ASCII_ONLY = _AsciiOnly()
