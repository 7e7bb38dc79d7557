"""The step in a plan at which a unit waits until all who have such a step can go on together.

The step stays at the head of the plan, so one who falls, flees or is called off holds up nobody.
"""

from skirmish.rules.model.events import Planned
from skirmish.rules.model.plans import TOGETHER
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import SIDES, Unit
from skirmish.rules.resolve.referee import Referee


def waits_for_others(scene: Scene, unit: Unit) -> bool:
    plan = scene.plan(unit)
    free = not unit.task and unit.due <= scene.time
    return free and plan.actions[:1] == (TOGETHER,) and not plan.paused


def release(ref: Referee) -> bool:
    """Let each side's units go on if the last of them is ready. True if any did."""
    state = ref.state
    bound = [ref.units[it] for it, plan in state.plans.items() if TOGETHER in plan.actions]
    released = False
    for side in SIDES if bound else ():
        partners = [unit for unit in bound if unit.side == side]
        if all(waits_for_others(state, unit) for unit in partners):
            for unit in partners:
                plan = state.plan(unit)
                ref.emit(Planned(unit.id, plan._replace(actions=plan.actions[1:])))
                released = True
    return released
