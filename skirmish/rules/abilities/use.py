"""Working on a square that the mission has a use for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from skirmish.board.squares import Mask, Square, compass
from skirmish.board.terrain import RUBBLE
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.objectives import intact
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.mission_events import Used
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.ground import change_terrain
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look


@dataclass(frozen=True)
class Use(Ability):
    """Use a square that the mission has a use for, or destroy one by hand."""

    at: Square
    kind: Literal["use"] = field(default="use", repr=False)

    name = "Use"
    doing = "at work"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls(at) for at in usable(scene, unit) if within_reach(scene, unit, at)]

    def label(self, scene: Scene, unit: Unit) -> str:
        squares = usable(scene, unit)
        area, destroys = squares.get(self.at, Usable(Area("the square"), destroys=False))
        name = place_name(scene.field, area)
        label = f"Destroy {name}" if destroys else f"Use {name}"
        if self.at != unit.at and len(squares) > 1:
            label += f", to the {compass(unit.at, self.at)}"
        return label

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=20)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self.at not in usable(scene, unit):
            return Refusal.NO_USE
        return None if within_reach(scene, unit, self.at) else Refusal.NOT_TOUCHING

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        use = usable(ref.state, unit).get(self.at)
        ref.emit(Used(unit.id, self.at))
        if use and use.destroys:
            change_terrain(ref, ref.state.board.grid.bit(self.at), RUBBLE)
            look(ref)


class Usable(NamedTuple):
    area: Area
    destroys: bool


def usable(scene: Scene, unit: Unit) -> dict[Square, Usable]:
    """The squares next to a unit, or under it, that its mission has a use for."""
    wanted = [(it, False) for it in scene.switches if it.who.includes(unit)]
    for each in scene.open_objectives(unit.side):
        if each.goal in ("use", "destroy") and each.terms.who.includes(unit):
            wanted.append((each.terms, each.goal == "destroy"))
    grid = scene.board.grid
    found = dict[Square, Usable]()
    for terms, destroys in wanted:
        squares = intact(scene, terms.area) if destroys else scene.field.squares_of(terms.area)
        squares &= ~_timed(scene, unit)
        near = grid.squares(squares & grid.within(unit.at, 5))
        found |= dict.fromkeys(near, Usable(terms.area, destroys))
    return found


def _timed(scene: Scene, unit: Unit) -> Mask:
    """The squares that yield only to timed work."""
    squares = 0
    for each in scene.objectives:
        if each.terms.work and each.side == unit.side and each.status == "open":
            squares |= scene.field.squares_of(each.terms.area)
    return squares
