"""The small actions of both rulesets: drawing, doors, tending the fallen, and leaving."""

from functools import lru_cache
from typing import NamedTuple

from skirmish.board.paths import rings
from skirmish.board.sight import sees
from skirmish.board.squares import DIRECTIONS, Mask, Square, feet, touch
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.check.gear_checks import is_beast, of_use
from skirmish.rules.check.objectives import intact, within
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import (
    Aid,
    CloseDoor,
    Draw,
    Handling,
    Leave,
    OpenDoor,
    SwapHands,
    Take,
    Unhook,
    Use,
)
from skirmish.rules.model.battlefield import Area, Battlefield
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import MOST_WEAPONS, SIDES, Arm, Side, Unit


def handling_actions(scene: Scene, unit: Unit) -> list[Handling]:
    """Those that are worth listing."""
    actions: list[Handling] = []
    for arm in unit.arms:
        for draw in Draw(arm.slot), Draw(arm.slot, off_hand=True):
            if not _draw_refusal(unit, draw):
                actions.append(draw)
    if len(unit.hands) == 2:
        actions.append(SwapHands())
    actions += [Unhook(arm.slot) for arm in unit.held if arm.hooked]
    (x, y), board = unit.at, scene.board
    neighbors = [(x + dx, y + dy) for dx, dy in DIRECTIONS if board.grid.holds((x + dx, y + dy))]
    actions += [CloseDoor(at) for at in neighbors if board.glyph(at) == OPEN_DOOR]
    actions += [OpenDoor(at) for at in neighbors if board.glyph(at) == CLOSED_DOOR]
    for other in scene.units.values():
        if not (other.standing or is_beast(unit)) and _within_reach(scene, unit, other.at):
            actions += [Aid(other.id)] * can_help(scene, unit, other)
            actions += [Take(other.id, arm.slot) for arm in spoils(other)]
    actions += [Use(at) for at in usable(scene, unit) if _within_reach(scene, unit, at)]
    return actions + [Leave()] * (on_exit(scene, unit) or escapes(scene, unit))


def handling_refusal(scene: Scene, unit: Unit, action: Handling) -> Refusal | None:
    match action:
        case Draw():
            return _draw_refusal(unit, action)
        case SwapHands():
            return None if len(unit.hands) == 2 else Refusal.NO_PAIR
        case Unhook(slot):
            if slot not in unit.hands:
                return Refusal.NO_WEAPON
            return None if unit.arms[slot].hooked else Refusal.NOT_HOOKED
        case CloseDoor() | OpenDoor():
            return _door_refusal(scene, unit, action)
        case Aid() | Take():
            return _fallen_refusal(scene, unit, action)
        case Use(at):
            if at not in usable(scene, unit):
                return Refusal.NO_USE
            return None if _within_reach(scene, unit, at) else Refusal.NOT_TOUCHING
        case Leave() if escapes(scene, unit):
            return None
        case Leave():
            if unit.vital:
                return Refusal.LEADER_STAYS
            return None if on_exit(scene, unit) else Refusal.NO_EXIT


def _draw_refusal(unit: Unit, draw: Draw) -> Refusal | None:
    if not 0 <= draw.slot < len(unit.arms) or unit.arms[draw.slot].taken:
        return Refusal.NO_WEAPON
    arm, main = unit.arms[draw.slot], unit.main
    if arm.broken:
        return Refusal.BROKEN
    if arm.weapon.at_hand:
        return Refusal.NEEDS_NO_DRAW
    if unit.sheet.shield and (draw.off_hand or arm.weapon.hands == "2"):
        return Refusal.HANDS_FULL
    if not draw.off_hand:
        return Refusal.IN_HAND if unit.hands == (draw.slot,) else None
    if draw.slot in unit.hands:
        return Refusal.IN_HAND
    return None if main and main.weapon.pairs and arm.weapon.pairs else Refusal.NO_PAIR


def _door_refusal(scene: Scene, unit: Unit, action: CloseDoor | OpenDoor) -> Refusal | None:
    at, opens = action.at, isinstance(action, OpenDoor)
    glyph = scene.board.grid.holds(at) and scene.board.glyph(at)
    if glyph != (CLOSED_DOOR if opens else OPEN_DOOR):
        return Refusal.NO_CLOSED_DOOR if opens else Refusal.NO_DOOR
    if not (touch(unit.at, at) and sees(scene.board, unit.at, at)):
        return Refusal.NOT_TOUCHING
    return Refusal.TAKEN if scene.unit_at(at) else None


def _fallen_refusal(scene: Scene, unit: Unit, action: Aid | Take) -> Refusal | None:
    other = scene.units.get(action.target)
    if is_beast(unit):
        return Refusal.HANDS_FULL
    if isinstance(action, Aid):
        if other is None or not can_help(scene, unit, other):
            return Refusal.NO_PATIENT
        if other.at == unit.at and "medic" in unit.sheet.traits and not other.revived:
            return Refusal.ON_PATIENT
    elif other is None or action.arm not in [arm.slot for arm in spoils(other)]:
        return Refusal.NOTHING_TO_TAKE
    elif len(unit.arms) >= MOST_WEAPONS:
        return Refusal.LADEN
    elif unit.sheet.shield and other.arms[action.arm].weapon.hands == "2":
        return Refusal.HANDS_FULL
    return None if _within_reach(scene, unit, other.at) else Refusal.NOT_TOUCHING


def _within_reach(scene: Scene, unit: Unit, at: Square) -> bool:
    return feet(unit.at, at) <= 5 and sees(scene.board, unit.at, at)


def can_help(scene: Scene, unit: Unit, patient: Unit) -> bool:
    """Whether the unit's first aid would do anything for another, once it is next to it."""
    alive = patient.side == unit.side and patient.fate in ("bleeding", "wounded")
    needed = alive and (not patient.tended or revived_with(scene, unit, patient) > 0)
    return needed and not is_beast(unit)


def revived_with(scene: Scene, unit: Unit, patient: Unit) -> int:
    """The hit points that first aid would get a friend up with; 0 if it would stay down."""
    room = not scene.unit_at(patient.at) and scene.board.glyph(patient.at) != CLOSED_DOOR
    if "medic" not in unit.sheet.traits or patient.revived or not room:
        return 0
    return max(1, patient.hp, patient.max_hp // 3)


def spoils(unit: Unit) -> list[Arm]:
    """The weapons that could be taken from a unit."""
    if unit.standing or unit.gone:
        return []
    usable = (arm for arm in unit.arms if of_use(arm) or (arm.loaded and not arm.broken))
    return [arm for arm in usable if arm.weapon.hands != "0"]


class Usable(NamedTuple):
    area: Area
    destroys: bool


def usable(scene: Scene, unit: Unit) -> dict[Square, Usable]:
    """The squares next to a unit, or under it, that its mission has a use for."""
    wanted = [(it, False) for it in scene.switches if it.who.includes(unit)]
    for each in scene.open_objectives(unit.side):
        if each.goal in ("use", "destroy") and each.terms.who.includes(unit):
            wanted.append((each.terms, each.goal == "destroy"))
    grid, found = scene.board.grid, dict[Square, Usable]()
    for terms, destroys in wanted:
        squares = intact(scene, terms.area) if destroys else scene.field.squares_of(terms.area)
        near = grid.squares(squares & grid.within(unit.at, 5))
        found |= dict.fromkeys(near, Usable(terms.area, destroys))
    return found


def escapes(scene: Scene, unit: Unit) -> bool:
    """Whether the unit stands where its mission wants it to get out."""
    return any(
        each.goal == "get-out"
        and each.side == unit.side
        and each.terms.who.includes(unit)
        and within(scene, each.terms.area, [unit])
        and scene.has_begun(each)
        for each in scene.objectives
    )


def on_exit(scene: Scene, unit: Unit) -> bool:
    return scene.board.grid.has(exits(scene.field, unit.side), unit.at)


@lru_cache(maxsize=16)
def exits(field: Battlefield, side: Side) -> Mask:
    """The map's edge or, for a side that has no way to it, that and its own start squares."""
    board, (width, height) = field.board, field.board.grid
    edge = board.grid.everywhere & ~board.grid.box(1, 1, width - 2, height - 2)
    reached = side not in SIDES or any(ring & edge for _, ring in rings(board, field.starts[side]))
    return edge if reached else edge | field.starts[side]
