"""Seizing an enemy whom the mission wants alive."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.jobs import can_be_seized, wanted_alive
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.job_events import Seized
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import put_out
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Seize(Ability):
    """Capture a wanted enemy on the next square, who is in no state to resist."""

    target: int
    kind: Literal["seize"] = field(default="seize", repr=False)

    name = "Seize"
    doing = "seizing"
    about = "They are captured, and bleed no more."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        near = (it for it in wanted_alive(scene, unit.side) if within_reach(scene, unit, it.at))
        return [cls(each.id) for each in near if not is_beast(unit)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Seize {scene.units[self.target].name}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self not in self.offers(scene, unit):
            return Refusal("Only an enemy next to this unit, who is wanted alive, can be seized.")
        if not can_be_seized(scene.units[self.target]):
            return Refusal("They must first be down, at half health, pinned, fleeing or unaware.")
        if any(each.carrying == self.target for each in scene.everyone()):
            return Refusal("The one who carries them must be put down first.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(Seized(unit.id, self.target))
        put_out(ref, self.target, "captured")
