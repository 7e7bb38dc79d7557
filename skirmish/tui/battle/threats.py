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
from skirmish.board.sight import exposed, sees
from skirmish.board.squares import Mask, Square, feet, touch
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.check.gear_checks import grenades, unusable
from skirmish.rules.check.targeting import lob
from skirmish.rules.choices import legal_attacks, options
from skirmish.rules.imagining import unit_after
from skirmish.rules.model.actions import Attack, Strike, Throw
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import exposure, misses
from skirmish.rules.odds.harm import Harm, Risk
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS

Preparation = Literal["", "draw", "reload", "walk"]


class Threat(NamedTuple):
    enemy: Unit
    """The enemy as it would be when it attacks."""
    attack: Attack
    first: Preparation
    """What it must do before it can attack."""
    risk: Risk


def severity(risk: Risk) -> tuple[float, float]:
    return round(risk.drop, 4), risk.damage


def threat(view: View, enemy: Unit, unit: Unit) -> Threat | None:
    """The enemy's most dangerous attack on the unit."""
    if enemy.fleeing:
        return None
    enemy = _at_rest(enemy)
    unit = _at_rest(unit)
    crowd = [each for each in view.everyone() if feet(each.at, unit.at) == 5 and each.id != unit.id]
    scene = _only(view, *crowd, unit)
    spots = _melee_reach(view, enemy) & view.board.grid.within(unit.at, 5)
    throw = _throw(_only(scene, unit), enemy, unit, unit.at)
    return _worst([_shot(scene, enemy, unit), throw, _walking_up(scene, enemy, unit, spots)])


def could_come_into_sight(view: View, enemy: Unit, square: Square) -> bool:
    return bool(_walk(view, _at_rest(enemy)) & field_of_view(view.board, square))


def live_grenade(view: View, unit: Unit) -> Risk | None:
    """The risk from all the grenades that have landed."""
    rules = RULESETS[view.rules]
    harms: list[Harm] = []
    for grenade in view.charges:
        if blast := exposure(view.board, grenade.weapon, grenade.at, unit.at):
            harms.extend(rules.blast_harms(unit.sheet, blast))
    return Risk(unit, {tuple(harms): 1.0}) if harms else None


def coming_grenade(view: View, unit: Unit) -> Threat | None:
    """The worst throw that is under way, by either side. Which grenade it is can't be seen."""
    throws = []
    for thrower in view.everyone():
        if thrower.task_square and thrower.id != unit.id:
            throws.append(_throw(_only(view, unit), thrower, unit, thrower.task_square))
    return _worst(throws)


def drop_chances(view: View, enemy: Unit, unit: Unit, among: Mask) -> list[tuple[Mask, float]]:
    """Sets of squares where the enemy can attack the unit, each with its chance to drop it."""
    enemy = _at_rest(enemy)
    unit = _at_rest(unit)._replace(at=(0, 0))
    duel = _Duel((view.rules, view.board, enemy, unit), _only(view), enemy, unit)
    return _by_square(duel, _melee_reach(view, enemy), among)


def within_reach(view: View, enemy: Unit) -> Mask:
    """The squares that the enemy sees, or might reach with a throw or a walk."""
    enemy = _at_rest(enemy)
    seen = field_of_view(view.board, enemy.at)
    return seen | _throwing_range(view, enemy) | _melee_reach(view, enemy)


@dataclass(frozen=True)
class _Duel:
    """A key for a cache: two duels with the same facts have the same answer."""

    facts: Hashable
    scene: Scene = field(compare=False)
    enemy: Unit = field(compare=False)
    unit: Unit = field(compare=False)


@lru_cache(maxsize=128)
def _by_square(duel: _Duel, melee_reach: Mask, among: Mask) -> list[tuple[Mask, float]]:
    """One square is worked out for each set that the enemy's attacks treat alike."""
    scene = duel.scene
    enemy = duel.enemy
    grid = duel.scene.board.grid

    def on_one_of(squares: Mask) -> Unit:
        return duel.unit._replace(at=next(grid.squares(squares)))

    found = []
    for alike in _alike_to_shots(scene, enemy):
        squares = alike & among
        if squares:
            unit = on_one_of(squares)
            found.append((squares, _shot(_only(scene, unit), enemy, unit)))
    for squares in _alike_to_throws(scene, enemy, among):
        unit = on_one_of(squares)
        found.append((squares, _throw(_only(scene, unit), enemy, unit, unit.at)))
    for at in grid.squares(grid.around(melee_reach) & among):
        unit = duel.unit._replace(at=at)
        spots = melee_reach & grid.within(at, 5)
        found.append((grid.bit(at), _walking_up(_only(scene, unit), enemy, unit, spots)))
    return [(squares, each.risk.drop) for squares, each in found if each]


def _throwing_range(scene: Scene, enemy: Unit) -> Mask:
    zone = RULESETS[scene.rules].zone
    limits = []
    for arm in grenades(enemy):
        if arm.loaded:
            limits += [each.far for each in ranges_of(arm.gear, zone)]
    return scene.board.grid.within(enemy.at, max(limits)) if limits else 0


def _alike_to_throws(scene: Scene, enemy: Unit, among: Mask) -> Iterable[Mask]:
    """The squares that the enemy can throw or lob to, divided by range and by how misses land."""
    board = scene.board
    zone = RULESETS[scene.rules].zone
    alike: dict[Hashable, Mask] = defaultdict(int)
    for at in board.grid.squares(_throwing_range(scene, enemy) & among & ~board.grid.bit(enemy.at)):
        seen = sees(board, enemy.at, at)
        if not (seen or lob(board, enemy.at, at)):
            continue
        zones = tuple(zone(arm.gear, feet(enemy.at, at)) for arm in grenades(enemy))
        alike[zones, seen, _near_misses(board, at)] |= board.grid.bit(at)
    return alike.values()


@lru_cache(maxsize=8192)
def _near_misses(board: Board, at: Square) -> Hashable:
    """How far off the misses land, with the cover against each."""
    shares: dict[Hashable, float] = defaultdict(float)
    for burst, share in misses(board, at).items():
        shares[feet(burst, at), exposed(board, burst, at), cover(board, at, burst)] += share
    return frozenset(shares.items())


def _alike_to_shots(scene: Scene, enemy: Unit) -> Iterator[Mask]:
    """The squares that the enemy sees, divided by its weapons' ranges and by cover."""
    board = scene.board
    grid = scene.board.grid
    zone = RULESETS[scene.rules].zone
    edges = {5}
    for arm in enemy.arms:
        for span in ranges_of(arm.gear, zone):
            edges.update((span.near - 5, span.far))
    left = field_of_view(board, enemy.at) & board.walkable & ~grid.bit(enemy.at)
    near_cover = board.grid.around(board.shelter[Cover.LIGHT])
    for edge in sorted(edges):
        ring = left & grid.within(enemy.at, edge)
        left &= ~ring
        by_cover: dict[Cover, Mask] = defaultdict(int, {Cover.NONE: ring & ~near_cover})
        for square in grid.squares(ring & near_cover):
            by_cover[cover(board, square, enemy.at)] |= grid.bit(square)
        yield from by_cover.values()


def _shot(scene: Scene, enemy: Unit, unit: Unit) -> Threat | None:
    """The enemy's best shot or blow from where it stands."""
    if not sees(scene.board, enemy.at, unit.at):
        return None
    rules = RULESETS[scene.rules]
    distance = feet(enemy.at, unit.at)
    zones = tuple(rules.zone(arm.gear, distance) for arm in enemy.arms)
    place = zones, distance == 5, cover(scene.board, unit.at, enemy.at)
    facts = scene.rules, enemy, unit._replace(at=(0, 0)), place
    shot = _deadliest(_Duel(facts, _only(scene, unit), enemy, unit))
    if shot is None:
        return None
    if _crowded(scene, enemy, unit):  # A crowd shares the bullets, so another attack may be worse.
        return _worst(_attacks(scene, enemy, unit))
    # The cached attack is the worst on all similar squares, but its scatter depends on the square.
    return shot._replace(risk=rules.risks(scene, shot.enemy, shot.attack)[0])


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
    for action in options(scene, enemy):
        if rules.refusal(scene, enemy, action):
            continue
        if isinstance(action, Draw) and (action.quick or scene.clocked):
            yield "draw", unit_after(scene, unaimed, action)
        elif isinstance(action, Reload) and scene.clocked:
            arm = enemy.arms[action.slot]
            if unusable(enemy, arm):
                yield "reload", unit_after(scene, unaimed, action)


def _throw(scene: Scene, enemy: Unit, unit: Unit, at: Square) -> Threat | None:
    rules = RULESETS[scene.rules]
    found = []
    for arm in grenades(enemy):
        throw = Throw(arm.slot, at)
        if not rules.refusal(scene, enemy, throw):
            found += [Threat(enemy, throw, "", risk) for risk in rules.risks(scene, enemy, throw)]
    return _worst(found)


def _walking_up(scene: Scene, enemy: Unit, unit: Unit, spots: Mask) -> Threat | None:
    """The enemy's best blow from one of the spots next to the unit."""
    for spot in scene.board.grid.squares(spots):
        if spot != unit.at and sees(scene.board, spot, unit.at):
            found = _attacks(scene, enemy._replace(at=spot), unit)
            blow = _worst([each for each in found if isinstance(each.attack, Strike)])
            return blow._replace(first="walk") if blow else None
    return None


def _melee_reach(view: View, enemy: Unit) -> Mask:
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
    possible = [each for each in threats if each]
    return max(possible, key=lambda each: severity(each.risk), default=None)


def _at_rest(unit: Unit) -> Unit:
    """The unit standing still, with its next action before it."""
    return unit._replace(
        walked=0, moved_at=None, drew_late=False, acted=False, initiative=0, roll_off=0,
        task="", task_at=None, task_square=None, began=0, due=0, reeling=0, laid_fire=None,
    )  # fmt: skip


def _only(scene: Scene, *units: Unit) -> Scene:
    """The scene with no other units, so that the work doesn't grow with the battle."""
    return replace(scene, units={unit.id: unit for unit in units}, actor=None, volley=None)
