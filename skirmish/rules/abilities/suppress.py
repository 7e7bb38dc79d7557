"""Suppressing: fire that is laid on a square, to pin the enemies near it."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.board.board import Board
from skirmish.board.sight import exposed, line
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.check.gear_checks import unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.events import Fired
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.resolve.ground import hear
from skirmish.rules.resolve.jams import risk_jam
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS

SUPPRESSED = 4
"""What it adds to the morale roll of each enemy that it reaches."""
SUPPRESSED_ROUNDS = 2
"""How long its pins last."""
BARRAGE_ROUNDS = 10
BARRAGE_FEET = 10


@dataclass(frozen=True)
class Suppress(Ability):
    """Lay automatic fire on a square, to pin the enemies near it. It hits nobody."""

    at: Square
    kind: Literal["suppress"] = field(default="suppress", repr=False)

    name = "Suppress"
    doing = "suppressing"
    about = "Fire on a square, to pin the enemies near it, seen or not."
    is_attack = True

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        """None, since its square is chosen with the cursor."""
        return []

    def cost(self, unit: Unit) -> Cost:
        ticks = unit.main.weapon.fire_ticks if unit.main else 0
        return Cost(ticks, recovery=BARRAGE_ROUNDS)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        rules = RULESETS[scene.rules]
        arm = unit.main
        if arm is None or not (arm.weapon.is_gun and rules.is_automatic(arm.weapon)):
            return Refusal.NOT_AUTOMATIC
        if arm.weapon.mount == "tripod" and not rules.is_braced(scene, unit, self):
            return Refusal.NOT_BRACED
        if refused := unusable(unit, arm, BARRAGE_ROUNDS):
            return refused
        if not scene.board.grid.holds(self.at):
            return Refusal.OFF_MAP
        if not exposed(scene.board, unit.at, self.at):  # Smoke and night stop no bullets.
            return Refusal.NO_SIGHT
        return rules.out_of_range(arm.gear, feet(unit.at, self.at))

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        arm = unit.held[0]
        enemy_side = OTHER[unit.side]
        ref.emit(Fired(unit.id, arm.slot, "suppress", BARRAGE_ROUNDS, self.at))
        if unit.id not in ref.state.known[enemy_side]:
            hear(ref, enemy_side, "gunfire", unit.at)
        for enemy in under_barrage(ref.state, unit, self._stops_at(ref.state.board, unit)):
            check_morale(ref, enemy.id, SUPPRESSED, SUPPRESSED_ROUNDS)
        risk_jam(ref, unit.id, arm)

    def _stops_at(self, board: Board, unit: Unit) -> Square:
        """The fire gets no farther than a door that was shut out of the side's sight."""
        if exposed(board, unit.at, self.at):
            return self.at
        return next((at for at in line(unit.at, self.at) if board.terrain(at).opaque), self.at)


def reaches(board: Board, at: Square, square: Square) -> bool:
    return feet(at, square) <= BARRAGE_FEET and exposed(board, at, square)


def beaten_zone(board: Board, at: Square) -> Mask:
    near = board.grid.squares(board.grid.within(at, BARRAGE_FEET))
    return board.grid.mask(square for square in near if reaches(board, at, square))


def under_barrage(scene: Scene, unit: Unit, at: Square) -> list[Unit]:
    enemies = scene.fighting(OTHER[unit.side])
    return [enemy for enemy in enemies if reaches(scene.board, at, enemy.at)]


def square_to_suppress(board: Board, unit: Unit, hidden: Square) -> Square | None:
    """The square in the unit's line of fire that is nearest to another, and reaches it."""
    zone = board.grid.squares(beaten_zone(board, hidden))
    in_line = [at for at in zone if exposed(board, unit.at, at)]
    return min(in_line, key=lambda at: (feet(at, hidden), feet(at, unit.at)), default=None)
