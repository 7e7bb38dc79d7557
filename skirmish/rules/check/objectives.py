"""The ways to win. docs/architecture.md lists what a new one needs."""

from collections import Counter

from skirmish.rules.model.battlefield import Battlefield, ObjectiveId
from skirmish.rules.model.scene import Ending, Outcome, Scene
from skirmish.rules.model.units import OTHER, SIDES, Fate, Side, Unit

DRAWN_WITHIN = 0.10
"""At the time limit, the battle is drawn if the sides' shares of hit points are this close."""
_EACH_ROUND = "as each round ends"


class Objective:
    """Eliminate the enemy, which wins under every objective."""

    def goal(self, field: Battlefield, side: Side, when: str = _EACH_ROUND) -> str:
        """`when` says how often the marked squares are judged."""
        return "Put every enemy down, or to flight."

    def sudden(self, scene: Scene) -> Outcome | None:
        """The outcome if the battle ends at once, without waiting for the end of the round."""
        beaten = [side for side in SIDES if not scene.fighting(side)]
        return defeat(beaten, _how_beaten(scene, beaten)) if beaten else None

    def scorer(self, scene: Scene) -> Side | None:
        """Who gets a point at the end of a round."""
        return None

    def after_round(self, scene: Scene) -> Outcome | None:
        return None

    def at_limit(self, scene: Scene) -> Side | None:
        if scene.points["blue"] != scene.points["red"]:
            return max(SIDES, key=lambda side: scene.points[side])
        lead = strength(scene, "blue") - strength(scene, "red")
        return None if round(abs(lead), 9) <= DRAWN_WITHIN else "blue" if lead > 0 else "red"


class Hold(Objective):
    def goal(self, field: Battlefield, side: Side, when: str = _EACH_ROUND) -> str:
        return f"A side alone on the marked squares scores {when}. First to {field.points}."

    def scorer(self, scene: Scene) -> Side | None:
        holders = [side for side in SIDES if on_marks(scene, side)]
        return holders[0] if len(holders) == 1 else None

    def after_round(self, scene: Scene) -> Outcome | None:
        for side in SIDES:
            if scene.points[side] >= scene.field.points:
                return Outcome(side, "points")
        return None


class Breakthrough(Objective):
    def goal(self, field: Battlefield, side: Side, when: str = _EACH_ROUND) -> str:
        if side == field.attacker:
            return f"Get {field.points}, or all who are left, on the marked squares. Judged {when}."
        return "Keep the enemy off the marked squares until time runs out."

    def after_round(self, scene: Scene) -> Outcome | None:
        side = scene.field.attacker or "blue"
        # Those who walk off still count, or a side could lower its own mark.
        left = [it for it in scene.units.values() if it.standing or it.fate == "withdrew"]
        needed = min(scene.field.points, sum(unit.side == side for unit in left))
        return Outcome(side, "breakthrough") if len(on_marks(scene, side)) >= needed else None

    def at_limit(self, scene: Scene) -> Side | None:
        return OTHER[scene.field.attacker or "blue"]


class Leader(Objective):
    """Each side but the attacker has a leader to protect. A leader on a marked square escapes."""

    def goal(self, field: Battlefield, side: Side, when: str = _EACH_ROUND) -> str:
        if side == field.attacker:
            deadline = "they reach the marked squares" if field.marked else "time runs out"
            return f"Put the enemy leader down before {deadline}."
        keep = "Get your leader to the marked squares" if field.marked else "Keep your leader alive"
        return f"{keep}." if field.attacker else f"{keep}, and put theirs down."

    def sudden(self, scene: Scene) -> Outcome | None:
        lost = {
            unit.side for unit in scene.units.values() if unit.sheet.leader and not unit.standing
        }
        if lost:
            return defeat(list(lost), "leader")
        return super().sudden(scene)

    def after_round(self, scene: Scene) -> Outcome | None:
        away = [side for side in SIDES if any(unit.sheet.leader for unit in on_marks(scene, side))]
        return Outcome(away[0], "escape") if len(away) == 1 else None

    def at_limit(self, scene: Scene) -> Side | None:
        attacker = scene.field.attacker
        if attacker is None:
            return super().at_limit(scene)
        # If the map has marked squares, a leader who has not reached them in time loses.
        return attacker if scene.field.marked else OTHER[attacker]


OBJECTIVES: dict[ObjectiveId, Objective] = {
    "eliminate": Objective(),
    "hold": Hold(),
    "breakthrough": Breakthrough(),
    "leader": Leader(),
}


def on_marks(scene: Scene, side: Side) -> list[Unit]:
    marked, grid = scene.field.marked, scene.board.grid
    return [unit for unit in scene.fighting(side) if grid.has(marked, unit.at)]


def strength(scene: Scene, side: Side) -> float:
    """The share of a side's starting hit points that is on units still fighting."""
    at_start = sum(unit.max_hp for unit in scene.units.values() if unit.side == side)
    return sum(unit.hp for unit in scene.fighting(side)) / at_start


def defeat(losers: list[Side], how: Ending) -> Outcome:
    return Outcome(OTHER[losers[0]] if len(losers) == 1 else None, how)


def _how_beaten(scene: Scene, sides: list[Side]) -> Ending:
    """A rout while any still flee, and otherwise the way that most of their units went."""
    endings: dict[Fate, Ending] = {"fled": "rout", "captured": "rout", "withdrew": "withdrawal"}
    units = [unit for unit in scene.units.values() if unit.side in sides]
    if any(unit.fleeing for unit in units):
        return "rout"
    ways = Counter(endings.get(unit.fate, "elimination") for unit in units)
    return max(ways, key=lambda way: (ways[way], way == "elimination"))
