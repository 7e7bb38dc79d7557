"""Standing orders: what a unit does next without being asked, and what makes it ask again."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.model.actions import Action, Fire, Reload, Strike, Wait
from skirmish.rules.model.clock_events import Alerted
from skirmish.rules.model.events import (
    Event,
    Fell,
    Landed,
    Pinned,
    Record,
    Revealed,
    Scored,
    Sighted,
    Wounded,
)
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.blast import radius
from skirmish.rules.percentile.action_times import loads_whole, timing
from skirmish.rules.percentile.fire_modes import REPEAT, SINGLE
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.percentile.preview import odds, risks
from skirmish.rules.resolve.referee import Referee

LONGEST_WAIT = 100
"""A unit that waits for something to change is asked again after this many ticks."""

_NEWS = (Wounded, Pinned, Sighted, Landed, Fell, Revealed, Scored)


def next_action(scene: Scene, unit: Unit, order: Order) -> Action | None:
    """None if the order is done, or the unit now sees something that its player should judge."""
    enemies = enemies_in_sight(scene, unit)
    if any(enemy.id not in order.in_sight for enemy in enemies):
        return None
    match order.action:
        case Fire() as fire:
            return _next_shot(scene, unit, fire)
        case Strike() as strike:
            return None if refusal(scene, unit, strike) else strike
        case Reload(slot) as reload if not loads_whole(unit.arms[slot]):
            return None if refusal(scene, unit, reload) else reload
        case Wait() as wait if scene.time - order.given < LONGEST_WAIT:
            stirs = any(enemy.task == "walk" or enemy.task_at == unit.id for enemy in enemies)
            return None if stirs else wait
    return None


def _next_shot(scene: Scene, unit: Unit, fire: Fire) -> Fire | None:
    """The next shot, unless it risks a friend. Single or repeat, whichever hits more per tick."""
    modes = (SINGLE, REPEAT) if fire.mode in (SINGLE, REPEAT) else (fire.mode,)
    shots = [shot for mode in modes if not refusal(scene, unit, shot := replace(fire, mode=mode))]
    if not shots or any(risk.unit.side == unit.side for risk in risks(scene, unit, shots[0])):
        return None
    return max(
        shots, key=lambda shot: odds(scene, unit, shot).hit[0] / timing(scene, unit, shot).free
    )


def raise_alerts(ref: Referee, records: Sequence[Record]) -> None:
    """End the standing order of each unit that is affected by the last tick's events."""
    news = [record for record in records if isinstance(record.event, _NEWS)]
    if not news:
        return
    for unit_id, order in list(ref.state.orders.items()):
        unit = ref.units[unit_id]
        if order.keep and any(
            unit.side in witnesses and _matters(ref.state, unit, order, event)
            for event, witnesses in news
        ):
            ref.emit(Alerted(unit_id))


def _matters(scene: Scene, unit: Unit, order: Order, event: Event) -> bool:
    """Whether an event ends the unit's order. A waiting unit also wakes for general news."""
    idle = isinstance(order.action, Wait)
    match event:
        case Wounded(unit_id) | Pinned(unit_id):
            return unit_id == unit.id
        case Sighted(unit_id):
            enemy = scene.units[unit_id]
            return enemy.standing and (idle or sees(scene.board, unit.at, enemy.at))
        case Landed(charge):
            return feet(unit.at, charge.at) <= radius(charge.weapon)
        case Scored(side):
            return idle and side != unit.side
    return idle
