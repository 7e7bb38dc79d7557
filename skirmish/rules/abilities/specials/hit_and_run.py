"""The scout's move: a shot, and away again before the answer comes."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee

DARTING = Condition(
    "darting",
    to_be_hit=(Bonus("darting", d20=-4, percentile=-20),),
    speed=Fraction(3, 2),
    rounds=1,
    counts_this_turn=True,
)
HAS_FIRED = Condition(
    "has fired",
    bars=("fire", "strike", "throw", "suppress", "aim", "watch", "defer"),
    why_barred="It has made its attack this turn, and can only move on.",
    rounds=1,
    counts_this_turn=True,
)
"""In rounds, the shot was the turn's action. So d20 also refuses any ability that takes one."""


@dataclass(frozen=True)
class HitAndRun(SpecialShot):
    """Fire one shot, and then move on, half as fast again and harder to hit."""

    kind: Literal["dart"] = field(default="dart", repr=False)

    name = "Hit and run"
    doing = "firing"
    does = "hits and runs"
    wait = 2

    def explanation(self, scene: Scene, unit: Unit) -> str:
        if scene.clocked:
            return "One shot. For 4 seconds after, it is half as fast again, and 20% harder to hit."
        return "One shot, after which it can still run for cover."

    def cost(self, unit: Unit) -> Cost:
        return super().cost(unit)._replace(ends_turn=False, recovery=0)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        # First what is certain, so that a plan foresees the speed of the walk that follows.
        add_condition(ref, unit, DARTING)
        super().carry_out(ref, unit)
        if not ref.state.clocked:
            add_condition(ref, unit, HAS_FIRED)
