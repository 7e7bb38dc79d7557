"""One enemy's shots and blows at one unit, on any square, from where it stands or after a walk.

The odds depend only on the range and the cover, so each case is worked out once.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.field_of_view import field_of_view
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet, touch
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.specials.rush import Rush
from skirmish.rules.check.flanking import FLANK_FEET
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.choices import arrived
from skirmish.rules.imagining import unit_after
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.enemy_attacks import Preparation, Threat, attacks_on, severity, worst
from skirmish.tui.battle.firing_spots import Spots, Walk, firing_spots


class _Approach(NamedTuple):
    """A way to move before an attack. All its walks leave the enemy the same attacks."""

    how: Preparation
    enemy: Unit
    walk: Walk


class _Choice(NamedTuple):
    threat: Threat
    approach: _Approach
    spots: Spots


class Duel:
    def __init__(self, scene: Scene, enemy: Unit, unit: Unit) -> None:
        self.scene = only(scene)
        self.enemy = enemy
        self.unit = unit
        self._pinned_before = pinned_before(scene, enemy, unit)
        self._edges = _range_edges(scene, enemy)
        self._approaches = list(_approaches(self.scene, enemy))
        self._cases: dict[tuple[int | None, int, Cover], Threat | None] = {}
        """By the approach's number, the range's edge and the cover."""
        self._choices: dict[Square, _Choice | None] = {}
        self._has_shells = any(arm.weapon.effect == "shell" for arm in enemy.arms)

    @property
    def walk(self) -> Mask:
        """Everywhere that the enemy could attack from."""
        squares = self.scene.board.grid.bit(self.enemy.at)
        for approach in self._approaches:
            squares |= approach.walk.squares
        return squares

    def barred(self, at: Square) -> Mask:
        """Where `barred_by_pin` keeps the enemy from ending a walk, with the unit on a square."""
        if not self.enemy.pinned:
            return 0
        board = self.scene.board
        origin = self.enemy.at
        seen = list(self._pinned_before)
        if sees(board, origin, at):
            seen.append(at)
        closest = min((feet(origin, each) for each in seen), default=0)
        squares = 0
        for each in seen:
            if feet(origin, each) == closest > 0:
                squares |= board.grid.within(each, closest - 5)
        return squares

    def threat(self, at: Square, crowd: list[Unit]) -> Threat | None:
        """The worst attack on a square. `crowd` is those next to it."""
        standing = _on_square(self.from_where_it_stands(at), at)
        # A crowd shares the bullets, and a shell's scatter depends on the ground.
        is_unusual = self._has_shells or any(each.id != self.enemy.id for each in crowd)
        if standing and is_unusual:
            standing = self._worked_out(self.enemy, at, crowd)
        choice = self._choice(at)
        if choice is None or worst([standing, choice.threat]) is standing:
            return standing
        walker, cost = self._walker(choice.approach, choice.spots)
        walking = _on_square(choice.threat, at)
        if is_unusual:
            walking = self._worked_out(walker, at, crowd)
        if walking:
            how = choice.approach.how
            walking = walking._replace(enemy=walker, first=how, walks=cost, at_once=standing)
        return worst([standing, walking])

    def from_where_it_stands(self, at: Square) -> Threat | None:
        board = self.scene.board
        ring = bisect_left(self._edges, feet(self.enemy.at, at))
        if ring == len(self._edges) or not sees(board, self.enemy.at, at):
            return None
        case = None, self._edges[ring], cover(board, at, self.enemy.at)
        if case not in self._cases:
            self._cases[case] = self._worked_out(self.enemy, at, [])
        return self._cases[case]

    def after_a_walk(self, at: Square) -> Threat | None:
        choice = self._choice(at)
        return choice.threat if choice else None

    def alike_from_where_it_stands(self) -> Iterator[Mask]:
        """The squares that the enemy sees, divided by range and by cover."""
        board = self.scene.board
        grid = board.grid
        origin = self.enemy.at
        left = field_of_view(board, origin) & board.walkable & ~grid.bit(origin)
        near_cover = grid.around(board.shelter[Cover.LIGHT])
        for edge in self._edges:
            ring = left & grid.within(origin, edge)
            left &= ~ring
            by_cover: dict[Cover, Mask] = defaultdict(int, {Cover.NONE: ring & ~near_cover})
            for square in grid.squares(ring & near_cover):
                by_cover[cover(board, square, origin)] |= grid.bit(square)
            yield from by_cover.values()

    def _choice(self, at: Square) -> _Choice | None:
        """The enemy's best walk. Of equals, it is the plainest and the one that stays far off."""
        if at not in self._choices:
            choices = self._walks_to_attack(at)
            self._choices[at] = max(choices, key=lambda it: severity(it.threat.risk), default=None)
        return self._choices[at]

    def _walks_to_attack(self, at: Square) -> Iterator[_Choice]:
        barred = self.barred(at)
        for number, approach in enumerate(self._approaches):
            for spots in reversed(firing_spots(approach.walk, at, self._edges, barred)):
                case = number, spots.edge, spots.shelter
                if case not in self._cases:
                    walker, _ = self._walker(approach, spots)
                    self._cases[case] = self._worked_out(walker, at, [])
                if threat := self._cases[case]:
                    yield _Choice(threat, approach, spots)

    def _walker(self, approach: _Approach, spots: Spots) -> tuple[Unit, int]:
        """The enemy on the nearest of the spots, and the cost of getting there."""
        costs = approach.walk.costs
        spot = min(self.scene.board.grid.squares(spots.squares), key=costs.__getitem__)
        # It is charged for the longest walk, so that the case holds for every spot.
        return arrived(self.scene, approach.enemy, spot, approach.walk.budget), costs[spot]

    def _worked_out(self, enemy: Unit, at: Square, crowd: list[Unit]) -> Threat | None:
        unit = self.unit._replace(at=at)
        others = (each for each in crowd if each.id != enemy.id and each.at != enemy.at)
        scene = only(self.scene, *others, unit)
        return worst(attacks_on(scene, enemy, unit, has_walked=enemy is not self.enemy))


def _on_square(threat: Threat | None, at: Square) -> Threat | None:
    """A case is worked out on the first square that has it, which may be far from this one."""
    if threat is None:
        return None
    return threat._replace(risk=replace(threat.risk, unit=threat.risk.unit._replace(at=at)))


def crowd_round(scene: Scene, unit: Unit) -> list[Unit]:
    return [each for each in scene.everyone() if each.id != unit.id and touch(each.at, unit.at)]


def pinned_before(scene: Scene, enemy: Unit, unit: Unit) -> tuple[Square, ...]:
    """Where a pinned enemy sees the unit's friends, since they too limit its walks."""
    if not enemy.pinned:
        return ()
    return tuple(each.at for each in enemies_in_sight(scene, enemy) if each.id != unit.id)


def only(scene: Scene, *units: Unit) -> Scene:
    """The scene with no other units, so that the work doesn't grow with the battle."""
    return replace(scene, units={unit.id: unit for unit in units}, actor=None, volley=None)


def _range_edges(scene: Scene, enemy: Unit) -> tuple[int, ...]:
    """The distances beyond which the odds of the enemy's attacks change."""
    edges = {5, FLANK_FEET}
    for arm in enemy.arms:
        for span in ranges_of(arm.gear, RULESETS[scene.rules].zone):
            edges.update((span.near - 5, span.far))
    return tuple(sorted(edges - {0}))


def _approaches(scene: Scene, enemy: Unit) -> Iterator[_Approach]:
    """A step that keeps all its attacks, a walk, and a rush."""
    rules = RULESETS[scene.rules]
    pace = rules.pace(enemy)
    for budget in sorted({min(pace.steady, pace.walk), pace.walk} - {0}):
        yield _Approach("walk", enemy, Walk(scene.board, enemy.at, budget))
    if not rules.refusal(scene, enemy, Rush()):
        rushing = unit_after(scene, enemy, Rush())
        yield _Approach("rush", rushing, Walk(scene.board, enemy.at, rules.pace(rushing).walk))
