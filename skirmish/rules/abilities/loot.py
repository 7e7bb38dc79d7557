"""Picking loot up, and putting it down."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.jobs import may_take_loot
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.job_events import Burdened, LootHandled, LootMoved
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.burdens import drop_loot
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class TakeLoot(Ability):
    """Pick up loot from this square or the next."""

    loot: int
    """Its place in the view's `loot`."""
    kind: Literal["loot"] = field(default="loot", repr=False)

    name = "Pick up loot"
    doing = "lifting"
    about = "Its carrier walks at two-thirds speed, and drops it on falling or fleeing."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        near = (n for n, loot in enumerate(scene.loot) if within_reach(scene, unit, loot.at))
        return [cls(n) for n in near if may_take_loot(scene, unit.side, n) and not is_beast(unit)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Pick up {scene.loot[self.loot].name}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self not in self.offers(scene, unit):
            return Refusal("There is no loot within reach that this unit can take.")
        return None if unit.loot is None else Refusal("It can carry only one piece of loot.")

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(Burdened(unit.id, self.loot, unit.leading))
        ref.emit(LootMoved(self.loot, unit.at))
        ref.emit(LootHandled(self.loot, unit.side, "carried"))


@dataclass(frozen=True)
class DropLoot(Ability):
    """Leave the loot that is carried on this square."""

    kind: Literal["dump"] = field(default="dump", repr=False)

    name = "Drop the loot"
    doing = "kneeling"
    about = "It costs no action. Anyone can pick it up again."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [] if unit.loot is None else [cls()]

    def label(self, scene: Scene, unit: Unit) -> str:
        return self.name if unit.loot is None else f"Drop {scene.loot[unit.loot].name}"

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3, ends_turn=False, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return Refusal("It is carrying no loot.") if unit.loot is None else None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        drop_loot(ref, unit.id)
