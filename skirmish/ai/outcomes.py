"""Valuing an ability by what it would bring about, so that a new one needs no code in the AI."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from skirmish.ai.firepower import firepower_now
from skirmish.ai.lines_of_fire import lines_from
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import beats_in
from skirmish.ai.unit_value import DamageValue, life, worth
from skirmish.rules.abilities import (
    JOBS,
    Carry,
    Dare,
    Defer,
    Flush,
    Free,
    Hurl,
    Listen,
    PutDown,
    Rush,
    Spur,
    known_abilities,
)
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aid import Aid
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.doors import CloseDoor, OpenDoor
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.take import Take
from skirmish.rules.abilities.use import Use
from skirmish.rules.abilities.warned.warned_attack import WarnedAttack
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import refusal
from skirmish.rules.imagining import outcomes
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View

SCORED_ELSEWHERE = (
    Aid, Aim, CloseDoor, Draw, Leave, OpenDoor, Reload, Suppress, Take, Use, Watch, Carry, PutDown,
    Defer, Free, SpecialShot, Dare, Flush, Hurl, Listen, Rush, Spur, WarnedAttack, *JOBS,
)  # fmt: skip
"""What these are worth lies in what comes after them, or in a walk to get there."""
_FIRE_THAT_COMES = 0.7
"""The share of a change in the exchange of fire that comes about, since units move and fall."""
_IMMOBILE_COST = 0.03
"""What it costs a unit to be unable to move, until it spends an action to move again."""
_LEAST_GAIN = 0.01
"""A smaller gain than this is not worth an action."""


def other_abilities(now: Situation) -> Iterator[tuple[float, Ability]]:
    """Each ability that would leave the side better off, and by how much."""
    view = now.view
    me = now.me
    if not now.foes:
        return
    known = (it for it in known_abilities(view, me) if not issubclass(it, SCORED_ELSEWHERE))
    for ability in (offer for kind in known for offer in kind.offers(view, me)):
        if refusal(view, ability):
            continue
        results = outcomes(view, me, ability)
        gain = gain_from(now, results)
        if results[0].me.barred_from("move") and not me.barred_from("move"):
            gain -= _IMMOBILE_COST
        if gain > _LEAST_GAIN and not changes_its_mind(view, results[0].me):
            yield gain, ability


def changes_its_mind(view: View, after: Unit) -> bool:
    """Whether the unit would end a condition that it has only just taken up."""
    ended = (held for held in view.me.conditions if not after.held_condition(held.condition))
    return any(not held.runs_out and beats_in(view, view.time - held.since) < 1 for held in ended)


def gain_from(now: Situation, results: list[View], shooters: list[Unit] | None = None) -> float:
    """How much better some equally likely views are than the present one, on average.

    It counts harm done and the exchange of fire. `shooters` are the only ones of the squad whose
    fire counts, if not all of it does.
    """
    was = exchange_of_fire(now, now.view, shooters)
    total = 0.0
    # The dice often fall differently to the same end, which need be weighed only once.
    for after, alike in groupby(results):
        will_be = exchange_of_fire(now, after, shooters)
        safer = now.weights.caution * (was.theirs - will_be.theirs)
        gain = _harm_done(now, after) + _FIRE_THAT_COMES * (will_be.ours - was.ours + safer)
        total += gain * len(list(alike))
    return total / len(results)


def _harm_done(now: Situation, after: View) -> float:
    gain = 0.0
    for unit in now.view.units.values():
        if after.units[unit.id] != unit:
            loss = _loss(now.view.rules, unit, after.units[unit.id])
            gain += loss if unit.opposes(now.me) else -loss
    return gain


def _loss(rules: RulesId, before: Unit, after: Unit) -> float:
    """The worth that a unit has lost. It is negative if it is healed or back in the fight."""
    if before.fighting != after.fighting:
        return worth(rules, before) if before.fighting else -worth(rules, after)
    damage = life(before) - life(after)
    if damage < 0:
        return -DamageValue(rules, after)(-damage)
    return DamageValue(rules, before)(damage)


class Exchange(NamedTuple):
    """The worth that each side can take from the other, with everyone at their best target."""

    ours: float
    theirs: float


def exchange_of_fire(now: Situation, view: View, shooters: list[Unit] | None = None) -> Exchange:
    """Between the deciding unit's part of the squad and the enemies that it sees, in some view."""
    squad = [view.units[unit.id] for unit in (now.me, *now.friends)]
    enemies = [view.units[foe.unit.id] for foe in now.foes if foe.seen]
    firing = squad if shooters is None else [view.units[unit.id] for unit in shooters]
    return Exchange(best_fire(now, view, firing, enemies), best_fire(now, view, enemies, squad))


def best_fire(now: Situation, view: View, shooters: list[Unit], targets: list[Unit]) -> float:
    total = 0.0
    for shooter in shooters:
        if shooter.fighting:
            total += max((_shot(now, view, shooter, target) for target in targets), default=0.0)
    return total


def _shot(now: Situation, view: View, shooter: Unit, target: Unit) -> float:
    """It goes by the target's present health, since wounds are counted apart."""
    line = lines_from(view.board, shooter.at).out[target.at]
    if not line:
        return 0.0
    damage_value = DamageValue(view.rules, now.view.units[target.id])
    return damage_value(firepower_now(view.rules, shooter, target, line))
