"""What the fighting has left on the map: who attacked whom, and what came of it where."""

from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.rules.model import events as ev
from skirmish.rules.model import fate_events as fate
from skirmish.rules.model.units import Side
from skirmish.rules.model.view import View


class Shot(NamedTuple):
    side: Side
    origin: Square
    target: Square


class Toll(NamedTuple):
    """What has happened to the unit that stood on one square. The default is a miss."""

    hit: bool = False
    damage: int = 0
    pinned: bool = False
    fell: bool = False
    flees: bool = False

    @property
    def words(self) -> str:
        words = []
        if self.damage:
            words.append(f"-{self.damage}")
        elif self.hit:
            words.append("no wound")
        if self.fell:
            words.append("down")
        elif self.flees:
            words.append("flees")
        elif self.pinned:
            words.append("pinned")
        return " ".join(words) or "miss"


class Traces:
    """It is given only witnessed events, so it holds nothing that the side did not see."""

    def __init__(self) -> None:
        self.shots: tuple[Shot, ...] = ()
        """Each only once, the latest last."""
        self.tolls: dict[Square, Toll] = {}

    def add(self, event: ev.Event, view: View) -> None:
        if not isinstance(
            event, ev.Fired | ev.Rolled | ev.Wounded | fate.Pinned | fate.Panicked | fate.Fell
        ):
            return
        unit = view.units[event.unit]
        toll = self.tolls.get(unit.at, Toll())
        match event:
            case ev.Fired(at=at):
                self._add_shot(Shot(unit.side, unit.at, at))
            case ev.Rolled(chance=chance) if chance.target is not None:
                at = view.units[chance.target].at
                self._add_shot(Shot(unit.side, unit.at, at))
                toll = self.tolls.get(at, Toll())
                self.tolls[at] = toll._replace(hit=toll.hit or event.hits > 0)
            case ev.Wounded(damage=damage):
                self.tolls[unit.at] = toll._replace(hit=True, damage=toll.damage + damage)
            case fate.Pinned():
                self.tolls[unit.at] = toll._replace(pinned=True)
            case fate.Panicked():
                self.tolls[unit.at] = toll._replace(flees=True)
            case fate.Fell():
                self.tolls[unit.at] = toll._replace(fell=True)

    def _add_shot(self, shot: Shot) -> None:
        self.shots = (*(each for each in self.shots if each != shot), shot)
