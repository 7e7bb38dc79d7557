"""A side's plans on the map: each walk, whose it is, when it ends, and what is to be attacked."""

from skirmish import wording
from skirmish.board.squares import Square
from skirmish.narration.names import UnitNames
from skirmish.rules.model.actions import Fire, Move, Throw
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import PlannedOrder, planned_orders
from skirmish.tui.battle.unit_pieces import ghost_piece, initial_of
from skirmish.tui.battle.warned_attacks import grenade_aimed
from skirmish.tui.map.picture import Caption, Picture, Piece, Shot, Tint

SOON_MARK = "•"
LATER_MARK = "◦"
_SIGNED_EVERY = 7
"""A path bears its unit's letters on one square in this many."""


def draw_plans(picture: Picture, view: View, names: UnitNames) -> None:
    # Where two plans cross, that of the deciding unit is on top.
    for unit in sorted(view.friends, key=lambda it: it.id == view.actor):
        orders = planned_orders(view, unit)
        for order in orders:
            _draw_order(picture, view, names, unit, order)
        _draw_end_of_walk(picture, view, names, unit, orders)
        _draw_end_of_stretch(picture, view, names, unit, orders)
        if unit.watching and unit.watch_at:
            picture.pieces.setdefault(unit.watch_at, Piece("◎ ", unit.side, name=" ◎"))


def draw_path(
    picture: Picture, names: UnitNames, unit: Unit, squares: tuple[Square, ...], soon: int
) -> None:
    """`soon` is how many of its squares are walked before the clock next stops."""
    grid = picture.board.grid
    signed = squares[_SIGNED_EVERY - 1 : -2 : _SIGNED_EVERY]
    picture.tints += [
        Tint(grid.mask(squares[soon:]), unit.side, LATER_MARK),
        Tint(grid.mask(squares[:soon]), f"{unit.side}-strong", SOON_MARK),
        Tint(grid.mask(signed), unit.side, names.tags[unit.id]),
    ]


def _draw_order(
    picture: Picture, view: View, names: UnitNames, unit: Unit, order: PlannedOrder
) -> None:
    match order.action:
        case Move() if order.way:
            squares = order.way.squares
            late = [tick for tick in order.ticks if _is_after_stretch(view, tick)]
            draw_path(picture, names, unit, squares, soon=len(squares) - len(late))
        case Fire(target) if target in view.units:
            picture.shots.append(Shot(order.origin, view.units[target].at, unit.side, LATER_MARK))
        case Throw(_, square):
            picture.pieces[square] = grenade_aimed(unit.side)


def _draw_end_of_walk(
    picture: Picture, view: View, names: UnitNames, unit: Unit, orders: list[PlannedOrder]
) -> None:
    """Show where the unit's last walk ends, and when."""
    for action, _, _, ticks in reversed(orders):
        if isinstance(action, Move):
            when = wording.seconds(ticks[-1] - view.time) if ticks else ""
            is_late = bool(ticks) and _is_after_stretch(view, ticks[-1])
            is_under_way = action not in view.plan(unit).actions
            if is_under_way and len(ticks) == 1:  # It is as good as there.
                return
            ghost = ghost_piece(names, unit, when, strong=not is_late)
            picture.pieces[action.to] = _on_its_way(ghost, names, unit) if is_under_way else ghost
            if when and unit.id == view.actor:  # More would bury the map.
                picture.footnotes.append(Caption(action.to, when, unit.side))
            return


def _draw_end_of_stretch(
    picture: Picture, view: View, names: UnitNames, unit: Unit, orders: list[PlannedOrder]
) -> None:
    """Show where a unit that is still walking will be when the stretch is over."""
    steps = [
        step
        for order in orders
        if order.way and order.ticks
        for step in zip(order.way.squares, order.ticks, strict=True)
    ]
    reached = [square for square, tick in steps if not _is_after_stretch(view, tick)]
    if 0 < len(reached) < len(steps):
        ghost = ghost_piece(names, unit, wording.seconds(view.stretch))
        picture.pieces.setdefault(reached[-1], _on_its_way(ghost, names, unit))


def _on_its_way(ghost: Piece, names: UnitNames, unit: Unit) -> Piece:
    """On a small square, so near to the unit itself, its letters would seem to be another unit."""
    return ghost._replace(text=f"{initial_of(names, unit)}›")


def _is_after_stretch(view: View, tick: int) -> bool:
    return bool(view.stretch) and tick > view.time + view.stretch
