"""Pages about a battle: a unit's figures, the briefing, the whole log and the whole map."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from skirmish import wording
from skirmish.board.squares import Square
from skirmish.content.rules_names import rules_name
from skirmish.narration import cards, labels
from skirmish.narration.log_lines import LogLine
from skirmish.narration.names import UnitNames
from skirmish.narration.objectives import deadline, description
from skirmish.rules.abilities.weapon_words import supply
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.log_panel import log_rows
from skirmish.tui.battle.panels import objective_rows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import Dialog, PageDialog
from skirmish.tui.kit.keys import STEPS, stepped
from skirmish.tui.kit.text import Row, Span, labeled, row, rule, spread, wrap
from skirmish.tui.map.board_view import BoardView
from skirmish.tui.map.minimap import Minimap
from skirmish.tui.map.picture import Picture


def inspection(view: View, names: UnitNames, unit: Unit) -> PageDialog:
    def content(width: int) -> list[Row]:
        rows = labeled(cards.unit_card(view, unit), width)
        for arm in unit.arms:
            name = row(Span(arm.weapon.name, "title"))
            if arm.slot in unit.hands:
                name = (*name, Span("  in hand", "dim"))
            rows += [(), spread(name, row(supply(arm)), width)]
            rows += labeled(cards.weapon_card(arm.gear, view.rules), width)
        return rows

    return PageDialog(names.full[unit.id], content)


def briefing(view: View) -> PageDialog:
    return PageDialog(view.field.name, partial(briefing_rows, view))


def briefing_rows(view: View, width: int) -> list[Row]:
    rows: list[Row] = []
    story = description(view.field.description, view.side)
    if story:
        rows += [*wrap(story, width, "text"), ()]
    if view.briefing:
        rows += [*wrap(view.briefing, width, view.side), ()]
    ours = objective_rows(view, view.side, width)
    if ours:
        rows += [rule(width, "Your objectives"), *ours, ()]
    if any(each.side != view.side for each in view.objectives):
        theirs = objective_rows(view, OTHER[view.side], width)
        rows += [rule(width, "The enemy's objectives"), *theirs, ()]
    return rows + labeled(_battle_facts(view, has_objectives=bool(ours)), width, 7)


def _battle_facts(view: View, has_objectives: bool) -> list[tuple[str, str]]:
    goal = "Put every enemy down or make them flee."
    if has_objectives and any(not each.optional for each in view.objectives):
        goal = "Meet your objectives, or put every enemy down or make them flee."
    if has_objectives and view.side in view.field.must_finish:
        goal = "Meet your objectives. Beating the enemy is not enough."
    limit, favored = deadline(view)
    winner = favored.title() if favored else "the side that is ahead"
    facts = [
        ("Goal", goal),
        ("Ends", f"after {labels.moment(view.rules, limit)}, and then {winner} wins"),
        ("Enemy", f"{wording.count(len(view.roster), 'unit')} that you know of"),
    ]
    for side in view.field.to_the_last:
        facts.append((side.title(), "fights to the last, and never runs or gives up"))
    if view.field.sight_feet:
        facts.append(("Sight", f"{view.field.sight_feet}' at most"))
    if view.as_written:
        facts.append(("Rules", rules_name(view)))
    return facts


def log_page(
    title: str, lines: Sequence[LogLine], view: View, from_end: bool = False
) -> PageDialog:
    lines = list(lines)  # The battle may go on behind the page.
    return PageDialog(title, lambda width: log_rows(lines, view, width), from_end)


class OverviewDialog(Dialog[Square]):
    """The whole map in a dialog, whose result is the square to go to."""

    back_label = "Close"
    offers = ((Do.CONFIRM, "Go there"),)

    def __init__(self, picture: Picture, cursor: Square) -> None:
        self._picture = replace(picture, tints=[], cursor=cursor)
        self._map = Minimap()
        super().__init__("The whole map", self._map)

    def handle_command(self, command: Command) -> None:
        picture = self._picture
        if command in STEPS and picture.cursor:
            picture.cursor = stepped(
                picture.cursor, command, picture.board.grid, self._map.scale or 1
            )
        elif command == Do.CONFIRM:
            self.dismiss(picture.cursor)
        else:
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        self._map.show(self._picture)

    def on_board_view_pointed(self, message: BoardView.Pointed) -> None:
        if message.how == "release" and self.is_active:
            self.dismiss(message.square)
