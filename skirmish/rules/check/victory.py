"""Whether a side has won: by its objectives, by beating the enemy, or at the time limit."""

from collections import Counter
from collections.abc import Set

from skirmish.rules.model.mission import Objective
from skirmish.rules.model.scene import Ending, Outcome, Scene
from skirmish.rules.model.units import OTHER, SIDES, Fate, Side

DRAWN_WITHIN = 0.10
"""At the time limit, the battle is drawn if the sides' shares of hit points are this close."""


def outcome_of(scene: Scene, quitters: Set[Side] = frozenset()) -> Outcome | None:
    """How the battle has ended, if it has. `quitters` have just routed or withdrawn."""
    beaten = set(SIDES) - {unit.side for unit in scene.units.values() if unit.fighting}
    settled = any(each.status != "open" for each in scene.objectives)
    outcome = _by_objectives(scene) if settled else None
    if outcome is None:
        return defeat(beaten, _how_beaten(scene, beaten)) if beaten else None
    # A side needs somebody left to win, in the fight or safely out of it.
    got_out = {unit.side for unit in scene.units.values() if unit.fate == "escaped"}
    if outcome.winner in beaten - (got_out - quitters):
        both = len(beaten) == len(SIDES)
        return Outcome(None, _how_beaten(scene, beaten) if both else "failure")
    return outcome


def _by_objectives(scene: Scene) -> Outcome | None:
    failed = [each for each in scene.objectives if each.status == "failed" and not each.optional]
    done = [side for side in SIDES if _aims(scene, side) and not _falls_short(scene, side)]
    losers = {each.side for each in failed} or {OTHER[side] for side in done}
    # One side's success is often the other's failure, and is the better way to tell it.
    winners = [side for side in done if side not in losers or not failed]
    return (
        defeat(losers, _ending(scene, _aims(scene, winners[0]) if winners else failed[:1]))
        if losers
        else None
    )


def _aims(scene: Scene, side: Side) -> list[Objective]:
    """The objectives that together win the battle."""
    required = (each for each in scene.objectives if each.side == side and not each.optional)
    return [each for each in required if each.goal != "protect"]


def _falls_short(scene: Scene, side: Side) -> bool:
    return any(each.status != "met" for each in _aims(scene, side))


def _ending(scene: Scene, deciding: list[Objective]) -> Ending:
    first = deciding[0]
    named = scene.members(first.terms.who) if first.terms.who.units else []
    if any(unit.sheet.leader for unit in named) and len(deciding) == 1:
        ways: dict[str, Ending] = {"protect": "leader", "defeat": "leader", "reach": "escape"}
    else:
        ways = {"hold": "points", "reach": "breakthrough"} if len(deciding) == 1 else {}
    if first.status == "failed" and first.goal != "protect":
        return "failure"
    return ways.get(first.goal, "objectives" if first.status == "met" else "failure")


def favored_by_time(scene: Scene) -> Side | None:
    """The side that wins at the time limit because only its enemy has anything left to do."""
    short = [side for side in SIDES if _falls_short(scene, side)]
    return OTHER[short[0]] if len(short) == 1 else None


def winner_at_limit(scene: Scene) -> Side | None:
    if side := favored_by_time(scene):
        return side
    holders = [side for side in SIDES if any(it.goal == "hold" for it in _aims(scene, side))]
    blue, red = (scene.points[side] * (side in holders) for side in SIDES)
    if blue != red:
        return "blue" if blue > red else "red"
    lead = strength(scene, "blue") - strength(scene, "red")
    return None if round(abs(lead), 9) <= DRAWN_WITHIN else "blue" if lead > 0 else "red"


def strength(scene: Scene, side: Side) -> float:
    """The share of a side's starting hit points that is on units still fighting, or safely out."""
    units = [unit for unit in scene.units.values() if unit.side == side]
    left = sum(unit.hp for unit in units if unit.fighting or unit.fate == "escaped")
    return left / max(1, sum(unit.max_hp for unit in units))


def defeat(losers: Set[Side], how: Ending) -> Outcome:
    return Outcome(OTHER[min(losers)] if len(losers) == 1 else None, how)


def _how_beaten(scene: Scene, sides: set[Side]) -> Ending:
    """A rout while any still flee, and otherwise the way that most of their units went."""
    endings: dict[Fate, Ending] = {"fled": "rout", "captured": "rout"}
    endings |= {"withdrew": "withdrawal", "escaped": "withdrawal"}
    units = [unit for unit in scene.units.values() if unit.side in sides]
    if any(unit.fleeing for unit in units):
        return "rout"
    ways = Counter(endings.get(unit.fate, "elimination") for unit in units)
    return max(ways, key=lambda way: (ways[way], way == "elimination"), default="elimination")
