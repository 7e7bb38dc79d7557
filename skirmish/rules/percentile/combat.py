"""Rolling percentile attacks as they take effect."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from skirmish.rules.check.gear_checks import profile_for
from skirmish.rules.model.actions import Fire, Strike, Throw
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.clock_events import Delayed
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.events import Broke, Fired, Rolled, Struck
from skirmish.rules.model.units import Unit
from skirmish.rules.percentile import chances, impacts
from skirmish.rules.percentile.action_times import FUSE
from skirmish.rules.percentile.fire_modes import FULL_AUTO, arm_for, shot_fired
from skirmish.rules.percentile.impacts import Impact
from skirmish.rules.percentile.injuries import SUPPRESSION, suffer_hit
from skirmish.rules.percentile.spray import STRAY_PERCENT, PossibleTarget, spray
from skirmish.rules.resolve.casualties import resolve_casualties
from skirmish.rules.resolve.explosions import land, lob_lands
from skirmish.rules.resolve.jams import risk_jam
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee

PARRY_TICKS = 5
_D100 = Dice((100,))


def fire(ref: Referee, unit: Unit, order: Fire) -> None:
    arm = arm_for(unit, order)
    target = ref.units[order.target]
    groups = spray(ref.state, unit, order, ref.state.time)
    ref.emit(shot_fired(ref.state, unit, order))
    face = ref.roll(100)
    struck = set[int]()
    for group in groups:
        for candidate, faces in _assign_bullets(ref, group):
            chance = candidate.chance._replace(faces=faces)
            for victim, cause in _hits(ref, unit, candidate._replace(chance=chance), face):
                impact = impacts.bullet(arm.gear)
                if victim.id not in struck:
                    impact = impacts.first_bullet(ref.state.board, unit, arm.gear, victim)
                struck.add(victim.id)
                suffer_hit(ref, victim.id, impact, unit.id, cause)
    if arm.weapon.effect == "shell":
        land(ref, unit.id, arm.weapon, target.at, face <= groups[0][0].chance.faces[0])
    resolve_casualties(ref, unit.id)
    if order.mode == FULL_AUTO:
        for group in groups:
            check_morale(ref, group[0].unit.id, SUPPRESSION)
    risk_jam(ref, unit.id, arm)


def _assign_bullets(
    ref: Referee, group: list[PossibleTarget]
) -> list[tuple[PossibleTarget, tuple[int, ...]]]:
    """Pick a target at random for each bullet. Returns each target with its bullets' chances."""
    shares: dict[int, list[int]] = defaultdict(list)
    for bullet in range(len(group[0].chance.faces)):
        pick = _one_of(ref, len(group))
        shares[pick].append(group[pick].chance.faces[bullet])
    return [(group[pick], tuple(faces)) for pick, faces in shares.items()]


def _hits(
    ref: Referee, unit: Unit, candidate: PossibleTarget, face: int
) -> Iterator[tuple[Unit, Literal["shot", "stray"]]]:
    """Whom each of the bullets that go toward one unit strikes."""
    _roll(ref, unit, candidate.chance, face)
    for faces in candidate.chance.faces:
        if face <= faces:
            yield candidate.unit, "shot"
        elif faces and candidate.nearby and ref.roll(100) <= STRAY_PERCENT:
            yield candidate.nearby[_one_of(ref, len(candidate.nearby))], "stray"


def strike(ref: Referee, unit: Unit, order: Strike) -> None:
    """The blows fall together, so each meets the target's guard as it was before the first."""
    target = ref.units[order.target]
    for blow in profile_for(unit, order).blows:
        impact = impacts.blow(unit, blow)
        ref.emit(Struck(unit.id, target.id, blow.name))
        if _roll(ref, unit, chances.strike(unit, blow, target), ref.roll(100)):
            if not _parries(ref, target, impact):
                suffer_hit(ref, target.id, impact, unit.id, "blow")
            resolve_casualties(ref, unit.id)
        if not ref.units[target.id].standing:
            break


def _parries(ref: Referee, unit: Unit, impact: Impact) -> bool:
    needs = chances.parry(unit)
    guard = chances.guard(unit)
    if not (needs and ref.check(unit.id, "parry", _D100, needs)):
        return False
    ref.emit(Delayed(unit.id, PARRY_TICKS + guard.parry_ticks))
    can_break = guard.break_ and not ref.units[unit.id].arms[unit.hands[0]].broken
    if can_break and impact.dice.thrown(ref.roll) > guard.break_:
        ref.emit(Broke(unit.id, unit.hands[0]))
    return True


def throw(ref: Referee, unit: Unit, order: Throw) -> None:
    gear = unit.arms[order.slot].gear
    ref.emit(Fired(unit.id, order.slot, "throw", 1, order.at))
    chance = chances.throw(ref.state.view(unit.side), unit, gear, order.at)
    hit = _roll(ref, unit, chance, ref.roll(100))
    land(ref, unit.id, gear.weapon, lob_lands(ref.state, unit, order.at), hit > 0, FUSE)


def _roll(ref: Referee, unit: Unit, chance: Chance, face: int) -> int:
    hits = sum(face <= faces for faces in chance.faces)
    ref.emit(Rolled(unit.id, chance, face, hits))
    return hits


def _one_of(ref: Referee, count: int) -> int:
    return ref.roll(count) - 1 if count > 1 else 0
