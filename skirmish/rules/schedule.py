"""The small values in which a ruleset tells of time, pace and range."""

from typing import NamedTuple

from skirmish.rules.units import Unit


class Timing(NamedTuple):
    """Ticks from an order until it takes effect, and until the unit is free."""

    lands: int
    free: int


class Pace(NamedTuple):
    """Half-steps left for a walk and for a run. On the clock they are a guide, not a limit."""

    walk: int
    run: int


class Slot(NamedTuple):
    """A place in the order of play: a unit with its initiative, or the tick when it next acts."""

    unit: Unit
    when: int


class Zone(NamedTuple):
    """A weapon's range increment or band at some distance."""

    mark: str
    """One character, for the map."""
    name: str
