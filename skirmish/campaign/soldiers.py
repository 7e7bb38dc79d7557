"""What a battle does to a soldier: wounds, scars, experience and a line in the record."""

from bisect import bisect
from typing import Literal, NamedTuple

from skirmish.campaign.report import Deeds
from skirmish.campaign.run import Soldier
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.squads import suited_traits
from skirmish.rules.model.traits import TraitId
from skirmish.rules.model.units import HIGHEST_LEVEL, Sheet, Unit
from skirmish.wording import in_a_list

LEVELS_AT = 5, 12, 21, 32, 45
"""The experience at which a soldier gains each level."""


class Chances(NamedTuple):
    """What may become of a casualty, in percent. Otherwise it is fit for the next battle."""

    dies: int
    scarred: int
    laid_up: int


Plight = Literal["tended", "untended", "left behind", "left bleeding"]
CHANCES: dict[Plight, Chances] = {
    "tended": Chances(0, 10, 40),
    "untended": Chances(5, 25, 50),
    "left behind": Chances(20, 35, 45),
    "left bleeding": Chances(45, 35, 20),
}
SCARS = {
    "a limp": ("speed_feet", -5, 10),
    "a stiff hand": ("dexterity", -1, 3),
    "a bad chest": ("strength", -1, 3),
    "bad dreams": ("morale", -1, 2),
}
"""The figure that each changes, by how much, and the least that it can be."""
FASTEST_FEET = 100
_NUMBERS = "none", "one", "two", "three", "four", "five", "six"


def plight_of(unit: Unit, won: bool) -> Plight | None:
    """Which row of CHANCES applies. None for a soldier who is unhurt, or dead already."""
    if unit.fate == "wounded" and won:
        return "tended" if unit.tended else "untended"
    if unit.fate in ("wounded", "captured"):
        return "untended" if won or unit.tended or unit.carried_off else "left behind"
    if unit.revived and unit.fate != "dead":
        return "tended"
    return None


def recover(soldier: Soldier, sheet: Sheet, deeds: Deeds, won: bool, rng: Rng) -> tuple[bool, str]:
    """Whether the soldier lives, and what became of them, if anything."""
    unit = deeds.unit
    if unit.fate == "dead" and not deeds.left_bleeding:
        return False, "bled to death" if unit.dies_at else "was killed"
    plight = "left bleeding" if deeds.left_bleeding else plight_of(unit, won)
    if not plight:
        return True, "ran" if unit.fate == "fled" else ""
    dies, scarred, laid_up = CHANCES[plight]
    roll = rng.between(1, 100)
    with_squad = won or unit.carried_off or unit.fate not in ("captured", "wounded", "dead")
    if unit.fate == "captured":
        fell = "was taken"
    elif deeds.left_bleeding:
        fell = "was given up for dead"
    elif with_squad:
        fell = "fell"
    else:
        fell = "was left behind"
    if roll <= dies:
        brought_home = won or unit.carried_off
        return False, f"{fell}, and " + ("died that night" if brought_home else "never came back")
    if roll > dies + scarred + laid_up:
        return True, f"{fell}, but is fit again" if with_squad else f"{fell}, but got back"
    soldier.mending = 1
    result = "must miss a battle"
    if roll <= dies + scarred and (scar := _add_scar(soldier, sheet, rng)):
        result += f", and has {scar}"
    return True, f"{fell}; {result}" if with_squad else f"{fell}, but got back; {result}"


def _add_scar(soldier: Soldier, sheet: Sheet, rng: Rng) -> str:
    """A scar always has its whole effect, so that a doctor gives back just what it took."""
    possible = [
        scar
        for scar, (figure, change, least) in SCARS.items()
        if scar not in soldier.scars and getattr(sheet, figure) + change >= least
    ]
    if not possible:
        return ""
    scar = rng.pick(possible)
    figure, change, _ = SCARS[scar]
    soldier.unit[figure] = getattr(sheet, figure) + change
    soldier.scars.append(scar)
    return scar


def heal(soldier: Soldier, sheet: Sheet) -> None:
    """A doctor makes a wounded soldier fit, or else takes away the latest scar."""
    if soldier.mending:
        soldier.mending = 0
    elif (scar := soldier.scars.pop()) in SCARS:
        figure, change, _ = SCARS[scar]
        # Lighter armor may have made up for a limp already.
        soldier.unit[figure] = min(FASTEST_FEET, getattr(sheet, figure) - change)


def deeds_in_words(deeds: Deeds, villain: Unit | None) -> list[str]:
    said = []
    if deeds.felled:
        said.append(f"put down {_victims_in_words(deeds.felled, villain)}")
    if deeds.aided:
        said.append(f"gave first aid to {in_a_list([unit.name for unit in deeds.aided])}")
    if deeds.used:
        said.append("did the job")
    return said


def _victims_in_words(victims: list[Unit], villain: Unit | None) -> str:
    """Only the named enemy is given by name. The others are counted."""
    if not villain or all(unit.id != villain.id for unit in victims):
        return _number_in_words(len(victims))
    if len(victims) == 1:
        return villain.name
    return f"{villain.name} and {_number_in_words(len(victims) - 1)} more"


def _number_in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def learn(soldier: Soldier, sheet: Sheet, experience: int, rng: Rng) -> int:
    """Add experience, and return the levels gained. Each comes with a choice of two traits."""
    before = bisect(LEVELS_AT, soldier.experience)
    soldier.experience += experience
    gained = min(bisect(LEVELS_AT, soldier.experience) - before, HIGHEST_LEVEL - sheet.level)
    soldier.unit["level"] = sheet.level + gained
    offered = {trait for choice in soldier.choices for trait in choice}
    known = offered | set(sheet.traits)
    new = rng.shuffled(trait for trait in suited_traits(sheet) if trait not in known)
    for level in range(gained):
        pair = new[2 * level : 2 * level + 2]
        if pair:
            soldier.choices.append(pair)
    return gained


def take_trait(soldier: Soldier, trait: TraitId) -> None:
    soldier.choices.pop(0)
    soldier.unit["traits"] = [*soldier.unit.get("traits", []), trait]


def next_level_at(soldier: Soldier) -> int | None:
    return min((each for each in LEVELS_AT if each > soldier.experience), default=None)


def scar_cost(scar: str) -> str:
    """Such as: speed -5."""
    figure, change, _ = SCARS.get(scar, ("", 0, 0))
    return f"{figure.removesuffix('_feet')} {change:+}"
