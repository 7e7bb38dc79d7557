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

LEVELS_AT = 4, 10, 17, 25
"""The experience at which a soldier gains each level."""


class Chances(NamedTuple):
    """In percent. Whoever escapes all three is fit for the next battle."""

    dies: int
    scarred: int
    laid_up: int


Plight = Literal["tended", "untended", "left behind"]
CHANCES: dict[Plight, Chances] = {
    "tended": Chances(0, 10, 40),
    "untended": Chances(5, 25, 50),
    "left behind": Chances(20, 35, 45),
}
SCARS = {
    "a limp": ("speed_feet", -5, 10),
    "a stiff hand": ("dexterity", -1, 3),
    "a bad chest": ("strength", -1, 3),
    "bad dreams": ("morale", -1, 2),
}
"""The figure that each changes, by how much, and the least that it can be."""
_NUMBERS = "none", "one", "two", "three", "four", "five", "six"


def plight_of(unit: Unit, won: bool) -> Plight | None:
    """None for one who is unhurt, or dead already."""
    if unit.fate == "captured" or (unit.fate == "wounded" and not won):
        return "untended" if won or unit.tended else "left behind"
    if unit.fate == "wounded":
        return "tended" if unit.tended else "untended"
    return "tended" if unit.revived and unit.fate != "dead" else None


def recover(soldier: Soldier, sheet: Sheet, unit: Unit, won: bool, rng: Rng) -> tuple[bool, str]:
    """Whether the soldier lives, and what became of them, if anything."""
    if unit.fate == "dead":
        return False, "was killed" if won or not unit.dies_at else "was left behind, and died"
    if not (plight := plight_of(unit, won)):
        return True, "ran" if unit.fate == "fled" else ""
    dies, scarred, laid_up = CHANCES[plight]
    roll = rng.between(1, 100)
    back = won or unit.fate not in ("captured", "wounded")
    fell = "was taken" if unit.fate == "captured" else "fell" if back else "was left behind"
    if roll <= dies:
        return False, f"{fell}, and " + ("died that night" if won else "never came back")
    if roll > dies + scarred + laid_up:
        return True, f"{fell}, but is fit again" if back else f"{fell}, but got back"
    soldier.mending = 1
    result = "must miss a battle"
    if roll <= dies + scarred:
        scar = rng.pick([each for each in SCARS if each not in soldier.scars] or list(SCARS))
        figure, change, least = SCARS[scar]
        soldier.unit[figure] = max(least, getattr(sheet, figure) + change)
        soldier.scars.append(scar)
        result += f", and has {scar} for good"
    return True, f"{fell}; {result}" if back else f"{fell}, but got back; {result}"


def deeds_in_words(deeds: Deeds, villain: Unit | None) -> list[str]:
    named = [unit.name for unit in deeds.felled if villain and unit.id == villain.id]
    others = len(deeds.felled) - len(named)
    felled = [
        *named,
        *[_NUMBERS[others] if others < len(_NUMBERS) else str(others)] * bool(others),
    ]
    said = [f"put down {in_a_list(felled)}" + " more" * bool(named and others)] * bool(felled)
    said += [f"gave first aid to {in_a_list([it.name for it in deeds.aided])}"] * bool(deeds.aided)
    return said + ["did the job"] * deeds.used


def learn(soldier: Soldier, sheet: Sheet, experience: int, rng: Rng) -> int:
    """Returns the levels gained. Each comes with a choice of two traits."""
    before = bisect(LEVELS_AT, soldier.experience)
    soldier.experience += experience
    gained = min(bisect(LEVELS_AT, soldier.experience) - before, HIGHEST_LEVEL - sheet.level)
    soldier.unit["level"] = sheet.level + gained
    offered = {trait for choice in soldier.choices for trait in choice}
    new = rng.shuffled(
        each for each in suited_traits(sheet) if each not in {*sheet.traits, *offered}
    )
    soldier.choices += [pair for n in range(gained) if (pair := new[2 * n : 2 * n + 2])]
    return gained


def take_trait(soldier: Soldier, trait: TraitId) -> None:
    soldier.choices.pop(0)
    soldier.unit["traits"] = [*soldier.unit.get("traits", []), trait]


def next_level_at(soldier: Soldier) -> int | None:
    return next((each for each in LEVELS_AT if each > soldier.experience), None)


def scar_cost(scar: str) -> str:
    figure, change, _ = SCARS.get(scar, ("", 0, 0))
    return f"{figure.removesuffix('_feet')} {change:+}"
