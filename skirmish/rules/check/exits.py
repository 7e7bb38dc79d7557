"""The squares by which a unit can leave the battle."""

from functools import lru_cache

from skirmish.board.paths import rings
from skirmish.board.squares import Mask
from skirmish.rules.check.objectives import within
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.mission import Objective, Terms
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import SIDES, Side, Unit


def escapes(scene: Scene, unit: Unit) -> bool:
    """Whether the unit stands where its mission wants it to get out."""
    return any(is_for(each.terms, unit) for each in ways_out(scene, unit))


def ways_out(scene: Scene, unit: Unit) -> list[Objective]:
    """Its side's orders to get out by the place where the unit stands."""
    ours = (it for it in scene.objectives if it.goal == "get-out" and it.side == unit.side)
    return [it for it in ours if scene.has_begun(it) and within(scene, it.terms.area, [unit])]


def is_for(terms: Terms, unit: Unit) -> bool:
    """Whether a way out is for this unit, or for what it carries or leads."""
    if terms.loot:
        return unit.loot in terms.loot
    return terms.who.includes(unit) or any(it in terms.who.units for it in unit.leading)


def on_exit(scene: Scene, unit: Unit) -> bool:
    return scene.board.grid.has(exits(scene.field, unit.side), unit.at)


@lru_cache(maxsize=16)
def exits(field: Battlefield, side: Side) -> Mask:
    """The map's edge or, for a side that has no way to it, that and its own start squares."""
    board = field.board
    width, height = field.board.grid
    edge = board.grid.everywhere & ~board.grid.box(1, 1, width - 2, height - 2)
    reached = side not in SIDES or any(ring & edge for _, ring in rings(board, field.starts[side]))
    return edge if reached else edge | field.starts[side]
