"""Leaving the battle."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.exits import escapes, on_exit
from skirmish.rules.check.jobs import brings_captive_out, brings_loot_out
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import put_out
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Leave(Ability):
    """Leave the battle by the map's edge, or by a way out that the mission gives."""

    kind: Literal["leave"] = field(default="leave", repr=False)

    name = "Leave the battle"
    doing = "leaving"
    about = "This unit is safe, but out of the battle for good."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls()] if on_exit(scene, unit) or escapes(scene, unit) else []

    def label(self, scene: Scene, unit: Unit) -> str:
        return "Get out" if escapes(scene, unit) else self.name

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if escapes(scene, unit):
            return "This unit is safe, and counts toward your objective."
        return self.about

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=0)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if unit.loot is not None and not brings_loot_out(scene, unit):
            return Refusal("The loot can't be taken out this way. Drop it first.")
        if not all(brings_captive_out(scene, unit, scene.units[it]) for it in unit.leading):
            return Refusal("Those whom it leads can't be taken out this way.")
        if escapes(scene, unit):
            return None
        carries_the_vital = unit.carrying is not None and scene.units[unit.carrying].vital
        if unit.vital or carries_the_vital:
            return Refusal.LEADER_STAYS
        return None if on_exit(scene, unit) else Refusal.NO_EXIT

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        put_out(ref, unit.id, "escaped" if escapes(ref.state, unit) else "withdrew")
