"""The gunner's move: a shot that is meant to keep heads down."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import (
    BARRAGE_FEET,
    SUPPRESSED,
    SUPPRESSED_ROUNDS,
    under_barrage,
)
from skirmish.rules.check.morale import fail_chance
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class PinDown(SpecialShot):
    """Fire one shot. Hit or miss, the target and the enemies within 10' of it may be pinned."""

    kind: Literal["pin"] = field(default="pin", repr=False)

    name = "Pin down"
    doing = "firing"
    does = "fires to keep {target}'s head down"
    about = f"One shot. Hit or miss, it may pin the target and any enemy within {BARRAGE_FEET}'."
    wait = 2

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return Refusal.PINNED if unit.pinned else super().refusal(scene, unit)

    def risks(self, scene: Scene, unit: Unit) -> list[Risk]:
        risks = {risk.unit.id: risk for risk in super().risks(scene, unit)}
        for enemy in under_barrage(scene, unit, scene.units[self.target].at):
            cases = risks.get(enemy.id, Risk(enemy, {(): 1.0})).cases
            pin = fail_chance(enemy.sheet, SUPPRESSED)
            pinning = {harms: chance * pin for harms, chance in cases.items()}
            risks[enemy.id] = Risk(enemy, cases, pinning)
        return list(risks.values())

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        for enemy in under_barrage(ref.state, unit, ref.units[self.target].at):
            check_morale(ref, enemy.id, SUPPRESSED, SUPPRESSED_ROUNDS)
