"""The errors in a map's guards and its bell, and the squares of a guard's round."""

from collections.abc import Iterator

from skirmish.board.board import Board
from skirmish.board.paths import route
from skirmish.board.squares import Square
from skirmish.content.maps import Map
from skirmish.content.missions import off_the_map
from skirmish.content.problems import Problem, quoted
from skirmish.content.scenario_tables import PersonEntry
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.units import SIDES, Unit


def lap(board: Board, guard: Unit) -> list[Square]:
    """Each step of a guard's round, from where it was deployed and back to there."""
    squares = [guard.at]
    for corner in guard.patrol:
        if way := route(board, squares[-1], board.grid.bit(corner)):
            squares += way.squares
    return squares[1:]


def guard_problems(map_: Map) -> Iterator[Problem]:
    field = map_.field
    bell = field.alarm.bell if field.alarm else None
    if bell and bell.to and not field.board.grid.holds(bell.to):
        yield Problem("alarm, bell", off_the_map(field, bell.to), ("alarm", "bell"))
    for side in SIDES:
        for number, entry in enumerate(map_.sides[side].table.units):
            if cause := _patrol_fault(field, entry):
                place = f"{side}, unit {number + 1} ({quoted(entry.name)}), patrol"
                yield Problem(place, cause, (side, "units", number, "patrol"))
    for number, entry in enumerate(map_.table.bystanders):
        for key in sorted({"facing", "patrol"} & entry.model_fields_set):
            place = f"bystander {number + 1} ({quoted(entry.name)}), {key}"
            yield Problem(place, "is for guards, not bystanders.", ("bystanders", number, key))


def _patrol_fault(field: Battlefield, entry: PersonEntry) -> str:
    if not entry.patrol:
        return ""
    if entry.at is None:
        return "needs `at`, the square where the round begins and ends."
    if entry.facing:
        return "does not go with `facing`, since a guard on a round looks where it is going."
    board = field.board
    start = entry.at[0], entry.at[1]
    if all(corner == entry.at for corner in entry.patrol):
        return "needs a square other than the one that the guard starts on."
    for x, y in entry.patrol:
        if not board.grid.holds((x, y)):
            return off_the_map(field, (x, y))
        if board.grid.holds(start) and route(board, start, board.grid.bit((x, y))) is None:
            return f"the guard can't walk to {x},{y}."
    return ""
