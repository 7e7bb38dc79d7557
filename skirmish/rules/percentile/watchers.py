"""Watchers on the clock, who begin a shot at the nearest enemy that appears, moves or attacks."""

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.abilities.watch import sets_off, spring
from skirmish.rules.check.gear_checks import watch_arm
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.clock_events import Began, Finished, Ordered
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.percentile.figures import combat_speed
from skirmish.rules.percentile.fire_modes import BURST, SINGLE, arm_for, modes_of
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.percentile.spray import nearby
from skirmish.rules.percentile.task_effects import take_effect
from skirmish.rules.percentile.walks import stride
from skirmish.rules.resolve.referee import Referee


def watch_shot(scene: Scene, watcher: Unit, enemy: Unit, moving: bool = True) -> Fire | None:
    """A burst at a moving enemy, if the gun has one that risks no friend, or else a single shot."""
    arm = watch_arm(watcher)
    if arm and sets_off(watcher, enemy, moving):
        burst, single = (Fire(enemy.id, mode, arm.slot) for mode in (BURST, SINGLE))
        if not refusal(scene, watcher, single):
            near = nearby(scene, watcher, burst, enemy)
            safe = moving and all(map(watcher.opposes, near))
            return burst if safe and BURST in modes_of(arm.weapon) else single
    return None


def spring_watches(ref: Referee) -> None:
    state = ref.state
    for unit in [unit for unit in ref.units.values() if unit.watching]:
        enemies = sorted(state.standing(OTHER[unit.side]), key=lambda each: feet(unit.at, each.at))
        for enemy in enemies:
            appears = enemy.id not in state.orders[unit.id].in_sight
            attacks = _begins_an_attack(state, enemy)
            walked_in = appears and (enemy.moved_at or 0) > unit.began
            stirs = enemy.task == "walk" or enemy.moved_at == state.time or walked_in
            moving = stirs and not attacks
            if (moving or appears or attacks) and (shot := watch_shot(state, unit, enemy, moving)):
                due = max(state.time, unit.reeling) + _ticks_to_fire(unit, shot)
                spring(ref, unit, enemy)
                ref.emit(Ordered(unit.id, Order(shot, state.time, sprung=True)))
                ref.emit(Began(unit.id, "fire", due, enemy.id))
                break


def draw_watches(ref: Referee, unit_id: int) -> None:
    """Nothing is needed: `spring_watches` follows every tick, and sees who has just moved."""


def _ticks_to_fire(watcher: Unit, shot: Fire) -> int:
    ticks = arm_for(watcher, shot).weapon.fire_ticks
    if watcher.as_written:
        ticks += combat_speed(watcher.sheet)
    return max(1, ticks)


def _begins_an_attack(scene: Scene, unit: Unit) -> bool:
    """A watcher's own shot does not count, or two watchers would set each other off."""
    if not unit.task or unit.began != scene.time:
        return False
    order = scene.orders[unit.id]
    return order.action.is_attack and not order.sprung


def fire_before_walker_hides(ref: Referee, walker: Unit) -> None:
    """Fire each watcher's shot at a walker whose step is about to take it out of their sight."""
    state = ref.state
    for unit_id in [unit.id for unit in ref.units.values() if unit.task_at == walker.id]:
        unit = ref.units[unit_id]
        walker = ref.units[walker.id]
        if walker.task != "walk" or walker.due > state.time or state.as_written:
            return
        ready = unit.task == "fire" and state.orders[unit_id].sprung and unit.reeling <= state.time
        entering = stride(walker, state.orders[walker.id])[-1]
        in_sight = [sees(state.board, unit.at, at) for at in (walker.at, entering)]
        if ready and in_sight == [True, False]:
            take_effect(ref, unit)
            # The shot is early, but the gun is ready again no sooner for it.
            after = ref.units[unit_id]
            ref.emit(Finished(unit_id, after.due + unit.due - state.time, after.streak))
