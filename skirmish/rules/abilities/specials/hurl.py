"""The brawler's move: throwing an enemy out of its cover."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.paths import step_cost
from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import AtAnEnemy, drive
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee

_SQUARES_THROWN = 2
_EVEN_MATCH = 15
"""The d20 roll that throws an enemy of equal strength, or any lower one."""


@dataclass(frozen=True)
class Hurl(AtAnEnemy):
    """Throw a touching enemy 10', and leave it pinned and off balance."""

    kind: Literal["hurl"] = field(default="hurl", repr=False)

    name = "Hurl"
    doing = "grappling"
    does = "seizes {target}"
    about = "Throws an enemy 10'. It is pinned and off balance."
    flanks = "Any shot at it is then a flank."
    wait = 2
    farthest = 5

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=4, ends_turn=False, skips_combat_speed=True)

    def chance(self, scene: Scene, unit: Unit) -> float:
        return self._needs(scene, unit) / 20

    def _needs(self, scene: Scene, unit: Unit) -> int:
        stronger_by = unit.sheet.strength - scene.units[self.target].sheet.strength
        return min(19, max(1, _EVEN_MATCH + stronger_by))

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        if ref.check(unit.id, "hurl", Dice((20,)), self._needs(ref.state, unit)):
            ref.ruleset.pin(ref, self.target)
            drive(ref, ref.units[self.target], _flight(ref.state, unit, ref.units[self.target]))


def _flight(scene: Scene, unit: Unit, enemy: Unit) -> tuple[Square, ...]:
    """Straight away from the brawler, as far as the ground is clear."""
    board = scene.board
    dx, dy = enemy.at[0] - unit.at[0], enemy.at[1] - unit.at[1]
    squares = [enemy.at]
    for _ in range(_SQUARES_THROWN):
        x, y = squares[-1]
        to = x + dx, y + dy
        if not board.grid.holds(to) or board.glyph(to) == CLOSED_DOOR or scene.unit_at(to):
            break
        if step_cost(board, (x, y), to) is None:
            break
        squares.append(to)
    return tuple(squares[1:])
