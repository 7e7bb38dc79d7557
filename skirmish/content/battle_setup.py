"""Casting a scenario: who plays each of its parts, and the battle that this makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from skirmish.board.squares import Square
from skirmish.content.error_lines import with_lines
from skirmish.content.maps import Map
from skirmish.content.missions import labels_used, off_the_map, read_mission
from skirmish.content.problems import BadFile, Keys, Problem, quoted
from skirmish.content.scenario_tables import Person
from skirmish.rules.deployment import Part, deploy
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import MOST_UNITS, SIDES, Sheet, Side


def people_of(map_: Map, side: Side, from_loadout: Sequence[Sheet | Person]) -> list[Person]:
    """A side's parts as the map writes them: those of its loadout, and then its own."""
    cast = map_.sides[side]
    first = (it if isinstance(it, Person) else Person(Part(it), it.name) for it in from_loadout)
    return _entering(map_, [*first, *cast.people], cast.table.unaware)


def _entering(map_: Map, people: Sequence[Person], unaware: bool = False) -> list[Person]:
    """Whoever an event brings on is late, and is on guard whatever the rest of its side is."""
    entering = []
    awaited = map_.table.awaited
    for person in people:
        late = bool(person.labels & awaited)
        part = person.part
        part = part._replace(late=late, unaware=part.unaware or (unaware and not late))
        entering.append(person._replace(part=part))
    return entering


def recast(map_: Map, side: Side, people: list[Person], sheets: Sequence[Sheet]) -> list[Person]:
    """Substitutes take the parts in order. A part left over is kept only if the story needs it."""
    passes_lead = bool(map_.sides[side].people) and not any(sheet.leader for sheet in sheets)
    cast = [
        it._replace(
            part=it.part._replace(
                sheet=replace(sheet, leader=it.part.sheet.leader) if passes_lead else sheet
            )
        )
        for it, sheet in zip(people, sheets, strict=False)
    ]
    extras = [Person(Part(sheet)) for sheet in sheets[len(people) :]]
    cast += _entering(map_, extras, map_.sides[side].table.unaware)
    for person in people[len(sheets) :]:
        unplayed = labels_used(map_).difference(*(each.labels for each in cast))
        if person.part.late or person.labels & unplayed or not any(map(_opens, cast)):
            cast.append(person)
    return cast


def _opens(person: Person) -> bool:
    """Whether it is on its feet as the battle begins."""
    return not (person.part.late or person.part.down)


def build_setup(
    map_: Map, casts: Mapping[Side, list[Person]], rules: RulesId, fog: bool, seed: int
) -> Setup:
    """Raises BadFile with all that is wrong with the map's people and mission."""
    bystanders = _entering(map_, map_.bystanders)
    problems = list(_misplaced(map_))
    for side, cast in casts.items():
        if len(cast) > MOST_UNITS:
            problems.append(
                Problem(side, f"has {len(cast)} units; the limit is {MOST_UNITS}.", (side,))
            )
        elif cast and not any(map(_opens, cast)):
            problems.append(Problem(side, "has nobody standing at the start.", (side,)))
    blue, red, neutral = (
        [it.part for it in cast] for cast in (casts["blue"], casts["red"], bystanders)
    )
    with with_lines(map_.text):
        if problems:
            raise BadFile(map_.path, *problems)
        setup = deploy(map_.field, blue, red, rules, fog, seed, neutral)
        everyone = [*casts["blue"], *casts["red"], *bystanders]
        mission = read_mission(map_, list(zip(everyone, setup.placements, strict=True)), problems)
        if problems:
            raise BadFile(map_.path, *problems)
    return replace(setup, mission=mission)


def _misplaced(map_: Map) -> Iterator[Problem]:
    board = map_.field.board
    taken = dict[Square, str]()
    lists: dict[Keys, Sequence[Person]] = {
        (side, "units"): map_.sides[side].people for side in SIDES
    }
    for keys, people in (lists | {("bystanders",): map_.bystanders}).items():
        for number, (part, name, _) in enumerate(_entering(map_, people)):
            title = f"{keys[0]}, unit" if keys[1:] else "bystander"
            place = f"{title} {number + 1} ({quoted(name)}), at"
            cause = ""
            if part.at is None:
                cause = "" if keys[1:] else "is missing. A bystander needs a square of its own."
            elif not board.grid.holds(part.at):
                cause = off_the_map(map_.field, part.at)
            elif not board.grid.has(board.passable, part.at):
                cause = f"nobody can stand there: it is {board.terrain(part.at).name}."
            elif not part.late and part.at in taken:
                cause = f"{quoted(taken[part.at])} is on that square already."
            elif not part.late:
                taken[part.at] = name
            if cause:
                yield Problem(place, cause, (*keys, number, "at"))
