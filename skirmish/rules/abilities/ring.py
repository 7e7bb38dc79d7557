"""Ringing the bell, which sounds the full alarm at once."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.gear_checks import is_beast
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import barred, within_reach
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.resolve.alarm import raise_alarm
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Ring(Ability):
    """Ring the side's bell, from its square or beside it."""

    kind: Literal["ring"] = field(default="ring", repr=False)

    name = "Ring the bell"
    doing = "ringing"
    about = "The alarm is full at once."

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        bell = scene.board.grid.squares(bell_to_ring(scene, unit.side))
        at_hand = any(within_reach(scene, unit, at) for at in bell)
        return [cls()] if at_hand and not is_beast(unit) else []

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return None if self.offers(scene, unit) else Refusal("There is no bell to ring here.")

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        raise_alarm(ref, unit.side, "bell")


def bell_to_ring(scene: Scene, side: Side) -> Mask:
    """No squares if the side has no bell, or its alarm is full already."""
    alarm = scene.field.alarm
    if alarm is None or alarm.side != side or alarm.bell is None or scene.alarm_has_reached():
        return 0
    return scene.field.squares_of(alarm.bell)


def way_to_the_bell(scene: Scene, runner: Unit) -> tuple[Square, ...]:
    """The shortest one, which the AI takes and the screen draws."""
    board = scene.board
    bell = bell_to_ring(scene, runner.side)
    beside = board.grid.mask(
        at
        for ring in board.grid.squares(bell)
        for at in board.grid.squares(board.grid.within(ring, 5) & board.passable)
        if sees(board, at, ring) and scene.unit_at(at) in (None, runner)
    )
    way = route(board, runner.at, beside, barred(scene, runner)) if beside else None
    return way.squares if way else ()
