"""The base of the input modes. A mode says what keys mean, and holds a half-made choice."""

from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.rules.model.actions import Action
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import panels
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import STEPS, stepped
from skirmish.tui.kit.text import Row, Span
from skirmish.tui.map.picture import Picture, Tint


class Mode:
    """This base mode only moves the cursor, as while the other side decides."""

    def __init__(self, view: View, cursor: Square | None = None) -> None:
        self.view = view
        self.shown = view
        """What is drawn. In planning, `view` has the unit where its orders would leave it."""
        self.names = names_in(view)
        self.rules = RULESETS[view.rules]
        self.cursor = cursor

    @property
    def home(self) -> Square:
        """Where the cursor and the camera go by default."""
        friends = self.view.friends
        return friends[0].at if friends else (0, 0)

    def handle_command(self, command: Command) -> "Answer | None":
        """Answer a command. Returns None if this mode has no use for it."""
        if command not in STEPS:
            return None
        self.cursor = stepped(self.cursor or self.home, command, self.view.board.grid)
        return self

    def point(self, square: Square) -> None:
        """The mouse is over a square."""
        self.cursor = square

    def click(self, square: Square) -> "Answer | None":
        """Where the terminal doesn't report the mouse moving, a first click only points."""
        if square == self.cursor:
            return self.handle_command(Do.CONFIRM)
        self.point(square)
        return self

    def follow(self) -> list[Square]:
        """What the camera should keep in view, the most important last."""
        return [self.cursor] if self.cursor else []

    def ground(self) -> list[Tint]:
        """The tints that are drawn first, under any overlay."""
        return []

    def paint(self, picture: Picture) -> None:
        picture.cursor = self.cursor

    def panel(self, width: int, height: int) -> list[Row]:
        unit = self.view.unit_at(self.cursor) if self.cursor else None
        return panels.unit_rows(self.view, self.names, unit, width) if unit else []

    def plan(self) -> PlannedAction | None:
        """The action under the cursor, for the timeline to show."""
        return None

    def prompt(self) -> Span:
        return Span("")

    def offers(self) -> Offers:
        """The keys to list in the key bar."""
        return ()

    def plan_for(self, action: Action, name: str) -> PlannedAction | None:
        timing = self.rules.timing(self.view, self.view.me, action)
        busy = max(0, self.view.me.due - self.view.time)
        return PlannedAction(name, busy + timing.lands) if timing else None


Answer = Mode | Action | str
"""The result of a command: the next mode, an action to play, or a message that refuses it."""
