"""What all special moves share: a wait between uses, and a line in the log."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import enemies_in_sight, target_refusal
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.events import UnitEvent
from skirmish.rules.model.scene import UNTOLD, Scene
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import step
from skirmish.rules.ruleset import RULESETS


class SpecialUsed(UnitEvent):
    """A unit made a special move, and may make it again at the time `ready_at`."""

    special: str
    """The move's kind."""
    ready_at: int
    target: int | None = None

    def after(self, unit: Unit) -> Unit:
        ready_at = dict(unit.ready_at) | {self.special: self.ready_at}
        return unit._replace(ready_at=tuple(ready_at.items()))

    def as_told(self, state: State, side: Side) -> Self:
        if self.target is None or self.target in state.known[side]:
            return self
        return replace(self, target=UNTOLD)


class Special(Ability):
    """An ability that a trait gives. Subclasses begin `refusal` and `carry_out` with these."""

    does: ClassVar[str]
    """What the log says of the unit that makes it. It may hold {target}."""
    flanks: ClassVar[str] = ""
    """What `about` adds of the flank that it gives. The rules as written have no flanks."""
    wait: ClassVar[int] = 3
    """The rounds from one use to the next."""
    overrides_text: ClassVar[bool] = False
    """Whether it breaks a rule of either text, and so is off when they are played as written."""

    @classmethod
    def ready_at(cls, unit: Unit) -> int:
        """The round or tick from which the unit may make it."""
        return dict(unit.ready_at).get(cls.kind, 0)

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if self.flanks and not scene.as_written:
            return f"{self.about} {self.flanks}"
        return self.about

    def chance(self, scene: Scene, unit: Unit) -> float:
        """The chance that an allowed use works. A shot has a `preview` instead."""
        return 1.0

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self.overrides_text and scene.as_written:
            return Refusal("This move is off while the rules are played as written.")
        # In a plan, the unit's `due` is when it would begin.
        now = max(scene.time, unit.due) if scene.clocked else scene.time
        if now < self.ready_at(unit):
            return Refusal.NOT_READY
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ready_at = ref.state.time + self.wait * ref.ruleset.ROUND
        ref.emit(SpecialUsed(unit.id, self.kind, ready_at, getattr(self, "target", None)))


@dataclass(frozen=True)
class AtAnEnemy(Special):
    """A special move that is made at an enemy in the unit's sight."""

    target: int

    farthest: ClassVar[int | None] = None
    """In feet."""

    @property
    def enemy(self) -> int:
        return self.target

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls(enemy.id) for enemy in enemies_in_sight(scene, unit)]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"{self.name}: {scene.units[self.target].name}"

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit) or target_refusal(scene, unit, self.target):
            return refused
        if self.farthest and feet(unit.at, scene.units[self.target].at) > self.farthest:
            return Refusal(f"The enemy must be within {self.farthest}'.")
        return None

    def firing_as_it_lands(self, scene: Scene, unit: Unit, shooter: Unit) -> Unit:
        """For the odds on the clock: a shooter whose shot is due just as the unit's move is."""
        timing = RULESETS[scene.rules].timing(scene, unit, self)
        if timing is None:
            return shooter
        return shooter._replace(task=Fire.kind, began=unit.due, due=scene.time + timing.lands)


def drive(ref: Referee, enemy: Unit, squares: tuple[Square, ...]) -> None:
    """Put an enemy off balance and make it stumble over some squares, under any watcher's fire."""
    add_condition(ref, enemy, OFF_BALANCE)
    for square in squares:
        step(ref, enemy.id, square, cost=0)
    if squares:
        ref.ruleset.draw_watches(ref, enemy.id)
