"""What a unit's traits and conditions add to its rolls, and what they allow or bar."""

from fractions import Fraction
from functools import cache
from math import prod

from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Action
from skirmish.rules.model.chance import Modifiers, named
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import TRAITS, Perk
from skirmish.rules.model.units import Unit

CARRYING_SPEED = Fraction(2, 3)


def bonuses(rules: RulesId, unit: Unit, attack: str, target: Unit | None) -> Modifiers:
    """The modifiers to an attack from the attacker's traits and conditions, and the target's."""
    found = [bonus for talent in unit.sheet.talents for bonus in talent.to_hit]
    for held in unit.conditions:
        # The d20 text lets anyone take a shot at no penalty.
        if not (unit.as_written and rules == "d20" and held.condition is PINNED):
            found += held.condition.to_hit
    if target:
        for held in target.conditions:
            found += held.condition.to_be_hit
    if not found:
        return ()
    return named(*((it.name, it.under(rules)) for it in found if attack in it.on))


def speed_kept(unit: Unit) -> tuple[int, int]:
    """The share of its walking speed that a unit's conditions and load leave it, as a fraction."""
    shares = [held.condition.speed for held in unit.conditions]
    if unit.carrying is not None and not unit.has(Perk.CARRIES_EASILY):
        shares.append(CARRYING_SPEED)
    if unit.loot is not None:
        shares.append(CARRYING_SPEED)
    return prod(shares).as_integer_ratio()


def can_use(granted: frozenset[str], kind: str) -> bool:
    """Anyone may use an ability, unless a trait or a kind of soldier grants it."""
    return kind in granted or not _needs_granting(kind)


@cache
def _needs_granting(kind: str) -> bool:
    talents = [*TRAITS.values(), *(each.rule for each in KINDS.values())]
    return any(kind in talent.abilities for talent in talents)


def unit_refusal(unit: Unit, action: Action) -> Refusal | None:
    """Why this unit may take no action of that kind, whatever its target."""
    if condition := unit.barred_from(action.kind):
        return Refusal(condition.why_barred)
    return None if can_use(unit.sheet.abilities, action.kind) else Refusal.NOT_TRAINED
