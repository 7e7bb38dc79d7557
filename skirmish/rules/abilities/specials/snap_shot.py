"""The fast-draw trait's move: a shot that takes next to no time."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.model.units import Unit


@dataclass(frozen=True)
class SnapShot(SpecialShot):
    """Fire one shot that does not end the turn, or that takes 0.2 seconds."""

    kind: Literal["snap"] = field(default="snap", repr=False)

    name = "Snap shot"
    doing = "firing"
    does = "takes a snap shot"
    about = "One shot that takes next to no time."
    overrides_text = True

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=2, ends_turn=False, skips_combat_speed=True)
