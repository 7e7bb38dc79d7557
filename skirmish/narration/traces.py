"""What the fighting has left on the map: who attacked whom, and what came of it."""

from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.rules.model import events as ev
from skirmish.rules.model import fate_events as fate
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.view import View


class Trace(NamedTuple):
    """One attack, between the squares where the units then stood."""

    side: Side
    by: int
    origin: Square
    whom: int | None
    target: Square


class Toll(NamedTuple):
    """What has happened to one unit."""

    hit: bool = False
    damage: int = 0
    pinned: bool = False
    fell: bool = False
    flees: bool = False
    dead: bool = False

    @property
    def words(self) -> str:
        words = []
        if self.damage:
            words.append(f"-{self.damage}")
        elif self.hit:
            words.append("no wound")
        if self.fell:
            words.append("dead" if self.dead else "down")
        elif self.flees:
            words.append("flees")
        elif self.pinned:
            words.append("pinned")
        return " ".join(words)


class Traces:
    """It is given only witnessed events, so it holds nothing that the side did not see."""

    def __init__(self) -> None:
        self.attacks: list[Trace] = []
        """Each only once, the latest last."""
        self.tolls: dict[int, Toll] = {}
        """By unit id."""

    def add(self, event: ev.Event, view: View) -> None:
        match event:
            case ev.Fired(at=at):
                self._add_attack(view.units[event.unit], view.unit_at(at), at)
            case ev.Rolled(chance=chance) if chance.target is not None:
                target = view.units[chance.target]
                self._add_attack(view.units[event.unit], target, target.at)
                if event.hits:
                    self.tolls[target.id] = self._toll(target.id)._replace(hit=True)
            case ev.Wounded(unit, damage=damage):
                toll = self._toll(unit)
                self.tolls[unit] = toll._replace(hit=True, damage=toll.damage + damage)
            case fate.Pinned(unit):
                self.tolls[unit] = self._toll(unit)._replace(pinned=True)
            case fate.Panicked(unit):
                self.tolls[unit] = self._toll(unit)._replace(flees=True)
            case fate.Fell(unit):
                self.tolls[unit] = self._toll(unit)._replace(fell=True, dead=event.fate == "dead")

    def _toll(self, unit: int) -> Toll:
        return self.tolls.get(unit, Toll())

    def _add_attack(self, by: Unit, whom: Unit | None, target: Square) -> None:
        trace = Trace(by.side, by.id, by.at, whom.id if whom else None, target)
        self.attacks = [*(each for each in self.attacks if each != trace), trace]
