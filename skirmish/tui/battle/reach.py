"""Where the deciding unit can go, and the squares there from which it would flank an enemy."""

from functools import cached_property

from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import Route, rings
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.check.flanking import FLANK_FEET, Opening, opening
from skirmish.rules.check.morale import barred_by_pin
from skirmish.rules.check.targeting import barred, way_to
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Fire, Move
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import threats
from skirmish.tui.battle.danger import with_doors_open
from skirmish.tui.battle.outlook import BestShot, after_walk, best_of, flanks, shots_at
from skirmish.tui.battle.warned_attacks import warned_risks
from skirmish.tui.map.picture import Tint, outline

FLANK_MARK = "f"


class Reach:
    def __init__(self, view: View) -> None:
        self._view = view
        self._rules = RULESETS[view.rules]
        self._walk, self._run = _walk_and_run(view)
        self._flanks = {enemy.id: self._flanking(enemy) for enemy in view.enemies}
        self.flanks: Mask = 0
        """The squares within a walk that flank some enemy."""
        for squares in self._flanks.values():
            self.flanks |= squares
        # An enemy's square is out of reach, but a line round each would only be clutter.
        ground = view.board.walkable & ~view.occupied()
        self._run_tints = outline(view.board.grid, self._run, ground, "run")
        self.tints = [
            Tint(self._walk, "walk", ""),
            *outline(view.board.grid, self._walk, ground, "walk"),
            Tint(self.flanks, "flank", FLANK_MARK),
            *outline(view.board.grid, self.flanks, ground, "flank"),
        ]

    def tints_for(self, cursor: Square) -> list[Tint]:
        """How far a run goes is shown only once the cursor is past the end of a walk."""
        if self._view.board.grid.has(self._walk, cursor) and self._walk.bit_count() > 1:
            return self.tints
        return [*self._run_tints, *self.tints]

    def flank_from(self, at: Square) -> BestShot | None:
        """The best shot at an enemy that is flanked from a square, after the walk there."""
        view = self._view
        grid = view.board.grid
        flanked = [view.units[n] for n, squares in self._flanks.items() if grid.has(squares, at)]
        way = way_to(view, view.me, at) if flanked else None
        if not isinstance(way, Route):
            return None
        return best_of(shots_at(with_doors_open(view, way), after_walk(view, way), flanked))

    @cached_property
    def best_flanks(self) -> list[Square]:
        """For each enemy, the square that flanks it to the most gain. The best come first."""
        grid = self._view.board.grid
        gains = {at: self._gain(at) for at in grid.squares(self.flanks)}
        best = [max(grid.squares(it), key=gains.__getitem__) for it in self._flanks.values() if it]
        return sorted(dict.fromkeys(best), key=gains.__getitem__, reverse=True)

    def _gain(self, at: Square) -> tuple[float, int]:
        """The chance to drop an enemy, less that of being dropped. Then, the nearer the better."""
        view = self._view
        shot = self.flank_from(at)
        gain = shot.risk.drop if shot else 0.0
        there = view.me._replace(at=at)
        danger = max((risk.drop for _, risk in warned_risks(view, there)), default=0.0)
        for threat in threats.threats_to(view, there, view.enemies):
            if threat:
                survives = 1 - gain if shot and shot.attack.target == threat.enemy.id else 1
                danger = max(danger, threat.risk.drop * survives)
        return round(gain - danger, 2), -feet(view.me.at, at)

    def _flanking(self, enemy: Unit) -> Mask:
        view = self._view
        board = view.board
        squares = self._walk
        if not enemy.held_condition(OFF_BALANCE):
            squares &= board.grid.within(enemy.at, FLANK_FEET)
        if not squares or view.me.barred_from(Fire.kind):
            return 0
        squares &= field_of_view(board, enemy.at) & ~view.occupied()
        return board.grid.mask(
            at for at in board.grid.squares(squares) if self._is_flank(at, enemy)
        )

    def _is_flank(self, at: Square, enemy: Unit) -> bool:
        view = self._view
        me = view.me._replace(at=at)
        if opening(view.board, me, enemy) is not Opening.FLANKED:
            return False
        may_close = view.clocked and enemy.conditions  # Or no route need be searched for.
        if may_close and isinstance(way := way_to(view, view.me, at), Route):
            me = after_walk(view, way)
        return any(flanks(view, me, attack) for attack in legal_attacks(view, me, enemy))


def _walk_and_run(view: View) -> tuple[Mask, Mask]:
    me = view.me
    grid = view.board.grid
    pace = RULESETS[view.rules].pace(me)
    walk = 0
    run = 0
    for cost, ring in rings(view.board, grid.bit(me.at), barred(view, me)):
        if cost > pace.run:
            break
        run |= ring
        if cost <= pace.walk:
            walk |= ring
    if me.pinned:
        run = grid.mask(at for at in grid.squares(run) if not barred_by_pin(view, me, Move(at)))
    return walk & run, run
