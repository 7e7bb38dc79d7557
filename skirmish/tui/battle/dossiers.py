"""Pages about a battle: a unit's figures, the briefing, the whole log and the whole map."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.board.squares import Square
from skirmish.narration import cards, words
from skirmish.narration.lines import Line
from skirmish.narration.roster import Roster
from skirmish.rules.objectives import OBJECTIVES
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import Unit
from skirmish.rules.view import View
from skirmish.tui.battle.log import log_rows
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.keys import STEPS, stepped
from skirmish.tui.screens.dialogs import Dialog, Page
from skirmish.tui.text import Row, Span, labeled, row, spread, wrap
from skirmish.tui.widgets.board import BoardView
from skirmish.tui.widgets.minimap import Minimap


def inspection(view: View, roster: Roster, unit: Unit) -> Page:
    def content(width: int) -> list[Row]:
        rows = labeled(cards.unit_card(view, unit), width)
        for arm in unit.arms:
            name = row(Span(arm.weapon.name, "title"))
            if arm.slot in unit.hands:
                name = (*name, Span("  in hand", "dim"))
            rows += [(), spread(name, row(words.supply(arm)), width)]
            rows += labeled(cards.weapon_card(arm.gear, view.rules), width)
        return rows

    return Page(roster.names[unit.id], content)


def briefing(view: View) -> Page:
    field = view.field
    facts = [
        ("Goal", OBJECTIVES[field.objective].goal(field, view.side)),
        ("Ends", f"at {words.moment(view.rules, RULESETS[view.rules].time_limit(field))}"),
        ("Enemy", words.count(len(view.roster), "unit")),
    ]
    if field.sight_feet:
        facts.append(("Sight", f"{field.sight_feet}' at most"))

    def content(width: int) -> list[Row]:
        story = [*wrap(field.description, width), ()] if field.description else []
        return story + labeled(facts, width, 7)

    return Page(field.name, content)


def log_page(title: str, lines: Sequence[Line], view: View, from_end: bool = False) -> Page:
    lines = list(lines)  # The battle may go on behind the page.
    return Page(title, lambda width: log_rows(lines, view, width, whole=True), from_end)


class Overview(Dialog[Square]):
    """Gives the square to go to."""

    way_out = "Close"
    offers = (("confirm", "Go there"),)

    def __init__(self, picture: Picture, cursor: Square) -> None:
        self._picture, self._map = replace(picture, washes=[], cursor=cursor), Minimap()
        super().__init__("The whole map", self._map)

    def obey(self, command: str) -> None:
        picture = self._picture
        if command in STEPS and picture.cursor:
            picture.cursor = stepped(
                picture.cursor, command, picture.board.grid, self._map.scale or 1
            )
        elif command == "confirm":
            self.dismiss(picture.cursor)
        else:
            super().obey(command)

    def redraw(self) -> None:
        super().redraw()
        self._map.show(self._picture)

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if message.how == "release" and self.is_active:
            self.dismiss(message.square)
