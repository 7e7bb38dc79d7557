"""Working at a job that takes time, such as a safe to open or a charge to lay."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.jobs import work_for, worker_on
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.job_events import AT_WORK, WorkBegan
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.work import add_work

SPELL_TICKS = 10


@dataclass(frozen=True)
class Work(Ability):
    """Work for a round or, on the clock, a second at a time until the job is done."""

    kind: Literal["work"] = field(default="work", repr=False)

    name = "Work"
    doing = "at work"
    about = "A wound, a pin or a step breaks it off. What has been done stays done."

    @property
    def repeats(self) -> bool:
        return True

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls()] if work_for(scene, unit) else []

    def label(self, scene: Scene, unit: Unit) -> str:
        job = work_for(scene, unit)
        return f"Work on {place_name(scene.field, job.terms.area)}" if job else self.name

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=SPELL_TICKS, skips_combat_speed=True)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        job = work_for(scene, unit)
        if job is None or is_beast(unit):
            return Refusal("There is no work here for this unit.")
        if unit.pinned:
            return Refusal("It can't work while it is pinned.")
        worker = worker_on(scene, job)
        if worker and worker.id != unit.id:
            return Refusal("There is room for only one to work at it.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        job = work_for(ref.state, unit)
        assert job
        add_condition(ref, unit, AT_WORK)
        if not unit.held_condition(AT_WORK):
            ref.emit(WorkBegan(job.id))
        elif ref.state.clocked:
            add_work(ref, unit, job, SPELL_TICKS)
