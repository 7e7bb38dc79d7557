"""How long each action takes, in ticks."""

from skirmish.board.paths import Route, step_cost
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import strike_profile
from skirmish.rules.check.targeting import way_to
from skirmish.rules.model.actions import (
    Action,
    Fire,
    Move,
    Strike,
    Throw,
)
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.percentile.figures import combat_speed, step_ticks
from skirmish.rules.percentile.fire_modes import REPEAT, SINGLE, arm_for, rounds_spent
from skirmish.rules.ruleset import Reloading, Timing

WAIT = 10
WATCH_LASTS = 50
FUSE = 15


def timing(scene: Scene, unit: Unit, action: Action) -> Timing:
    if isinstance(action, Move):
        ticks = _walk(scene, unit, action)
        return Timing(ticks, ticks)
    lands = _ticks_to_land(scene, unit, action)
    return Timing(lands, lands + recovery(unit, action))


def firing_tick(scene: Scene, unit: Unit, attack: Action) -> int:
    """When an attack takes effect, whether it is under way or still to be ordered."""
    if unit.task == attack.kind:
        return unit.due
    return scene.time + _ticks_to_land(scene, unit, attack)


def recovery(unit: Unit, action: Action) -> int:
    """How long the unit stays busy once the action has taken effect."""
    if isinstance(action, Ability):
        return action.cost(unit).recovery
    if not isinstance(action, Fire) or action.mode == REPEAT:
        return 0
    arm = arm_for(unit, action)
    return arm.weapon.cycle_ticks if action.mode == SINGLE else rounds_spent(arm, action)


def reloading(unit: Unit, arm: CarriedWeapon) -> Reloading:
    return Reloading(arm.weapon.capacity if arm.weapon.loads_whole else 1)


def _ticks_to_land(scene: Scene, unit: Unit, action: Action) -> int:
    ticks = _delay(scene, unit, action)
    if unit.has(Perk.DOUBLE_TIME):
        ticks //= 2
    return max(1, ticks)


def _delay(scene: Scene, unit: Unit, action: Action) -> int:
    speed = combat_speed(unit.sheet)
    match action:
        case Fire(mode=mode):
            on_the_move = unit.moved_at == scene.time and unit.has(Perk.FIRES_ON_THE_MOVE)
            if mode == REPEAT or (on_the_move and not unit.as_written):
                speed = 0
            return speed + arm_for(unit, action).weapon.fire_ticks
        case Throw(slot):
            weapon = unit.arms[slot].weapon
            return speed + weapon.load_ticks + weapon.fire_ticks
        case Strike(profile=name):
            return speed + (strike_profile(unit, name) or unit.sheet.fist).ticks
        case Ability():
            cost = action.cost(unit)
            return cost.ticks if cost.skips_combat_speed else speed + cost.ticks
    return WAIT


def _walk(scene: Scene, unit: Unit, move: Move) -> int:
    way = way_to(scene, unit, move.to)
    return route_ticks(scene, unit, way) if isinstance(way, Route) else 0


def route_ticks(scene: Scene, unit: Unit, way: Route) -> int:
    tick = scene.time
    for step in zip((unit.at, *way.squares), way.squares, strict=False):
        # A burst of speed may run out on the way.
        tick += step_ticks(at_tick(scene, unit, tick), step_cost(scene.board, *step) or 0)
    return tick - scene.time


def at_tick(scene: Scene, unit: Unit, tick: int) -> Unit:
    """The unit without the conditions that are over by a tick."""
    for held in unit.conditions:
        if held.runs_out and scene.time < held.until <= tick:
            unit = unit.without_condition(held.name)
    return unit
