"""The odds and risks of a percentile attack, if nothing changes before it takes effect."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from skirmish.rules.check.gear_checks import profile_for
from skirmish.rules.check.morale import fail_chance
from skirmish.rules.model.actions import Attack, Fire, Strike, Throw
from skirmish.rules.model.chance import Odds
from skirmish.rules.model.equipment import Profile
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.blast import blast_risks
from skirmish.rules.odds.harm import Cases, Harm, Risk
from skirmish.rules.percentile import chances, impacts
from skirmish.rules.percentile.action_times import at_tick, firing_tick
from skirmish.rules.percentile.fire_modes import FULL_AUTO, arm_for, shot_fired, sweep
from skirmish.rules.percentile.impacts import blast_harms, harm_of
from skirmish.rules.percentile.injuries import SUPPRESSION
from skirmish.rules.percentile.spray import STRAY_PERCENT, PossibleTarget, spray


def as_it_lands(scene: Scene, unit: Unit, attack: Attack) -> tuple[Scene, Unit]:
    target = scene.units[attack.target] if isinstance(attack, Fire | Strike) else None
    conditions = unit.conditions + target.conditions if target else unit.conditions
    if not any(held.runs_out for held in conditions):
        return scene, unit
    tick = firing_tick(scene, unit, attack)
    if target:
        # In a plan the attacker's own past is moved back, as if it were free now. Others' is not.
        busy = max(0, (unit.began if unit.task else unit.due) - scene.time)
        begun = tuple(it for it in target.conditions if not it.runs_out or it.since <= tick + busy)
        scene = scene.with_units(at_tick(scene, target._replace(conditions=begun), tick + busy))
    return scene, at_tick(scene, unit, tick)


def odds(scene: Scene, unit: Unit, attack: Attack) -> Odds:
    scene, unit = as_it_lands(scene, unit, attack)
    if isinstance(attack, Throw):
        return Odds(
            (chances.throw(scene, unit, unit.arms[attack.slot].gear, attack.at),),
            rounds=1,
            damage=0.0,
        )
    target = scene.units[attack.target]
    if isinstance(attack, Strike):
        blows = profile_for(unit, attack).blows
        rolls = tuple(chances.strike(unit, blow, target) for blow in blows)
        return Odds(rolls, 0, sum(_blow_harm(unit, blow, target).damage for blow in blows))
    arm = arm_for(unit, attack)
    tick = firing_tick(scene, unit, attack)
    groups = tuple(
        chances.shot(scene, unit, attack, scene.units[each], bullets, tick)
        for each, bullets in sweep(arm, attack)
    )
    first, later = _bullet_harms(scene, unit, arm.gear, target)
    damage = (groups[0].faces[0] * first.damage + sum(groups[0].faces[1:]) * later.damage) / 100
    return Odds(groups, sum(len(group.faces) for group in groups), damage)


def risks(scene: Scene, unit: Unit, attack: Attack) -> list[Risk]:
    found = _wounds(*as_it_lands(scene, unit, attack), attack)
    if not (isinstance(attack, Fire) and attack.mode == FULL_AUTO):
        return found
    swept = dict(sweep(arm_for(unit, attack), attack))
    return [_suppressed(risk) if risk.unit.id in swept else risk for risk in found]


def _suppressed(risk: Risk) -> Risk:
    pin = fail_chance(risk.unit.sheet, SUPPRESSION) if risk.unit.fighting else 0.0
    return replace(risk, pinning={harms: chance * pin for harms, chance in risk.cases.items()})


def _wounds(scene: Scene, unit: Unit, attack: Attack) -> list[Risk]:
    if isinstance(attack, Throw):
        (hit,) = odds(scene, unit, attack).hit
        return blast_risks(scene, unit.arms[attack.slot].weapon, attack.at, hit, blast_harms)
    target = scene.units[attack.target]
    if isinstance(attack, Strike):
        harms = tuple(_blow_harm(unit, blow, target) for blow in profile_for(unit, attack).blows)
        return [Risk(target, {harms: 1.0})]
    gear = arm_for(unit, attack).gear
    if gear.weapon.effect == "shell":
        direct, _ = _bullet_harms(scene, unit, gear, target)
        (hit,) = odds(scene, unit, attack).hit
        return blast_risks(scene, gear.weapon, target.at, hit, blast_harms, (target, direct))
    groups = spray(scene, unit, attack, firing_tick(scene, unit, attack))
    candidates = [each for group in groups for each in group]
    victims = [each.unit for each in candidates]
    victims += [unit for each in candidates for unit in each.nearby]
    return [
        Risk(victim, _cases(groups, victim, *_bullet_harms(scene, unit, gear, victim)))
        for victim in {victim.id: victim for victim in victims}.values()
    ]


def _bullet_harms(scene: Scene, unit: Unit, gear: Gear, victim: Unit) -> tuple[Harm, Harm]:
    """What the first bullet to strike a unit may do, and what each later one may."""
    first = impacts.first_bullet(scene.board, unit, gear, victim)
    return harm_of(victim.sheet, first), harm_of(victim.sheet, impacts.bullet(gear))


def after_firing(scene: Scene, unit: Unit, fire: Fire) -> Unit:
    return shot_fired(scene, unit, fire).after(unit)


def _blow_harm(unit: Unit, profile: Profile, target: Unit) -> Harm:
    percent = chances.strike(unit, profile, target).faces[0] * (1 - chances.parry(target) / 100)
    return harm_of(target.sheet, impacts.blow(unit, profile), percent)


def _cases(groups: list[list[PossibleTarget]], victim: Unit, first: Harm, later: Harm) -> Cases:
    """The chance of each number of hits on one unit.

    One d100 roll decides all the bullets. So split its faces into spans within which the same
    bullets hit. Within a span, the bullets are independent of each other.
    """
    edges = {0, 100}
    for group in groups:
        for candidate in group:
            edges.update(candidate.chance.faces)
    total: dict[int, float] = defaultdict(float)
    for below, roll in pairwise(sorted(edges)):
        chance_by_hits = [(roll - below) / 100]
        for group in groups:
            for bullet in range(len(group[0].chance.faces)):
                chances_to_hit = [_bullet_hits(each, bullet, roll, victim) for each in group]
                chance_by_hits = _add_bullet(chance_by_hits, sum(chances_to_hit) / len(group))
        for hits, chance in enumerate(chance_by_hits):
            total[hits] += chance
    harms = (first,) + (later,) * len(total)
    return {harms[:hits]: chance for hits, chance in total.items() if chance}


def _add_bullet(chance_by_hits: list[float], hit: float) -> list[float]:
    """The chance of each number of hits, after one more bullet with that chance to hit."""
    if not hit:
        return chance_by_hits
    after = [chance * (1 - hit) for chance in chance_by_hits] + [0.0]
    for hits, chance in enumerate(chance_by_hits):
        after[hits + 1] += chance * hit
    return after


def _bullet_hits(candidate: PossibleTarget, bullet: int, roll: int, victim: Unit) -> float:
    """The chance that a bullet that goes toward one unit hits the victim, given the d100's roll."""
    needs = candidate.chance.faces[bullet]
    if roll <= needs:
        return 1.0 if candidate.unit.id == victim.id else 0.0
    if needs and any(unit.id == victim.id for unit in candidate.nearby):
        return STRAY_PERCENT / 100 / len(candidate.nearby)
    return 0.0
