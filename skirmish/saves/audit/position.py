"""The state between two steps must be one that play can go on from."""

from itertools import pairwise

from skirmish.board.squares import Square, touch
from skirmish.rules.actions import Fire, Move
from skirmish.rules.d20.modes import HURRY_PENALTY, is_paired, mode_for, mode_names
from skirmish.rules.scene import Order, Volley
from skirmish.rules.state import State
from skirmish.rules.units import SIDES, Unit
from skirmish.saves.damage import require


def check_position(state: State, before: dict[int, Unit], place: str) -> None:
    """`before` holds the units as they were when last checked."""
    for unit in state.units.values():
        whose = f"{place}, unit {unit.id + 1}"
        if unit is not before[unit.id]:
            _check_unit(unit, whose)
        if unit.task or (unit.watching and state.orders):
            require(_can_carry_out(unit, state.orders.get(unit.id)), whose, "its task has no order")
    if state.outcome:
        return
    require(all(map(state.standing, SIDES)), place, "a side has nobody left, but the battle is on")
    actor = None if state.actor is None else state.units[state.actor]
    require(state.time and actor and actor.standing, place, "nobody is there to decide")
    assert actor
    require(not actor.task, place, "the unit that must decide is busy")
    require(not state.volley or _can_fire(actor, state.volley), place, "its volley can't be fired")


def _check_unit(unit: Unit, place: str) -> None:
    finished = unit.hp == 0 or unit.shock >= unit.max_hp
    require(unit.standing != finished, place, "its wounds don't match whether it stands")
    require(all(arm.loaded >= 0 for arm in unit.arms), place, "it has spent what it never had")
    pair = len(set(unit.hands)) == len(unit.hands) == 2 and all(a.weapon.pairs for a in unit.held)
    require(len(unit.hands) < 2 or pair, place, "it has too few hands")


def _can_carry_out(unit: Unit, order: Order | None) -> bool:
    if order is None:
        return False
    if isinstance(order.action, Move):
        return unit.task == "walk" and _can_walk(unit, order.path)
    if isinstance(order.action, Fire) and unit.task_at != order.action.target:
        return False
    return order.action.kind == ("watch" if unit.task == "watching" else unit.task)


def _can_walk(unit: Unit, path: tuple[Square, ...]) -> bool:
    ahead = path[path.index(unit.at) + 1 :] if unit.at in path else path
    joined = all(touch(*step) for step in pairwise((unit.at, *ahead)))
    return bool(ahead) and joined and len(set(path)) == len(path)


def _can_fire(unit: Unit, volley: Volley) -> bool:
    if not volley.slots or max(volley.slots) >= len(unit.arms):
        return False
    for arm in (unit.arms[slot] for slot in set(volley.slots)):
        first = unit.held[0] if is_paired(volley.mode) and arm.slot in unit.hands else arm
        if volley.mode not in mode_names(unit, first) or not arm.weapon.shoots:
            return False
        if volley.hurried and arm.weapon.d20_feed not in HURRY_PENALTY:
            return False
        if arm.loaded < mode_for(arm, volley.mode).rounds * volley.slots.count(arm.slot):
            return False
    return True
