"""Knocking out a guard who has yet to raise his voice."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.casualties import put_down
from skirmish.rules.resolve.referee import Referee

_EVEN_MATCH = 12
"""The d20 roll that silences a startled guard of equal strength, or any lower one."""


@dataclass(frozen=True)
class KnockOut(Ability):
    """Silently put down a touching guard who is unaware, or is about to shout."""

    target: int
    kind: Literal["knock"] = field(default="knock", repr=False)

    name = "Knock out"
    doing = "striking"

    @property
    def enemy(self) -> int:
        return self.target

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        guards = [it for it in scene.units.values() if it.facing and _is_off_guard(it)]
        guards.sort(key=lambda guard: guard.unaware)  # One who is about to shout can't wait.
        return [
            cls(it.id) for it in guards if it.opposes(unit) and within_reach(scene, unit, it.at)
        ]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Knock out {scene.units[self.target].name}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        needs = self._needs(scene, unit)
        if needs is None:
            return "It can't fail, and makes no noise. Another guard may find the body."
        return f"The guard has seen you, so it works {5 * needs}% of the time. It makes no noise."

    def chance(self, scene: Scene, unit: Unit) -> float:
        return (self._needs(scene, unit) or 20) / 20

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3, skips_combat_speed=True, recovery=10)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self not in self.offers(scene, unit):
            return Refusal("It takes a touching guard who is unaware, or has yet to shout.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        needs = self._needs(ref.state, unit)
        if needs is None or ref.check(unit.id, "knockout", Dice((20,)), needs):
            put_down(ref, [ref.units[self.target]], by=unit.id)

    def _needs(self, scene: Scene, unit: Unit) -> int | None:
        """None if there is no roll."""
        guard = scene.units[self.target]
        if guard.unaware:
            return None
        return min(19, max(1, _EVEN_MATCH + unit.sheet.strength - guard.sheet.strength))


def _is_off_guard(unit: Unit) -> bool:
    startled = unit.warning is not None and unit.warning.of == "shout"
    return unit.standing and (unit.unaware or startled) and not is_beast(unit)
