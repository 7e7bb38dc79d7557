"""Making a battle's setup from a map and the people on each side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from skirmish.board.board import Board
from skirmish.board.paths import rings
from skirmish.board.squares import Square
from skirmish.content.error_lines import with_lines
from skirmish.content.guard_posts import guard_problems
from skirmish.content.loadouts import Counted, Loadout, copies_of
from skirmish.content.maps import Map
from skirmish.content.missions import labels_used, off_the_map, read_mission
from skirmish.content.problems import BadFile, Problem, quoted
from skirmish.content.scenario_tables import Person
from skirmish.rules.deployment import NoRoom, Part, deploy
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import MOST_UNITS, SIDES, Sheet, Side


def people_in(loadout: Loadout) -> list[Person]:
    """One for each unit that a loadout's file lists."""
    return [Person(Part(sheet), sheet.name, copies=copies) for sheet, copies in loadout.entries]


def people_of(map_: Map, side: Side, from_loadout: Sequence[Sheet | Person]) -> list[Person]:
    """A side's people: first those of its loadout, and then those that the map itself lists."""
    table, in_the_map = map_.sides[side]
    people = [it if isinstance(it, Person) else Person(Part(it), it.name) for it in from_loadout]
    return _mark_late_and_unaware(map_, _each_copy([*people, *in_the_map]), table.unaware)


def _each_copy(people: Sequence[Person]) -> list[Person]:
    """Copies keep their unit's name as a label, so that the mission's name for it means all."""
    sheets = copies_of([Counted(person.part.sheet, person.copies) for person in people])
    return [
        person._replace(part=person.part._replace(sheet=sheet), copies=1)
        for person, copies in zip(people, sheets, strict=True)
        for sheet in copies
    ]


def _mark_late_and_unaware(
    map_: Map, people: Sequence[Person], unaware: bool = False
) -> list[Person]:
    """Mark who arrives late. If the side is `unaware`, mark everyone else as unaware."""
    marked = []
    awaited = map_.table.awaited
    for person in people:
        late = bool(person.labels & awaited)
        part = person.part._replace(late=late)
        if unaware and not late:
            part = part._replace(unaware=True)
        marked.append(person._replace(part=part))
    return marked


def with_other_squad(
    map_: Map, side: Side, people: list[Person], sheets: Sequence[Sheet]
) -> list[Person]:
    """Put another squad's units in the places of the map's own people, in order.

    Each takes over the square, name and group by which the mission knows that person. If the squad
    is too small, a person who is left over stays only if the mission needs them.
    """
    inherits_leader = map_.sides[side].people and not any(sheet.leader for sheet in sheets)
    squad = []
    for person, sheet in zip(people, sheets, strict=False):
        if inherits_leader:
            sheet = replace(sheet, leader=person.part.sheet.leader)
        squad.append(person._replace(part=person.part._replace(sheet=sheet)))
    extras = [Person(Part(sheet)) for sheet in sheets[len(people) :]]
    squad += _mark_late_and_unaware(map_, extras, map_.sides[side].table.unaware)
    for person in people[len(sheets) :]:
        missing_labels = labels_used(map_).difference(*(each.labels for each in squad))
        nobody_standing = not any(map(_starts_standing, squad))
        if person.part.late or person.labels & missing_labels or nobody_standing:
            squad.append(person)
    return squad


def _starts_standing(person: Person) -> bool:
    return not (person.part.late or person.part.down)


def build_setup(
    map_: Map, sides: Mapping[Side, list[Person]], rules: RulesId, fog: bool, seed: int
) -> Setup:
    """Raises BadFile with all that is wrong with the map's people and mission."""
    bystanders = _mark_late_and_unaware(map_, _each_copy(map_.bystanders))
    problems = [*_misplaced(map_), *guard_problems(map_)]
    for side, people in sides.items():
        if len(people) > MOST_UNITS:
            problems.append(
                Problem(side, f"has {len(people)} units; the limit is {MOST_UNITS}.", (side,))
            )
        elif people and not any(map(_starts_standing, people)):
            problems.append(Problem(side, "has nobody standing at the start.", (side,)))
    with with_lines(map_.text):
        if problems:
            raise BadFile(map_.path, *problems)
        everyone = [*sides["blue"], *sides["red"], *bystanders]
        parts = _spread_out(map_.field.board, everyone)
        blue, red = (list(islice(parts, len(sides[side]))) for side in SIDES)
        setup = deploy(map_.field, blue, red, rules, fog, seed, list(parts))
        mission = read_mission(map_, list(zip(everyone, setup.placements, strict=True)), problems)
        if problems:
            raise BadFile(map_.path, *problems)
    return replace(setup, mission=mission, as_written=map_.table.as_written)


def _spread_out(board: Board, people: Sequence[Person]) -> Iterator[Part]:
    """Their parts. Of the copies that share a square, all but the first take the nearest free."""
    taken = {it.part.at for it in people if it.part.at and not it.part.late}
    filled: set[Square] = set()
    for person in people:
        part = person.part
        if part.at and not part.late:
            at = part.at
            if at in filled:
                at = _nearest_free(board, at, taken)
            filled.add(at)
            taken.add(at)
            part = part._replace(at=at)
        yield part


def _nearest_free(board: Board, at: Square, taken: set[Square]) -> Square:
    """No closed door is passed, so that those who are put in a room are all in it."""
    for _, ring in rings(board, board.grid.mask([at]), blocked=~board.passable):
        for square in board.grid.squares(ring):
            if square not in taken:
                return square
    raise NoRoom(f"the unit at {at[0]},{at[1]} has too few free squares around it for its `count`")


def _misplaced(map_: Map) -> Iterator[Problem]:
    """The problems with the squares on which the map puts its people."""
    taken: dict[Square, str] = {}
    for side in SIDES:
        people = _mark_late_and_unaware(map_, map_.sides[side].people)
        for number, person in enumerate(people):
            if cause := _take_square(map_, person, taken):
                place = f"{side}, unit {number + 1} ({quoted(person.name)}), at"
                yield Problem(place, cause, (side, "units", number, "at"))
    for number, person in enumerate(_mark_late_and_unaware(map_, map_.bystanders)):
        if person.part.at is None:
            cause = "is missing. A bystander needs a square of its own."
        else:
            cause = _take_square(map_, person, taken)
        if cause:
            place = f"bystander {number + 1} ({quoted(person.name)}), at"
            yield Problem(place, cause, ("bystanders", number, "at"))


def _take_square(map_: Map, person: Person, taken: dict[Square, str]) -> str:
    """Add a person's square to `taken`. Returns why they can't stand there, or an empty string."""
    board = map_.field.board
    at = person.part.at
    if at is None:
        return ""
    if not board.grid.holds(at):
        return off_the_map(map_.field, at)
    if not board.grid.has(board.passable, at):
        return f"nobody can stand there: it is {board.terrain(at).name}."
    if person.part.late:  # It will take the nearest free square when it arrives.
        return ""
    if at in taken:
        return f"{quoted(taken[at])} is on that square already."
    taken[at] = person.name
    return ""
