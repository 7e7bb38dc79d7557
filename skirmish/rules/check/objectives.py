"""Whether an objective is met or has failed."""

from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.squares import Mask
from skirmish.board.terrain import RUBBLE
from skirmish.rules.model.battlefield import Area, Battlefield
from skirmish.rules.model.mission import Objective, Status, Terms
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit


def status_of(scene: Scene, objective: Objective, round_over: bool) -> Status:
    """How an open objective stands, as far as that can be read from the scene."""
    terms, met, failed = objective.terms, False, False
    match objective.goal:
        case "hold":
            met = scene.points[objective.side] >= terms.number
        case "destroy":
            met = is_destroyed(scene, terms)
        case "protect":
            failed = _lost(scene, terms) >= enough(scene, terms)
        case "defeat":
            met = are_down(scene, terms)
            failed = _too_few(terms, _escaped(scene, terms))
        case "reach":
            met = round_over and _has_reached(scene, objective) and not _tied(scene, objective)
            failed = _too_few(terms, _lost(scene, terms))
        case "get-out":
            met, failed = _got_out(scene, terms)
        case "rescue":
            members = scene.members(terms.who)
            met = sum(unit.side == objective.side for unit in members) >= _wanted(scene, terms)
            gone = sum(unit.fate == "escaped" and unit.side == "neutral" for unit in members)
            failed = _too_few(terms, _lost(scene, terms) + gone)
    return "met" if met and scene.has_begun(objective) else "failed" if failed else "open"


def _wanted(scene: Scene, terms: Terms) -> int:
    """How many units the terms ask for: by default all. A side is asked for no more than it has
    on the map, so that the fall of one wave can bring on the next."""
    everyone = len(terms.who.units or scene.members(terms.who))
    return max(1, min(terms.number or everyone, everyone))


def enough(scene: Scene, terms: Terms) -> int:
    """The same, for terms that ask for one unless they say. Those yet to arrive count."""
    return max(1, min(terms.number, scene.headcount(terms.who)))


def _lost(scene: Scene, terms: Terms) -> int:
    return sum(unit.lost for unit in scene.members(terms.who))


def _escaped(scene: Scene, terms: Terms) -> int:
    return sum(unit.fate == "escaped" for unit in scene.members(terms.who))


def _too_few(terms: Terms, ruled_out: int) -> bool:
    """Whether too few are left of the units that the terms name."""
    named = len(terms.who.units)
    return named - ruled_out < min(terms.number or named, named) and bool(named)


def are_down(scene: Scene, terms: Terms) -> bool:
    """One who began down does not add to a count, but is not waited for either."""
    lost, helpless = _lost(scene, terms), sum(it.awaits_help for it in scene.members(terms.who))
    everyone = _wanted(scene, terms._replace(number=0))
    return lost >= _wanted(scene, terms) or (lost > 0 and lost + helpless >= everyone)


def out_by(scene: Scene, terms: Terms) -> list[Unit]:
    return within(scene, terms.area, [unit for unit in scene.members(terms.who) if unit.gone])


def _got_out(scene: Scene, terms: Terms) -> tuple[bool, bool]:
    """Whether enough are out, and whether too few are left. A whole side is all who can go."""
    members = scene.members(terms.who)
    out = sum(unit.fate == "escaped" for unit in out_by(scene, terms))
    if not (terms.number or terms.who.units):
        return bool(out) and not any(unit.fighting for unit in members), False
    to_come = max(0, len(terms.who.units) - len(members))
    wanted = _wanted(scene, terms)
    left = sum(unit.standing or unit.awaits_help for unit in members)
    return out >= wanted, out + to_come + left < wanted


def _has_reached(scene: Scene, objective: Objective) -> bool:
    terms, members = objective.terms, scene.members(objective.terms.who)
    wanted = _wanted(scene, terms)
    if not terms.who.units:  # Those who walk off still count, or a side could lower its own mark.
        wanted = min(wanted, sum(it.standing or it.fate == "withdrew" for it in members) or 1)
    return len(within(scene, terms.area, [it for it in members if it.fighting])) >= wanted


def _tied(scene: Scene, objective: Objective) -> bool:
    """Whether the other side has won the same race at the same moment."""
    return any(
        rival.goal == "reach"
        and not (rival.optional or objective.optional)
        and rival.terms.area == objective.terms.area
        and _has_reached(scene, rival)
        for rival in scene.open_objectives(OTHER[objective.side])
    )


def breakable(field: Battlefield, area: Area) -> Mask:
    """The squares of an area that had something to destroy on them at the start."""
    return field.squares_of(area) & _things(field.board)


@lru_cache(maxsize=8)
def _things(board: Board) -> Mask:
    return board.where(lambda kind: bool(kind.toughness) or kind.enter == "no")


def intact(scene: Scene, area: Area) -> Mask:
    return breakable(scene.field, area) & ~scene.board.drawn_with(RUBBLE)


def is_destroyed(scene: Scene, terms: Terms) -> bool:
    whole, left = (
        breakable(scene.field, terms.area).bit_count(),
        intact(scene, terms.area).bit_count(),
    )
    return whole - left >= min(terms.number or whole, whole) > 0


def within(scene: Scene, area: Area, units: list[Unit]) -> list[Unit]:
    squares, grid = scene.field.squares_of(area), scene.board.grid
    return [unit for unit in units if grid.has(squares, unit.at)]


def scorers(scene: Scene) -> list[Side]:
    """The sides that are alone on the ground that they must hold."""
    holds = (each for side in SIDES for each in scene.open_objectives(side) if each.goal == "hold")
    return [
        each.side
        for each in holds
        if within(scene, each.terms.area, scene.fighting(each.side))
        and not within(scene, each.terms.area, scene.fighting(OTHER[each.side]))
    ]


def marks(scene: Scene) -> Mask:
    """The squares that are worth standing on: the `*` squares, and any others to hold or reach."""
    squares = scene.field.marked
    for each in scene.objectives:
        if (
            each.terms.area.at
            and each.goal in ("hold", "reach")
            and each.status == "open"
            and scene.has_begun(each)
        ):
            squares |= scene.field.squares_of(each.terms.area)
    return squares


def on_marks(scene: Scene, side: Side) -> list[Unit]:
    marked, grid = marks(scene), scene.board.grid
    return [unit for unit in scene.fighting(side) if grid.has(marked, unit.at)]
