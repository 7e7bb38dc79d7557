"""Warnings about guards, rounds and alarms that won't work as their author meant."""

from collections import deque
from collections.abc import Iterator

from skirmish.board.regions import ground_from
from skirmish.board.sight import sees
from skirmish.content.guard_posts import lap
from skirmish.content.mission_flaws import opened
from skirmish.content.problems import quoted
from skirmish.rules.check.noticing import PATROL_STEPS, noticed_squares
from skirmish.rules.model.battlefield import Alarm, Area
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Unit


def guard_flaws(setup: Setup) -> Iterator[str]:
    alarm = setup.field.alarm
    units = list(setup.units.values())
    late = {each.id for each in setup.placements if each.late}
    present = [unit for unit in units if unit.standing and unit.id not in late]
    if alarm:
        yield from _never_raised(alarm, units)
    if alarm and alarm.bell:
        yield from _no_way_to(alarm.bell, setup, [it for it in units if it.side == alarm.side])
    for unit in units:
        name = quoted(unit.name)
        has_a_bell = alarm and alarm.bell and alarm.side == unit.side
        if unit.sheet.kind == "runner" and unit.side in SIDES and not has_a_bell:
            yield f"{name} is a runner, but {unit.side} has no bell to run for."
        if unit.on_guard and unit.id in late:
            duty = "round" if unit.patrol else "post"
            yield f"{name} comes late but has a {duty}, so it arrives unaware and takes no turns."
    yield from _noticed_at_once(setup, present)
    yield from _blocked_rounds(setup, present)


def _never_raised(alarm: Alarm, units: list[Unit]) -> Iterator[str]:
    guards = [unit for unit in units if unit.on_guard and unit.standing]
    shouts = sum(guard.side == alarm.side for guard in guards)
    if guards and not shouts:
        yield f"The alarm is {alarm.side}'s, but all the guards are {guards[0].side}'s."
    elif shouts < alarm.full and not alarm.bell and not any(map(_is_loud, units)):
        no_other_way = "there is no bell, gun or bomb"
        if shouts:
            yield f"Shouts raise the alarm only to {shouts} of {alarm.full}, and {no_other_way}."
        else:
            yield f"Nobody can raise the alarm: no guard has a post or a round, and {no_other_way}."


def _is_loud(unit: Unit) -> bool:
    weapons = (gear.weapon for gear in unit.sheet.gear)
    bangs = any(it.is_gun or (it.kind == "grenade" and it.effect != "smoke") for it in weapons)
    return bangs or unit.sheet.kind == "bomber"


def _no_way_to(bell: Area, setup: Setup, side: list[Unit]) -> Iterator[str]:
    board = opened(setup.field.board, setup, setup.mission.cues)
    grid = board.grid

    def can_ring(units: list[Unit]) -> bool:
        ground = ground_from(board, [unit.at for unit in units])
        near = setup.field.squares_of(bell) & grid.around(ground)
        return any(
            sees(board, at, square)
            for square in grid.squares(near)
            for at in grid.squares(grid.within(square, 5) & ground)
        )

    if side and not can_ring(side):
        yield f"Nobody on {side[0].side}'s side can walk to the bell."
        return
    for unit in side:
        if unit.sheet.kind == "runner" and not can_ring([unit]):
            yield f"{quoted(unit.name)} is a runner, but can't walk to the bell."


def _noticed_at_once(setup: Setup, present: list[Unit]) -> Iterator[str]:
    board = setup.field.board
    for guard in (unit for unit in present if unit.on_guard):
        watched = noticed_squares(board, guard)
        for enemy in present:
            if enemy.side == OTHER[guard.side] and board.grid.has(watched, enemy.at):
                x, y = enemy.at
                yield f"{quoted(guard.name)} notices {enemy.side}'s start at {x},{y} at once."
                break


def _blocked_rounds(setup: Setup, present: list[Unit]) -> Iterator[str]:
    """Walk the rounds as the rules would if nobody were ever alerted."""
    walkers = [unit for unit in present if unit.patrol]
    ahead = {unit.id: deque(lap(setup.field.board, unit)) for unit in walkers}
    where = {unit.id: unit.at for unit in present if unit.unaware or unit.side == "neutral"}
    holders = {at: setup.units[unit_id] for unit_id, at in where.items()}
    for _ in range(setup.field.rounds * PATROL_STEPS):
        for guard in walkers:
            onward = ahead[guard.id][0]
            if onward not in holders:
                holders[onward] = holders.pop(where[guard.id])
                where[guard.id] = onward
                ahead[guard.id].rotate(-1)
    for guard in walkers:
        x, y = ahead[guard.id][0]
        other = holders.get((x, y))
        if other is None:
            continue
        name = quoted(guard.name)
        if not other.patrol:
            yield f"{name} waits for ever on its round, since {quoted(other.name)} is at {x},{y}."
        elif ahead[other.id][0] == where[guard.id] and guard.id < other.id:
            yield f"{name} and {quoted(other.name)} meet at {x},{y}, and block each other for ever."
