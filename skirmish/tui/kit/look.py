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


class Look:
    def __init__(self, theme: ThemeId, depth: Depth, ascii_only: bool) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self.depth = depth
        self.tinted = depth in ("full", "256")
        """Whether background tints can be told apart."""
        by_depth = {"full": PALETTES[theme], "256": PALETTES_256[theme], "sixteen": SIXTEEN}
        self.palette: Colors = by_depth.get(depth, {})
        self.style = cache(self._style)

    def _style(self, role: str, on: str = "page") -> Style:
        """A role's style. `on` is the fill behind it, unless it has its own."""
        ink, fill, always, fallback = ROLES[role]
        if self.tinted:
            colors = Style(color=self.palette[ink], bgcolor=self.palette[fill or on])
            return Style.parse(always) + colors
        # With 16 colors or none, a text style such as reverse stands in for a missing color.
        color = self.palette.get(ink)
        background = self.palette.get(fill)
        has_its_color = background if fill else color
        effects = always if has_its_color else f"{always} {fallback}"
        return Style.parse(effects) + Style(color=color, bgcolor=background)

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
    "+": "┌┐└┘├┤┬┴┼╭╮╰╯┏┓┗┛┣┫┳┻╋╔╗╚╝½⊕",
    "#": "█▀▇▆▓■▟▙▣▚▞",
    "=": "▄▅≡",
    "_": "▁▂▃",
    ":": "•▒∴",
    ".": "·░…▖▗",
    "'": "◦’",
    "o": "●",
    "~": "≈",
    "T": "♣",
    "@": "◎",
    "n": "♪",
    "t": "†",
    "P": "⚐",
    "*": "★◆◇✶",
    "w": "ω",
    **dict(zip("123456789", "¹²³⁴⁵⁶⁷⁸⁹", strict=True)),
    "x": "×╳",
    ">": "→▸›»",
    "<": "←‹◂",
    "^": "↑▲♦",
    "v": "↓▼",
    "/": "╱↗↙‡",
    "\\": "╲↖↘",
}
_TO_ASCII = {ord(fancy): plain for plain, fancies in _STAND_INS.items() for fancy in fancies}


class _AsciiOnly(LineFilter):
    """Swaps the game's drawing characters for plain ones as the screen is written."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(_TO_ASCII)) for each in segments]


ASCII_ONLY = _AsciiOnly()
