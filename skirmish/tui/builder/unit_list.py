"""The squad's units, down the left of the builder."""

from collections.abc import Sequence

from skirmish.content.loadouts import Counted
from skirmish.content.points import unit_points
from skirmish.rules.model.scene import RulesId
from skirmish.tui.kit.commands import Digit, Do
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.menu import ScrollingRows
from skirmish.tui.kit.text import (
    Row,
    Span,
    clickable,
    clip_apart,
    highlighted,
    row,
    rule,
    scroll_mark,
    spread,
    window,
)

_BUTTONS = {
    Do.ADD: "Add a unit",
    Do.COPY: "Copy",
    Do.REMOVE: "Remove",
    Do.MOVE_UP: "Move up",
    Do.MOVE_DOWN: "Move down",
    Do.OWN_WEAPON: "Make weapon",
}
_ROOMY = 24
"""The width from which each unit's weapon is shown under its name."""


class UnitList(ScrollingRows):
    WHEEL = Do.PREVIOUS, Do.NEXT

    def show_items(
        self, entries: Sequence[Counted], chosen: int, keymap: Keymap, rules: RulesId
    ) -> None:
        width, height = self.size
        rows_each = 2 if width >= _ROOMY else 1
        room = max(3, (height - len(_BUTTONS) - 1) // rows_each)
        shown = window(chosen - room // 2, room, len(entries))
        rows: list[Row] = []
        names = tuple(sheet.name for sheet, _ in entries)
        for n in shown:
            sheet, copies = entries[n]
            more = scroll_mark(n, shown, len(entries))
            number = f"{more}{n + 1} "
            times = f"{copies}x" if copies > 1 else ""
            points = f"{times}{unit_points(sheet, rules)} "
            short = clip_apart(names, width - len(number + points) - 1)[sheet.name]
            name = spread(row(Span(number, "dim"), short), row(Span(points, "dim")), width)
            name = clickable(name, Digit(n + 1))
            rows.append(highlighted(name, width) if n == chosen else name)
            if width >= _ROOMY:
                weapon = sheet.gear[0].weapon.name if sheet.gear else "unarmed"
                rows.append(spread(row(Span(f"   {weapon}", "dim", Digit(n + 1))), (), width))
        buttons = [
            clickable(row(Span(f" {keymap.key(command):1}", "key"), f" {label}"), command)
            for command, label in _BUTTONS.items()
            if command in keymap.commands
        ]
        self.show([*rows, rule(width), *buttons])
