"""Which events bear on a unit's orders on the clock, and how they interrupt one unit at a time."""

from collections.abc import Sequence
from typing import Literal

from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.abilities.warned import ComingAttack
from skirmish.rules.check.morale import barred_by_pin
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.rules.model.clock_events import Alerted
from skirmish.rules.model.events import (
    Broke,
    Event,
    Landed,
    Planned,
    Record,
    Revealed,
    Scored,
    Sighted,
    Wounded,
)
from skirmish.rules.model.fate_events import Fell, MetFate, Pinned
from skirmish.rules.model.ground_events import Heard
from skirmish.rules.model.job_events import JobNews
from skirmish.rules.model.mission_events import ChangedSide, Said, Settled
from skirmish.rules.model.plans import Plan
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.warning_events import AlarmRose, Warned
from skirmish.rules.odds.blast import exposure
from skirmish.rules.percentile.legality import refusal
from skirmish.rules.percentile.orders import call_off
from skirmish.rules.percentile.task_effects import why_no_target
from skirmish.rules.percentile.walks import rest_of_walk
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import halt

AT_ITS_FEET = 10
"""A grenade that lands within this many feet leaves no time to finish anything."""
ALERTS = (
    Wounded,
    Pinned,
    Sighted,
    Landed,
    Fell,
    Revealed,
    Scored,
    Broke,
    MetFate,
    Heard,
    Said,
    ChangedSide,
    Settled,
    JobNews,
    Warned,
    AlarmRose,
)


def raise_alerts(ref: Referee, records: Sequence[Record], but: Sequence[Side]) -> None:
    """Let each unit answer what its side witnessed in the last tick, `but` for some sides."""
    for event, witnesses in records:
        if isinstance(event, ALERTS):
            for unit in ref.state.everyone():
                if (
                    unit.side in witnesses
                    and unit.side not in but
                    and unit.fighting
                    and (order := ref.state.orders.get(unit.id))
                ):
                    _alert(ref, unit, order, event)


def _alert(ref: Referee, unit: Unit, order: Order, event: Event) -> None:
    state = ref.state
    if unit.task == "walk":
        _alert_walker(ref, unit, order, event)
    elif end_if_pointless(ref, unit, order, event):
        if upsets_rest_of_plan(state.plan(unit), event):
            _pause(ref, unit)
    elif concerns(state, unit, order, event):
        # Between two stops nobody can be asked, so an order is better kept than lost.
        if order.keep and (not state.stretch or isinstance(order.action, Wait)):
            ref.emit(Alerted(unit.id))
        if not state.stretch and upsets_plan(state, unit, event):
            _pause(ref, unit)


def _alert_walker(ref: Referee, unit: Unit, order: Order, event: Event) -> None:
    if stops_a_walk(ref.state, unit, order, event):
        why: Literal["grenade", "sighting"] = "grenade" if isinstance(event, Landed) else "sighting"
        halt(ref, unit, rest_of_walk(unit, order), why)
        call_off(ref, unit)
    halt_if_pinned(ref, unit, order, event)


def stops_a_walk(scene: Scene, unit: Unit, order: Order, event: Event) -> bool:
    sighting = isinstance(event, Sighted) and event.news and not scene.stretch
    if isinstance(event, Warned):  # What matters is where the walk ends.
        return not scene.stretch and concerns(scene, unit._replace(at=order.path[-1]), order, event)
    return (sighting or isinstance(event, Landed)) and concerns(scene, unit, order, event)


def halt_if_pinned(ref: Referee, unit: Unit, order: Order, event: Event) -> None:
    if isinstance(event, Pinned) and barred_by_pin(ref.state, unit, Move(order.path[-1])):
        halt(ref, unit, rest_of_walk(unit, order), "pinned")
        call_off(ref, unit)


def end_if_pointless(ref: Referee, unit: Unit, order: Order, event: Event) -> bool:
    if why := _ends_at_once(ref.state, unit, order, event):
        call_off(ref, unit, why)
    return bool(why)


def upsets_rest_of_plan(plan: Plan, event: Event) -> bool:
    """One that picks its own shots has been told what to do when its target falls."""
    if isinstance(event, Fell | MetFate | ChangedSide) and (plan.at_will or plan.on_contact):
        return False
    return plan.has_orders


def _ends_at_once(scene: Scene, unit: Unit, order: Order, event: Event) -> str:
    """Why the task in hand has become pointless or deadly; empty if it has not."""
    match event:
        case Fell(other) | MetFate(other) | ChangedSide(other) if other == unit.task_at:
            return why_no_target(scene.units[other])
        case Wounded(worker) | Pinned(worker) if worker == unit.id and unit.task == "work":
            return "It is under fire."
        case Broke(owner) if owner == unit.id and unit.task:
            if refusal(scene, unit, order.action) in (Refusal.NO_WEAPON, Refusal.BROKEN):
                return Refusal.BROKEN.value
        case Landed(charge) if feet(unit.at, charge.at) <= AT_ITS_FEET:
            if concerns(scene, unit, order, event):
                return "A grenade is at its feet."
    return ""


def concerns(scene: Scene, unit: Unit, order: Order | None, event: Event) -> bool:
    """Whether an event ends a standing order. A waiting unit also wakes for general news."""
    idle = order is not None and isinstance(order.action, Wait)
    match event:
        case Wounded(unit_id) | Pinned(unit_id) | Broke(unit_id):
            return unit_id == unit.id
        case Sighted(unit_id):
            enemy = scene.units[unit_id]
            return enemy.standing and (idle or sees(scene.board, unit.at, enemy.at))
        case Landed(charge):
            return exposure(scene.board, charge.weapon, charge.at, unit.at) is not None
        case Warned(by):
            return _is_threatened(scene, unit, scene.units[by])
        case Heard(noise):
            return idle and noise.sound != "steps"
        case Scored(side):
            return idle and side != unit.side
    return idle


def _is_threatened(scene: Scene, unit: Unit, by: Unit) -> bool:
    """A guard's shout concerns every enemy who sees him, since any of them might stop it."""
    if by.warning is None:
        return False
    if by.warning.of == "shout":
        return unit.opposes(by) and sees(scene.board, unit.at, by.at)
    return ComingAttack(by, by.warning).risk(scene, unit) is not None


def upsets_plan(scene: Scene, unit: Unit, event: Event) -> bool:
    if isinstance(event, Sighted):
        seen = sees(scene.board, unit.at, scene.units[event.unit].at)
        plan = scene.plan(unit)
        return event.news and seen and not (plan.at_will or plan.on_contact)
    return isinstance(event, Wounded | Broke | Landed | Warned)


def _pause(ref: Referee, unit: Unit) -> None:
    plan = ref.state.plan(unit)
    if plan.has_orders and not plan.paused:
        ref.emit(Planned(unit.id, plan._replace(paused=True)))
