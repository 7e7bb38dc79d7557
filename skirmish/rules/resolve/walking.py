"""What a walk is in both rulesets: what bars a step, and stopping short."""

from typing import Literal

from skirmish.board.paths import step_cost
from skirmish.board.squares import Square
from skirmish.rules.model.actions import Move
from skirmish.rules.model.clock_events import Finished
from skirmish.rules.model.events import Halted, Planned
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


def cost_of_step(state: State, unit: Unit, origin: Square, to: Square) -> int | None:
    """None if terrain, an enemy or a condition stops the unit. Anyone else lets it pass."""
    if unit.barred_from("move") and not unit.fleeing:
        return None
    there = state.unit_at(to)
    return None if there and there.opposes(unit) else step_cost(state.board, origin, to)


def halt(
    ref: Referee,
    unit: Unit,
    move: Move,
    why: Literal["sighting", "blocked", "grenade", "pinned"],
    ask: bool = True,
) -> None:
    """Stop a walk, and put the rest of it at the head of the plan, for the player to confirm."""
    plan = ref.state.plan(unit)
    ref.emit(Halted(unit.id, why))
    ref.emit(Planned(unit.id, plan._replace(actions=(move, *plan.actions), paused=ask)))


def stop_walking(ref: Referee, unit: Unit) -> None:
    """End the walk of a unit on the clock that is pushed off its path."""
    order = ref.state.orders.get(unit.id)  # An imagined battle has no orders for the enemy.
    if order and isinstance(order.action, Move):
        halt(ref, unit, order.action, "blocked")
    ref.emit(Finished(unit.id, max(ref.state.time, unit.reeling)))
