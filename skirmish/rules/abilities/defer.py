"""Waiting, in rounds, to act straight after a friend."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.round_events import Follows
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Defer(Ability):
    """d20: put the turn off until a friend has had theirs."""

    target: int
    kind: Literal["defer"] = field(default="defer", repr=False)

    name = "Act after a friend"
    doing = "waiting"
    about = "The whole turn is kept, and comes straight after theirs."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        if scene.clocked:
            return []
        return [cls(it.id) for it in scene.fighting(unit.side) if _is_to_act(scene, it, unit)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Act after {scene.units[self.target].name}"

    def cost(self, unit: Unit) -> Cost:
        return Cost(ends_turn=False)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if scene.clocked:
            return Refusal.NOT_IN_THESE_RULES
        if unit.walked:
            return Refusal.MOVED
        if self not in self.offers(scene, unit):
            return Refusal("It can wait only for a friend whose own turn is still to come.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(Follows(unit.id, self.target))


def _is_to_act(scene: Scene, friend: Unit, unit: Unit) -> bool:
    """A friend who is waiting too will not do, or two could wait for each other."""
    busy = friend.acted or friend.takes_no_turns or friend.id in scene.follows
    return friend.id != unit.id and not busy
