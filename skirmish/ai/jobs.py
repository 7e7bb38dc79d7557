"""A unit's part in a mission of loot, captives, wanted enemies or timed work."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skirmish.ai.objectives import (
    held_by,
    next_objective,
    next_to,
    open_required,
    squares_for,
    way_out_for,
)
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities import Lead, Leave, Seize, TakeLoot
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.jobs import (
    can_be_seized,
    may_lead,
    may_take_loot,
    rescuers_of,
    wanted_alive,
)
from skirmish.rules.model.job_events import AT_WORK
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View

_NEXT_CELL_FEET = 30
"""A leader goes this far out of its way for one more captive."""


class Job(NamedTuple):
    part: Literal["fetch", "bring", "escort", "chase"]
    squares: Mask
    action: Ability | None = None
    """What to do on getting there."""


def job_of(view: View) -> Job | None:
    """None leaves the deciding unit to its side's objectives in the usual way."""
    if not any(
        it.terms.work or it.terms.loot or it.terms.led or it.terms.wanted for it in view.objectives
    ):
        return None
    me = view.me
    grid = view.board.grid
    if job := _fetching(view):
        return job
    if me.burdened:
        if way_out := way_out_for(view, me):
            return Job(
                "bring", view.field.squares_of(way_out.terms.area) & view.board.walkable, Leave()
            )
        if not next_objective(view, view.side):  # It has taken them back, and makes for home.
            return Job("escort", view.field.starts[view.side])
    ours = next_objective(view, view.side)
    if ours and ours.goal != "get-out":
        return None
    if taken := grid.mask(held_by(view, OTHER[view.side])):
        return Job("chase", taken)
    for each in open_required(view, OTHER[view.side]):
        if each.done and not ours and (squares := squares_for(view, each)):
            return Job("chase", squares)
    bearers = [it.at for it in view.friends if it.id != me.id and it.burdened]
    return Job("escort", grid.mask(bearers)) if bearers else None


def is_doing_a_job(unit: Unit) -> bool:
    """Whether a hit on the unit would set its side's mission back."""
    at_work = unit.task == "work" or unit.held_condition(AT_WORK)
    return bool(unit.burdened or at_work)


def _fetching(view: View) -> Job | None:
    """Each thing is for the nearest unit that has its hands free."""
    me = view.me
    free = [it for it in view.fighting(view.side) if not (it.unaware or is_beast(it))]
    free = [it for it in free if it.loot is None and not view.postings.get(it.id)]
    for at, action in _things(view):
        able = [it for it in free if not it.leading or feet(it.at, at) <= _NEXT_CELL_FEET] or free
        nearest = min(able, key=lambda unit: (feet(unit.at, at), unit.id), default=None)
        if nearest and nearest.id == me.id:
            return Job("fetch", next_to(view.board, view.board.grid.bit(at)), action)
        if nearest and isinstance(action, TakeLoot):
            free.remove(nearest)
    return None


def _things(view: View) -> Iterator[tuple[Square, Ability]]:
    """Where there is something to seize, pick up or lead, and the action that does it."""
    side = view.side
    for enemy in wanted_alive(view, side):
        if can_be_seized(enemy):
            yield enemy.at, Seize(enemy.id)
    wanted = {number for each in open_required(view, side) for number in each.terms.loot}
    for number, loot in enumerate(view.loot):
        if may_take_loot(view, side, number) and (number in wanted or loot.keeper == OTHER[side]):
            yield loot.at, TakeLoot(number)
    needed = {unit for each in open_required(view, side) for unit in each.terms.who.units}
    for captive in view.standing("neutral"):
        if may_lead(view, side, captive) and not captive.led:
            is_ours = captive.id in needed and side in rescuers_of(view, captive)
            if is_ours or captive.keeper == OTHER[side]:
                yield captive.at, Lead(captive.id)
