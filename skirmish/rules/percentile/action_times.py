"""How long each action takes, in ticks."""

from skirmish.board.paths import Route, step_cost
from skirmish.rules.check.gear_checks import draw_modifier, strike_profile
from skirmish.rules.check.suppression import barrage
from skirmish.rules.check.targeting import way_to
from skirmish.rules.model.actions import (
    Action,
    Aid,
    Aim,
    Attack,
    Concede,
    Draw,
    Fire,
    Leave,
    Move,
    OpenDoor,
    Reload,
    Strike,
    Suppress,
    Throw,
    Use,
    Wait,
    Watch,
    Withdraw,
)
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Arm, Unit
from skirmish.rules.percentile.abilities import combat_speed, step_ticks
from skirmish.rules.percentile.fire_modes import REPEAT, SINGLE, arm_for, rounds_spent
from skirmish.rules.ruleset import Reloading, Timing

AIM = WAIT = HANDLING = 10
DRAW_POINT = 2
FIRST_AID = 20
WATCH_LASTS = 50
FUSE = 15


def timing(scene: Scene, unit: Unit, action: Action) -> Timing:
    if isinstance(action, Move):
        ticks = _walk(scene, unit, action)
        return Timing(ticks, ticks)
    lands = max(1, _delay(scene, unit, action))
    if isinstance(action, Suppress):
        return Timing(lands, lands + barrage(unit).rounds)
    return Timing(lands, lands + (recovery(unit, action) if isinstance(action, Fire) else 0))


def firing_tick(scene: Scene, unit: Unit, attack: Attack | Suppress) -> int:
    """When an attack takes effect, whether it is under way or still to be ordered."""
    if unit.task == attack.kind:
        return unit.due
    return scene.time + max(1, _delay(scene, unit, attack))


def recovery(unit: Unit, fire: Fire) -> int:
    """How long the shooter is busy after its shot."""
    arm = arm_for(unit, fire)
    if fire.mode == SINGLE:
        return arm.weapon.cycle_ticks
    return 0 if fire.mode == REPEAT else rounds_spent(arm, fire)


def loads_whole(arm: Arm) -> bool:
    """Whether one reload fills it, rather than one round, barrel or chamber."""
    return arm.weapon.rof_class in ("a", "b", "c")


def reloading(unit: Unit, arm: Arm) -> Reloading:
    return Reloading(arm.weapon.capacity if loads_whole(arm) else 1)


def _delay(scene: Scene, unit: Unit, action: Action) -> int:
    speed, traits = combat_speed(unit.sheet), unit.sheet.traits
    match action:
        case Fire(mode=mode):
            speed //= 2 if "assault" in traits and unit.moved_at == scene.time else 1
            return arm_for(unit, action).weapon.fire_ticks + (0 if mode == REPEAT else speed)
        case Reload(slot):
            in_a_row = unit.streak is not None and unit.streak[:2] == ("reload", slot)
            ticks = unit.arms[slot].weapon.load_ticks // (2 if "loader" in traits else 1)
            return ticks + (0 if in_a_row else speed)
        case Suppress():
            return speed + (unit.main.weapon.fire_ticks if unit.main else 0)
        case Throw(slot):
            weapon = unit.arms[slot].weapon
            return speed + weapon.load_ticks + weapon.fire_ticks
        case Strike(profile=name):
            return speed + (strike_profile(unit, name) or unit.sheet.fist).ticks
        case Draw(slot):
            return speed + HANDLING - DRAW_POINT * draw_modifier(unit, slot)
        case Watch(at):
            return speed + (AIM if at else 0)
        case OpenDoor() | Leave():
            return speed
        case Aid() | Use():
            return speed + FIRST_AID
        case Aim():
            return AIM
        case Wait() | Concede() | Withdraw():
            return WAIT
    return speed + HANDLING


def _walk(scene: Scene, unit: Unit, move: Move) -> int:
    way = way_to(scene, unit, move.to)
    return route_ticks(scene, unit, way) if isinstance(way, Route) else 0


def route_ticks(scene: Scene, unit: Unit, way: Route) -> int:
    steps = zip((unit.at, *way.squares), way.squares, strict=False)
    return sum(step_ticks(unit, step_cost(scene.board, *step) or 0) for step in steps)
