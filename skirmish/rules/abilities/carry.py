"""Carrying a fallen friend, to cover, to a medic or off the map."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.events import UnitEvent
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import drag, look

JUST_HANDLED = Condition(
    "just moved a friend",
    perks=(Perk.CARRIES_EASILY,),
    bars=("carry", "drop"),
    why_barred="It can pick a friend up, or put one down, only once a turn.",
    rounds=1,
    counts_this_turn=True,
)
"""In rounds, the load slows only later turns, or a walk already made would become a run."""


class PickedUp(UnitEvent):
    told: ClassVar[str] = "{unit} picks {target} up."
    target: int

    def after(self, unit: Unit) -> Unit:
        return unit._replace(carrying=self.target)


class LaidDown(UnitEvent):
    told: ClassVar[str] = "{unit} puts {target} down."
    target: int

    def after(self, unit: Unit) -> Unit:
        return unit._replace(carrying=None)


@dataclass(frozen=True)
class Carry(Ability):
    """Pick up a fallen friend."""

    target: int
    kind: Literal["carry"] = field(default="carry", repr=False)

    name = "Carry a friend"
    doing = "lifting"
    about = "It costs no action, but slows the walk. They leave the battle with their carrier."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        fallen = [it for it in scene.units.values() if it.side == unit.side and it.lies_wounded]
        near = [it.id for it in fallen if within_reach(scene, unit, it.at)]
        if not near or is_beast(unit):
            return []
        carried = {friend.carrying for friend in scene.standing(unit.side)}
        return [cls(friend) for friend in near if friend not in carried]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Carry {scene.units[self.target].name}"

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=0, ends_turn=False)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if unit.carrying is not None:
            return Refusal("It can carry only one friend.")
        if self not in self.offers(scene, unit):
            return Refusal("Only a wounded friend next to this unit can be carried.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        drag(ref, ref.units[self.target], unit.at)
        ref.emit(PickedUp(unit.id, self.target))
        if not ref.state.clocked:
            add_condition(ref, unit, JUST_HANDLED)
        look(ref)


@dataclass(frozen=True)
class PutDown(Ability):
    """Leave the friend that is carried on this square."""

    kind: Literal["drop"] = field(default="drop", repr=False)

    name = "Put down"
    doing = "kneeling"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [] if unit.carrying is None else [cls()]

    def label(self, scene: Scene, unit: Unit) -> str:
        if unit.carrying is None:
            return self.name
        return f"Put {scene.units[unit.carrying].name} down"

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3, ends_turn=False, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return Refusal("It is carrying nobody.") if unit.carrying is None else None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        assert unit.carrying is not None
        ref.emit(LaidDown(unit.id, unit.carrying))
        if not ref.state.clocked:
            add_condition(ref, unit, JUST_HANDLED)
