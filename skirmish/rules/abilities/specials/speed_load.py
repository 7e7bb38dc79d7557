"""The loader's move: filling a gun in a moment."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.reload import reload_refusal
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.events import JamCleared, Reloaded
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class SpeedLoad(Special):
    """Fill the gun in the main hand of this unit, or of a friend next to it."""

    target: int
    kind: Literal["load"] = field(default="load", repr=False)

    name = "Speed load"
    doing = "loading"
    does = "loads in a flash"
    about = "Fills the gun in hand, whatever its kind, and clears any jam."
    wait = 2
    overrides_text = True

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        others = (it for it in scene.fighting(unit.side) if it.id != unit.id)
        near = (it.id for it in others if within_reach(scene, unit, it.at))
        return [cls(owner) for owner in (unit.id, *near)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"{self.name}: {scene.units[self.target].name}'s gun"

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=5, ends_turn=False, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        if self not in self.offers(scene, unit):
            return Refusal.NOT_TOUCHING
        owner = unit if self.target == unit.id else scene.units[self.target]
        return reload_refusal(owner, owner.hands[0]) if owner.hands else Refusal.NO_WEAPON

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        arm = ref.units[self.target].held[0]
        if arm.jammed:
            ref.emit(JamCleared(self.target, arm.slot))
        if arm.room:
            ref.emit(Reloaded(self.target, arm.slot, arm.room))
