"""Whether a side has won: by its objectives, by beating the enemy, or at the time limit."""

from collections import Counter
from collections.abc import Set

from skirmish.rules.model.mission import Goal, Objective
from skirmish.rules.model.scene import Ending, Outcome, Scene
from skirmish.rules.model.units import OTHER, SIDES, Fate, Side

DRAWN_WITHIN = 0.10
"""At the time limit, the battle is drawn if the sides' shares of hit points are this close."""
_LEADER_ENDINGS: dict[Goal, Ending] = {"protect": "leader", "defeat": "leader", "reach": "escape"}
_GROUND_ENDINGS: dict[Goal, Ending] = {"hold": "points", "reach": "breakthrough"}


def outcome_of(scene: Scene, quitters: Set[Side] = frozenset()) -> Outcome | None:
    """How the battle has ended, if it has. `quitters` have just routed or withdrawn."""
    outcome = _on_the_face_of_it(scene, quitters)
    if not (outcome and outcome.winner and _has_more_to_do(scene, outcome.winner)):
        return outcome
    winner = outcome.winner
    failed = any(each.status == "failed" for each in scene.required(winner))
    return Outcome(None, "failure") if failed or not scene.fighting(winner) else None


def _has_more_to_do(scene: Scene, side: Side) -> bool:
    """Whether a side must finish its mission, or has an enemy it wants on the run."""
    unmet = [each for each in scene.required(side) if not each.achieved]
    if side in scene.field.must_finish:
        return bool(unmet)
    hunts = [each for each in unmet if each.terms.wanted in ("dead", "alive")]
    wanted = (unit for each in hunts for unit in scene.members(each.terms.who))
    return any(unit.fleeing or unit.fate == "fled" for unit in wanted)


def _on_the_face_of_it(scene: Scene, quitters: Set[Side]) -> Outcome | None:
    beaten = set(SIDES) - {unit.side for unit in scene.units.values() if unit.fighting}
    outcome = by_objectives(scene)
    if outcome is None:
        return defeat(beaten, _how_beaten(scene, beaten)) if beaten else None
    if len(beaten) == 1 and beaten <= quitters and outcome.winner != OTHER[min(beaten)]:
        # Quitting may spoil the enemy's mission, but it can't earn a draw.
        return defeat(beaten, _how_beaten(scene, beaten))
    # A side needs somebody left to win, in the fight or safely out of it.
    got_out = {unit.side for unit in scene.units.values() if unit.fate == "escaped"}
    if outcome.winner not in beaten - (got_out - quitters):
        return outcome
    if len(beaten) == len(SIDES):
        return Outcome(None, _how_beaten(scene, beaten))
    return Outcome(None, "failure")


def by_objectives(scene: Scene) -> Outcome | None:
    if all(each.status == "open" for each in scene.objectives):
        return None
    failed = [each for each in scene.objectives if each.status == "failed" and not each.optional]
    done = [side for side in SIDES if _to_meet(scene, side) and not _falls_short(scene, side)]
    if failed:
        losers = {each.side for each in failed}
        winners = [side for side in done if side not in losers]
    elif done:
        losers = {OTHER[side] for side in done}
        winners = done
    else:
        return None
    # One side's success is often the other's failure, and is the better way to tell it.
    deciding = _to_meet(scene, winners[0]) if winners else failed[:1]
    return defeat(losers, _ending(scene, deciding))


def _to_meet(scene: Scene, side: Side) -> list[Objective]:
    """The objectives that together win the battle."""
    return [each for each in scene.required(side) if each.goal != "protect"]


def _falls_short(scene: Scene, side: Side) -> bool:
    return any(each.status != "met" for each in _to_meet(scene, side))


def _ending(scene: Scene, deciding: list[Objective]) -> Ending:
    """The name of the ending. A single objective of a classic kind has a name of its own."""
    first = deciding[0]
    if first.status == "failed" and first.goal != "protect":
        return "failure"
    if len(deciding) == 1:
        named = scene.members(first.terms.who) if first.terms.who.units else []
        endings = _LEADER_ENDINGS if any(unit.sheet.leader for unit in named) else _GROUND_ENDINGS
        if first.goal in endings:
            return endings[first.goal]
    return "objectives" if first.status == "met" else "failure"


def favored_by_time(scene: Scene) -> Side | None:
    """The side that wins at the time limit because only its enemy has anything left to do."""
    short = [side for side in SIDES if _falls_short(scene, side)]
    return OTHER[short[0]] if len(short) == 1 else None


def winner_at_limit(scene: Scene) -> Side | None:
    if side := favored_by_time(scene):
        return side
    lead: float = _points_that_count(scene, "blue") - _points_that_count(scene, "red")
    if not lead:
        lead = strength(scene, "blue") - strength(scene, "red")
        if round(abs(lead), 9) <= DRAWN_WITHIN:
            return None
    ahead: Side = "blue" if lead > 0 else "red"
    return None if ahead in scene.field.must_finish and _falls_short(scene, ahead) else ahead


def _points_that_count(scene: Scene, side: Side) -> int:
    """Points for ground that a side did not have to hold count for nothing."""
    must_hold = any(each.goal == "hold" for each in _to_meet(scene, side))
    return scene.points[side] if must_hold else 0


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
