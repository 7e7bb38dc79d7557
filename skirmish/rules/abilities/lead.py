"""Leading a captive away, or back, and telling captives to wait."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.jobs import may_lead, rescuers_of
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.job_events import Burdened, CaptiveHandled
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.burdens import stop_leading
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Lead(Ability):
    """Take charge of a captive on the next square."""

    target: int
    kind: Literal["lead"] = field(default="lead", repr=False)

    name = "Lead a captive"
    doing = "untying"
    about = "They follow this unit, leave the battle with it, and stop if it falls."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        captives = (it for it in scene.standing("neutral") if may_lead(scene, unit.side, it))
        near = (it.id for it in captives if within_reach(scene, unit, it.at))
        return [cls(each) for each in near if each not in unit.leading and not is_beast(unit)]

    def label(self, scene: Scene, unit: Unit) -> str:
        captive = scene.units[self.target]
        if captive.keeper == unit.side:
            return f"Lead {captive.name}"
        if unit.side in rescuers_of(scene, captive):
            return f"Free and lead {captive.name}"
        return f"Retake {captive.name}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self not in self.offers(scene, unit):
            return Refusal("Only a captive next to this unit, whom no enemy leads, can be led.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        for friend in ref.state.standing(unit.side):
            if self.target in friend.leading:
                others = tuple(each for each in friend.leading if each != self.target)
                ref.emit(Burdened(friend.id, friend.loot, others))
        ref.emit(Burdened(unit.id, unit.loot, (*unit.leading, self.target)))
        ref.emit(CaptiveHandled(self.target, unit.side, led=True))


@dataclass(frozen=True)
class LetGo(Ability):
    """Have the captives who follow this unit stay where they are."""

    kind: Literal["unhand"] = field(default="unhand", repr=False)

    name = "Stop leading"
    doing = "speaking"
    about = "It costs no action. They wait here, where either side can take charge of them."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls()] if unit.leading else []

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3, ends_turn=False, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return None if unit.leading else Refusal("It is leading nobody.")

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        for captive in unit.leading:
            stop_leading(ref, unit.id, ref.units[captive])
