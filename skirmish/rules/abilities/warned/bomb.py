"""The bomber's move: a lit fuse, which is as dangerous to his friends as to his enemies."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from skirmish.board.board import Board
from skirmish.board.sight import line
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.warned.warned_attack import WarnedAttack
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Forewarning, Unit
from skirmish.rules.odds.blast import exposure, footprint
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.explosions import land
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS

BOMB = Weapon(
    "bomb", "bomb", "victorian", "grenade", effect="demolition", blast=8, d20_action="thrown"
)


@dataclass(frozen=True)
class LightBomb(WarnedAttack):
    """Light a bomb. A turn later it goes off on the square where an enemy stands now."""

    kind: Literal["light"] = field(default="light", repr=False)

    name = "Light a bomb"
    doing = "lighting"
    does = "lights a bomb, to throw where {target} stands"
    deed = "throws the bomb"
    failure = "drops the lit bomb"
    about = "A turn later it goes off there: 8d6 within 5', and 4d6 at 10'. A pin makes it fall."
    fails_as_it_falls = True
    wait = 2
    nearest = 15
    farthest = 50

    @classmethod
    def squares(cls, board: Board, warning: Forewarning) -> Mask:
        return footprint(board, BOMB, _lands_at(board, warning)) & board.passable

    @classmethod
    def risk(cls, scene: Scene, unit: Unit, warning: Forewarning, victim: Unit) -> Risk | None:
        blast = exposure(scene.board, BOMB, _lands_at(scene.board, warning), victim.at)
        if blast is None:
            return None
        return Risk(victim, {RULESETS[scene.rules].blast_harms(victim.sheet, blast): 1.0})

    @classmethod
    def follow_through(cls, ref: Referee, unit: Unit, warning: Forewarning) -> None:
        land(ref, unit.id, BOMB, _lands_at(ref.state.board, warning), hit=True)

    @classmethod
    def spoil(cls, ref: Referee, unit: Unit) -> None:
        if not unit.gone:
            land(ref, unit.id, BOMB, unit.at, hit=True)


def _lands_at(board: Board, warning: Forewarning) -> Square:
    """It falls short of a door that has been shut in its way."""
    for before, at in pairwise(line(warning.origin, warning.at)):
        if board.glyph(at) == CLOSED_DOOR:
            return before
    return warning.at
