"""Actions: what a player means to do with the unit whose decision it is.

`keep` makes a standing order on the clock: the unit goes on until something changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Literal, get_args, get_origin

from skirmish.board.squares import Square


@dataclass(frozen=True)
class Move:
    """Take the shortest way there. Under d20, going beyond the walk is a run."""

    to: Square
    planned_steps: int = field(default=0, compare=False, repr=False, kw_only=True)
    """In a plan, how many squares long the way was when the player chose it."""
    kind: Literal["move"] = field(default="move", repr=False)


@dataclass(frozen=True)
class Fire:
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


@dataclass(frozen=True)
class Strike:
    """Hit a touching enemy with a fist, a blade or a gun's butt."""

    target: int
    profile: str = "fist"
    keep: bool = False
    kind: Literal["strike"] = field(default="strike", repr=False)


@dataclass(frozen=True)
class Throw:
    """Throw a grenade at a square."""

    slot: int
    at: Square
    kind: Literal["throw"] = field(default="throw", repr=False)


@dataclass(frozen=True)
class Suppress:
    """Lay automatic fire on a square, to pin the enemies near it. It hits nobody."""

    at: Square
    kind: Literal["suppress"] = field(default="suppress", repr=False)


@dataclass(frozen=True)
class Reload:
    """Load a weapon in hand, or clear its jam."""

    slot: int
    keep: bool = False
    kind: Literal["reload"] = field(default="reload", repr=False)


@dataclass(frozen=True)
class Aim:
    """Improve the next attack on one enemy."""

    target: int
    kind: Literal["aim"] = field(default="aim", repr=False)


@dataclass(frozen=True)
class Draw:
    """Take a weapon in hand."""

    slot: int
    off_hand: bool = False
    quick: bool = False
    """d20: draw to use it this same round, at a cost in initiative."""
    kind: Literal["draw"] = field(default="draw", repr=False)


@dataclass(frozen=True)
class SwapHands:
    """Make the off hand's gun the main one."""

    kind: Literal["swap"] = field(default="swap", repr=False)


@dataclass(frozen=True)
class Unhook:
    """Take a gun off its swivel rig."""

    slot: int
    kind: Literal["unhook"] = field(default="unhook", repr=False)


@dataclass(frozen=True)
class CloseDoor:
    """Close a touching door."""

    at: Square
    kind: Literal["close"] = field(default="close", repr=False)


@dataclass(frozen=True)
class OpenDoor:
    """Open a touching door without stepping in."""

    at: Square
    kind: Literal["open"] = field(default="open", repr=False)


@dataclass(frozen=True)
class Aid:
    """Give first aid to a fallen friend."""

    target: int
    kind: Literal["aid"] = field(default="aid", repr=False)


@dataclass(frozen=True)
class Take:
    """Take a weapon from a unit that has fallen or given up."""

    target: int
    arm: int
    """The weapon's slot on that unit."""
    kind: Literal["take"] = field(default="take", repr=False)


@dataclass(frozen=True)
class Use:
    """Use a square that the mission has a use for, or destroy one by hand."""

    at: Square
    kind: Literal["use"] = field(default="use", repr=False)


@dataclass(frozen=True)
class Leave:
    """Leave the battle by the map's edge, or by a way out that the mission gives."""

    kind: Literal["leave"] = field(default="leave", repr=False)


@dataclass(frozen=True)
class Watch:
    """Fire on the first enemy that moves in sight."""

    at: Square | None = None
    """A place to aim at. This makes an ambush, which waits for an enemy to move near there."""
    kind: Literal["watch"] = field(default="watch", repr=False)


@dataclass(frozen=True)
class Wait:
    """End the turn, holding any attacks that are left (d20), or let a second pass (percentile)."""

    keep: bool = False
    kind: Literal["wait"] = field(default="wait", repr=False)


@dataclass(frozen=True)
class Concede:
    """Give the battle to the other side."""

    kind: Literal["concede"] = field(default="concede", repr=False)


@dataclass(frozen=True)
class Withdraw:
    """Give the battle to the other side, and bring away every unit that can get clear."""

    kind: Literal["withdraw"] = field(default="withdraw", repr=False)


Attack = Fire | Strike | Throw
Repeatable = Fire | Strike | Reload | Wait
"""The actions that can be standing orders."""
Handling = Draw | SwapHands | Unhook | CloseDoor | OpenDoor | Aid | Take | Use | Leave
GiveUp = Concede | Withdraw
Action = Move | Attack | Suppress | Handling | Reload | Aim | Watch | Wait | GiveUp


def well_formed(value: Any, kinds: Any = Action) -> bool:
    """Whether it is of one of the kinds, with fields of the declared types. Bots send anything."""
    tests = _field_tests(kinds).get(type(value))
    return tests is not None and all(test(getattr(value, name)) for name, test in tests)


def _test_for(hint: Any) -> Callable[[Any], bool]:
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Action:
        return well_formed
    if origin is Literal:
        return lambda value: type(value) is str and value in parts
    if origin is tuple:
        return lambda value: (
            type(value) is tuple
            and (... in parts or len(value) == len(parts))
            and all(type(each) is parts[0] for each in value)
        )
    if tests := [_test_for(part) for part in parts]:
        return lambda value: any(test(value) for test in tests)
    return lambda value: type(value) is hint


@cache
def _field_tests(kinds: Any) -> dict[type, list[tuple[str, Callable[[Any], bool]]]]:
    return {
        kind: [(each.name, _test_for(each.type)) for each in fields(kind)]
        for kind in get_args(kinds)
    }
