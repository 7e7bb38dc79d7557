"""What the keys mean at the moment. A mode holds a half-made choice."""

from skirmish.board.squares import Square
from skirmish.narration.roster import Roster
from skirmish.rules.actions import Action
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.keys import STEPS, stepped
from skirmish.tui.text import Row, Span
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

    def obey(self, command: str) -> "Answer | None":
        """None if the command is not this mode's own."""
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

    def plan_for(self, action: Action, name: str) -> Plan | None:
        timing = self.rules.timing(self.view, self.view.me, action)
        return Plan(name, timing.lands) if timing else None


Answer = Mode | Action | str
"""What comes of a command: the next mode, an action to play, or words on why there is neither."""
