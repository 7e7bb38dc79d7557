"""What a side's orders will bring about if nobody interferes. The clock's own rules work it out."""

from collections import defaultdict
from contextlib import suppress

from skirmish.board.board import Board
from skirmish.board.paths import Route
from skirmish.board.squares import Square
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.work import Work
from skirmish.rules.model.clock_events import Alerted, Finished, Ticked
from skirmish.rules.model.events import Planned, Stepped
from skirmish.rules.model.plans import NO_PLAN, Plan
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.percentile import orders
from skirmish.rules.percentile.command import carry_on
from skirmish.rules.percentile.task_effects import take_effect
from skirmish.rules.percentile.together import release, waits_for_others
from skirmish.rules.resolve.conditions import end_expired_conditions
from skirmish.rules.resolve.morale import rally
from skirmish.rules.resolve.rehearsal import LeftToChance, Rehearsal

LONGEST_FORECAST = 10_000
"""In ticks. Friends who wait for each other to make way might otherwise wait for ever."""

Walks = dict[tuple[int, Square, Square], tuple[Route, tuple[int, ...]]]
"""Each walk's way and the tick of each step, by its unit, its first square and its last."""


class Forecast:
    """The side's units carry out their plans, and nobody else does anything."""

    def __init__(self, view: View, plans: dict[int, Plan]) -> None:
        self._view = view
        self._ref = Rehearsal(view)
        self.state = self._ref.state
        self.when_free: dict[int, tuple[Unit, Board]] = {}
        """Each unit at the tick when it has done all its orders, with the board as it is then."""
        self.when_released: int | None = None
        """The tick at which those who wait for each other first go on."""
        for unit in view.friends:
            plan = plans.get(unit.id, NO_PLAN)
            self._ref.emit(Planned(unit.id, Plan(plan.actions)))
            if plan.call_off:
                orders.call_off(self._ref, unit)
        busy = [unit.id for unit in view.friends]
        while busy := [unit_id for unit_id in busy if self._goes_on(unit_id)]:
            if not release(self._ref):
                self._tick(busy)
            elif self.when_released is None:
                self.when_released = self.state.time

    def walks(self) -> Walks:
        walks: Walks = {}
        origins = {unit.id: unit.at for unit in self._view.friends}
        steps: dict[int, list[Stepped]] = defaultdict(list)
        ticks: dict[int, list[int]] = defaultdict(list)
        now = self._view.time
        for event, _ in self._ref.records:
            if isinstance(event, Ticked):
                now = event.time
            elif isinstance(event, Stepped):
                steps[event.unit].append(event)
                ticks[event.unit].append(now)
            elif isinstance(event, Finished) and (taken := steps.pop(event.unit, None)):
                way = Route(tuple(step.to for step in taken), sum(step.cost for step in taken))
                key = event.unit, origins[event.unit], taken[-1].to
                walks[key] = way, tuple(ticks.pop(event.unit))
                origins[event.unit] = taken[-1].to
        return walks

    def _goes_on(self, unit_id: int) -> bool:
        """Let a free unit begin its next order. False once it has none."""
        ref = self._ref
        state = self.state
        unit = ref.units[unit_id]
        if unit.standing and state.time < self._view.time + LONGEST_FORECAST:
            if unit.task or unit.due > state.time:
                return True
            rally(ref, unit)
            if self._begins_next_order(unit_id):
                return True
        self.when_free[unit_id] = ref.units[unit_id]._replace(due=state.time), state.board
        return False

    def _begins_next_order(self, unit_id: int) -> bool:
        """An order that can no longer be done is passed over, as if the player chose to go on."""
        order = self.state.orders.get(unit_id)
        if order and order.keep and not isinstance(order.action, Reload | Work):
            self._ref.emit(Alerted(unit_id))  # Only those go on with an order behind them.
        while not carry_on(self._ref, self._ref.units[unit_id]):
            left = self.state.plan(self.state.units[unit_id]).actions
            if not left:
                return False
            self._ref.emit(Planned(unit_id, Plan(left)))
        return True

    def _tick(self, busy: list[int]) -> None:
        ref = self._ref
        state = self.state
        units = [ref.units[unit_id] for unit_id in busy]
        ticks = [unit.due for unit in units if not waits_for_others(state, unit)]
        ref.emit(Ticked(min(ticks, default=self._view.time + LONGEST_FORECAST)))
        for unit_id in busy:
            unit = ref.units[unit_id]
            end_expired_conditions(ref, unit)
            if unit.task and unit.due <= state.time:
                self._finish_task(ref.units[unit_id])

    def _finish_task(self, unit: Unit) -> None:
        with suppress(LeftToChance):
            take_effect(self._ref, unit)
        unit = self.state.units[unit.id]
        # A view from the middle of a tick may hold a task that is done already.
        if unit.task and unit.due <= self.state.time:
            orders.call_off(self._ref, unit)
