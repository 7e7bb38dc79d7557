"""Traits: what sets one soldier apart from another. All are house rules."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from skirmish.rules.model.chance import Bonus

TraitId = Literal[
    "assault", "brawler", "fast-draw", "fearless", "grenadier", "gunner", "listener", "loader",
    "marksman", "medic", "scout", "sentry", "sergeant",
]  # fmt: skip


class Perk(Enum):
    """An exception to one rule. The rule asks `unit.has(perk)`, and knows nothing of traits."""

    FIRES_ON_THE_MOVE = auto()
    HEAVY_BLOWS = auto()
    QUICK_DRAW = auto()
    NO_MORALE_CHECKS = auto()
    HEARS_STEPS = auto()
    PLACED_SHOTS = auto()
    REVIVES = auto()
    CARRIES_EASILY = auto()
    MOVES_UNHEARD = auto()
    SLIPS_PAST_WATCHES = auto()
    KEEN_WATCH = auto()
    RALLIES = auto()
    DOUBLE_TIME = auto()
    ACTS_LAST = auto()
    FLANKS_FROM_AFAR = auto()
    CHARGING_BLOWS = auto()
    PLATED = auto()
    COMMANDS = auto()
    SMELLS = auto()


class Trait(NamedTuple):
    description: str
    to_hit: tuple[Bonus, ...] = ()
    perks: tuple[Perk, ...] = ()
    abilities: tuple[str, ...] = ()
    """The kinds of ability that it grants. A unit with no such trait can't use them."""


TRAITS: dict[TraitId, Trait] = {
    "assault": Trait(
        "Can rush: it walks half as far again, and then fires as if it had stood still.",
        abilities=("rush",),
    ),
    "brawler": Trait(
        "Can hurl an enemy out of cover. Strikes at +4 (or +20%), for twice the damage dice.",
        to_hit=(Bonus("brawler", d20=4, percentile=20, on=("strike",)),),
        perks=(Perk.HEAVY_BLOWS,),
        abilities=("hurl",),
    ),
    "fast-draw": Trait(
        "Can take a snap shot, which costs no action. Draws weapons faster.",
        perks=(Perk.QUICK_DRAW,),
        abilities=("snap",),
    ),
    "fearless": Trait(
        "Can dare an enemy to shoot, which leaves it open to your friends. Is never shaken.",
        perks=(Perk.NO_MORALE_CHECKS,),
        abilities=("dare",),
    ),
    "grenadier": Trait(
        "Can flush an enemy out of cover with a bluff. Throws grenades at +4 (or +20%).",
        to_hit=(Bonus("grenadier", d20=4, percentile=20, on=("throw",)),),
        abilities=("flush",),
    ),
    "gunner": Trait(
        "Can pin down an enemy, and those near it, with one shot from any gun.",
        abilities=("pin",),
    ),
    "listener": Trait(
        "Can listen, to find every enemy within 80'. Always hears them walk within 40'.",
        perks=(Perk.HEARS_STEPS,),
        abilities=("listen",),
    ),
    "loader": Trait(
        "Can fill its own gun, or that of a friend beside it, at no cost of an action.",
        abilities=("load",),
    ),
    "marksman": Trait(
        "Can call a shot that ignores cover. It flanks an enemy that has none, or is pinned.",
        abilities=("call",),
    ),
    "medic": Trait(
        "Its first aid puts a friend back in the fight. It carries the fallen at full speed.",
        perks=(Perk.REVIVES, Perk.CARRIES_EASILY),
    ),
    "scout": Trait(
        "Can hit and run: it fires, and moves on. Its steps are silent, and draw no watch.",
        perks=(Perk.MOVES_UNHEARD, Perk.SLIPS_PAST_WATCHES),
        abilities=("dart",),
    ),
    "sentry": Trait(
        "Its watch fires fully aimed, and may pin the enemy, which stops it in its tracks.",
        perks=(Perk.KEEN_WATCH,),
    ),
    "sergeant": Trait(
        "Can spur a friend on, to act again. Rallies shaken friends that it sees within 20'.",
        perks=(Perk.RALLIES,),
        abilities=("spur",),
    ),
}
