"""What units do about the tick just past: watchers fire, and standing orders lapse."""

from collections.abc import Sequence

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.actions import Fire, Wait
from skirmish.rules.blast import radius
from skirmish.rules.events import (
    Event,
    Fell,
    Landed,
    Pinned,
    Record,
    Revealed,
    Scored,
    Sighted,
    WatchSprung,
    Wounded,
)
from skirmish.rules.handling import watch_arm
from skirmish.rules.percentile.events import Alerted, Began, Ordered
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.referee import Referee
from skirmish.rules.scene import Order, Scene
from skirmish.rules.units import OTHER, Unit

_NEWS = (Wounded, Pinned, Sighted, Landed, Fell, Revealed, Scored)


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


def raise_alerts(ref: Referee, records: Sequence[Record]) -> None:
    news = [record for record in records if isinstance(record.event, _NEWS)]
    if not news:
        return
    for number, order in list(ref.state.orders.items()):
        unit = ref.units[number]
        if order.standing and any(
            unit.side in witnesses and _matters(ref.state, unit, order, event)
            for event, witnesses in news
        ):
            ref.emit(Alerted(number))


def _matters(scene: Scene, unit: Unit, order: Order, event: Event) -> bool:
    if isinstance(order.action, Wait):
        return not (isinstance(event, Scored) and event.side == unit.side)
    match event:
        case Wounded(number) | Pinned(number):
            return number == unit.id
        case Sighted(number):
            enemy = scene.units[number]
            return enemy.standing and sees(scene.board, unit.at, enemy.at)
        case Landed(charge):
            return feet(unit.at, charge.at) <= radius(charge.weapon)
    return False
