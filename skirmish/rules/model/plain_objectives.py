"""What a map's one-word `objective` stands for, as the objectives of a mission.

Saves name these by their place in the list, so its order must not change.
"""

from collections.abc import Iterable, Iterator

from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.mission import Goal, Terms, Who
from skirmish.rules.model.units import OTHER, SIDES, Placement, Side


def plain_objectives(
    field: Battlefield, placements: Iterable[Placement]
) -> Iterator[tuple[Side, Goal, Terms]]:
    match field.objective:
        case "hold":
            yield from ((side, "hold", Terms(number=field.points)) for side in SIDES)
        case "breakthrough":
            side = field.attacker or "blue"
            yield side, "reach", Terms(Who(side, side), number=field.points)
        case "leader":
            for leader in (each for each in placements if each.sheet.leader):
                terms = Terms(Who(leader.sheet.name, units=(leader.id,)))
                yield leader.side, "protect", terms
                if field.marked:
                    yield leader.side, "reach", terms
                else:
                    yield OTHER[leader.side], "defeat", terms
