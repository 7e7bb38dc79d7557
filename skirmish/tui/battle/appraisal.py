"""Sizing up a square: what it shelters from, who could shoot there, and the best shot from it."""

from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.field import field_of_view
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, feet
from skirmish.board.terrain import Cover
from skirmish.narration.cards import Stretch, stretches
from skirmish.rules.actions import Fire, Strike
from skirmish.rules.choices import legal_attacks
from skirmish.rules.handling import ready_arms, unusable
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import Unit
from skirmish.rules.view import View


class Exchange(NamedTuple):
    """Between a unit on some square and one enemy."""

    enemy: Unit
    in_sight: bool
    cover: Cover
    """The unit's own."""
    theirs: float | None
    mine: float | None
    """The chance of one plain shot or blow; None if there is none to be had."""


class Shot(NamedTuple):
    attack: Fire | Strike
    hit: list[float]
    drop: float


def exchanges(view: View, unit: Unit, most: int) -> list[Exchange]:
    """With the nearest enemies that would see the unit, then with the others."""
    scene = view.imagine(unit)
    sighted = [
        (not sees(view.board, unit.at, each.at), feet(unit.at, each.at), each.id)
        for each in view.enemies
    ]
    found = []
    for hidden, _, number in sorted(sighted)[:most]:
        enemy = view.units[number]
        theirs = None if hidden else _plain_chance(scene, enemy._replace(walked=0), unit)
        mine = None if hidden else _plain_chance(scene, unit, enemy)
        found.append(
            Exchange(enemy, not hidden, cover(view.board, unit.at, enemy.at), theirs, mine)
        )
    return found


def best_shot(view: View, unit: Unit, targets: list[Unit]) -> Shot | None:
    scene, rules = view.imagine(unit), RULESETS[view.rules]
    attacks = [attack for target in targets for attack in legal_attacks(scene, unit, target)]
    if not attacks:
        return None
    best = max(attacks, key=lambda attack: worth(scene, unit, attack))
    return Shot(best, rules.odds(scene, unit, best).hit, rules.risks(scene, unit, best)[0].drop)


def worth(view: View, unit: Unit, attack: Fire | Strike) -> float:
    """For picking a default: the share of the target's hit points, for the time that it takes."""
    rules = RULESETS[view.rules]
    timing = rules.timing(view, unit, attack)
    share = rules.odds(view, unit, attack).damage / view.units[attack.target].hp
    return share / (timing.free if timing else 1)


def _plain_chance(view: View, unit: Unit, target: Unit) -> float | None:
    rules = RULESETS[view.rules]
    allowed = (
        each for each in rules.attacks(view, unit, target) if not rules.refusal(view, unit, each)
    )
    attack = next(allowed, None)
    return rules.odds(view, unit, attack).hit[0] if attack else None


def ranges(view: View, unit: Unit) -> list[Stretch]:
    """The increments or bands of the weapon that the unit would shoot with."""
    arms = ready_arms(unit)
    return stretches(view.rules, arms[0].gear) if arms else []


def field_of_fire(view: View, unit: Unit) -> Mask:
    zones = ranges(view, unit)
    if not zones or all(unusable(unit, arm) and not arm.spare for arm in ready_arms(unit)):
        return 0
    grid = view.board.grid
    in_range = grid.within(unit.at, zones[-1].far) & ~grid.within(unit.at, zones[0].near - 5)
    return field_of_view(view.board, unit.at) & in_range & view.board.walkable


def under_fire(view: View, watchers_only: bool = False) -> Mask:
    mask = 0
    for enemy in view.enemies:
        if enemy.watching or not watchers_only:
            mask |= field_of_fire(view, enemy)
    return mask
