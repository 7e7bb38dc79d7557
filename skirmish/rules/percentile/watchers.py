"""Watchers on the clock, who begin a shot at the nearest enemy that appears or moves."""

from skirmish.board.squares import feet
from skirmish.rules.check.gear_checks import watch_arm
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.clock_events import Began, Ordered
from skirmish.rules.model.events import WatchSprung
from skirmish.rules.model.scene import Order
from skirmish.rules.model.units import OTHER
from skirmish.rules.percentile.legality import refusal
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
                ref.emit(Ordered(unit.id, Order(shot, state.time)))
                ref.emit(Began(unit.id, "fire", due, enemy.id))
                break
