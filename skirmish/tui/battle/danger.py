"""The danger on every square at once, from the same threats that the panel lists for one square."""

from collections.abc import Iterator
from dataclasses import replace

from skirmish.board.paths import Route, rings
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR, OPEN_DOOR
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.targeting import barred, way_to
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import SCATTER_FEET, radius
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import threats
from skirmish.tui.battle.signs import lately_marked
from skirmish.tui.battle.warned_attacks import warned_dangers

Danger = tuple[Mask, float]
"""Some squares, and a chance of being dropped on them."""


def dangers(view: View, unit: Unit) -> list[Danger]:
    found = [*_from_grenades(view, unit), *_past_doors(view, unit), *warned_dangers(view, unit)]
    for enemy in _enemies(view):
        found += threats.drop_chances(view, enemy, unit, view.board.walkable)
    return found


def _enemies(view: View) -> list[Unit]:
    known = (*view.enemies, *lately_marked(view))
    return [
        enemy for enemy in known if enemy.fighting and not threats.cannot_choose_an_attack(enemy)
    ]


def with_doors_open(view: View, way: Route) -> View:
    """The view after the walk, which leaves open each door that it goes through."""
    doors = [at for at in way.squares if view.board.glyph(at) == CLOSED_DOOR]
    if not doors:
        return view
    return replace(view, board=view.board.redrawn(doors, OPEN_DOOR))


def _from_grenades(view: View, unit: Unit) -> Iterator[Danger]:
    """The danger from grenades that have landed, and from those that are being thrown."""
    grid = view.board.grid
    near = 0
    for charge in view.charges:
        near |= grid.within(charge.at, radius(charge.weapon))
    for thrower in view.everyone():
        for arm in grenades(thrower):
            if thrower.task_square:
                near |= grid.within(thrower.task_square, radius(arm.weapon) + SCATTER_FEET)
    for at in grid.squares(near & view.board.walkable):
        there = unit._replace(at=at)
        if risk := threats.live_grenade(view, there):
            yield grid.bit(at), risk.drop
        if coming := threats.coming_grenade(view, there):
            yield grid.bit(at), coming.risk.drop


def _past_doors(view: View, unit: Unit) -> Iterator[Danger]:
    """The danger that the unit would be in after walking through a door that is now shut."""
    board = view.board
    rules = RULESETS[view.rules]
    doors = board.drawn_with(CLOSED_DOOR)
    if not (doors and view.deciding):
        return
    all_open = replace(view, board=board.redrawn(list(board.grid.squares(doors)), OPEN_DOOR))
    reaches = {
        enemy: board.grid.around(threats.within_reach(all_open, enemy, unit))
        for enemy in _enemies(view)
    }
    budget = None if view.clocked else rules.pace(unit).run
    for door in board.grid.squares(doors):
        enemies = [enemy for enemy, reach in reaches.items() if board.grid.has(reach, door)]
        if not enemies:
            continue
        way = way_to(view, unit, door, budget)
        if isinstance(way, Route):
            opened = with_doors_open(view, way)
            beyond = _beyond(view, unit, door, way.cost)
            for enemy in enemies:
                yield from threats.drop_chances(opened, enemy, unit, beyond)


def _beyond(view: View, unit: Unit, door: Square, cost: int) -> Mask:
    """The squares to which a shortest walk leads through a door that is `cost` away."""
    board = view.board
    blocked = barred(view, unit)
    from_unit = dict(rings(board, board.grid.bit(unit.at), blocked))
    squares = 0
    for farther, ring in rings(board, board.grid.bit(door), blocked):
        squares |= ring & from_unit.get(cost + farther, 0)
    return squares
