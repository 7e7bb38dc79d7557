"""The assault trait's move: a long walk that costs the unit none of its fire."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee

RUSHING = Condition(
    "rushing",
    speed=Fraction(3, 2),
    perks=(Perk.FIRES_ON_THE_MOVE,),
    rounds=1,
    counts_this_turn=True,
)


@dataclass(frozen=True)
class Rush(Special):
    """Walk half as far again, and then fire as if the unit had stood still."""

    kind: Literal["rush"] = field(default="rush", repr=False)

    name = "Rush"
    doing = "setting off"
    does = "rushes"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if scene.clocked:
            return "For 4 seconds it walks half as fast again, and fires sooner as a walk ends."
        return "This turn it walks half as far again, and keeps all its attacks."

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=1, ends_turn=False, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return Refusal.PINNED if unit.pinned else super().refusal(scene, unit)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        add_condition(ref, unit, RUSHING)
