"""What each unit did in a finished battle, and how the sides' strength ebbed."""

from dataclasses import dataclass
from typing import NamedTuple

from skirmish.match.match import Match
from skirmish.match.reel import Reel
from skirmish.rules.events import Fell, Rolled, Wounded
from skirmish.rules.objectives import strength
from skirmish.rules.units import SIDES, Side
from skirmish.rules.view import View


@dataclass
class Deeds:
    shots: int = 0
    """Attacks under d20, bullets under percentile."""
    hits: int = 0
    expected: float = 0.0
    damage: int = 0
    felled: int = 0

    @property
    def luck(self) -> float:
        return self.hits - self.expected


class Tally(NamedTuple):
    end: View
    deeds: list[Deeds]
    """By unit."""
    strengths: dict[Side, list[float]]
    """At the start, and after each decision."""


def tally(match: Match) -> Tally:
    reel, units = Reel(match, "blue", from_above=True), match.setup.units
    deeds = [Deeds() for _ in units]
    strengths: dict[Side, list[float]] = {side: [] for side in SIDES}
    for step in range(1, len(match.steps) + 1):
        while event := reel.advance(step):
            match event:
                case Rolled(unit, chance, hits=hits):
                    deeds[unit].shots += len(chance.faces)
                    deeds[unit].hits += hits
                    deeds[unit].expected += sum(chance.hit)
                case Wounded(unit, by) if units[unit].side != units[by].side:
                    deeds[by].damage += event.damage
                case Fell(unit, by) if units[unit].side != units[by].side:
                    deeds[by].felled += 1
        view = reel.view()
        for side in SIDES:
            strengths[side].append(strength(view, side))
    return Tally(reel.view(), deeds, strengths)
