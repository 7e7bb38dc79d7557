"""Choosing where the whole squad is to go."""

from skirmish.board.paths import route, walk_feet
from skirmish.board.squares import Square, compass
from skirmish.rules.model.view import View
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.panels import short_name
from skirmish.tui.battle.planned_paths import draw_path
from skirmish.tui.battle.squad_places import covered_among, places_at, squad
from skirmish.tui.battle.unit_pieces import ghost_piece
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import STEPS, cycled, stepped
from skirmish.tui.kit.text import Row, Span, at_most, fit, row, rule, wrap
from skirmish.tui.map.picture import Picture

_ABOUT = "The squad goes together, from cover to cover. It stops at the first sign of an enemy."


class SquadPointing(Mode):
    cursor: Square

    def __init__(self, view: View, now: View, goals: list[Square]) -> None:
        """`now` has the units where they stand, as `view` may not in planning."""
        super().__init__(view)
        self._now = now
        self._goals = goals or [now.me.at]
        self.point(self._goals[0])

    def point(self, square: Square) -> None:
        if square == self.cursor:
            return
        board = self._now.board
        self.cursor = square
        self.places = places_at(self._now, square)
        self._ways = {
            unit: route(board, self._now.units[unit].at, board.grid.bit(place))
            for unit, place in self.places.items()
        }

    def handle_command(self, command: Command) -> Answer | None:
        if command in (Do.NEXT, Do.PREVIOUS):
            self.point(cycled(self._goals, self.cursor, 1 if command is Do.NEXT else -1))
            return self
        if command in STEPS:
            self.point(stepped(self.cursor, command, self.view.board.grid))
            return self
        return None

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        for unit_id, way in self._ways.items():
            unit = self._now.units[unit_id]
            if way:
                draw_path(picture, self.names, unit, way.squares, soon=len(way.squares))
            picture.pieces.setdefault(self.places[unit_id], ghost_piece(self.names, unit))

    def follow(self) -> list[Square]:
        return [self._now.me.at, *self.places.values(), self.cursor]

    def panel(self, width: int, height: int) -> list[Row]:
        rows = [rule(width, "Move the squad"), *wrap(_ABOUT, width, "dim")]
        covered = covered_among(self._now, self.places.values())
        for unit in squad(self._now):
            name = fit(short_name(self.names, unit, 10), 10)
            way = self._ways.get(unit.id)
            if way is None:
                rows.append(row(name, Span(" stays behind", "bad")))
            elif self.places[unit.id] in covered:
                rows.append(row(name, f"{walk_feet(way.cost):>4}' ", Span("to cover", "good")))
            else:
                rows.append(row(name, f"{walk_feet(way.cost):>4}' ", Span("no cover", "bad")))
        return at_most(rows, height)

    @property
    def refused(self) -> str:
        if not self.places:
            return "The squad has no way to get there."
        return "" if self._longest else "The squad is there already."

    @property
    def _longest(self) -> int:
        return max((way.cost for way in self._ways.values() if way), default=0)

    def prompt(self) -> Span:
        if self.refused:
            return Span(self.refused, "bad")
        bearing = compass(self._now.me.at, self.cursor)
        return Span(f"Move the whole squad here, {walk_feet(self._longest)}' to the {bearing}?")

    def offers(self) -> Offers:
        return [
            (Do.CONFIRM, "Move the squad"),
            (Do.NEXT, "Another place") if len(self._goals) > 1 else None,
            (Do.OVERVIEW, "Map"),
        ]
