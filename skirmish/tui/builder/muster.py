"""The squad's units, down the left of the builder."""

from collections.abc import Sequence

from skirmish.content.points import unit_points
from skirmish.rules.units import Sheet
from skirmish.tui.keys import Keymap
from skirmish.tui.text import Row, Span, clickable, highlighted, row, rule, spread
from skirmish.tui.widgets.lines import Commanded, Lines

_BUTTONS = {"add": "Add a unit", "copy": "Copy", "remove": "Remove"}
_ROOMY = 24
"""The width from which each unit's weapon is shown under its name."""


class UnitList(Lines):
    def list(self, sheets: Sequence[Sheet], chosen: int, keymap: Keymap) -> None:
        width, height = self.size
        tall = 2 if width >= _ROOMY else 1
        room = max(3, (height - len(_BUTTONS) - 1) // tall)
        first = max(0, min(chosen - room // 2, len(sheets) - room))
        shown = range(first, min(len(sheets), first + room))
        rows: list[Row] = []
        for n in shown:
            sheet = sheets[n]
            more = "▲" if n == first > 0 else "▼" if n == shown[-1] < len(sheets) - 1 else " "
            left = row(Span(f"{more}{n + 1} ", "dim"), sheet.name)
            name = spread(left, row(Span(f"{unit_points(sheet)} ", "dim")), width)
            name = clickable(name, f"pick {n + 1}")
            weapon = sheet.gear[0].weapon.name if sheet.gear else "unarmed"
            arms = spread(row(Span(f"   {weapon}", "dim", f"pick {n + 1}")), (), width)
            rows += [highlighted(name, width) if n == chosen else name, arms][:tall]
        buttons = [
            clickable(row(Span(f" {keymap.key(command):1}", "key"), f" {label}"), command)
            for command, label in _BUTTONS.items()
        ]
        self.show([*rows, rule(width), *buttons])

    def on_mouse_scroll_up(self) -> None:
        self.post_message(Commanded("previous"))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(Commanded("next"))
