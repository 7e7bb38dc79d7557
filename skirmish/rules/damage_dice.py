"""The dice that a hit rolls for damage, from the same calculations that a battle uses."""

from skirmish.rules.check.gear_checks import profile_for
from skirmish.rules.d20 import chances, preview
from skirmish.rules.model.actions import Fire, Strike
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile import impacts
from skirmish.rules.percentile.fire_modes import arm_for
from skirmish.rules.ruleset import RULESETS


def strike_dice(scene: Scene, unit: Unit, strike: Strike) -> list[Dice]:
    """Those of each blow of an allowed strike."""
    if scene.clocked:
        return [impacts.blow(unit, blow).dice for blow in profile_for(unit, strike).blows]
    return [roll.dice for roll in preview.strike_rolls(scene, unit, strike)]


def damage_dice(scene: Scene, unit: Unit, attack: Fire | Strike) -> tuple[Dice, Dice]:
    """Those of an allowed attack's first hit, and those of its last."""
    scene, unit = RULESETS[scene.rules].as_it_lands(scene, unit, attack)
    target = scene.units[attack.target]
    if isinstance(attack, Strike):
        dice = strike_dice(scene, unit, attack)
        return dice[0], dice[-1]
    if scene.clocked:
        gear = arm_for(unit, attack).gear
        return impacts.first_bullet(scene.board, unit, gear, target).dice, impacts.bullet(gear).dice
    volley = preview.volley_for(scene, unit, attack)
    rolls = [chances.shot(scene, unit, unit.arms[n], volley, target, target) for n in volley.slots]
    return rolls[0].dice, rolls[-1].dice
