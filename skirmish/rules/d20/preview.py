"""The odds and risks of a d20 attack, from the same `AttackRoll`s that combat then rolls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from skirmish.rules.check.gear_checks import profile_for
from skirmish.rules.check.morale import fail_chance
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.d20 import chances
from skirmish.rules.d20.chances import AttackRoll, harm_of
from skirmish.rules.d20.fire_modes import (
    hurried_reload,
    mode_for,
    plan_volley,
    shot_fired,
    suppresses,
)
from skirmish.rules.d20.injuries import blast_harms
from skirmish.rules.model.actions import Action, Attack, Fire, Strike, Throw
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.gear import JAM_PERCENT
from skirmish.rules.model.scene import Scene, Volley
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.odds.blast import blast_risks
from skirmish.rules.odds.harm import Cases, Harm, Risk

_UNTOUCHED: Cases = {(): 1.0}


def timing(scene: Scene, unit: Unit, action: Action) -> None:
    return None


def as_it_lands(scene: Scene, unit: Unit, attack: Attack) -> tuple[Scene, Unit]:
    return scene, unit


def odds(scene: Scene, unit: Unit, attack: Attack) -> Odds:
    if isinstance(attack, Throw):
        roll = throw_roll(scene, unit, attack)
        return Odds((roll.chance,), 1, harm_of(roll).damage)
    if isinstance(attack, Strike):
        rolls = strike_rolls(scene, unit, attack)
        return Odds(tuple(it.chance for it in rolls), 0, sum(harm_of(it).damage for it in rolls))
    volley = volley_for(scene, unit, attack)
    target = scene.units[attack.target]
    rolls = [
        chances.shot(scene, shooter, arm, volley, target, target)
        for shooter, arm in _each_attack(unit, volley)
    ]
    return Odds(
        tuple(roll.chance for roll in rolls),
        sum(mode_for(unit.arms[slot], volley.mode).rounds for slot in volley.slots),
        sum(harm_of(roll).damage for roll in rolls),
    )


def risks(scene: Scene, unit: Unit, attack: Attack) -> list[Risk]:
    match attack:
        case Strike(target):
            harms = tuple(map(harm_of, strike_rolls(scene, unit, attack)))
            return [Risk(scene.units[target], {harms: 1.0})]
        case Throw(slot, at):
            (hit,) = throw_roll(scene, unit, attack).chance.hit
            return blast_risks(scene, unit.arms[slot].weapon, at, hit, blast_harms)
    volley = volley_for(scene, unit, attack)
    attacks = [
        (arm, _attack_cases(scene, shooter, arm, volley, attack))
        for shooter, arm in _each_attack(unit, volley)
    ]
    suppressed = (attack.target, *attack.others) if suppresses(volley.mode) else ()
    found = []
    for each in dict.fromkeys(victim for _, cases in attacks for victim in cases):
        victim = scene.units[each]
        own = [(arm, by.get(each, _UNTOUCHED)) for arm, by in attacks]
        pinning: Cases = {}
        if each in suppressed and victim.fighting:
            before = volley.suppressed.count(each)
            pins = [fail_chance(victim.sheet, before + made) for made in range(len(own) + 1)]
            pinning = _combined_cases(own, weights=pins)
        found.append(Risk(victim, _combined_cases(own), pinning))
    return found


def after_firing(scene: Scene, unit: Unit, fire: Fire) -> Unit:
    volley = volley_for(scene, unit, fire)
    if fire.hurried and scene.volley is None:
        unit = hurried_reload(unit, volley).after(unit)
    for slot in volley.slots:
        unit = shot_fired(unit, slot, volley, scene.units[fire.target].at).after(unit)
    return unit


def throw_roll(scene: Scene, unit: Unit, throw: Throw) -> AttackRoll:
    return chances.throw(scene, unit, unit.arms[throw.slot].gear, throw.at)


def strike_rolls(scene: Scene, unit: Unit, strike: Strike) -> list[AttackRoll]:
    target = scene.units[strike.target]
    return [chances.strike(unit, blow, target) for blow in profile_for(unit, strike).blows]


def volley_for(scene: Scene, unit: Unit, fire: Fire) -> Volley:
    volley = plan_volley(scene, unit, fire)
    if isinstance(volley, Refusal):
        raise Refused(volley)
    return volley


def _each_attack(unit: Unit, volley: Volley) -> Iterator[tuple[Unit, CarriedWeapon]]:
    """The shooter as it will be for each attack: the first one spends its aim."""
    for slot in volley.slots:
        yield unit, unit.arms[slot]
        unit = unit.without_aim()


def _attack_cases(
    scene: Scene, unit: Unit, arm: CarriedWeapon, volley: Volley, fire: Fire
) -> dict[int, Cases]:
    """What one attack may do to each unit."""
    target = scene.units[fire.target]
    if arm.weapon.effect == "shell":
        roll = chances.shot(scene, unit, arm, volley, target, target)
        (hit,) = roll.chance.hit
        direct = Harm({hurt: chance / hit for hurt, chance in harm_of(roll).hurts.items()})
        found = blast_risks(scene, arm.weapon, target.at, hit, blast_harms, (target, direct))
        return {risk.unit.id: risk.cases for risk in found}
    return {
        each: {(harm_of(chances.shot(scene, unit, arm, volley, scene.units[each], target)),): 1.0}
        for each in (fire.target, *fire.others)
    }


def _combined_cases(
    attacks: list[tuple[CarriedWeapon, Cases]],
    jammed: frozenset[int] = frozenset(),
    weights: Sequence[float] = (),
) -> Cases:
    """The cases of several attacks together. A gun that jams makes no more of them.

    `weights` scales each case by how many attacks are made in it: none, one, and so on.
    """
    if not attacks:
        return {(): weights[0]} if weights else _UNTOUCHED
    arm, cases = attacks[0]
    rest = attacks[1:]
    if arm.slot in jammed:
        return _combined_cases(rest, jammed, weights)
    futures = [(jammed, 1.0)]
    if arm.gear.jams(clocked=False):
        jam = JAM_PERCENT / 100
        futures = [(jammed, 1 - jam), (jammed | {arm.slot}, jam)]
    together: Cases = defaultdict(float)
    for stuck, likelihood in futures:
        for later, later_chance in _combined_cases(rest, stuck, weights[1:]).items():
            for harms, chance in cases.items():
                together[harms + later] += chance * likelihood * later_chance
    return dict(together)
