"""Opening and closing a door from beside it."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.board.squares import DIRECTIONS, Square, compass
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.ground import move_door
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


@dataclass(frozen=True)
class OpenDoor(Ability):
    """Open a touching door without stepping in."""

    at: Square
    kind: Literal["open"] = field(default="open", repr=False)

    name = "Open a door"
    doing = "at a door"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls(at) for at in _doors_beside(scene, unit, CLOSED_DOOR)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Open the door to the {compass(unit.at, self.at)}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        return "" if scene.clocked else "It can still move and act."

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=0, ends_turn=False)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if not _is_door(scene, self.at, CLOSED_DOOR):
            return Refusal.NO_CLOSED_DOOR
        return _reach_refusal(scene, unit, self.at)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        move_door(ref, unit, self.at, opened=True)
        look(ref)


@dataclass(frozen=True)
class CloseDoor(Ability):
    """Close a touching door."""

    at: Square
    kind: Literal["close"] = field(default="close", repr=False)

    name = "Close a door"
    doing = "at a door"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls(at) for at in _doors_beside(scene, unit, OPEN_DOOR)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Close the door to the {compass(unit.at, self.at)}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if not _is_door(scene, self.at, OPEN_DOOR):
            return Refusal.NO_DOOR
        return _reach_refusal(scene, unit, self.at)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        move_door(ref, unit, self.at, opened=False)
        look(ref)


def _doors_beside(scene: Scene, unit: Unit, glyph: str) -> list[Square]:
    x, y = unit.at
    neighbors = ((x + dx, y + dy) for dx, dy in DIRECTIONS)
    return [at for at in neighbors if _is_door(scene, at, glyph)]


def _is_door(scene: Scene, at: Square, glyph: str) -> bool:
    return scene.board.grid.holds(at) and scene.board.glyph(at) == glyph


def _reach_refusal(scene: Scene, unit: Unit, door: Square) -> Refusal | None:
    if door == unit.at or not within_reach(scene, unit, door):
        return Refusal.NOT_TOUCHING
    return Refusal.TAKEN if scene.unit_at(door) else None
