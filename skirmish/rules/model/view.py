"""One side's view: all that the screen and the AI are ever given."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from skirmish.board.arcs import gaze
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask, Square
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Sheet, Side, Unit


class Marker(NamedTuple):
    """An enemy as it was when last seen, and when that was."""

    unit: Unit
    time: int


Sound = Literal["gunfire", "blast", "door", "steps", "shout"]
HEARD_FEET: dict[Sound, int] = {"blast": 240, "gunfire": 120, "shout": 240, "steps": 40, "door": 30}


class Noise(NamedTuple):
    """Something heard and not seen. `at` is only roughly where."""

    sound: Sound
    at: Square
    until: int


@dataclass(slots=True)
class View(Scene):
    """What one side knows. `units` has its own units, bystanders, the enemies in sight
    and those seen down.

    `board` is the ground as the side last saw it.
    """

    side: Side
    markers: dict[int, Marker]
    roster: dict[int, Sheet]
    """Every enemy that began the battle or has been sighted since, by id."""
    noises: tuple[Noise, ...] = ()
    briefing: str = ""

    @property
    def deciding(self) -> bool:
        """Whether the decision is this side's."""
        return self.actor is not None and self.units[self.actor].side == self.side

    @property
    def me(self) -> Unit:
        """The unit whose decision it is."""
        if self.actor is None:
            raise LookupError("no unit in this view is deciding")
        return self.units[self.actor]

    @property
    def friends(self) -> list[Unit]:
        return self.standing(self.side)

    @property
    def enemies(self) -> list[Unit]:
        return self.standing(OTHER[self.side])

    def visible(self) -> Mask:
        """The squares where an enemy would be seen."""
        if not self.fog:
            return self.board.grid.everywhere
        mask = 0
        for unit in self.friends:
            if unit.unaware and unit.facing:
                mask |= gaze(self.board, unit.at, unit.facing)
            else:
                mask |= field_of_view(self.board, unit.at)
        return mask
