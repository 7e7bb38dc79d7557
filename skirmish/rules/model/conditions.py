"""Conditions: the states that a unit can be in for a while, such as pinned.

The conditions that several rules share are here. One that a single ability brings is in its file.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.traits import Perk

CONDITIONS: dict[str, "Condition"] = {}
"""Every condition, by the name that units and saves know it by."""


@dataclass(frozen=True)
class Condition:
    name: str
    """How the screen lists it."""
    badge: str = ""
    """One ASCII character that marks the unit on the map."""
    begins: str = ""
    """What the log says of the unit that gains it, such as "drops flat"."""
    ends: str = ""
    to_hit: tuple[Bonus, ...] = ()
    """On the unit's own attacks."""
    to_be_hit: tuple[Bonus, ...] = ()
    """On shots and blows at the unit."""
    speed: Fraction = Fraction(1)
    """The share of its walking speed that the unit keeps."""
    perks: tuple[Perk, ...] = ()
    bars: tuple[str, ...] = ()
    """The kinds of action that the unit may not take."""
    why_barred: str = "That can't be done just now."
    ends_on: tuple[type, ...] = ()
    """The kinds of event that end it, when they happen to the unit."""
    rounds: int = 0
    """How long it lasts. With 0, it lasts until something ends it."""
    counts_this_turn: bool = False
    """In rounds, whether a turn that is under way is the first of those that it lasts."""

    def __post_init__(self) -> None:
        CONDITIONS[self.name] = self


class HeldCondition(NamedTuple):
    """A condition as one unit has it."""

    name: str
    turns: int = 0
    """0 if time does not end it. In rounds, it ends when this many of the unit's turns have."""
    until: int = 0
    """On the clock, the tick when it ends."""
    since: int = 0
    """The round or tick when it began."""

    @property
    def runs_out(self) -> bool:
        return self.turns > 0

    @property
    def condition(self) -> Condition:
        return CONDITIONS[self.name]


PINNED = Condition(
    "pinned",
    to_hit=(Bonus("pinned", d20=-4, percentile=-20),),
    bars=("aim", "watch", "suppress", "throw"),
    why_barred="Pinned: it can't aim, watch, throw, suppress, run or go nearer.",
)
ARM_HURT = Condition("arm hurt", to_hit=(Bonus("wounded arm", percentile=-10),))
LEG_HURT = Condition("leg hurt", speed=Fraction(2, 3))
OFF_BALANCE = Condition(
    "off balance",
    badge="~",
    begins="is off balance",
    to_hit=(Bonus("off balance", d20=-4, percentile=-20),),
    rounds=1,
)
"""It has no cover, and every shot at it is a flank. See `check/flanking.py`."""
DEFIANT = Condition("defiant")
"""It has made its one check to give up, and makes no other."""
