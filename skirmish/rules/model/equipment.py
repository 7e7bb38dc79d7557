"""The figures of weapons, melee profiles and armor. Each field is a column of the armory's tables.

The bounds given here are the ones that loadouts and saves are checked against.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval, MaxLen

Era = Literal["colonial", "victorian", "pulp", "modern"]
WeaponKind = Literal[
    "pistol", "derringer", "carbine", "rifle", "assault-rifle", "smg", "shotgun", "machinegun",
    "cannon", "bow", "thrown", "grenade", "melee",
]  # fmt: skip
GunAction = Literal[
    "single-shot", "single-action", "double-action", "double-barrel", "semi", "auto", "bolt",
    "lever", "pump", "bow", "thrown",
]  # fmt: skip
BodyPart = Literal["head", "torso", "arms", "legs"]
PenClass = Literal["", "A", "B", "C", "D", "E", "F", "G", "A/B"]

Figure = Annotated[int, Interval(ge=-100, le=100)]
Percent = Annotated[int, Interval(ge=0, le=100)]
Ticks = Annotated[int, Interval(ge=0, le=1000)]
DiceCount = Annotated[int, Interval(ge=0, le=20)]
Speed = Annotated[int, Interval(ge=10, le=100)]
Band = Figure | Literal["", "no", "s", "1%"]

MOST_BLOWS = 8


@dataclass(frozen=True)
class Weapon:
    """One weapon's figures under both rulesets."""

    id: str
    name: str
    era: Era
    kind: WeaponKind
    origin: Literal["source", "house"] = "house"
    damage: str = ""
    effect: Literal["", "flame", "shell", "stun", "smoke", "demolition"] = ""
    blast: DiceCount = 0
    fragments: DiceCount = 0
    capacity: Annotated[int, Interval(ge=1, le=1000)] = 1
    hands: Literal["0", "1", "1-heavy", "2"] = "1"
    three_round: bool = False
    special_ammo: bool = False
    mount: Literal["", "bipod", "tripod"] = ""
    d20_action: GunAction = "single-shot"
    d20_feed: Literal["", "magazine", "loose", "single", "muzzle"] = ""
    d20_cartridge: Literal["", "pistol", "longarm"] = ""
    d20_increment: Annotated[int, Interval(ge=1, le=1000)] = 5
    d20_draw: Annotated[int, Interval(ge=-10, le=10)] = 0
    M: Band = ""
    S: Band = ""
    I: Band = ""  # noqa: E741 - the band's printed name
    L: Band = ""
    E: Band = ""
    D: Band = ""
    shock: Figure = 0
    pen_class: PenClass = ""
    pen: Figure = 0
    fire_ticks: Ticks = 0
    cycle_ticks: Ticks = 0
    load_ticks: Ticks = 0
    rof_class: Literal["x", "a", "b", "c", "k", "d", "e", "f"] = "d"
    break_: Percent = 0
    min_strength: Percent = 0
    min_dexterity: Percent = 0
    attacks: str = ""
    """In place of `damage`, the blows of one strike, such as "claw 1d4, claw 1d4, bite 1d8"."""

    def __hash__(self) -> int:
        return hash(self.id)  # Hashing every figure would cost the caches more than they save.

    @cached_property
    def is_gun(self) -> bool:
        return self.kind not in ("bow", "thrown", "grenade", "melee")

    @property
    def is_thrown(self) -> bool:
        return self.kind in ("thrown", "grenade")

    @cached_property
    def shoots(self) -> bool:
        """Whether it is fired or thrown at a unit."""
        return self.kind not in ("grenade", "melee")

    @cached_property
    def always_ready(self) -> bool:
        """Whether it is used with no drawing or reloading."""
        return self.rof_class == "x"

    @property
    def loads_whole(self) -> bool:
        """On the clock, whether one reload fills it, rather than one round, barrel or chamber."""
        return self.rof_class in ("a", "b", "c")

    @property
    def pairs(self) -> bool:
        return self.is_gun and self.hands in ("1", "1-heavy")


class Blow(NamedTuple):
    """One of several attacks that are made in one strike."""

    name: str
    damage: str


def blows_in(attacks: str) -> tuple[Blow, ...]:
    """The blows that a weapon's `attacks` lists."""
    parts = (each.rpartition(" ") for each in attacks.split(", ") if each)
    return tuple(Blow(name, damage) for name, _, damage in parts)


@dataclass(frozen=True)
class Profile:
    """One way to strike: a fist, a blade, a gun's butt."""

    id: str
    name: str
    hit: Figure
    parry: Figure
    parry_ticks: Annotated[int, Interval(ge=-5, le=100)]
    pen_class: PenClass
    pen: Figure
    damage: str
    shock: Figure
    ticks: Ticks
    reach: Percent
    """The upper end of its printed reach."""
    break_: Percent
    """The damage beyond which it breaks; 0 if it never does."""
    min_strength: Percent
    min_dexterity: Percent
    several: Annotated[tuple[Blow, ...], MaxLen(MOST_BLOWS)] = ()
    """In place of `damage`, if one strike is several blows."""

    @cached_property
    def blows(self) -> tuple["Profile", ...]:
        """Each blow of one strike, as a profile with its own name and damage."""
        each = (replace(self, name=name, damage=dice, several=()) for name, dice in self.several)
        return tuple(each) or (self,)


@dataclass(frozen=True)
class Armor:
    """One kind of worn armor."""

    id: str
    name: str
    era: Era
    d20_bonus: Annotated[int, Interval(ge=0, le=20)]
    speed_feet: Speed
    covers: tuple[BodyPart, ...]
    stops_edged: Percent
    stops_blunt: Percent
    stops_bullet: Percent
