"""Judging a square: its cover, who could shoot at it, and the best shot from it."""

from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, feet
from skirmish.board.terrain import Cover
from skirmish.rules.check.gear_checks import ready_arms, unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Fire, Strike
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ranges import Range, ranges_of
from skirmish.rules.rulesets import RULESETS

MOST_WEIGHED = 8
"""The most enemies considered, so that the cursor stays quick in a large battle."""


class ShotExchange(NamedTuple):
    """The cover and the chances to hit between a unit on some square and one enemy."""

    enemy: Unit
    in_sight: bool
    cover: Cover
    """The cover that the unit has from this enemy."""
    theirs: float | Refusal
    mine: float | Refusal
    """The chance of one plain shot or blow, or why there is none."""


class BestShot(NamedTuple):
    attack: Fire | Strike
    hit: list[float]
    drop: float


def exchanges(view: View, unit: Unit, most: int) -> list[ShotExchange]:
    scene = view.imagine(unit)
    return [
        ShotExchange(
            enemy,
            sees(view.board, unit.at, enemy.at),
            cover(view.board, unit.at, enemy.at),
            _plain_chance(scene, enemy._replace(walked=0), unit),
            _plain_chance(scene, unit, enemy),
        )
        for enemy in _nearest(view, unit)[:most]
    ]


def _nearest(view: View, unit: Unit) -> list[Unit]:
    """The enemies that would see the unit, then the others."""
    at = unit.at
    return sorted(
        view.enemies, key=lambda each: (not sees(view.board, at, each.at), feet(at, each.at))
    )


def best_shot(view: View, unit: Unit, target: Unit | None = None) -> BestShot | None:
    """The attack worth most, on a target or on any near one. It spares friends if it can."""
    scene, rules = view.imagine(unit), RULESETS[view.rules]
    targets = [target] if target else _nearest(view, unit)[:MOST_WEIGHED]
    in_sight = [each for each in targets if sees(view.board, unit.at, each.at)]
    attacks = [attack for each in in_sight for attack in legal_attacks(scene, unit, each)]
    attacks.sort(key=lambda attack: -_worth(scene, unit, attack))
    if not attacks:
        return None
    weighed = ((attack, rules.risks(scene, unit, attack)) for attack in attacks)
    safe = (each for each in weighed if all(risk.unit.side != unit.side for risk in each[1]))
    attack, risks = next(safe, None) or (attacks[0], rules.risks(scene, unit, attacks[0]))
    return BestShot(attack, rules.odds(scene, unit, attack).hit, risks[0].drop)


def _worth(view: View, unit: Unit, attack: Fire | Strike) -> float:
    """The share of the target's hit points taken per tick, with little credit for overkill."""
    rules = RULESETS[view.rules]
    odds, timing = rules.odds(view, unit, attack), rules.timing(view, unit, attack)
    share = odds.damage / view.units[attack.target].hp
    return min(share, sum(odds.hit)) / (timing.free if timing else 1)


def _plain_chance(view: View, unit: Unit, target: Unit) -> float | Refusal:
    rules, why = RULESETS[view.rules], None
    if not sees(view.board, unit.at, target.at):
        return Refusal.NO_SIGHT
    for attack in rules.attacks(view, unit, target):
        if not (refused := rules.refusal(view, unit, attack)):
            return rules.odds(view, unit, attack).hit[0]
        why = why or refused
    return why or Refusal.NO_WEAPON


def ranges(view: View, unit: Unit) -> list[Range]:
    """The increments or bands of the weapon that the unit would shoot with."""
    arms = ready_arms(unit)
    return ranges_of(arms[0].gear, RULESETS[view.rules].zone) if arms else []


def field_of_fire(view: View, unit: Unit) -> Mask:
    mask = 0
    for arm in ready_arms(unit, off_hand=not RULESETS[view.rules].CLOCKED):
        if (zones := ranges_of(arm.gear, RULESETS[view.rules].zone)) and (
            arm.spare or not unusable(unit, arm)
        ):
            mask |= seen_between(view, unit, zones[0].near, zones[-1].far)
    return mask


def seen_between(view: View, unit: Unit, near: int, far: int) -> Mask:
    """The walkable squares that a unit sees from `near` to `far` feet away, inclusive."""
    board = view.board
    ring = board.grid.within(unit.at, far) & ~board.grid.within(unit.at, near - 5)
    return field_of_view(board, unit.at) & ring & board.walkable


def under_fire(view: View, watchers_only: bool = False) -> Mask:
    mask = 0
    for enemy in view.enemies:
        if enemy.watching or not watchers_only:
            mask |= field_of_fire(view, enemy)
    return mask
