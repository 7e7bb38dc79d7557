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
        "Strikes at +4, or +20%, for twice the dice.",
        to_hit=(Bonus("brawler", d20=4, percentile=20, on=("strike",)),),
        perks=(Perk.HEAVY_BLOWS,),
        price=0.1,
    ),
    "fast-draw": Trait(
        "Draws sooner, and under d20 with no penalty to hit.", perks=(Perk.QUICK_DRAW,)
    ),
    "fearless": Trait(
        "Makes no morale check, so only a stun grenade pins it.", perks=(Perk.NO_MORALE_CHECKS,)
    ),
    "grenadier": Trait(
        "Throws grenades at +4, or +20%, which makes up for a lob.",
        to_hit=(Bonus("grenadier", d20=4, percentile=20, on=("throw",)),),
    ),
    "gunner": Trait(
        "Suppresses with any gun, for 5 rounds, and out to 15' from the square.",
        perks=(Perk.SUPPRESSES_WITH_ANY_GUN,),
        price=0.06,
    ),
    "listener": Trait("Hears enemies walk within 40'.", perks=(Perk.HEARS_STEPS,)),
    "loader": Trait(
        "Reloads in half the time, and under d20 hurries with no penalty.",
        perks=(Perk.QUICK_RELOAD,),
    ),
    "marksman": Trait(
        "Its aimed shot ignores cover, and under d20 does twice the dice.",
        perks=(Perk.PLACED_SHOTS,),
    ),
    "medic": Trait(
        "Its first aid puts a friend back in the fight.", perks=(Perk.REVIVES,), price=0.06
    ),
    "scout": Trait(
        "Moves unheard, and only an ambush fires on its steps.",
        perks=(Perk.MOVES_UNHEARD, Perk.SLIPS_PAST_WATCHES),
    ),
    "sentry": Trait("Its watch always counts as fully aimed.", perks=(Perk.AIMED_WATCH,)),
    "sergeant": Trait(
        "Rallies pinned and fleeing friends that it sees within 20'.", perks=(Perk.RALLIES,)
    ),
}
