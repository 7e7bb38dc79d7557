"""The machine gunner's move: laying the gun on a lane, which only cover or leaving it answers."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.arcs import LANE_FEET, lane
from skirmish.board.board import Board
from skirmish.board.squares import Mask, feet
from skirmish.rules.abilities.specials.special_shot import single_shot
from skirmish.rules.abilities.suppress import SUPPRESSED
from skirmish.rules.abilities.warned.warned_attack import (
    WarnedAttack,
    for_the_attack,
    shot_refusal,
    shot_risk,
)
from skirmish.rules.check.gear_checks import watch_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Forewarning, Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee

SWEEPING = Condition(
    "sweeping", to_hit=(Bonus("laid gun", d20=2, percentile=10),), perks=(Perk.FLANKS_FROM_AFAR,)
)


@dataclass(frozen=True)
class Sweep(WarnedAttack):
    """Lay the gun on a lane through an enemy. A turn later it fires at every enemy in that lane."""

    kind: Literal["sweep"] = field(default="sweep", repr=False)

    name = "Lay a lane"
    doing = "laying"
    does = "lays the gun on a lane through {target}"
    deed = "sweeps the lane"
    failure = "can't hold the gun on the lane"
    about = "A turn later, a shot at every enemy in the lane. Each may also be pinned."
    flanks = "It flanks those who have no cover."
    overrides_text = True
    farthest = LANE_FEET

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return super().refusal(scene, unit) or shot_refusal(scene, unit, self.target)

    @classmethod
    def squares(cls, board: Board, warning: Forewarning) -> Mask:
        return lane(board, warning.origin, warning.at)

    @classmethod
    def risk(cls, scene: Scene, unit: Unit, warning: Forewarning, victim: Unit) -> Risk | None:
        if victim not in cls._victims(scene, unit, warning):
            return None
        return shot_risk(scene, unit, victim, SWEEPING)

    @classmethod
    def follow_through(cls, ref: Referee, unit: Unit, warning: Forewarning) -> None:
        with for_the_attack(ref, unit, SWEEPING):
            for victim in cls._victims(ref.state, unit, warning):
                gunner = ref.units[unit.id]
                if gunner.fighting and not shot_refusal(ref.state, gunner, victim.id):
                    ref.ruleset.shoot(ref, gunner, single_shot(gunner, victim.id))
                    check_morale(ref, victim.id, SUPPRESSED)

    @classmethod
    def _victims(cls, scene: Scene, unit: Unit, warning: Forewarning) -> list[Unit]:
        """Nearest first, and as many as there are rounds in the gun."""
        squares = cls.squares(scene.board, warning)
        enemies = scene.standing(OTHER[unit.side])
        caught = [enemy for enemy in enemies if scene.board.grid.has(squares, enemy.at)]
        arm = watch_arm(unit)
        return sorted(caught, key=lambda it: feet(unit.at, it.at))[: arm.loaded if arm else 0]
