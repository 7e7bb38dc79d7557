"""What a walk is in both rulesets: what bars a step, stopping short, and meeting a watch."""

from typing import Literal

from skirmish.board.paths import step_cost
from skirmish.board.squares import Square
from skirmish.rules.check.watching import as_it_fires
from skirmish.rules.model.actions import Move
from skirmish.rules.model.events import Halted, Planned, WatchSprung
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


def cost_of_step(state: State, unit: Unit, origin: Square, to: Square) -> int | None:
    """None if the terrain or an enemy is in the way. Anyone else lets the unit pass."""
    there = state.unit_at(to)
    return None if there and there.opposes(unit) else step_cost(state.board, origin, to)


def halt(
    ref: Referee, unit: Unit, move: Move, why: Literal["sighting", "blocked", "grenade", "pinned"]
) -> None:
    """Stop a walk, and put the rest of it at the head of the plan for the player to confirm."""
    plan = ref.state.plan(unit)
    ref.emit(Halted(unit.id, why))
    ref.emit(Planned(unit.id, plan._replace(actions=(move, *plan.actions), paused=True)))


def spring(ref: Referee, watcher: Unit, target: Unit) -> None:
    """End a watch, just before its shot."""
    ref.emit(WatchSprung(watcher.id, target.id, as_it_fires(watcher, target).aim_on(target.id)))
