"""What the seen enemies, and any grenade, could do to a unit on a square.

Every figure is the ruleset's own preview of an attack, asked on the enemy's behalf.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import reach
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet, touch
from skirmish.board.terrain import Cover
from skirmish.rules.check.gear_checks import grenades, hands_after, unusable
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Attack, Draw, Reload, Strike, Throw
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import exposure
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ranges import ranges_of
from skirmish.rules.rulesets import RULESETS

Preparation = Literal["", "draw", "reload", "walk"]


class Threat(NamedTuple):
    enemy: Unit
    """The enemy as it would be when it attacks."""
    attack: Attack
    first: Preparation
    risk: Risk


def severity(risk: Risk) -> tuple[float, float]:
    return round(risk.drop, 4), risk.damage


def threat(view: View, enemy: Unit, unit: Unit) -> Threat | None:
    """The enemy's most dangerous attack on the unit."""
    if enemy.fleeing:
        return None
    enemy, unit = _fresh(enemy), _fresh(unit)
    crowd = [each for each in view.everyone() if feet(each.at, unit.at) == 5 and each.id != unit.id]
    scene = _only(view, *crowd, unit)
    spots = _charge_reach(view, enemy) & view.board.grid.within(unit.at, 5)
    return _worst([_from_here(scene, enemy, unit), _walking_up(scene, enemy, unit, spots)])


def could_come_into_sight(view: View, enemy: Unit, square: Square) -> bool:
    return bool(_walk(view, _fresh(enemy)) & field_of_view(view.board, square))


def live_grenade(view: View, unit: Unit) -> Risk | None:
    """The risk from all the grenades that have landed."""
    rules = RULESETS[view.rules]
    reaching = (exposure(view.board, each.weapon, each.at, unit.at) for each in view.charges)
    harms = tuple(harm for each in reaching if each for harm in rules.blast_harms(unit.sheet, each))
    return Risk(unit, {harms: 1.0}) if harms else None


def coming_grenade(view: View, unit: Unit) -> Threat | None:
    """The worst throw that is under way, by either side. Which grenade it is can't be seen."""
    throwers = ((each, each.task_square) for each in view.everyone() if each.id != unit.id)
    return _worst([_throw(_only(view, unit), each, unit, at) for each, at in throwers if at])


def drop_chances(view: View, unit: Unit) -> list[tuple[Mask, float]]:
    """Sets of squares where some enemy can attack the unit, each with its chance to drop it."""
    unit, scene = _fresh(unit)._replace(at=(0, 0)), _only(view)
    found = []
    for enemy in map(_fresh, view.fighting(OTHER[view.side])):
        facts = view.rules, view.board, enemy, unit
        found += _by_square(_Duel(facts, scene, enemy, unit), _charge_reach(view, enemy))
    return found


@dataclass(frozen=True)
class _Duel:
    """A key for a cache: two duels with the same facts have the same answer."""

    facts: Hashable
    scene: Scene = field(compare=False)
    enemy: Unit = field(compare=False)
    unit: Unit = field(compare=False)


@lru_cache(maxsize=128)
def _by_square(duel: _Duel, charge: Mask) -> list[tuple[Mask, float]]:
    """One square is worked out for each set that the enemy's attacks treat alike."""
    scene, enemy, board = duel.scene, duel.enemy, duel.scene.board
    found = []
    for squares in _alike(scene, enemy):
        unit = duel.unit._replace(at=next(board.grid.squares(squares)))
        found.append((squares, _from_here(_only(scene, unit), enemy, unit)))
    if squares := board.grid.around(charge) & board.walkable:
        unit = duel.unit._replace(at=next(board.grid.squares(squares)))
        spots = charge & board.grid.within(unit.at, 5)
        found.append((squares, _walking_up(_only(scene, unit), enemy, unit, spots)))
    return [(squares, each.risk.drop) for squares, each in found if each]


def _alike(scene: Scene, enemy: Unit) -> Iterator[Mask]:
    """The squares that the enemy sees, divided by its weapons' ranges and by cover."""
    board, grid, zone = scene.board, scene.board.grid, RULESETS[scene.rules].zone
    spans = [each for arm in enemy.arms for each in ranges_of(arm.gear, zone)]
    left = field_of_view(board, enemy.at) & board.walkable & ~grid.bit(enemy.at)
    near_cover = board.grid.around(board.shelter[Cover.LIGHT])
    for edge in sorted({5, *(each.far for each in spans), *(each.near - 5 for each in spans)}):
        ring = left & grid.within(enemy.at, edge)
        left ^= ring
        by_cover: dict[Cover, Mask] = defaultdict(int, {Cover.NONE: ring & ~near_cover})
        for square in grid.squares(ring & near_cover):
            by_cover[cover(board, square, enemy.at)] |= grid.bit(square)
        yield from filter(None, by_cover.values())


def _from_here(scene: Scene, enemy: Unit, unit: Unit) -> Threat | None:
    if not sees(scene.board, enemy.at, unit.at):
        return _throw(_only(scene, unit), enemy, unit, unit.at)
    rules, distance = RULESETS[scene.rules], feet(enemy.at, unit.at)
    zones = tuple(rules.zone(arm.gear, distance) for arm in enemy.arms)
    place = zones, distance == 5, cover(scene.board, unit.at, enemy.at)
    facts = scene.rules, enemy, unit._replace(at=(0, 0)), place
    shot = _deadliest(_Duel(facts, _only(scene, unit), enemy, unit))
    # The choice holds for every like square, unless a crowd shares the bullets. Scatter varies.
    if shot and _crowded(scene, enemy, unit):
        shot = _worst(_attacks(scene, enemy, unit))
    elif shot:
        shot = shot._replace(risk=rules.risks(scene, shot.enemy, shot.attack)[0])
    return _worst([shot, _throw(_only(scene, unit), enemy, unit, unit.at)])


def _crowded(scene: Scene, enemy: Unit, unit: Unit) -> bool:
    others = (each for each in scene.everyone() if each.id not in (enemy.id, unit.id))
    return any(touch(each.at, unit.at) for each in others)


@lru_cache(maxsize=4096)
def _deadliest(duel: _Duel) -> Threat | None:
    return _worst(_attacks(duel.scene, duel.enemy, duel.unit))


def _attacks(scene: Scene, enemy: Unit, unit: Unit) -> Iterator[Threat]:
    for first, ready in _readied(scene, enemy):
        for attack in legal_attacks(scene, ready, unit):
            yield Threat(ready, attack, first, RULESETS[scene.rules].risks(scene, ready, attack)[0])


def _readied(scene: Scene, enemy: Unit) -> Iterator[tuple[Preparation, Unit]]:
    """The enemy as it is, and after each thing that it could do on the way to an attack."""
    rules = RULESETS[scene.rules]
    yield "", enemy
    unaimed = enemy._replace(aim=0, aim_at=None, streak=None)
    for action in rules.options(scene, enemy):
        if rules.refusal(scene, enemy, action):
            continue
        if isinstance(action, Draw) and (action.quick or rules.CLOCKED):
            yield "draw", unaimed._replace(hands=hands_after(enemy, action), drew_late=action.quick)
        elif isinstance(action, Reload) and rules.CLOCKED:
            arm = enemy.arms[action.slot]
            if unusable(enemy, arm):
                rounds = min(arm.room, rules.reloading(enemy, arm).rounds)
                yield "reload", unaimed.with_arm(arm.unjammed().reloaded(rounds))


def _throw(scene: Scene, enemy: Unit, unit: Unit, at: Square) -> Threat | None:
    rules = RULESETS[scene.rules]
    throws = [Throw(arm.slot, at) for arm in grenades(enemy)]
    allowed = [throw for throw in throws if not rules.refusal(scene, enemy, throw)]
    return _worst(
        [
            Threat(enemy, each, "", risk)
            for each in allowed
            for risk in rules.risks(scene, enemy, each)
        ]
    )


def _walking_up(scene: Scene, enemy: Unit, unit: Unit, spots: Mask) -> Threat | None:
    """The enemy's best blow from one of the spots next to the unit."""
    for spot in scene.board.grid.squares(spots):
        if spot != unit.at and sees(scene.board, spot, unit.at):
            found = _attacks(scene, enemy._replace(at=spot), unit)
            blow = _worst([each for each in found if isinstance(each.attack, Strike)])
            return blow and blow._replace(first="walk")
    return None


def _charge_reach(view: View, enemy: Unit) -> Mask:
    """Where the enemy could walk to strike. One with a working gun has no need to."""
    main = enemy.main
    has_gun = main and main.weapon.is_gun and not unusable(enemy, main)
    return 0 if has_gun or enemy.pinned else _walk(view, enemy)


def _walk(view: View, enemy: Unit) -> Mask:
    return _within_walk(view.board, enemy.at, RULESETS[view.rules].pace(enemy).walk)


@lru_cache(maxsize=128)
def _within_walk(board: Board, start: Square, budget: int) -> Mask:
    """Units are no obstacle, since they may have moved by then."""
    return board.grid.mask(reach(board, start, budget))


def _worst(threats: Iterable[Threat | None]) -> Threat | None:
    return max(filter(None, threats), key=lambda each: severity(each.risk), default=None)


def _fresh(unit: Unit) -> Unit:
    """The unit standing still, with its next action before it."""
    return unit._replace(
        walked=0, moved_at=None, drew_late=False, acted=False, initiative=0, roll_off=0,
        task="", task_at=None, task_square=None, began=0, due=0, reeling=0, laid_fire=None,
    )  # fmt: skip


def _only(scene: Scene, *units: Unit) -> Scene:
    """The scene with no other units, so that the work doesn't grow with the battle."""
    return replace(scene, units={unit.id: unit for unit in units}, actor=None, volley=None)
