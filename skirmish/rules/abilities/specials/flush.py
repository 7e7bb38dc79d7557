"""The grenadier's move: a thrown stone and a shout, which send an enemy out of its cover."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.cover import cover
from skirmish.board.paths import half_steps_in, reach, route
from skirmish.board.sight import sees
from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.ability import Cost
from skirmish.rules.abilities.specials.special import AtAnEnemy, drive
from skirmish.rules.abilities.suppress import SUPPRESSED
from skirmish.rules.check.morale import fail_chance
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import fails
from skirmish.rules.resolve.referee import Referee

_BOLTS_FEET = 15


@dataclass(frozen=True)
class Flush(AtAnEnemy):
    """Bluff an enemy into bolting from its cover, off balance and under any watcher's fire."""

    kind: Literal["flush"] = field(default="flush", repr=False)

    name = "Flush out"
    doing = "bluffing"
    does = 'yells "Grenade!" and throws a stone at {target}'
    about = "A bluff. The enemy bolts from cover, off balance."
    flanks = "Any shot at it is then a flank."
    farthest = 50

    def cost(self, unit: Unit) -> Cost:
        return Cost(ticks=3)

    def chance(self, scene: Scene, unit: Unit) -> float:
        return fail_chance(scene.units[self.target].sheet, SUPPRESSED)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        if unit.pinned:
            return Refusal.PINNED
        if not cover(scene.board, scene.units[self.target].at, unit.at):
            return Refusal("That enemy has no cover to be flushed from.")
        if not self.chance(scene, unit):
            return Refusal("That enemy would never fall for it.")
        return None

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        super().carry_out(ref, unit)
        enemy = ref.units[self.target]
        if fails(ref, enemy, "nerve", SUPPRESSED):
            drive(ref, enemy, _way_into_the_open(ref.state, unit, enemy))


def _way_into_the_open(scene: Scene, unit: Unit, enemy: Unit) -> tuple[Square, ...]:
    """To the nearest square that the grenadier sees, with no cover from it. There may be none."""
    board = scene.board
    blocked = scene.occupied() & ~board.grid.bit(enemy.at) | board.drawn_with(CLOSED_DOOR)
    for at in reach(board, enemy.at, half_steps_in(_BOLTS_FEET), blocked):
        if sees(board, unit.at, at) and not cover(board, at, unit.at):
            way = route(board, enemy.at, board.grid.bit(at), blocked)
            return way.squares if way else ()
    return ()
