"""Freeing a friend who has given up."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import within_reach
from skirmish.rules.model.conditions import DEFIANT
from skirmish.rules.model.events import UnitEvent
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import conceal, look


class Freed(UnitEvent):
    """A prisoner is back in the fight, from the next round or at once on the clock."""

    told: ClassVar[str] = "{unit} is freed, and back in the fight."

    def after(self, unit: Unit) -> Unit:
        return unit._replace(standing=True, fate="", acted=True, due=0, reeling=0, streak=None)


@dataclass(frozen=True)
class Free(Ability):
    """Free a prisoner, who stays where they gave up until then."""

    target: int
    kind: Literal["free"] = field(default="free", repr=False)

    name = "Free a prisoner"
    doing = "freeing"
    about = "They get up, and are back in the fight."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        near = (it for it in prisoners(scene, unit) if within_reach(scene, unit, it.at))
        return [cls(prisoner.id) for prisoner in near]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Free {scene.units[self.target].name}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self not in self.offers(scene, unit):
            return Refusal("Only a captured friend next to this unit can be freed.")
        at = scene.units[self.target].at
        if scene.unit_at(at) or scene.board.glyph(at) == CLOSED_DOOR:
            return Refusal("Their square must be clear, so that they can get up.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        conceal(ref, ref.units[self.target])
        ref.emit(Freed(self.target))
        add_condition(ref, ref.units[self.target], DEFIANT)  # One that was trapped made no check.
        look(ref)


def prisoners(scene: Scene, unit: Unit) -> list[Unit]:
    """The friends that the unit could free, once it is next to them."""
    captured = [it for it in scene.units.values() if it.fate == "captured" and it.side == unit.side]
    if not captured or is_beast(unit):
        return []
    # An objective that has been met by a capture can't be undone.
    taken = [it.terms.who for it in scene.objectives if it.terms.wanted and it.status == "met"]
    return [each for each in captured if not any(who.includes(each) for who in taken)]
