"""The fearless trait's move: drawing an enemy's fire, so that it shows itself."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import AtAnEnemy
from skirmish.rules.abilities.specials.special_shot import single_shot
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.clock_events import Finished
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.events import WatchSprung
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS


@dataclass(frozen=True)
class Dare(AtAnEnemy):
    """Make an enemy take a wild shot at this unit, which leaves it off balance."""

    kind: Literal["dare"] = field(default="dare", repr=False)

    name = "Dare"
    doing = "taunting"
    does = "dares {target} to shoot"
    about = "The enemy takes a wild shot at you. That puts it off balance."
    flanks = "Any shot at it is then a flank."
    overrides_text = True
    farthest = 50

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=0)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        enemy = scene.units[self.target]
        shot = single_shot(enemy, unit.id)
        if enemy.fleeing or RULESETS[scene.rules].refusal(scene.with_units(unit), enemy, shot):
            return Refusal("That enemy has no shot to take.")
        return None

    def danger(self, scene: Scene, unit: Unit) -> Risk:
        """What the enemy's shot may do to the unit."""
        enemy = scene.units[self.target].with_condition(OFF_BALANCE.name)
        enemy = self.firing_as_it_lands(scene, unit, enemy)
        shot = single_shot(enemy, unit.id)
        risks = RULESETS[scene.rules].risks(scene.with_units(unit), enemy, shot)
        return next(risk for risk in risks if risk.unit.id == unit.id)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        enemy = ref.units[self.target]
        add_condition(ref, enemy, OFF_BALANCE)
        if enemy.watching:
            ref.emit(WatchSprung(enemy.id, unit.id))
        if enemy.task == "watching":
            ref.emit(Finished(enemy.id, max(ref.state.time, enemy.reeling)))
        ref.ruleset.shoot(ref, ref.units[enemy.id], single_shot(enemy, unit.id))
