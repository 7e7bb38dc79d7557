"""The sniper's move: marking one soldier, who must get out of sight."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.board import Board
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask
from skirmish.rules.abilities.specials.special_shot import single_shot
from skirmish.rules.abilities.warned.warned_attack import (
    WarnedAttack,
    for_the_attack,
    shot_refusal,
    shot_risk,
)
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Forewarning, Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.referee import Referee

SNIPING = Condition(
    "sniping",
    to_hit=(Bonus("marked", d20=4, percentile=20),),
    perks=(Perk.PLACED_SHOTS, Perk.FLANKS_FROM_AFAR),
)


@dataclass(frozen=True)
class Mark(WarnedAttack):
    """Mark an enemy. A turn later the unit fires at it, if it is still in sight."""

    kind: Literal["mark"] = field(default="mark", repr=False)

    name = "Mark"
    doing = "marking"
    does = "marks {target}, and will shoot"
    deed = "takes the shot"
    failure = "loses the mark"
    about = "A turn later, one aimed shot that ignores cover. A wound or a pin spoils it."
    flanks = "It is a flank at any range."
    nearest = 25

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return super().refusal(scene, unit) or shot_refusal(scene, unit, self.target)

    @classmethod
    def squares(cls, board: Board, warning: Forewarning) -> Mask:
        return field_of_view(board, warning.origin) & board.passable

    @classmethod
    def risk(cls, scene: Scene, unit: Unit, warning: Forewarning, victim: Unit) -> Risk | None:
        return shot_risk(scene, unit, victim, SNIPING) if victim.id == warning.target else None

    @classmethod
    def follow_through(cls, ref: Referee, unit: Unit, warning: Forewarning) -> None:
        with for_the_attack(ref, unit, SNIPING):
            ref.ruleset.shoot(ref, ref.units[unit.id], single_shot(unit, warning.target))

    @classmethod
    def comes_too_late(cls, scene: Scene, unit: Unit, warning: Forewarning) -> bool:
        return shot_refusal(scene, unit, warning.target) is not None

    @classmethod
    def is_spoiled(cls, unit: Unit, warning: Forewarning) -> bool:
        return unit.hp < warning.hp or super().is_spoiled(unit, warning)
