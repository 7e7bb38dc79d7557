"""What the keys mean at the moment. A mode holds a half-made choice."""

from skirmish.board.squares import Square
from skirmish.narration import words
from skirmish.narration.roster import Roster
from skirmish.rules.actions import Action
from skirmish.rules.harm import Risk
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.keys import STEPS, stepped
from skirmish.tui.text import Row, Span, row, rule, spread
from skirmish.tui.widgets.keybar import Offers


class Mode:
    """Only looking about, as while the other side decides. The other modes build on it."""

    def __init__(self, view: View, roster: Roster, cursor: Square | None = None) -> None:
        self.view = view
        self.roster = roster
        self.rules = RULESETS[view.rules]
        self.cursor = cursor

    @property
    def home(self) -> Square:
        """Where to look when nothing else calls for it."""
        return next((each.at for each in self.view.friends), (0, 0))

    def obey(self, command: str) -> "Mode | Action | str | None":
        """Gives the next mode, an action to play, or words for the player; None if not its own."""
        if command not in STEPS:
            return None
        self.cursor = stepped(self.cursor or self.home, command, self.view.board.grid)
        return self

    def point(self, square: Square) -> None:
        """The mouse is over a square."""
        self.cursor = square

    def click(self, square: Square) -> "Mode | Action | str | None":
        """Where the terminal doesn't report the mouse moving, a first click only points."""
        if square == self.cursor:
            return self.obey("confirm")
        self.point(square)
        return self

    def follow(self) -> list[Square]:
        """What the camera should keep in view, the most important last."""
        return [self.cursor] if self.cursor else []

    def ground(self) -> list[Wash]:
        """Washes that an overlay may cover."""
        return []

    def paint(self, picture: Picture) -> None:
        picture.cursor = self.cursor

    def panel(self, width: int, height: int) -> list[Row]:
        unit = self.view.unit_at(self.cursor) if self.cursor else None
        return panels.unit_rows(self.view, self.roster, unit, width) if unit else []

    def plan(self) -> Plan | None:
        return None

    def prompt(self) -> Span:
        return Span("")

    def offers(self) -> Offers:
        return ()

    def _plan_for(self, action: Action, name: str) -> Plan | None:
        timing = self.rules.timing(self.view, self.view.me, action)
        return Plan(name, timing.lands) if timing else None

    def _risk_rows(self, risks: list[Risk], width: int, title: str = "At risk") -> list[Row]:
        rows = (
            [spread(rule(width - 11, title), row(Span(" hit drop", "dim")), width)] if risks else []
        )
        for risk in sorted(risks, key=lambda risk: risk.unit.side != self.view.side):
            friend = Span(" friend!" * (risk.unit.side == self.view.side), "title")
            name = row(Span(self.roster.names[risk.unit.id], risk.unit.side), friend)
            rows.append(
                spread(
                    name, row(f"{words.percent(risk.hit):>4} {words.percent(risk.drop):>4}"), width
                )
            )
        return rows
