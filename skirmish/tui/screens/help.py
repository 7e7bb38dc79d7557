"""Help: the keys as they are bound, the map's legend, and the rules."""

from collections.abc import Callable
from functools import partial
from io import StringIO

from rich.console import Console
from rich.markdown import Markdown
from rich.segment import Segment

from skirmish.board.terrain import TERRAIN
from skirmish.home import shipped
from skirmish.tui.battle.legend import sign_rows, terrain_rows, unit_rows
from skirmish.tui.keys import BATTLE, Keymap
from skirmish.tui.screens.dialogs import Dialog
from skirmish.tui.text import Row, Span, fit, row, tabs, width_of, wrap
from skirmish.tui.widgets.lines import Lines
from skirmish.tui.widgets.menu import Pager

_MOUSE = (
    "1-9 move the cursor as on a keypad, or pick a fire mode. Mouse: point to preview, click to "
    "confirm, right-click to back out. Keys and rows can be clicked too."
)
_CHAPTERS = {
    "Board": ("The board",),
    "Gear": ("Units and gear",),
    "d20": ("d20",),
    "Percentile": ("Percentile",),
    "Blasts": ("Explosions",),
    "Odds": ("What the preview",),
    "Sources": ("From the texts",),
}
"""The tabs of the rules, by how their headings in the manual begin."""


class Help(Dialog[None]):
    way_out = "Close"
    offers = (("right", "Next page"), ("down", "Scroll"))

    def __init__(self, keymap: Keymap) -> None:
        self._pages: dict[str, Callable[[int], list[Row]]] = {
            "Keys": partial(_keys, keymap),
            "Legend": lambda width: _legend(self.host.look.ascii_only, width),
            **{tab: partial(_rules, headings) for tab, headings in _CHAPTERS.items()},
        }
        self._page = 0
        self._tabs, self._pager = Lines(classes="one-row"), Pager(self._pages["Keys"])
        super().__init__("Help", self._tabs, self._pager)

    def command_for(self, key: str) -> str | None:
        return "right" if key == "tab" else super().command_for(key)

    def obey(self, command: str) -> None:
        turns = {f"pick {n + 1}": n for n in range(len(self._pages))}
        turns |= {"left": self._page - 1, "right": self._page + 1}
        if command in turns:
            self._page = turns[command] % len(self._pages)
            self._pager.turn_to(list(self._pages.values())[self._page])
        else:
            self._pager.steer(command)
            super().obey("back" if command in ("help", "confirm") else command)

    def redraw(self) -> None:
        super().redraw()
        self._tabs.show([tabs(self._pages, self._page)])
        self._pager.redraw()


def _keys(keymap: Keymap, width: int) -> list[Row]:
    rows = [row(Span(fit(key, 6), "key"), f" {text}") for key, text in keymap.table()]
    mouse = wrap(_MOUSE, width, "dim") if keymap.commands is BATTLE else []
    return _two_columns(rows, width) + mouse


def _legend(ascii_only: bool, width: int) -> list[Row]:
    terrain, pieces = terrain_rows(TERRAIN, (), ascii_only), unit_rows() + sign_rows()
    rows = [*terrain, *[()] * (len(pieces) - len(terrain)), *pieces]
    advice = "Cover counts when it is right next to a unit, on the side that faces the shooter."
    return [*_two_columns(rows, width), (), *wrap(advice, width, "dim")]


def _two_columns(rows: list[Row], width: int) -> list[Row]:
    half = (len(rows) + 1) // 2
    gutter = max(width // 2, *(width_of(each) + 1 for each in rows[:half]))
    pairs = zip(rows[:half], [*rows[half:], ()], strict=False)
    return [row(*left, " " * (gutter - width_of(left)), *right) for left, right in pairs]


def _rules(headings: tuple[str, ...], width: int) -> list[Row]:
    intro, *chapters = (shipped() / "docs" / "rules.md").read_text("utf-8").split("\n## ")
    text = "".join(f"\n## {each}" for each in chapters if each.startswith(headings))
    text = intro + text if headings is _CHAPTERS["Sources"] else text
    lines = Console(file=StringIO(), width=width).render_lines(Markdown(text), pad=False)
    return [tuple(Span(segment.text, _role(segment)) for segment in line) for line in lines]


def _role(segment: Segment) -> str:
    style = segment.style
    if style and (style.underline or (style.color and not style.bgcolor)):
        return "title" if segment.text.strip("─━ ") else "faint"
    return "strong" if style and style.bold else "text"
