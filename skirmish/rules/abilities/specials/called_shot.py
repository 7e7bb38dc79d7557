"""The marksman's move: a shot at whatever shows above the cover."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.aim import AIM_TICKS
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import moved_this_turn
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.events import Fired
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit

SIGHTING = Condition("sighting", perks=(Perk.PLACED_SHOTS,), ends_on=(Fired,))


@dataclass(frozen=True)
class CalledShot(SpecialShot):
    """Fire one slow shot that ignores cover. At a pinned enemy, or one with none, it flanks."""

    kind: Literal["call"] = field(default="call", repr=False)

    name = "Called shot"
    doing = "sighting"
    does = "calls a shot"
    about = "One shot that ignores cover."
    flanks = "It flanks, at any range, one who has none or is pinned."
    wait = 2
    while_firing = SIGHTING

    def cost(self, unit: Unit) -> Cost:
        cost = super().cost(unit)
        return cost._replace(ticks=cost.ticks + AIM_TICKS // 2)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        if unit.pinned:
            return Refusal.PINNED
        return Refusal.MOVED if moved_this_turn(scene, unit) else None
