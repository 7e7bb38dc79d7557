"""The charger's move: a straight run that he can't turn from."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from skirmish.board.board import Board
from skirmish.board.paths import step_cost
from skirmish.board.sight import line
from skirmish.board.squares import Mask, Square
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities.warned.warned_attack import SPENT, WarnedAttack, for_the_attack
from skirmish.rules.check.gear_checks import strikes
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Strike
from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.conditions import OFF_BALANCE, Condition
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Forewarning, Unit
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.spotting import step
from skirmish.rules.ruleset import RULESETS

CHARGING = Condition(
    "charging", to_hit=(Bonus("charge", d20=4, percentile=20),), perks=(Perk.CHARGING_BLOWS,)
)


@dataclass(frozen=True)
class ChargeAt(WarnedAttack):
    """Pick a straight path to an enemy. A turn later the unit strikes the first enemy on it."""

    kind: Literal["charge"] = field(default="charge", repr=False)

    name = "Charge"
    doing = "crouching"
    does = "gathers to charge at {target}"
    deed = "charges"
    failure = "gives up the charge"
    about = "A turn later it runs that path, and strikes for 4d8 more. A miss leaves it open."
    overrides_text = True
    nearest = 10
    farthest = 50

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if refused := super().refusal(scene, unit):
            return refused
        met = _first_on(scene, _path(scene.board, self.warning(scene, unit)))
        if met is None or met.id != self.target:
            return Refusal("There is no clear, straight path to that enemy.")
        return None

    @classmethod
    def squares(cls, board: Board, warning: Forewarning) -> Mask:
        return board.grid.mask(_path(board, warning))

    @classmethod
    def risk(cls, scene: Scene, unit: Unit, warning: Forewarning, victim: Unit) -> Risk | None:
        if not unit.opposes(victim) or _first_on(scene, _path(scene.board, warning)) != victim:
            return None
        charger = unit.without_condition(SPENT.name).with_condition(CHARGING.name)
        return RULESETS[scene.rules].risks(scene, charger, _blow(unit, victim))[0]

    @classmethod
    def follow_through(cls, ref: Referee, unit: Unit, warning: Forewarning) -> None:
        for square in _path(ref.state.board, warning):
            if met := ref.state.unit_at(square):
                if unit.opposes(met):
                    with for_the_attack(ref, unit, CHARGING):
                        ref.ruleset.strike(ref, ref.units[unit.id], _blow(unit, met))
                return
            step(ref, unit.id, square, cost=0)
            ref.ruleset.draw_watches(ref, unit.id)
            if not ref.units[unit.id].fighting or ref.units[unit.id].pinned:
                return
        add_condition(ref, unit, OFF_BALANCE)


def _path(board: Board, warning: Forewarning) -> list[Square]:
    """The straight line to the square, as far as nothing solid is in the way."""
    path = []
    for before, at in pairwise(line(warning.origin, warning.at)):
        if step_cost(board, before, at) is None or board.glyph(at) == CLOSED_DOOR:
            break
        path.append(at)
    return path


def _first_on(scene: Scene, path: list[Square]) -> Unit | None:
    return next(filter(None, map(scene.unit_at, path)), None)


def _blow(unit: Unit, victim: Unit) -> Strike:
    return Strike(victim.id, strikes(unit)[0].id)
