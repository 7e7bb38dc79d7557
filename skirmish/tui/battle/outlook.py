"""Judging a square: the enemies that matter to it, and the best shot from it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import Route
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, feet
from skirmish.rules.abilities.watch import AMBUSH_FEET, sets_off
from skirmish.rules.check.flanking import Opening
from skirmish.rules.check.gear_checks import ready_arms, unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import arrived, how_open, legal_attacks
from skirmish.rules.model.actions import Fire, Move, Strike
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ranges import Range, ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.signs import lately_marked
from skirmish.tui.battle.specials import free_at

MOST_WEIGHED = 8
"""The most enemies considered, so that the cursor stays quick in a large battle."""
_MOST_MARKED = 3
_LIKELY = 0.5


class BestShot(NamedTuple):
    attack: Fire | Strike
    risk: Risk
    """What it may do to its target."""
    merit: tuple[bool, float, float]
    """Whether it spares friends, then its chance to drop if that is likely, and then its worth."""


def nearest(view: View, unit: Unit) -> list[Unit]:
    """The nearest few enemies, with those that would see the unit before the others."""
    at = unit.at
    return sorted(
        view.enemies, key=lambda each: (not sees(view.board, at, each.at), feet(at, each.at))
    )[:MOST_WEIGHED]


def nearest_marked(view: View, unit: Unit) -> list[Unit]:
    """The nearest few enemies that are out of sight, but were placed lately."""
    return sorted(lately_marked(view), key=lambda each: feet(unit.at, each.at))[:_MOST_MARKED]


def best_shot(view: View, unit: Unit, target: Unit | None = None) -> BestShot | None:
    """The attack worth most, on a target or on any near one. It spares friends if it can."""
    if target is None:
        best = best_of(shots_at(view, unit, nearest(view, unit)))
        return best_shot(view, unit, best.risk.unit) if best else None
    if not sees(view.board, unit.at, target.at):
        return None
    scene = view.with_units(unit)
    rules = RULESETS[view.rules]
    shots = []
    worths = {each: _worth(scene, unit, each) for each in legal_attacks(scene, unit, target)}
    for attack in sorted(worths, key=lambda attack: -worths[attack]):
        risks = rules.risks(scene, unit, attack)
        spares_friends = all(risk.unit.opposes(unit) for risk in risks)
        likely_drop = risks[0].drop if risks[0].drop >= _LIKELY else 0
        shots.append(BestShot(attack, risks[0], (spares_friends, likely_drop, worths[attack])))
        if spares_friends:
            break
    return best_of(shots)


def shots_at(view: View, unit: Unit, targets: list[Unit]) -> list[BestShot | None]:
    """The best shot at each target as if it stood alone, so that a crowd costs no more work."""
    alone = replace(view, units={friend.id: friend for friend in view.friends})
    return [best_shot(alone.with_units(target), unit, target) for target in targets]


def best_of(shots: Iterable[BestShot | None]) -> BestShot | None:
    possible = [shot for shot in shots if shot]
    return max(possible, key=lambda shot: shot.merit, default=None)


def _worth(view: View, unit: Unit, attack: Fire | Strike) -> float:
    """The share of the target's hit points taken per tick, with little credit for overkill."""
    rules = RULESETS[view.rules]
    odds = rules.odds(view, unit, attack)
    timing = rules.timing(view, unit, attack)
    share = odds.damage / view.units[attack.target].hp
    return min(share, sum(odds.hit)) / (timing.free if timing else 1)


def after_walk(view: View, way: Route) -> Unit:
    """The deciding unit at the end of a way. On the clock, an opening may close meanwhile."""
    me = view.me
    end = way.squares[-1]
    there = arrived(view, me, end, way.cost)
    if walk := RULESETS[view.rules].timing(view, me, Move(end)):
        return there.without_task()._replace(due=free_at(view, me) + walk.free)
    return there


def flanks(view: View, unit: Unit, attack: Fire | Strike) -> bool:
    """Whether an allowed attack is a shot that is still a flank when it lands."""
    if not isinstance(attack, Fire):
        return False
    _, opening = how_open(view, unit, attack)
    return opening is Opening.FLANKED


def why_no_shot(view: View, unit: Unit, target: Unit) -> Refusal:
    scene = view.with_units(unit)
    rules = RULESETS[view.rules]
    for attack in rules.attacks(scene, unit, target):
        if refused := rules.refusal(scene, unit, attack):
            return refused
    return Refusal.NO_WEAPON


def ranges(view: View, unit: Unit) -> list[Range]:
    """The increments or bands of the weapon that the unit would shoot with."""
    arms = ready_arms(unit)
    return ranges_of(arms[0].gear, RULESETS[view.rules].zone) if arms else []


def field_of_fire(view: View, unit: Unit) -> Mask:
    mask = 0
    for arm in ready_arms(unit, off_hand=not view.clocked):
        zones = ranges_of(arm.gear, RULESETS[view.rules].zone)
        if zones and (arm.spare or not unusable(unit, arm)):
            mask |= seen_between(view, unit, zones[0].near, zones[-1].far)
    return mask


def seen_between(view: View, unit: Unit, near: int, far: int) -> Mask:
    """The walkable squares that a unit sees from `near` to `far` feet away, inclusive."""
    board = view.board
    ring = board.grid.within(unit.at, far) & ~board.grid.within(unit.at, near - 5)
    return field_of_view(board, unit.at) & ring & board.walkable


def watched_by(view: View, watcher: Unit) -> Mask:
    squares = field_of_fire(view, watcher)
    if watcher.watch_at:
        squares &= view.board.grid.within(watcher.watch_at, AMBUSH_FEET)
    return squares


def watched(view: View) -> Mask:
    """The squares where a step would draw a seen watcher's fire."""
    mask = 0
    for enemy in view.enemies:
        if not enemy.watching:
            continue
        if view.deciding and not enemy.watch_at and not sets_off(enemy, view.me, moving=True):
            continue  # This watcher would let the deciding unit pass.
        mask |= watched_by(view, enemy)
    return mask
