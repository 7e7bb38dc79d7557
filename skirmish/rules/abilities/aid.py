"""First aid, which stops a fallen friend's bleeding or, from a medic, gets them up."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.fate_events import Aided
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look


@dataclass(frozen=True)
class Aid(Ability):
    """Give first aid to a fallen friend."""

    target: int
    kind: Literal["aid"] = field(default="aid", repr=False)

    name = "Give first aid"
    doing = "giving aid"
    about = "They will live, and no longer count toward a rout."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        fallen = (other for other in scene.units.values() if not other.standing)
        near = (other for other in fallen if within_reach(scene, unit, other.at))
        return [cls(patient.id) for patient in near if can_help(scene, unit, patient)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Give first aid to {scene.units[self.target].name}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if hit_points := revived_with(scene, unit, scene.units[self.target]):
            return f"They get up with {hit_points} hit points."
        return self.about

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=20)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        patient = scene.units.get(self.target)
        if is_beast(unit):
            return Refusal.HANDS_FULL
        if patient is None or not can_help(scene, unit, patient):
            return Refusal.NO_PATIENT
        if patient.at == unit.at and unit.has(Perk.REVIVES) and not patient.revived:
            return Refusal.ON_PATIENT
        return None if within_reach(scene, unit, patient.at) else Refusal.NOT_TOUCHING

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        patient = ref.units[self.target]
        conceal(ref, patient)
        ref.emit(Aided(patient.id, unit.id, revived_with(ref.state, unit, patient)))
        look(ref)


def can_help(scene: Scene, unit: Unit, patient: Unit) -> bool:
    """Whether the unit's first aid would do anything for another, once it is next to it."""
    alive = patient.side == unit.side and patient.lies_wounded
    needed = alive and (not patient.tended or revived_with(scene, unit, patient) > 0)
    return needed and not is_beast(unit)


def revived_with(scene: Scene, unit: Unit, patient: Unit) -> int:
    """The hit points that first aid would get a friend up with; 0 if it would stay down."""
    room = not scene.unit_at(patient.at) and scene.board.glyph(patient.at) != CLOSED_DOOR
    if not unit.has(Perk.REVIVES) or patient.revived or not room:
        return 0
    return max(1, patient.hp, patient.max_hp // 3)
