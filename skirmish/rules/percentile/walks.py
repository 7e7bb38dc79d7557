"""Walking on the clock, a step at a time.

No two units share a square, so a walker that passes through friends spends the time of each step
where it stands, and then comes out on the farthest of them that is free.
"""

from skirmish.board.squares import Square
from skirmish.rules.check.targeting import makes_way
from skirmish.rules.model.actions import Move
from skirmish.rules.model.clock_events import Began, Finished, Ordered
from skirmish.rules.model.events import Halted, Planned
from skirmish.rules.model.scene import Order
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile.figures import step_ticks
from skirmish.rules.percentile.together import waits_for_others
from skirmish.rules.resolve import spotting
from skirmish.rules.resolve.morale import confront
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import cost_of_step, halt


def stride(unit: Unit, order: Order) -> tuple[Square, ...]:
    """The squares that the step in hand takes the unit through, to the one that it is entering."""
    return _squares_ahead(unit, order)[: order.passing + 1]


def begin_step(ref: Referee, unit: Unit) -> None:
    if costs := _costs(ref, unit):
        ref.emit(Began(unit.id, "walk", ref.state.time + step_ticks(unit, costs[-1])))


def end_step(ref: Referee, unit: Unit) -> None:
    state = ref.state
    order = ref.state.orders[unit.id]
    squares = stride(unit, order)
    costs = _costs(ref, unit)
    if not costs:
        return
    friend = state.unit_at(squares[-1])
    arrives = squares[-1] == order.path[-1]
    # In single file the square ahead is always taken, so it goes on as far as has come free.
    taken = max((n for n, at in enumerate(squares, 1) if not state.unit_at(at)), default=0)
    for square, cost in zip(squares[:taken], costs, strict=False):
        spotting.step(ref, unit.id, square, cost)
    if taken:
        confront(ref, ref.units[unit.id])
    if friend is None and (arrives or not order.keep):
        ref.emit(Finished(unit.id, state.time))
        return
    if friend and arrives and not makes_way(state, friend, ref.units[unit.id]):
        _blocked(ref, ref.units[unit.id])
        return
    if friend and arrives and waits_for_others(state, friend):
        _stop_beside(ref, ref.units[unit.id])
        return
    passing = len(squares) - taken
    if arrives:  # It waits beside its last square, until the friend there has left.
        passing -= 1
    if passing != order.passing:
        ref.emit(Ordered(unit.id, order._replace(passing=passing)))
    begin_step(ref, ref.units[unit.id])


def _costs(ref: Referee, unit: Unit) -> list[int]:
    """What each square of the stride costs. If one is barred there are none, and the walk ends."""
    squares = stride(unit, ref.state.orders[unit.id])
    costs = []
    for origin, to in zip((unit.at, *squares), squares, strict=False):
        if (cost := cost_of_step(ref.state, unit, origin, to)) is None:
            _blocked(ref, unit)
            return []
        costs.append(cost)
    return costs


def _blocked(ref: Referee, unit: Unit) -> None:
    halt(ref, unit, rest_of_walk(unit, ref.state.orders[unit.id]), "blocked")
    ref.emit(Finished(unit.id, ref.state.time))


def _stop_beside(ref: Referee, unit: Unit) -> None:
    """The friend on its last square may be waiting for this very walk to end, so it ends here."""
    ref.emit(Halted(unit.id, "blocked"))
    ref.emit(Planned(unit.id, ref.state.plan(unit)._replace(paused=True)))
    ref.emit(Finished(unit.id, ref.state.time))


def rest_of_walk(unit: Unit, order: Order) -> Move:
    return Move(order.path[-1], planned_steps=len(_squares_ahead(unit, order)))


def _squares_ahead(unit: Unit, order: Order) -> tuple[Square, ...]:
    if unit.at in order.path:
        return order.path[order.path.index(unit.at) + 1 :]
    return order.path
