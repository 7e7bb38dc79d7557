"""Firepower: the damage that a unit can keep dealing without moving. Earlier damage counts more.

The figure allows for the best mode, the rounds in the gun, reloading, and changing weapons.
"""

from bisect import bisect_left
from functools import cached_property, lru_cache
from math import ceil

from skirmish.ai.lines_of_fire import LineOfFire, line_of, parts_of
from skirmish.ai.time_in_beats import fade
from skirmish.ai.weapon_odds import (
    AttackRate,
    AttackRates,
    StandIn,
    WeaponTimes,
    as_target,
    attack_rates,
    exactly,
    holding,
    stand_in,
    weapon_times,
)
from skirmish.rules.model.conditions import PINNED, HeldCondition
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.ranges import FARTHEST, ranges_of
from skirmish.rules.ruleset import RULESETS

_A_WALK = 8
"""In half-steps."""
FIRST_BEAT = 1 - fade(1)
"""The share of a unit's firepower that comes in its first beat."""
ByLine = dict[LineOfFire, float]
_USUAL_LINES = (line_of(5), line_of(25), line_of(65))


class Firepower(ByLine):
    """One unit's firepower against one kind of target, for each line of fire."""

    def __init__(
        self, rules: RulesId, shooter: StandIn, arms: tuple[CarriedWeapon, ...], target: StandIn
    ) -> None:
        self._rules = rules
        self._shooter = shooter
        self._arms = arms
        self._target = target
        self._hands = shooter.unit.hands
        self._edges = _zone_edges(rules, tuple(arm.gear for arm in arms))
        self[0] = 0.0

    def __missing__(self, line: LineOfFire) -> float:
        asked = self._asked_for(line)
        self[line] = damage = self.just(line) if asked == line else self[asked]
        return damage

    def just(self, line: LineOfFire) -> float:
        """For one who wants only this line, it is quicker not to ask about its whole zone."""
        if line not in self:
            self[line] = max(self._by_slot(line).values())
        return self[line]

    def _asked_for(self, line: LineOfFire) -> LineOfFire:
        """One answer does for a whole zone of range, if the rules give the same at both ends."""
        distance, shelter = parts_of(line)
        zone = bisect_left(self._edges, distance)
        near, far = line_of(self._edges[zone - 1] + 5, shelter), line_of(self._edges[zone], shelter)
        return near if near < line < far and self[near] == self[far] else line

    @cached_property
    def best(self) -> float:
        """The firepower at whichever usual distance suits the unit best."""
        return max(map(self.just, _USUAL_LINES))

    @cached_property
    def after_walk(self) -> "ByLine":
        return self._hampered(self._shooter.unit._replace(walked=_A_WALK))

    @cached_property
    def while_pinned(self) -> "ByLine":
        return self._hampered(self._shooter.unit.with_condition(PINNED.name, turns=1))

    def _hampered(self, shooter: Unit) -> "ByLine":
        kept = _kept(self._rules, self._shooter, exactly(shooter))
        return self if kept == (1, 1) else _Hampered(self, kept)

    def weapon(self, line: LineOfFire) -> int | None:
        """The slot of the weapon that does most; None for bare hands."""
        by_slot = self._by_slot(self._asked_for(line))
        return max(by_slot, key=by_slot.__getitem__)

    def _by_slot(self, line: LineOfFire) -> dict[int | None, float]:
        """The firepower if the unit begins with each weapon."""
        found: dict[int | None, float] = {None: self._unarmed(line)}
        main = None
        for arm in self._arms:
            if arm.broken or arm.weapon.kind == "grenade":
                continue
            if self._hands[:1] == (arm.slot,):
                main = arm
            else:
                found[arm.slot] = self._with_weapon(arm, line)
        if main:
            next_best = max(found.values())
            if len(found) > 1 and line >= line_of(10):
                found = {
                    slot: value
                    for slot, value in found.items()
                    if slot is None or not self.outguns(main, slot, line)
                }
            found[main.slot] = self._with_weapon(main, line, next_best)
        return found

    def outguns(self, arm: CarriedWeapon, other: int, line: LineOfFire) -> bool:
        """Whether a gun is loaded and hits harder than another, and so is fired before a change."""
        if not (arm.weapon.is_gun and arm.loaded) or arm.jammed:
            return False
        return self._hardest_hit(arm.slot, line) > self._hardest_hit(other, line)

    def _hardest_hit(self, slot: int, line: LineOfFire) -> float:
        return max((shot.damage for shot in self._rates((slot,), line).loaded), default=0.0)

    def _rates(self, hands: tuple[int, ...], line: LineOfFire) -> AttackRates:
        return attack_rates(self._rules, holding(self._shooter, hands), self._target, line)

    def _unarmed(self, line: LineOfFire) -> float:
        if line >= line_of(10):
            return 0.0
        blows = self._rates((), line).empty
        return max(map(_value_of_endless_fire, blows), default=0.0)

    def _with_weapon(self, arm: CarriedWeapon, line: LineOfFire, then: float = 0.0) -> float:
        """`then` is the firepower that the unit could change to once this weapon is empty."""
        in_hand = self._hands[:1] == (arm.slot,)
        hands = self._hands if in_hand else (arm.slot,)
        loaded, empty = self._rates(hands, line)
        times = weapon_times(self._rules, self._shooter, arm.slot)
        spare = 0 if arm.jammed else arm.spare
        without_reloading = 0.0
        for shot in empty:
            if shot.rounds <= spare:
                without_reloading = max(without_reloading, _value_of_endless_fire(shot))
        best = without_reloading
        then = max(then, without_reloading)
        for shot in loaded:
            if shot.rounds:
                best = max(best, _value_with_reloads(shot, arm, times, then))
        return best if in_hand else best * fade(times.draw_beats)


class _Hampered(ByLine):
    """Firepower that is less for its first beat. One figure does for blows, and one for shots."""

    def __init__(self, usual: Firepower, kept: tuple[float, float]) -> None:
        self._usual = usual
        self._kept = kept

    def __missing__(self, line: LineOfFire) -> float:
        for_blows, for_shots = self._kept
        kept = for_shots if line >= line_of(10) else for_blows
        lost = FIRST_BEAT * (1 - kept)
        self[line] = damage = self._usual[line] * (1 - lost)
        return damage


@lru_cache(maxsize=1024)
def _kept(rules: RulesId, shooter: StandIn, hampered: StandIn) -> tuple[float, float]:
    """The share of its firepower that a unit keeps in some state: within 5', and farther off."""
    usual, less = (
        _firepower(rules, it, it.unit.arms, as_target(shooter)) for it in (shooter, hampered)
    )
    near, far = (less.just(it) / usual[it] if usual[it] else 1.0 for it in _USUAL_LINES[:2])
    return near, far


def firepower(rules: RulesId, unit: Unit, target: Unit) -> Firepower:
    return _firepower(rules, stand_in(unit), unit.arms, as_target(stand_in(target)))


def firepower_now(rules: RulesId, unit: Unit, target: Unit, line: LineOfFire) -> float:
    """The same, with the conditions that will soon run out counted for the first beat."""
    later = firepower(rules, unit, target)[line]
    if not any(held.runs_out for held in unit.conditions + target.conditions):
        return later
    shooter = _with_conditions(unit)
    victim = as_target(_with_conditions(target))
    at_first = _firepower(rules, shooter, unit.arms, victim).just(line)
    return FIRST_BEAT * at_first + (1 - FIRST_BEAT) * later


def _with_conditions(unit: Unit) -> StandIn:
    conditions = tuple(HeldCondition(held.name, min(1, held.turns)) for held in unit.conditions)
    return exactly(stand_in(unit).unit._replace(conditions=conditions))


_firepower = lru_cache(maxsize=8192)(Firepower)


def _value_of_shots(shot: AttackRate, count: float) -> float:
    step = fade(shot.free)
    return float(shot.damage * fade(shot.lands) * (1 - step**count) / (1 - step))


def _value_of_endless_fire(shot: AttackRate) -> float:
    return shot.damage * fade(shot.lands) / (1 - fade(shot.free))


def _value_with_reloads(
    shot: AttackRate, arm: CarriedWeapon, times: WeaponTimes, without_reloading: float
) -> float:
    """The value of emptying the gun in this mode, then reloading or attacking some other way."""
    count = 0 if arm.jammed else arm.loaded // shot.rounds
    later = 0.0
    to_come = arm.spare + arm.loaded if arm.jammed else arm.spare
    if to_come >= shot.rounds:
        pause = times.reload_beats * ceil(shot.rounds / times.reload_rounds)
        each_load = max(1, times.reload_rounds // shot.rounds)
        cycle = _value_of_shots(shot, each_load) / (1 - fade(pause + each_load * shot.free))
        first_pause = pause - 1 if arm.half_loaded else pause
        later = fade(first_pause) * cycle
    return _value_of_shots(shot, count) + fade(count * shot.free) * max(later, without_reloading)


@lru_cache(maxsize=1024)
def _zone_edges(rules: RulesId, gear: tuple[Gear, ...]) -> list[int]:
    """The distances, in order, just beyond which some weapon is in another zone of range."""
    spans = [span for each in gear for span in ranges_of(each, RULESETS[rules].zone)]
    return sorted({0, 5, FARTHEST, *(it.far for it in spans), *(it.near - 5 for it in spans)})
