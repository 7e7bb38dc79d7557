"""Taking a weapon from a unit that is out of the fight."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.draw import hold
from skirmish.rules.abilities.weapon_words import rounds_in_words
from skirmish.rules.check.gear_checks import is_beast, of_use
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.fate_events import Took
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import MOST_WEAPONS, CarriedWeapon, Unit
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal


@dataclass(frozen=True)
class Take(Ability):
    """Take a weapon from a unit that has fallen or given up."""

    target: int
    arm: int
    """The weapon's slot on that unit."""
    kind: Literal["take"] = field(default="take", repr=False)

    name = "Take a weapon"
    doing = "picking up"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        if is_beast(unit):
            return []
        fallen = (other for other in scene.units.values() if not other.standing)
        near = (other for other in fallen if within_reach(scene, unit, other.at))
        return [cls(owner.id, arm.slot) for owner in near for arm in spoils(owner)]

    def label(self, scene: Scene, unit: Unit) -> str:
        owner = scene.units[self.target]
        return f"Take {owner.name}'s {owner.arms[self.arm].weapon.name}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        return rounds_in_words(scene.units[self.target].arms[self.arm])

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        owner = scene.units.get(self.target)
        if is_beast(unit):
            return Refusal.HANDS_FULL
        if owner is None or self.arm not in [arm.slot for arm in spoils(owner)]:
            return Refusal.NOTHING_TO_TAKE
        if len(unit.arms) >= MOST_WEAPONS:
            return Refusal.LADEN
        if unit.sheet.shield and owner.arms[self.arm].weapon.hands == "2":
            return Refusal.HANDS_FULL
        return None if within_reach(scene, unit, owner.at) else Refusal.NOT_TOUCHING

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        owner = ref.units[self.target]
        conceal(ref, owner)
        ref.emit(Took(unit.id, owner.id, self.arm))
        if not owner.arms[self.arm].weapon.always_ready:
            new_slot = len(unit.arms)
            hold(ref, unit, (new_slot,))


def spoils(unit: Unit) -> list[CarriedWeapon]:
    """The weapons that could be taken from a unit."""
    if unit.standing or unit.gone:
        return []
    usable = (arm for arm in unit.arms if of_use(arm) or (arm.loaded and not arm.broken))
    return [arm for arm in usable if arm.weapon.hands != "0"]
