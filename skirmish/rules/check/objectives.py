"""Whether an objective is met or has failed."""

from collections.abc import Set
from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.squares import Mask
from skirmish.board.terrain import RUBBLE
from skirmish.rules.model.battlefield import Area, Battlefield
from skirmish.rules.model.mission import Objective, Status, Terms
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit


def status_of(state: State, objective: Objective, round_over: bool) -> Status:
    """How an open objective stands, as far as that can be read from the state."""
    terms = objective.terms
    met = False
    failed = False
    members = state.members(terms.who)
    loyal = _loyal(state, objective)
    deserters = len(members) - len(loyal)
    match objective.goal:
        case "hold":
            met = state.points[objective.side] >= terms.number
        case "destroy":
            met = is_destroyed(state, terms)
        case "protect":
            failed = sum(unit.lost for unit in loyal) + deserters >= enough(state, terms)
        case "defeat" if terms.wanted:
            met, failed = _dealt_with(state, objective)
        case "defeat":
            met, failed = _defeated(state, objective)
        case "reach":
            met = round_over and _has_reached(state, objective) and not _tied(state, objective)
            failed = _too_few(terms, sum(unit.lost or unit.gone for unit in loyal) + deserters)
        case "get-out" if terms.loot:
            met, failed = _loot_is_out(state, objective)
        case "get-out":
            met, failed = _got_out(state, objective)
        case "rescue":
            freed = [it for it in members if objective.side in (it.side, it.keeper)]
            met = len(freed) >= _wanted(state, terms)
            gone = sum(it.lost or (it.gone and it not in freed) for it in loyal)
            failed = _too_few(terms, gone + deserters)
        case "use":
            failed = _too_few(terms._replace(number=1), deserters)
    if met and state.has_begun(objective):
        return "met"
    return "failed" if failed else "open"


def _loyal(state: State, objective: Objective) -> list[Unit]:
    """Those whom the objective is about, less any that it names who have gone over to the enemy."""
    who = objective.terms.who
    enemy = OTHER[objective.side]
    turned = state.turned.intersection(who.units)
    return [unit for unit in state.members(who) if not (unit.id in turned and unit.side == enemy)]


def _defeated(state: State, objective: Objective) -> tuple[bool, bool]:
    """Whether enough are beaten or won over, and whether too many have got out."""
    terms = objective.terms
    enemy = OTHER[objective.side]
    turned = state.turned.intersection(terms.who.units)
    won_over = {unit.id for unit in state.members(terms.who) if unit.side != enemy} & turned
    escaped = sum(it.fate == "escaped" and it.id not in won_over for it in state.members(terms.who))
    everyone = state.headcount(terms.who)
    failed = everyone - escaped < min(terms.number or everyone, everyone)
    return are_down(state, terms, won_over), failed


def _dealt_with(state: State, objective: Objective) -> tuple[bool, bool]:
    """Whether enough have met the fate that is wanted for them, and whether too few still can."""
    terms = objective.terms
    done = spoiled = 0
    for unit in state.members(terms.who):
        won_over = unit.id in state.turned and unit.side != OTHER[objective.side]
        if won_over or unit.fate == "captured":
            done += 1
        elif terms.wanted == "alive":
            spoiled += unit.gone or unit.fate == "dead"
        elif terms.wanted == "dead" and unit.gone and not unit.carried_off:
            spoiled += 1
        else:
            done += unit.lost or unit.gone
    everyone = state.headcount(terms.who)
    needed = min(terms.number or everyone, everyone)
    return done >= needed, everyone - spoiled < needed


def _loot_is_out(state: State, objective: Objective) -> tuple[bool, bool]:
    """Whether the side has brought enough out, and whether the enemy has taken too much."""
    terms = objective.terms
    keepers = [state.loot[n].keeper for n in terms.loot if state.loot[n].place == "out"]
    needed = min(terms.number or len(terms.loot), len(terms.loot))
    lost = keepers.count(OTHER[objective.side])
    return keepers.count(objective.side) >= needed, len(terms.loot) - lost < needed


def _wanted(scene: Scene, terms: Terms) -> int:
    """How many units the terms ask for: by default all. A side is asked for no more than it has
    on the map, so that the fall of one wave can bring on the next."""
    everyone = len(terms.who.units or scene.members(terms.who))
    return max(1, min(terms.number or everyone, everyone))


def enough(scene: Scene, terms: Terms) -> int:
    """How many units the terms ask for, where the default is one. Those yet to arrive count."""
    return max(1, min(terms.number, scene.headcount(terms.who)))


def _too_few(terms: Terms, ruled_out: int) -> bool:
    """Whether too few are left of the units that the terms name."""
    named = len(terms.who.units)
    wanted = min(terms.number or named, named)
    return named > 0 and named - ruled_out < wanted


def are_down(scene: Scene, terms: Terms, also: Set[int] = frozenset()) -> bool:
    """One who began down does not add to a count, but is not waited for either.

    `also` are units that count as down, whatever their fates.
    """
    members = scene.members(terms.who)
    if not (members or terms.who.units):  # The whole side has gone over.
        return True
    lost = sum(unit.lost or unit.id in also for unit in members)
    helpless = sum(unit.awaits_help and unit.id not in also for unit in members)
    everyone = _wanted(scene, terms._replace(number=0))
    return lost >= _wanted(scene, terms) or (lost > 0 and lost + helpless >= everyone)


def can_be_freed(unit: Unit) -> bool:
    """Whether it is a bystander who is standing, or lies where the scenario put it."""
    return unit.side not in SIDES and (unit.standing or unit.awaits_help)


def out_by(scene: Scene, terms: Terms) -> list[Unit]:
    return within(scene, terms.area, [unit for unit in scene.members(terms.who) if unit.gone])


def _got_out(state: State, objective: Objective) -> tuple[bool, bool]:
    """Whether enough are out, and whether too few are left. A whole side is all who can go."""
    terms = objective.terms
    loyal = _loyal(state, objective)
    out = sum(unit.fate == "escaped" for unit in within(state, terms.area, loyal))
    if not (terms.number or terms.who.units):
        return bool(out) and not any(unit.fighting for unit in loyal), False
    to_come = state.headcount(terms.who) - len(state.members(terms.who))
    wanted = _wanted(state, terms)
    left = sum(unit.standing or unit.awaits_help for unit in loyal)
    return out >= wanted, out + to_come + left < wanted


def _has_reached(state: State, objective: Objective) -> bool:
    terms = objective.terms
    loyal = _loyal(state, objective)
    wanted = _wanted(state, terms)
    if not terms.who.units:  # Those who walk off still count, or a side could lower its own mark.
        wanted = min(wanted, sum(it.standing or it.fate == "withdrew" for it in loyal) or 1)
    return len(within(state, terms.area, [it for it in loyal if it.fighting])) >= wanted


def _tied(state: State, objective: Objective) -> bool:
    """Whether the other side has won the same race at the same moment."""
    return any(
        rival.goal == "reach"
        and not (rival.optional or objective.optional)
        and rival.terms.area == objective.terms.area
        and _has_reached(state, rival)
        for rival in state.open_objectives(OTHER[objective.side])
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
    whole = breakable(scene.field, terms.area).bit_count()
    left = intact(scene, terms.area).bit_count()
    wanted = min(terms.number or whole, whole)
    return whole > 0 and whole - left >= wanted


def within(scene: Scene, area: Area, units: list[Unit]) -> list[Unit]:
    squares = scene.field.squares_of(area)
    grid = scene.board.grid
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
    marked = marks(scene)
    grid = scene.board.grid
    return [unit for unit in scene.fighting(side) if grid.has(marked, unit.at)]
