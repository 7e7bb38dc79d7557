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
    SUPPRESSES_WITH_ANY_GUN = auto()
    HEARS_STEPS = auto()
    QUICK_RELOAD = auto()
    PLACED_SHOTS = auto()
    REVIVES = auto()
    MOVES_UNHEARD = auto()
    SLIPS_PAST_WATCHES = auto()
    AIMED_WATCH = auto()
    RALLIES = auto()


class Trait(NamedTuple):
    description: str
    to_hit: tuple[Bonus, ...] = ()
    perks: tuple[Perk, ...] = ()
    abilities: tuple[str, ...] = ()
    """The kinds of ability that it grants. A unit with no such trait can't use them."""
    price: float = 0.03
    """About the share that it adds to a unit's points."""


TRAITS: dict[TraitId, Trait] = {
    "assault": Trait(
        "Keeps all its attacks after a walk. On the clock, fires sooner after one.",
        perks=(Perk.FIRES_ON_THE_MOVE,),
        price=0.11,
    ),
    "brawler": Trait(
        "Gets +4 (or +20%) to hit in melee, and rolls twice the damage dice.",
        to_hit=(Bonus("brawler", d20=4, percentile=20, on=("strike",)),),
        perks=(Perk.HEAVY_BLOWS,),
        price=0.1,
    ),
    "fast-draw": Trait(
        "Draws weapons faster. In d20, drawing costs it no accuracy.", perks=(Perk.QUICK_DRAW,)
    ),
    "fearless": Trait(
        "Is never shaken. Only a stun grenade can pin it.", perks=(Perk.NO_MORALE_CHECKS,)
    ),
    "grenadier": Trait(
        "Gets +4 (or +20%) to hit with grenades.",
        to_hit=(Bonus("grenadier", d20=4, percentile=20, on=("throw",)),),
    ),
    "gunner": Trait(
        "Can suppress with any gun, using 5 bullets to cover 15' around a square.",
        perks=(Perk.SUPPRESSES_WITH_ANY_GUN,),
        price=0.06,
    ),
    "listener": Trait("Hears enemies walk within 40'.", perks=(Perk.HEARS_STEPS,)),
    "loader": Trait(
        "Reloads in half the time. In d20, a hurried reload has no penalty.",
        perks=(Perk.QUICK_RELOAD,),
    ),
    "marksman": Trait(
        "Its aimed shots ignore cover. In d20, they roll twice the damage dice.",
        perks=(Perk.PLACED_SHOTS,),
    ),
    "medic": Trait(
        "Its first aid puts a friend back in the fight.", perks=(Perk.REVIVES,), price=0.06
    ),
    "scout": Trait(
        "Moves silently. Its steps draw no watcher's fire, except from an ambush.",
        perks=(Perk.MOVES_UNHEARD, Perk.SLIPS_PAST_WATCHES),
    ),
    "sentry": Trait(
        "Shots that it fires on watch count as fully aimed.", perks=(Perk.AIMED_WATCH,)
    ),
    "sergeant": Trait(
        "Rallies pinned and fleeing friends that it sees within 20'.", perks=(Perk.RALLIES,)
    ),
}
