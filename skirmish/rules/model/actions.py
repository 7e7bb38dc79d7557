"""Actions: what a player means to do with the unit whose decision it is.

Moving, attacking, waiting and giving up are here. All the others are in `rules/abilities/`.
`keep` makes a standing order on the clock: the unit goes on until something changes.
"""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Literal

from skirmish.board.squares import Square

ACTIONS: dict[str, type["Action"]] = {}
"""Every kind of action, by the name that saves know it by."""


class Action:
    """Each kind is a frozen dataclass, whose last field is its `kind`."""

    kind: str
    doing: ClassVar[str] = ""
    """What the timeline says of a unit that is busy with it."""
    is_attack: ClassVar[bool] = False
    """Whether it draws a watcher's fire."""

    def __init_subclass__(cls) -> None:
        kind = vars(cls).get("kind")
        if kind and ACTIONS.setdefault(kind.default, cls) is not cls:
            raise TypeError(f"There is an action of the kind {kind.default!r} already.")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """Where a save holds an `Action`, it may be one of any kind."""
        if cls is Action:
            return handler.generate_schema(reduce(or_, ACTIONS.values()))
        return handler(source)

    @property
    def enemy(self) -> int | None:
        """The enemy that it is aimed at. On the clock it is dropped if that enemy falls."""
        return None

    @property
    def repeats(self) -> bool:
        """Whether it is a standing order on the clock."""
        return False


@dataclass(frozen=True)
class Move(Action):
    """Take the shortest way there. Under d20, going beyond the walk is a run."""

    to: Square
    planned_steps: int = field(default=0, compare=False, repr=False, kw_only=True)
    """In a plan, how many squares long the way was when the player chose it."""
    kind: Literal["move"] = field(default="move", repr=False)

    doing = "moving"


@dataclass(frozen=True)
class Fire(Action):
    """Shoot or throw a weapon at an enemy."""

    target: int
    mode: str = "single"
    slot: int | None = None
    """A bow, a thrown weapon or (d20) the off hand's gun, to use instead of the main hand's."""
    others: tuple[int, ...] = ()
    """The enemies that full auto adds (d20) or walks to, in order (percentile)."""
    bullets: tuple[int, ...] = ()
    """Percentile full auto: the bullets at the target and at each of the others; 3 if not given."""
    hurried: bool = False
    """d20: reload in a hurry first."""
    split: bool = False
    """d20: make one attack, then ask for the next one's target."""
    keep: bool = False
    kind: Literal["fire"] = field(default="fire", repr=False)

    doing = "firing"
    is_attack = True

    @property
    def enemy(self) -> int:
        return self.target

    @property
    def repeats(self) -> bool:
        return self.keep


@dataclass(frozen=True)
class Strike(Action):
    """Hit a touching enemy with a fist, a blade or a gun's butt."""

    target: int
    profile: str = "fist"
    keep: bool = False
    kind: Literal["strike"] = field(default="strike", repr=False)

    doing = "striking"
    is_attack = True

    @property
    def enemy(self) -> int:
        return self.target

    @property
    def repeats(self) -> bool:
        return self.keep


@dataclass(frozen=True)
class Throw(Action):
    """Throw a grenade at a square."""

    slot: int
    at: Square
    kind: Literal["throw"] = field(default="throw", repr=False)

    doing = "throwing"
    is_attack = True


@dataclass(frozen=True)
class Wait(Action):
    """End the turn, holding any attacks that are left (d20), or let a second pass (percentile)."""

    keep: bool = False
    together: bool = field(default=False, repr=False, kw_only=True)
    """In a plan: wait until every unit that has such a step has reached it."""
    ignores_walkers: bool = field(default=False, compare=False, repr=False, kw_only=True)
    """Its player has seen the enemies in sight, so their walking does not end a standing wait."""
    kind: Literal["wait"] = field(default="wait", repr=False)

    doing = "waiting"

    @property
    def repeats(self) -> bool:
        return self.keep


@dataclass(frozen=True)
class Concede(Action):
    """Give the battle to the other side."""

    kind: Literal["concede"] = field(default="concede", repr=False)


@dataclass(frozen=True)
class Withdraw(Action):
    """Give the battle to the other side, and bring away every unit that can get clear."""

    kind: Literal["withdraw"] = field(default="withdraw", repr=False)


Attack = Fire | Strike | Throw
GiveUp = Concede | Withdraw
