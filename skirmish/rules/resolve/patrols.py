"""Walking the guards on their rounds. The rules do it, so that a round can always be foreseen."""

from skirmish.board.paths import step_cost
from skirmish.rules.check.noticing import one_step_on
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Unit
from skirmish.rules.model.warning_events import Faced
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import look, step


def patrollers(state: State) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.patrol and unit.unaware and unit.fighting]


def step_patrols(ref: Referee) -> None:
    """Move each by one square. One whose next square is taken waits."""
    state = ref.state
    for guard in patrollers(state):
        onward = one_step_on(state.board, guard)
        cost = step_cost(state.board, guard.at, onward.at)
        if cost is None or state.unit_at(onward.at) or not ref.units[guard.id].standing:
            continue
        step(ref, guard.id, onward.at, cost)
        if onward.facing and (onward.facing, onward.patrol) != (guard.facing, guard.patrol):
            ref.emit(Faced(guard.id, onward.facing, onward.patrol))
            look(ref)
        ref.ruleset.draw_watches(ref, guard.id)
