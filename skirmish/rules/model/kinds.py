"""Kinds of soldier. Each asks its enemy a different question, and has an answer that beats it."""

from typing import Literal, NamedTuple

from skirmish.rules.model.traits import Perk, Trait, TraitId

KindId = Literal[
    "trooper", "sniper", "machine-gunner", "bomber", "charger", "armored", "officer", "runner",
    "dog",
]  # fmt: skip
Habit = Literal["fights", "lies low", "closes in", "hangs back", "runs for the bell"]
"""How the AI moves a unit. A player is not bound by it."""

SMELLS_FEET = 20
COMMAND_FEET = 60


class Kind(NamedTuple):
    rule: Trait
    """What sets it apart. No other kind has this, and it can't be learned."""
    beaten_by: str
    weapons: tuple[str, ...]
    figures: dict[str, int]
    """By their keys in a loadout. A unit's own figures come first."""
    traits: tuple[TraitId, ...] = ()
    habit: Habit = "fights"


KINDS: dict[KindId, Kind] = {
    "trooper": Kind(
        Trait("Frail, but seldom alone."),
        "One good hit drops one, and that shakes the rest.",
        weapons=("sharps-carbine",),
        figures={"level": 1, "hit_points": 10, "morale": 7},
    ),
    "sniper": Kind(
        Trait(
            "Marks a soldier, and a turn later shoots to kill, whatever the cover.",
            perks=(Perk.ACTS_LAST,),
            abilities=("mark",),
        ),
        "Get out of sight, or spoil the shot with a wound or a pin. Within 20' there is no mark.",
        weapons=("lebel",),
        figures={"level": 4, "hit_points": 12},
        habit="lies low",
    ),
    "machine-gunner": Kind(
        Trait(
            "Lays the gun on a lane, and a turn later mows down all who are in the open there.",
            perks=(Perk.ACTS_LAST,),
            abilities=("sweep",),
        ),
        "Take cover, or leave the lane. From outside it the gunner has no cover.",
        weapons=("lewis",),
        figures={"level": 3, "hit_points": 16, "strength": 12},
        habit="lies low",
    ),
    "bomber": Kind(
        Trait(
            "Lights a bomb, and a turn later throws it into the ring. It wrecks cover too.",
            perks=(Perk.ACTS_LAST,),
            abilities=("light",),
        ),
        "Leave the ring. Or drop or pin the bomber, and the bomb falls and goes off.",
        weapons=("webley-38",),
        figures={"hit_points": 12},
    ),
    "charger": Kind(
        Trait(
            "Picks a straight path, and a turn later cuts down whoever stands on it.",
            perks=(Perk.ACTS_LAST,),
            abilities=("charge",),
        ),
        "Step off the path. A charge that finds nobody ends off balance, open to any shot.",
        weapons=("saber",),
        figures={"level": 3, "hit_points": 22, "strength": 14, "morale": 10, "speed_feet": 40},
        habit="closes in",
    ),
    "armored": Kind(
        Trait(
            "Walks straight at you. From afar the plate is as good as heavy cover.",
            perks=(Perk.PLATED,),
        ),
        "Flank from within 20', throw it off balance, call a shot, or use a grenade.",
        weapons=("coach-gun",),
        figures={"level": 3, "hit_points": 28, "morale": 11, "speed_feet": 20},
        habit="closes in",
    ),
    "officer": Kind(
        Trait("Stays behind the troops, and keeps them fighting.", perks=(Perk.COMMANDS,)),
        f"Drop the officer, and most of the troops within {COMMAND_FEET}' will run.",
        weapons=("webley-455",),
        figures={"level": 3, "hit_points": 16, "morale": 10},
        traits=("sergeant",),
        habit="hangs back",
    ),
    "runner": Kind(
        Trait("Once alerted, makes for the bell, which sounds the full alarm."),
        "Drop the runner first, or block the way to the bell.",
        weapons=("revolver-32",),
        figures={"level": 1, "hit_points": 10},
        habit="runs for the bell",
    ),
    "dog": Kind(
        Trait(
            f"Smells anyone within {SMELLS_FEET}', through walls and darkness, and tells its side.",
            perks=(Perk.SMELLS,),
        ),
        "Give it a wide berth, or shoot it from afar. It can't be crept up on.",
        weapons=("bite",),
        figures={"hit_points": 10, "dexterity": 13, "morale": 9, "speed_feet": 50},
        habit="closes in",
    ),
}
