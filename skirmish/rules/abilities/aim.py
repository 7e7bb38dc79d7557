"""Aiming at one enemy."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.board.squares import feet
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import ready_arms, unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import moved_this_turn, target_refusal
from skirmish.rules.model.events import Aimed
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS

AIM_TICKS = 10
MOST_AIM = 2
"""Aiming more times than this adds nothing."""


@dataclass(frozen=True)
class Aim(Ability):
    """Improve the next attack on one enemy."""

    target: int
    kind: Literal["aim"] = field(default="aim", repr=False)

    name = "aim"
    doing = "aiming"

    @property
    def enemy(self) -> int:
        return self.target

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        """None, since it is listed with the attacks on its target."""
        return []

    def cost(self, unit: Unit) -> Cost:
        return Cost(AIM_TICKS, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if moved_this_turn(scene, unit):
            return Refusal.MOVED
        if refused := target_refusal(scene, unit, self.target):
            return refused
        if unit.aim_on(self.target) >= MOST_AIM:
            return Refusal.FULLY_AIMED
        distance = feet(unit.at, scene.units[self.target].at)
        refusals = [
            unusable(unit, arm) or RULESETS[scene.rules].out_of_range(arm.gear, distance)
            for arm in ready_arms(unit, off_hand=not scene.clocked)
        ]
        if None in refusals:  # One weapon that could make the shot is enough.
            return None
        return refusals[0] if refusals else Refusal.NO_WEAPON

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(Aimed(unit.id, self.target, unit.aim_on(self.target) + 1))
