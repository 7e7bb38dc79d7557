"""What happens when a task's time has run."""

from dataclasses import replace

from skirmish.board.squares import Square
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.suppression import barrage
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.model.actions import (
    Action,
    Aim,
    Concede,
    Fire,
    Move,
    Reload,
    Strike,
    Suppress,
    Throw,
    Wait,
    Watch,
    Withdraw,
)
from skirmish.rules.model.clock_events import Began, Dropped, Finished, Ordered
from skirmish.rules.model.events import Aimed, JamCleared, Reloaded, WatchSet
from skirmish.rules.model.scene import Order, Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Streak, Unit
from skirmish.rules.percentile import combat, fire_modes
from skirmish.rules.percentile.action_times import WATCH_LASTS, loads_whole, recovery, reloading
from skirmish.rules.percentile.legality import refusal, sweep_targets
from skirmish.rules.percentile.walks import end_step
from skirmish.rules.resolve.handling import handle
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.suppressing import suppress


def take_effect(ref: Referee, unit: Unit) -> None:
    state = ref.state
    order = state.orders[unit.id]
    action = order.action
    if isinstance(action, Move):
        end_step(ref, unit)
        return
    if isinstance(action, Fire):
        action = _trimmed_sweep(state, unit, action)
    if unit.task == "watching":
        ref.emit(Finished(unit.id, state.time))
    elif refused := refusal(_judged_on(state, unit, action), unit, action):
        ref.emit(Dropped(unit.id, unit.task, _why(ref, unit, refused)))
        ref.emit(Finished(unit.id, state.time))
    elif isinstance(action, Watch):
        _watch(ref, unit, order, action.at)
    else:
        # Finish first, so that any shock the action causes its own unit still delays that unit.
        ref.emit(_finish(state, unit, action))
        _do(ref, unit, action)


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
        case Suppress(at):
            suppress(ref, unit, at)
        case Reload(slot) if unit.arms[slot].jammed:
            ref.emit(JamCleared(unit.id, slot))
        case Reload(slot):
            arm = unit.arms[slot]
            ref.emit(Reloaded(unit.id, slot, min(arm.room, reloading(unit, arm).rounds)))
        case Aim(target):
            ref.emit(Aimed(unit.id, target, unit.aim_on(target) + 1))
        case Move() | Watch() | Wait() | Concede() | Withdraw():
            pass
        case _:
            handle(ref, unit, action)


def _finish(scene: Scene, unit: Unit, action: Action) -> Finished:
    if isinstance(action, Reload) and not loads_whole(unit.arms[action.slot]):
        return Finished(unit.id, scene.time, Streak("reload", action.slot, 1))
    if not isinstance(action, Fire):
        return Finished(unit.id, scene.time + barrage(unit).rounds * isinstance(action, Suppress))
    streak = None
    if (
        action.mode in (fire_modes.SINGLE, fire_modes.REPEAT)
        and not fire_modes.arm_for(unit, action).weapon.at_hand
    ):
        before = (
            fire_modes.shots_before(unit, action.target) if action.mode == fire_modes.REPEAT else 0
        )
        streak = Streak("fire", action.target, before + 1)
    return Finished(unit.id, scene.time + recovery(unit, action), streak)


def _trimmed_sweep(scene: Scene, unit: Unit, fire: Fire) -> Fire:
    """A sweep ends before the first of its later targets that can no longer be walked to."""
    arm, kept = firing_arm(unit, fire.slot), [fire.target]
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


def _watch(ref: Referee, unit: Unit, order: Order, at: Square | None) -> None:
    state = ref.state
    in_sight = tuple(enemy.id for enemy in enemies_in_sight(state, unit))
    ref.emit(Ordered(unit.id, order._replace(in_sight=in_sight)))
    ref.emit(WatchSet(unit.id, at))
    ref.emit(Began(unit.id, "watching", state.time + WATCH_LASTS))
