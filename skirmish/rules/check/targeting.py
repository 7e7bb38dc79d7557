"""What may be attacked and where a unit may go, as far as both rulesets agree."""

from collections.abc import Callable
from functools import lru_cache

from skirmish.board.board import Board, board_of
from skirmish.board.paths import Route, half_steps_in, route
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet, touch
from skirmish.board.terrain import OPEN, WALL
from skirmish.rules.check.gear_checks import grenades, strike_profile, strikes, unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Move, Strike, Throw
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Unit

NEARBY_FEET = 10
"""How near to its target another unit must be for automatic fire to reach it."""
LOB_DETOUR_FEET = 15

RangeCheck = Callable[[Gear, int], Refusal | None]
"""A ruleset's answer to whether a weapon may be used at so many feet."""


def target_refusal(scene: Scene, unit: Unit, unit_id: int) -> Refusal | None:
    target = scene.units.get(unit_id)
    if target is None or not target.standing or not target.opposes(unit):
        return Refusal.NO_TARGET
    return None if sees(scene.board, unit.at, target.at) else Refusal.NO_SIGHT


def enemies_in_sight(scene: Scene, unit: Unit) -> list[Unit]:
    """The enemies that this unit sees itself, not those that only its friends see."""
    enemies = scene.standing(OTHER[unit.side])
    return [enemy for enemy in enemies if sees(scene.board, unit.at, enemy.at)]


def enemies_near(
    scene: Scene, unit: Unit, center: Unit, in_range: Callable[[int], bool]
) -> list[int]:
    """The enemies that automatic fire could spread to from `center`, nearest to it first."""
    near = [
        enemy
        for enemy in scene.standing(OTHER[unit.side])
        if 0 < feet(center.at, enemy.at) <= NEARBY_FEET
        and sees(scene.board, unit.at, enemy.at)
        and in_range(feet(unit.at, enemy.at))
    ]
    return [enemy.id for enemy in sorted(near, key=lambda enemy: feet(center.at, enemy.at))]


def strikes_at(unit: Unit, target: Unit) -> list[Strike]:
    if not touch(unit.at, target.at):
        return []
    return [Strike(target.id, profile.id) for profile in strikes(unit)]


def strike_refusal(scene: Scene, unit: Unit, strike: Strike) -> Refusal | None:
    if refusal := target_refusal(scene, unit, strike.target):
        return refusal
    if not touch(unit.at, scene.units[strike.target].at):
        return Refusal.NOT_TOUCHING
    return None if strike_profile(unit, strike.profile) else Refusal.NO_WEAPON


def throw_refusal(
    scene: Scene, unit: Unit, throw: Throw, out_of_range: RangeCheck
) -> Refusal | None:
    arm = next((arm for arm in grenades(unit) if arm.slot == throw.slot), None)
    if arm is None:
        return Refusal.NO_WEAPON
    if not scene.board.grid.holds(throw.at):
        return Refusal.OFF_MAP
    if scene.board.terrain(throw.at).opaque and not scene.unit_at(throw.at):
        return Refusal.SOLID
    if refused := unusable(unit, arm) or out_of_range(arm.gear, feet(unit.at, throw.at)):
        return refused
    reached = sees(scene.board, unit.at, throw.at) or lob(scene.board, unit.at, throw.at)
    return None if reached else Refusal.NO_LOB


def lob(board: Board, origin: Square, to: Square) -> Route | None:
    """The way that a grenade flies to a square out of sight, if there is a short one."""
    budget = half_steps_in(feet(origin, to) + LOB_DETOUR_FEET)
    return route(_open_air(board), origin, board.grid.bit(to), budget=budget)


@lru_cache(maxsize=16)
def _open_air(board: Board) -> Board:
    glyphs = {ord(glyph): WALL if kind.opaque else OPEN for glyph, kind in board.kinds.items()}
    return board_of(tuple(row.translate(glyphs) for row in board.rows))


def way_to(scene: Scene, unit: Unit, to: Square, budget: int | None = None) -> Route | Refusal:
    """The route that a `Move` takes: the shortest one, through friends and round enemies."""
    board = scene.board
    if not board.grid.holds(to):
        return Refusal.OFF_MAP
    if to == unit.at:
        return Refusal.ALREADY_THERE
    if board.terrain(to).enter == "no":
        return Refusal.CANT_ENTER
    if (there := scene.unit_at(to)) and not makes_way(scene, there, unit):
        return Refusal.TAKEN
    found = route(board, unit.at, board.grid.bit(to), barred(scene, unit), budget)
    return found or (Refusal.NO_WAY if budget is None else Refusal.TOO_FAR)


def barred(scene: Scene, unit: Unit) -> Mask:
    """The squares that a unit can't pass through, because enemies stand there."""
    enemies = scene.standing(OTHER[unit.side]) if unit.side in OTHER else ()
    return scene.board.grid.mask(enemy.at for enemy in enemies)


def makes_way(scene: Scene, other: Unit, unit: Unit) -> bool:
    """Whether `other` is a friend with orders to walk off, and somewhere to go.

    It may be bound for another friend's square, so follow the chain to a square with no friend.
    """
    friends = {each.at: each for each in scene.standing(unit.side) if each.id != unit.id}
    at = other.at
    while friend := friends.pop(at, None):  # Popping ends a chain that loops.
        moves = [action for action in scene.agenda(friend) if isinstance(action, Move)]
        if not moves or scene.plan(friend).paused:
            return False
        at = moves[0].to
    there = scene.unit_at(at)
    return at != other.at and not (there and there.side == unit.side)


def within_reach(scene: Scene, unit: Unit, at: Square) -> bool:
    """Whether a square is the unit's own, or next to it with nothing between."""
    return (at == unit.at or touch(unit.at, at)) and sees(scene.board, unit.at, at)


def moved_this_turn(scene: Scene, unit: Unit) -> bool:
    """Never true on the clock, which has no turns."""
    return not scene.clocked and unit.walked > 0
