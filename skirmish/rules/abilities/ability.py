"""What every ability has: its words, its cost, its check and its effect."""

from typing import ClassVar, NamedTuple, Self

from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Action
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


class Cost(NamedTuple):
    ticks: int = 10
    """On the clock, the time until it takes effect, beyond the unit's combat speed."""
    ends_turn: bool = True
    """In rounds, whether it is the turn's one action."""
    skips_combat_speed: bool = False
    """On the clock, whether it begins with no wait for the unit's combat speed."""
    recovery: int = 0
    """On the clock, the ticks that the unit stays busy afterward."""


class Ability(Action):
    """An action that works in the same way under both rulesets, but for its cost."""

    name: ClassVar[str]
    """What a list of actions and a plan call it."""
    about: ClassVar[str] = ""
    """A sentence for the list, on whatever the name leaves out."""

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        """The uses of it that are worth listing. One that is refused is listed with the reason."""
        return [cls()]

    def label(self, scene: Scene, unit: Unit) -> str:
        """The name of this one use of it."""
        return self.name

    def explanation(self, scene: Scene, unit: Unit) -> str:
        return self.about

    def cost(self, unit: Unit) -> Cost:
        return Cost()

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        """Why it can't be done. Traits, conditions and the turn have been checked already."""
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        """Emit its events. The battle, a plan and the AI all run this same code."""
        raise NotImplementedError
