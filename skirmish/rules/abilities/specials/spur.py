"""The sergeant's move: a word that has a friend act again, or act faster."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, Self

from skirmish.board.squares import feet
from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.events import UnitEvent
from skirmish.rules.model.fate_events import Rallied
from skirmish.rules.model.round_events import Follows
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee

SPURS_FEET = 40
SPURRED = Condition("spurred on", speed=Fraction(2), perks=(Perk.DOUBLE_TIME,), rounds=1)
"""On the clock, which has no turn to give."""


class Spurred(UnitEvent):
    """In rounds, the unit has a second turn to come."""

    def after(self, unit: Unit) -> Unit:
        return unit._replace(acted=False)


@dataclass(frozen=True)
class Spur(Special):
    """Rally a friend, and give it another turn at once, or twice its speed for 4 seconds."""

    target: int
    kind: Literal["spur"] = field(default="spur", repr=False)

    name = "Spur on"
    doing = "shouting"
    does = "spurs {target} on"
    overrides_text = True

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        others = (it for it in scene.standing(unit.side) if it.id != unit.id)
        free = (it for it in others if not (it.unaware or it.warning))
        return [cls(friend.id) for friend in free if feet(unit.at, friend.at) <= SPURS_FEET]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Spur {scene.units[self.target].name} on"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if scene.clocked:
            return "The friend is rallied, and for 4 seconds walks and acts in half the time."
        return "The friend is rallied, and takes a second turn straight away."

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        if self not in self.offers(scene, unit):
            return Refusal(f"It takes a friend within {SPURS_FEET}'.")
        if not (scene.clocked or scene.units[self.target].acted):
            return Refusal("That friend has yet to take its turn. Act after it, and then spur it.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        friend = ref.units[self.target]
        if friend.pinned or friend.fleeing:
            ref.emit(Rallied(friend.id, "sergeant"))
        if ref.state.clocked:
            add_condition(ref, friend, SPURRED)
        else:
            ref.emit(Spurred(friend.id))
            ref.emit(Follows(friend.id, unit.id))
