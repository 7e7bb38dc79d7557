"""What the known enemies, and any grenade, could do to a unit on a square.

Every figure is the ruleset's own preview of an attack, asked on the enemy's behalf.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from skirmish.board.board import Board
from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.sight import exposed, sees
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.targeting import lob
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import exposure, misses
from skirmish.rules.odds.harm import Harm, Risk
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.duel import Duel, crowd_round, only, pinned_before
from skirmish.tui.battle.enemy_attacks import Threat, worst
from skirmish.tui.battle.outlook import nearest, nearest_marked
from skirmish.tui.battle.specials import next_move_at
from skirmish.tui.battle.warned_attacks import warned_risks
from skirmish.wording import LEAST_CHANCE

_MOST_WEIGHED = 1500
_WEIGHED_FEET = 75
"""An enemy's walk takes work for each square. So on a map of more squares than `_MOST_WEIGHED`,
the overlay counts walks only this near to the unit."""
_NEVER = 10**9


def threats_to(view: View, unit: Unit, enemies: list[Unit]) -> list[Threat | None]:
    """Each enemy's most dangerous attack on the unit, from where it stands or after a walk."""
    crowd = crowd_round(view, unit)
    target = _as_a_target(view, unit)
    found: list[Threat | None] = []
    for enemy in enemies:
        if cannot_choose_an_attack(enemy):
            found.append(None)
        else:
            duel = _duel(view, enemy, target)
            found.append(worst([duel.threat(unit.at, crowd), _throw_at(duel, unit.at)]))
    return found


def cannot_choose_an_attack(enemy: Unit) -> bool:
    """Whether its next turn holds no attack of its own choosing."""
    return enemy.fleeing or enemy.on_guard or enemy.warning is not None


def can_be_dropped(view: View, unit: Unit) -> bool:
    enemies = nearest(view, unit) + nearest_marked(view, unit)
    found = [*threats_to(view, unit, enemies), coming_grenade(view, unit)]
    risks = [*(each.risk for each in found if each), live_grenade(view, unit)]
    risks += [risk for _, risk in warned_risks(view, unit)]
    return any(risk.drop >= LEAST_CHANCE for risk in risks if risk)


def could_come_into_sight(view: View, enemy: Unit, unit: Unit) -> bool:
    duel = _duel(view, enemy, _as_a_target(view, unit))
    return bool(duel.walk & ~duel.barred(unit.at) & field_of_view(view.board, unit.at))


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
            throws.append(_throw(only(view, unit), thrower, unit, thrower.task_square))
    return worst(throws)


def drop_chances(view: View, enemy: Unit, unit: Unit, among: Mask) -> list[tuple[Mask, float]]:
    """Sets of squares where the enemy can attack the unit, each with its chance to drop it."""
    duel = _duel(view, enemy, _as_a_target(view, unit))
    near = among
    if view.board.walkable.bit_count() > _MOST_WEIGHED:
        near &= view.board.grid.within(unit.at, _WEIGHED_FEET)
    return _from_where_it_stands(duel, among) + _after_a_walk(duel, near)


def within_reach(view: View, enemy: Unit, unit: Unit) -> Mask:
    """The squares that the enemy sees, or might reach with a throw or a walk."""
    seen = field_of_view(view.board, enemy.at)
    return seen | _throwing_range(view, enemy) | _duel(view, enemy, _as_a_target(view, unit)).walk


@dataclass(frozen=True)
class _Facts:
    """A key for a cache: duels with the same facts have the same answers, whatever the scene."""

    enemy: Unit
    unit: Unit
    ground: Hashable
    scene: Scene = field(compare=False)


def _duel(view: View, enemy: Unit, target: Unit) -> Duel:
    now = next_move_at(view, enemy)
    unready = tuple((kind, _NEVER) for kind, time in enemy.ready_at if time > now)
    enemy = _at_rest(enemy)._replace(ready_at=unready)
    # On the clock, a condition may run out before an attack lands.
    time = view.time if view.clocked and (enemy.conditions or target.conditions) else None
    ground = view.rules, view.board, time, pinned_before(view, enemy, target)
    return _duel_with(_Facts(enemy, target, ground, view))


@lru_cache(maxsize=128)
def _duel_with(facts: _Facts) -> Duel:
    return Duel(facts.scene, facts.enemy, facts.unit)


def _as_a_target(view: View, unit: Unit) -> Unit:
    """The unit on no square, and without the conditions that end with the turn that it is in."""
    if unit.id == view.actor and not view.clocked:
        unit = unit._replace(conditions=tuple(it for it in unit.conditions if it.turns != 1))
    return _at_rest(unit)._replace(at=(0, 0), aim=0, aim_at=None, streak=None)


@lru_cache(maxsize=128)
def _from_where_it_stands(duel: Duel, among: Mask) -> list[tuple[Mask, float]]:
    """One square is worked out for each set that the enemy's attacks treat alike."""
    grid = duel.scene.board.grid
    found = []
    for alike in duel.alike_from_where_it_stands():
        if squares := alike & among:
            found.append((squares, duel.from_where_it_stands(next(grid.squares(squares)))))
    for squares in _alike_to_throws(duel.scene, duel.enemy, among):
        found.append((squares, _throw_at(duel, next(grid.squares(squares)))))
    return [(squares, each.risk.drop) for squares, each in found if each]


@lru_cache(maxsize=128)
def _after_a_walk(duel: Duel, among: Mask) -> list[tuple[Mask, float]]:
    grid = duel.scene.board.grid
    by_chance: dict[float, Mask] = defaultdict(int)
    for at in grid.squares(among):
        if found := duel.after_a_walk(at):
            by_chance[found.risk.drop] |= grid.bit(at)
    return [(squares, drop) for drop, squares in by_chance.items()]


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


def _throw_at(duel: Duel, at: Square) -> Threat | None:
    if not grenades(duel.enemy):
        return None
    unit = duel.unit._replace(at=at)
    return _throw(only(duel.scene, unit), duel.enemy, unit, at)


def _throw(scene: Scene, enemy: Unit, unit: Unit, at: Square) -> Threat | None:
    rules = RULESETS[scene.rules]
    found = []
    for arm in grenades(enemy):
        throw = Throw(arm.slot, at)
        if not rules.refusal(scene, enemy, throw):
            found += [Threat(enemy, throw, "", risk) for risk in rules.risks(scene, enemy, throw)]
    return worst(found)


def _at_rest(unit: Unit) -> Unit:
    """The unit standing still, with its next action before it."""
    return unit._replace(
        walked=0, moved_at=None, drew_late=False, acted=False, initiative=0, roll_off=0,
        task="", task_at=None, task_square=None, began=0, due=0, reeling=0, laid_fire=None,
    )  # fmt: skip
