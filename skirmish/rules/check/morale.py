"""Nerve: what a pin forbids, who may give up or be rallied, and when a side is beaten."""

from skirmish.board.board import Board
from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.rules.check.exits import exits, on_exit
from skirmish.rules.check.gear_checks import is_beast, of_use, watch_arm
from skirmish.rules.check.objectives import on_marks
from skirmish.rules.check.targeting import barred, enemies_in_sight
from skirmish.rules.model.actions import Move
from skirmish.rules.model.conditions import DEFIANT
from skirmish.rules.model.dice import Dice, totals
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import SIDES, Sheet, Side, Unit
from skirmish.rules.model.view import View

TWO_D6 = Dice((6, 6))
CORNERED = 2
WAVERING = 1
"""What each adds to the morale roll."""
CORNERED_FEET = 10
ALONE_FEET = 30
RALLY_FEET = 20
CAUGHT_FEET = 30


def fail_chance(sheet: Sheet, modifier: int) -> float:
    """The chance of failing a morale check."""
    fails = (chance for face, chance in totals(TWO_D6).items() if face + modifier > sheet.morale)
    return 0.0 if Perk.NO_MORALE_CHECKS in sheet.perks else sum(fails)


def badly_hurt(unit: Unit) -> bool:
    """Whether a failed morale check makes it flee."""
    return 2 * unit.hp <= unit.max_hp


def barred_by_pin(scene: Scene, unit: Unit, move: Move) -> bool:
    """Whether the unit is pinned, and the move would take it nearer to the nearest enemy."""
    if not unit.pinned:
        return False
    seen = [enemy.at for enemy in enemies_in_sight(scene, unit)]
    closest = min((feet(unit.at, at) for at in seen), default=0)
    return any(feet(move.to, at) < closest for at in seen if feet(unit.at, at) == closest)


def unarmed(unit: Unit) -> bool:
    return not any(map(of_use, unit.arms)) and not unit.has(Perk.HEAVY_BLOWS)


def may_give_up(scene: Scene, unit: Unit) -> bool:
    """Whether the unit is beaten and alone, and has yet to make its one check."""
    if not unit.standing or unit.side not in SIDES or unit.side in scene.field.to_the_last:
        return False
    if not (unit.fleeing or (unit.pinned and badly_hurt(unit)) or unarmed(unit)):
        return False
    if is_beast(unit) or unit.has(Perk.NO_MORALE_CHECKS) or unit.held_condition(DEFIANT):
        return False
    friends = (it for it in scene.fighting(unit.side) if it.id != unit.id and not unarmed(it))
    return not any(feet(friend.at, unit.at) <= ALONE_FEET for friend in friends)


def corners(scene: Scene, captor: Unit, unit: Unit) -> bool:
    """Whether one unit has another at its mercy, and so may make it give up."""
    if not captor.opposes(unit) or feet(captor.at, unit.at) > CORNERED_FEET:
        return False
    if not captor.fighting or captor.pinned or watch_arm(captor) is None:
        return False
    return may_give_up(scene, unit) and sees(scene.board, captor.at, unit.at)


def rallies(board: Board, sergeant: Unit, unit: Unit) -> bool:
    if not sergeant.has(Perk.RALLIES) or not sergeant.fighting or sergeant.pinned:
        return False
    near = feet(sergeant.at, unit.at) <= RALLY_FEET
    return sergeant.side == unit.side and near and sees(board, sergeant.at, unit.at)


def way_out(scene: Scene, unit: Unit) -> tuple[Square, ...] | None:
    """The squares that a fleeing unit runs over, none of them next to an enemy."""
    if on_exit(scene, unit):
        return ()
    grid = scene.board.grid
    shunned = 0
    for enemy in scene.everyone():
        if enemy.fighting and enemy.opposes(unit):
            shunned |= grid.within(enemy.at, 5)
    free = exits(scene.field, unit.side) & ~scene.occupied()
    way = route(scene.board, unit.at, free, shunned | barred(scene, unit))
    return None if way is None else way.squares


def has_lost_most(scene: Scene, side: Side) -> bool:
    """Whether more than half of a side is out of the fight, and it is one that minds.

    Those who were given first aid, or who got out as the mission asked, are not counted as lost.
    """
    if side in scene.field.to_the_last:
        return False
    units = [unit for unit in scene.units.values() if unit.side == side]
    lost = [unit for unit in units if not (unit.fighting or unit.tended or unit.fate == "escaped")]
    return 2 * len(lost) > len(units)


def enemies_left(view: View) -> int:
    """How many enemies the side does not know to be out of the fight."""
    return sum(n not in view.units or view.units[n].fighting for n in view.roster)


def steadiest(view: View) -> Unit | None:
    """The unit that would check for a rout, if its side is wavering."""
    ours = view.fighting(view.side)
    if not (0 < len(ours) < enemies_left(view) and has_lost_most(view, view.side)):
        return None
    if on_marks(view, view.side):
        return None
    return min(ours, key=lambda unit: fail_chance(unit.sheet, WAVERING))


def is_caught(scene: Scene, unit: Unit) -> bool:
    """Whether the unit would be captured if its side quit the field now."""
    near = (each for each in enemies_in_sight(scene, unit) if feet(each.at, unit.at) <= CAUGHT_FEET)
    return any(each.fighting for each in near) and not (on_exit(scene, unit) or is_beast(unit))
