"""Help: the keys as they are bound, the map's legend, the terms and the rules."""

from collections.abc import Callable
from functools import partial
from io import StringIO

from rich.console import Console
from rich.markdown import Markdown
from rich.segment import Segment

from skirmish.home import shipped
from skirmish.tui.base.terms import term_rows
from skirmish.tui.battle.legend import ground_rows, piece_rows
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Digit, Do
from skirmish.tui.kit.dialogs import Dialog
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.look import Look
from skirmish.tui.kit.menu import Pager
from skirmish.tui.kit.text import Row, Span, fit, row, tabs, width_of, wrap

_MOUSE = (
    "1-9 move the cursor as on a keypad, or pick a fire mode. Mouse: point to preview, click to "
    "confirm, right-click to back out. Keys and rows can be clicked too."
)
_CHAPTERS = {
    "Board": ("The board",),
    "Gear": ("Units and gear",),
    "Fight": ("The fight",),
    "d20": ("d20",),
    "Clock": ("Percentile",),
    "Blasts": ("Explosions",),
    "Odds": ("What the preview",),
    "Sources": ("From the texts",),
}
"""The tabs of the rules, by how their headings in the manual begin."""


class HelpDialog(Dialog[None]):
    back_label = "Close"
    offers = ((Do.RIGHT, "Next page"), (Do.DOWN, "Scroll"))

    def __init__(self, keymap: Keymap) -> None:
        self._pages: dict[str, Callable[[int], list[Row]]] = {
            "Keys": partial(_keys, keymap),
            "Legend": lambda width: _legend(self.services.look, width),
            "Terms": term_rows,
            **{tab: partial(_rules, headings) for tab, headings in _CHAPTERS.items()},
        }
        self._page = 0
        self._tabs = TextRows(classes="one-row")
        self._pager = Pager(self._pages["Keys"])
        super().__init__("Help", self._tabs, self._pager)

    def command_for(self, key: str) -> Command | None:
        return Do.RIGHT if key == "tab" else super().command_for(key)

    def handle_command(self, command: Command) -> None:
        turns: dict[Command, int] = {Digit(n + 1): n for n in range(len(self._pages))}
        turns |= {Do.LEFT: self._page - 1, Do.RIGHT: self._page + 1}
        if command in turns:
            self._page = turns[command] % len(self._pages)
            self._pager.turn_to(list(self._pages.values())[self._page])
        else:
            self._pager.steer(command)
            super().handle_command(Do.BACK if command in (Do.HELP, Do.CONFIRM) else command)

    def redraw(self) -> None:
        super().redraw()
        self._tabs.show([tabs(self._pages, self._page)])
        self._pager.redraw()


def _keys(keymap: Keymap, width: int) -> list[Row]:
    table = keymap.table()
    gutter = max(6, *(len(key) for key, _ in table))
    rows = [row(Span(fit(key, gutter), "key"), f" {text}") for key, text in table]
    mouse = wrap(_MOUSE, width, "dim") if Do.FIRE in keymap.commands else []
    return _two_columns(rows, width) + mouse


def _legend(look: Look, width: int) -> list[Row]:
    terrain = ground_rows(look)
    pieces = piece_rows()
    padding: list[Row] = [()] * (len(pieces) - len(terrain))  # The pieces begin the second column.
    rows = [*terrain, *padding, *pieces]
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
    if headings == _CHAPTERS["Sources"]:
        text = intro + text
    lines = Console(file=StringIO(), width=width).render_lines(Markdown(text), pad=False)
    return [tuple(Span(segment.text, _role(segment)) for segment in line) for line in lines]


def _role(segment: Segment) -> str:
    style = segment.style
    if style and (style.underline or (style.color and not style.bgcolor)):
        return "title" if segment.text.strip("─━ ") else "faint"
    return "strong" if style and style.bold else "text"
