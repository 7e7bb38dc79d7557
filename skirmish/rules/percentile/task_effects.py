"""What happens when a task's time has run."""

from dataclasses import replace

from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch, after_watch_shot
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.model.actions import Action, Fire, Move, Strike, Throw
from skirmish.rules.model.clock_events import Began, Dropped, Finished, Ordered
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Streak, Unit
from skirmish.rules.percentile import combat, fire_modes
from skirmish.rules.percentile.action_times import WATCH_LASTS, recovery
from skirmish.rules.percentile.legality import refusal, sweep_targets
from skirmish.rules.percentile.walks import end_step
from skirmish.rules.resolve.referee import Referee


def take_effect(ref: Referee, unit: Unit) -> None:
    state = ref.state
    order = state.orders[unit.id]
    action = order.action
    if isinstance(action, Move):
        end_step(ref, unit)
        return
    # In a forecast, a target that has gone out of sight is not among the units.
    if isinstance(action, Fire) and action.target in state.units:
        action = _trimmed_sweep(state, unit, action)
    if unit.task == "watching":
        ref.emit(Finished(unit.id, state.time))
    elif refused := refusal(_judged_on(state, unit, action), unit, action):
        ref.emit(Dropped(unit.id, unit.task, _why(ref, unit, refused)))
        ref.emit(Finished(unit.id, state.time))
    elif isinstance(action, Watch):
        _watch(ref, unit, order, action)
    else:
        # Finish first, so that any shock the action causes its own unit still delays that unit.
        free = state.time + recovery(unit, action)
        ref.emit(Finished(unit.id, free, _streak_after(unit, action)))
        _do(ref, unit, action)
        if order.sprung and isinstance(action, Fire):
            after_watch_shot(ref, unit, action.target)


def _judged_on(state: State, unit: Unit, action: Action) -> Scene:
    """An attack on a square goes by the side's own map, or dropping it would tell of the ground."""
    return state.view(unit.side) if isinstance(action, Throw | Suppress) else state


def _do(ref: Referee, unit: Unit, action: Action) -> None:
    match action:
        case Fire():
            combat.fire(ref, unit, action)
        case Strike():
            combat.strike(ref, unit, action)
        case Throw():
            combat.throw(ref, unit, action)
        case Ability():
            action.carry_out(ref, unit)


def _streak_after(unit: Unit, action: Action) -> Streak | None:
    """The run of like actions that this one begins or adds to."""
    if isinstance(action, Reload) and not unit.arms[action.slot].weapon.loads_whole:
        return Streak("reload", action.slot, 1)
    if not isinstance(action, Fire) or fire_modes.arm_for(unit, action).weapon.always_ready:
        return None
    if action.mode == fire_modes.SINGLE:
        return Streak("fire", action.target, 1)
    if action.mode == fire_modes.REPEAT:
        return Streak("fire", action.target, fire_modes.shots_before(unit, action.target) + 1)
    return None


def _trimmed_sweep(scene: Scene, unit: Unit, fire: Fire) -> Fire:
    """A sweep ends before the first of its later targets that can no longer be walked to."""
    arm = firing_arm(unit, fire.slot)
    kept = [fire.target]
    for other in fire.others:
        if arm is None or other not in sweep_targets(scene, unit, arm, kept[-1]):
            return replace(fire, others=tuple(kept[1:]), bullets=fire.bullets[: len(kept)])
        kept.append(other)
    return fire


def _why(ref: Referee, unit: Unit, refused: Refusal) -> str:
    if refused not in (Refusal.NO_TARGET, Refusal.NO_SIGHT) or unit.task_at is None:
        return refused.value
    if refused is Refusal.NO_SIGHT or unit.task_at not in ref.state.known[unit.side]:
        return "The target is out of sight."
    return why_no_target(ref.units[unit.task_at])


def why_no_target(target: Unit) -> str:
    if target.standing:
        return "The target is no longer an enemy."
    if target.gone or target.fate == "captured":
        return "The target is out of the fight."
    return "The target is down."


def _watch(ref: Referee, unit: Unit, order: Order, watch: Watch) -> None:
    state = ref.state
    in_sight = tuple(enemy.id for enemy in enemies_in_sight(state, unit))
    ref.emit(Ordered(unit.id, order._replace(in_sight=in_sight)))
    watch.carry_out(ref, unit)
    ref.emit(Began(unit.id, "watching", state.time + WATCH_LASTS))
