"""The actions that d20 lists for a unit, and the reasons to refuse one."""

from dataclasses import replace

from skirmish.board.paths import Route
from skirmish.board.squares import feet
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.specials.hit_and_run import HAS_FIRED
from skirmish.rules.check import gear_checks, targeting
from skirmish.rules.check.modifiers import unit_refusal
from skirmish.rules.check.morale import barred_by_pin
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.d20.chances import out_of_range
from skirmish.rules.d20.figures import has_run, pace
from skirmish.rules.d20.fire_modes import (
    HURRY_PENALTY,
    is_paired,
    mode_names,
    plan_volley,
    suppresses,
)
from skirmish.rules.model.actions import Action, Fire, GiveUp, Move, Strike, Throw, Wait
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import Scene, Volley
from skirmish.rules.model.units import CarriedWeapon, Unit

MOST_EXTRAS = 2


def attacks(scene: Scene, unit: Unit, target: Unit) -> list[Fire | Strike]:
    if (volley := scene.volley) and scene.actor == unit.id:
        gun = unit.arms[volley.slots[0]]
        slot = None if is_paired(volley.mode) else gear_checks.fire_slot(unit, gun)
        return [_with_extras(scene, unit, Fire(target.id, volley.mode, slot))]
    arms = gear_checks.ready_arms(unit, off_hand=True)
    fires = [fire for arm in arms for fire in _fires(unit, arm, target)]
    return [
        *(_with_extras(scene, unit, fire) for fire in fires),
        *targeting.strikes_at(unit, target),
    ]


def _fires(unit: Unit, arm: CarriedWeapon, target: Unit) -> list[Fire]:
    slot = gear_checks.fire_slot(unit, arm)
    names = mode_names(unit, arm)
    fires = [Fire(target.id, name, slot) for name in names]
    if arm.weapon.d20_feed in HURRY_PENALTY and arm.room and len(unit.hands) < 2:
        hurried = names if arm.weapon.d20_feed == "magazine" else names[:1]
        fires += [Fire(target.id, name, slot, hurried=True) for name in hurried]
    return fires


def _with_extras(scene: Scene, unit: Unit, fire: Fire) -> Fire:
    """More targets cost nothing, so full auto is offered with the nearest already added."""
    others = extras(scene, unit, fire)
    return replace(fire, others=tuple(others[:MOST_EXTRAS])) if others else fire


def extras(scene: Scene, unit: Unit, fire: Fire) -> list[int] | None:
    if not suppresses(fire.mode):
        return None
    volley = plan_volley(scene, unit, fire)
    if isinstance(volley, Refusal) or len(fire.others) >= MOST_EXTRAS:
        return []
    return [each for each in _in_area(scene, unit, volley, fire.target) if each not in fire.others]


def _in_area(scene: Scene, unit: Unit, volley: Volley, target: int) -> list[int]:
    return targeting.enemies_near(
        scene,
        unit,
        scene.units[target],
        lambda distance: not _range_refusal(unit, volley, distance),
    )


def has_target(scene: Scene, unit: Unit, volley: Volley) -> bool:
    """Whether the rest of a volley could be turned on anyone."""
    enemies = targeting.enemies_in_sight(scene, unit)
    return any(not _range_refusal(unit, volley, feet(unit.at, enemy.at)) for enemy in enemies)


def refusal(scene: Scene, unit: Unit, action: Action) -> Refusal | None:
    if isinstance(action, Wait | GiveUp):
        return None
    if scene.volley and scene.actor == unit.id and not isinstance(action, Fire):
        return Refusal.MID_VOLLEY
    if not isinstance(action, Move | Reload) and has_run(unit):
        return Refusal.RAN
    if refused := unit_refusal(unit, action):
        return refused
    match action:
        case Move():
            way = way_for(scene, unit, action)
            return way if isinstance(way, Refusal) else None
        case Fire():
            return _fire_refusal(scene, unit, action)
        case Strike():
            return targeting.strike_refusal(scene, unit, action)
        case Throw():
            return targeting.throw_refusal(scene, unit, action, out_of_range)
        case Ability():
            return action.refusal(scene, unit) or _second_action_refusal(unit, action)
    return Refusal.MALFORMED


def _second_action_refusal(unit: Unit, ability: Ability) -> Refusal | None:
    if unit.held_condition(HAS_FIRED) and ability.cost(unit).ends_turn:
        return Refusal(HAS_FIRED.why_barred)
    return None


def is_automatic(weapon: Weapon) -> bool:
    return weapon.d20_action == "auto"


def is_braced(scene: Scene, unit: Unit, attack: Action) -> bool:
    return not unit.walked


def way_for(scene: Scene, unit: Unit, move: Move) -> Route | Refusal:
    way = targeting.way_to(scene, unit, move.to, pace(unit).run)
    if not unit.pinned:
        return way
    if way is Refusal.TOO_FAR:
        as_a_run = targeting.way_to(
            scene, unit, move.to, pace(unit.without_condition(PINNED.name)).run
        )
        return Refusal.PINNED if isinstance(as_a_run, Route) else way
    return Refusal.PINNED if isinstance(way, Route) and barred_by_pin(scene, unit, move) else way


def _fire_refusal(scene: Scene, unit: Unit, fire: Fire) -> Refusal | None:
    if refused := targeting.target_refusal(scene, unit, fire.target):
        return refused
    volley = plan_volley(scene, unit, fire)
    if isinstance(volley, Refusal):
        return volley
    if refused := _range_refusal(unit, volley, feet(unit.at, scene.units[fire.target].at)):
        return refused
    if fire.bullets:
        return Refusal.NOT_IN_THESE_RULES
    if fire.others:
        allowed = _in_area(scene, unit, volley, fire.target) if suppresses(fire.mode) else []
        if not len(fire.others) == len(set(fire.others) & set(allowed)) <= MOST_EXTRAS:
            return Refusal.BAD_EXTRAS
    return None


def _range_refusal(unit: Unit, volley: Volley, distance: int) -> Refusal | None:
    first, last = unit.arms[volley.slots[0]], unit.arms[volley.slots[-1]]
    return out_of_range(first.gear, distance) or out_of_range(last.gear, distance)
