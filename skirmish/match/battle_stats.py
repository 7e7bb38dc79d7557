"""What each unit did in a finished battle, and each side's strength over time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from skirmish.match.event_cursor import EventCursor
from skirmish.match.match import Match
from skirmish.rules.check.victory import strength
from skirmish.rules.model.events import Rolled, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.model.view import View


@dataclass
class UnitStats:
    shots: int = 0
    """Attacks under d20, bullets under percentile."""
    hits: int = 0
    expected: float = 0.0
    damage: int = 0
    felled: int = 0

    @property
    def luck(self) -> float:
        return self.hits - self.expected


class BattleStats(NamedTuple):
    end: View
    stats: dict[int, UnitStats]
    """By unit id."""
    strengths: dict[Side, list[float]]
    """At the start, and after each decision."""


def battle_stats(match: Match) -> BattleStats:
    cursor = EventCursor(match, "blue", from_above=True)
    stats = defaultdict[int, UnitStats](UnitStats)
    strengths: dict[Side, list[float]] = {side: [] for side in SIDES}
    for step in range(1, len(match.steps) + 1):
        while event := cursor.advance(step):
            match event:
                case Rolled(unit, chance, hits=hits):
                    stats[unit].shots += len(chance.faces)
                    stats[unit].hits += hits
                    stats[unit].expected += sum(chance.hit)
                case Wounded(unit, by) if _opposed(cursor.view(), unit, by):
                    stats[by].damage += event.damage
                case Fell(unit, by) if _opposed(cursor.view(), unit, by):
                    stats[by].felled += 1
        view = cursor.view()
        for side in SIDES:
            strengths[side].append(strength(view, side))
    return BattleStats(cursor.view(), stats, strengths)


def _opposed(view: View, one: int, other: int) -> bool:
    return view.units[one].opposes(view.units[other])
