"""Special moves that fire one ordinary shot, with something more before or after it."""

from dataclasses import dataclass
from typing import ClassVar

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import AtAnEnemy
from skirmish.rules.check.gear_checks import fire_slot, watch_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS


@dataclass(frozen=True)
class SpecialShot(AtAnEnemy):
    is_attack = True
    while_firing: ClassVar[Condition | None] = None
    """A condition that the shooter has for this one shot."""

    def shot(self, unit: Unit) -> Fire:
        return single_shot(unit, self.target)

    def cost(self, unit: Unit) -> Cost:
        """That of an ordinary single shot."""
        arm = watch_arm(unit)
        return Cost(arm.weapon.fire_ticks, recovery=arm.weapon.cycle_ticks) if arm else Cost()

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        rules = RULESETS[scene.rules]
        return super().refusal(scene, unit) or rules.refusal(scene, unit, self.shot(unit))

    def as_it_fires(self, scene: Scene, unit: Unit) -> Unit:
        """The shooter, for the odds of `shot`."""
        unit = self.firing_as_it_lands(scene, unit, unit)
        return unit.with_condition(self.while_firing.name) if self.while_firing else unit

    def risks(self, scene: Scene, unit: Unit) -> list[Risk]:
        return RULESETS[scene.rules].risks(scene, self.as_it_fires(scene, unit), self.shot(unit))

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        if self.while_firing:
            add_condition(ref, unit, self.while_firing)
        ref.ruleset.shoot(ref, ref.units[unit.id], self.shot(unit))


def single_shot(unit: Unit, target: int) -> Fire:
    """One shot from the first weapon that the unit has ready."""
    arm = watch_arm(unit)
    return Fire(target, slot=fire_slot(unit, arm) if arm else None)
