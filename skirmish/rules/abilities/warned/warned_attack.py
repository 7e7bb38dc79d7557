"""What all warned attacks share. The move only gives the warning, and the rules do the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, cast

from skirmish.board.board import Board
from skirmish.board.squares import Mask, feet
from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import AtAnEnemy
from skirmish.rules.abilities.specials.special_shot import single_shot
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.conditions import OFF_BALANCE, Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Forewarning, Unit, WarnedOf
from skirmish.rules.model.warning_events import Warned
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.conditions import add_condition, remove_condition
from skirmish.rules.resolve.guards import WARNING_TICKS
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS

SPENT = Condition(
    "has acted",
    bars=("fire", "strike", "throw", "suppress", "watch"),
    why_barred="It has made its attack. It can still move, reload or give a new warning.",
    rounds=1,
    counts_this_turn=True,
)
"""In rounds, the rest of the turn in which a unit did as it had warned."""


@dataclass(frozen=True)
class WarnedAttack(AtAnEnemy):
    """The class methods are about a warning that has been given."""

    wait = 0
    nearest: ClassVar[int] = 0
    """In feet."""
    deed: ClassVar[str]
    """What the log says of the unit as it does as it warned."""
    failure: ClassVar[str]
    """What the log says of the unit when it no longer can."""
    fails_as_it_falls: ClassVar[bool] = False
    """Whether that is worth telling even of a unit that has just gone down."""

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=0, recovery=WARNING_TICKS)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        if unit.pinned:
            return Refusal.PINNED
        if unit.held_condition(OFF_BALANCE):
            return Refusal("It is off balance.")
        if feet(unit.at, scene.units[self.target].at) < self.nearest:
            return Refusal(f"The enemy must be at least {self.nearest}' away.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        ref.emit(Warned(unit.id, cast(WarnedOf, self.kind), ref.units[self.target].at, self.target))

    def warning(self, scene: Scene, unit: Unit) -> Forewarning:
        """The warning that this would give."""
        at = scene.units[self.target].at
        return Forewarning(cast(WarnedOf, self.kind), at, self.target, scene.time, unit.at, unit.hp)

    @classmethod
    def squares(cls, board: Board, warning: Forewarning) -> Mask:
        """The ground that it threatens."""
        raise NotImplementedError

    @classmethod
    def risk(cls, scene: Scene, unit: Unit, warning: Forewarning, victim: Unit) -> Risk | None:
        """What it would do to someone on one of those squares. The scene holds both units."""
        raise NotImplementedError

    @classmethod
    def follow_through(cls, ref: Referee, unit: Unit, warning: Forewarning) -> None:
        raise NotImplementedError

    @classmethod
    def comes_too_late(cls, scene: Scene, unit: Unit, warning: Forewarning) -> bool:
        """Whether there is nothing left to do when its time comes."""
        return False

    @classmethod
    def is_spoiled(cls, unit: Unit, warning: Forewarning) -> bool:
        shaken = unit.pinned or unit.held_condition(OFF_BALANCE)
        return bool(shaken) or not unit.fighting or unit.at != warning.origin

    @classmethod
    def spoil(cls, ref: Referee, unit: Unit) -> None:
        """Whatever follows when the unit can no longer do it."""


@contextmanager
def for_the_attack(ref: Referee, unit: Unit, condition: Condition) -> Iterator[None]:
    add_condition(ref, unit, condition)
    yield
    remove_condition(ref, unit, condition)


def shot_refusal(scene: Scene, unit: Unit, target: int) -> Refusal | None:
    """Why the unit could not fire at the target in a turn's time, from where it stands."""
    rested = _rested(unit)
    return RULESETS[scene.rules].refusal(scene, rested, single_shot(rested, target))


def shot_risk(scene: Scene, unit: Unit, victim: Unit, condition: Condition) -> Risk | None:
    if shot_refusal(scene, unit, victim.id):
        return None
    shooter = _rested(unit).with_condition(condition.name)
    return RULESETS[scene.rules].risks(scene, shooter, single_shot(shooter, victim.id))[0]


def _rested(unit: Unit) -> Unit:
    return unit.without_condition(SPENT.name)._replace(walked=0, moved_at=None, drew_late=False)
