"""Watchers on the clock, who begin a shot at the nearest enemy that appears or moves."""

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.check.gear_checks import watch_arm
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.clock_events import Began, Finished, Ordered
from skirmish.rules.model.events import WatchSprung
from skirmish.rules.model.scene import Order
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.percentile.task_effects import take_effect
from skirmish.rules.percentile.walks import stride
from skirmish.rules.resolve.referee import Referee


def spring_watches(ref: Referee) -> None:
    state = ref.state
    for unit in [unit for unit in ref.units.values() if unit.watching]:
        arm, seen_before = watch_arm(unit), state.orders[unit.id].in_sight
        if arm is None:
            continue
        enemies = sorted(state.standing(OTHER[unit.side]), key=lambda each: feet(unit.at, each.at))
        for enemy in enemies:
            stirs = enemy.task == "walk" or enemy.moved_at == state.time
            shot = Fire(enemy.id, slot=arm.slot)
            if (stirs or enemy.id not in seen_before) and not refusal(state, unit, shot):
                due = max(state.time, unit.reeling) + max(1, arm.weapon.fire_ticks)
                ref.emit(WatchSprung(unit.id, enemy.id))
                ref.emit(Ordered(unit.id, Order(shot, state.time, sprung=True)))
                ref.emit(Began(unit.id, "fire", due, enemy.id))
                break


def catch_in_gap(ref: Referee, walker: Unit) -> None:
    """Fire each watcher's shot at a walker whose step is about to take it out of their sight."""
    state = ref.state
    for unit_id in [unit.id for unit in ref.units.values() if unit.task_at == walker.id]:
        unit, walker = ref.units[unit_id], ref.units[walker.id]
        if walker.task != "walk" or walker.due > state.time:
            return
        ready = unit.task == "fire" and state.orders[unit_id].sprung and unit.reeling <= state.time
        entering = stride(walker, state.orders[walker.id])[-1]
        in_sight = [sees(state.board, unit.at, at) for at in (walker.at, entering)]
        if ready and in_sight == [True, False]:
            take_effect(ref, unit)
            # The shot is early, but the gun is ready again no sooner for it.
            after = ref.units[unit_id]
            ref.emit(Finished(unit_id, after.due + unit.due - state.time, after.streak))
