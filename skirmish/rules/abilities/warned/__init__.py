"""Attacks that are shown a turn ahead, and then bind the unit. So does a guard's shout."""

from typing import NamedTuple

from skirmish.board.squares import Mask
from skirmish.rules.abilities.warned.bomb import LightBomb
from skirmish.rules.abilities.warned.charge import ChargeAt
from skirmish.rules.abilities.warned.mark import Mark
from skirmish.rules.abilities.warned.sweep import Sweep
from skirmish.rules.abilities.warned.warned_attack import SPENT, WarnedAttack
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Forewarning, Unit
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import WarningEnded
from skirmish.rules.odds.harm import Risk
from skirmish.rules.resolve.alarm import shout
from skirmish.rules.resolve.conditions import add_condition
from skirmish.rules.resolve.referee import Referee

__all__ = ["ChargeAt", "LightBomb", "Mark", "Sweep"]

WARNED_ATTACKS: dict[str, type[WarnedAttack]] = {
    attack.kind: attack for attack in (Mark, Sweep, LightBomb, ChargeAt)
}


class ComingAttack(NamedTuple):
    """A warned attack, as the screen and the AI ask about it."""

    by: Unit
    warning: Forewarning

    @property
    def attack(self) -> type[WarnedAttack]:
        return WARNED_ATTACKS[self.warning.of]

    def squares(self, scene: Scene) -> Mask:
        return self.attack.squares(scene.board, self.warning)

    def risk(self, scene: Scene, victim: Unit) -> Risk | None:
        """What it would do to a unit, which may be on a square that it has yet to go to."""
        if not scene.board.grid.has(self.squares(scene), victim.at):
            return None
        return self.attack.risk(scene.with_units(self.by, victim), self.by, self.warning, victim)


def coming_attacks(view: View) -> list[ComingAttack]:
    """Both sides', and those of enemies who went out of sight before their time came."""
    units = [unit for unit in view.units.values() if unit.warning]
    units += [it.unit for it in view.markers.values() if is_still_to_come(view, it.unit)]
    return [ComingAttack(it, it.warning) for it in units if it.warning and it.warning.of != "shout"]


def is_still_to_come(view: View, unit: Unit) -> bool:
    if unit.warning is None:
        return False
    return view.time < unit.due if view.clocked else view.time <= unit.warning.since + 1


def follow_through(ref: Referee, unit: Unit) -> None:
    """Make a unit do as it warned."""
    warning = unit.warning
    if warning is None:
        return
    attack = WARNED_ATTACKS.get(warning.of)
    kept = not (attack and attack.comes_too_late(ref.state, unit, warning))
    ref.emit(WarningEnded(unit.id, warning.of, kept))
    if attack is None:
        shout(ref, unit)
    elif kept:
        attack.follow_through(ref, ref.units[unit.id], warning)
    if not ref.state.clocked and ref.units[unit.id].fighting:
        add_condition(ref, unit, SPENT)


def spoil_warnings(ref: Referee) -> bool:
    """End each warning that can no longer be kept. True if there was any."""
    for unit in ref.units.values():
        if unit.warning and _is_spoiled(unit, unit.warning):
            ref.emit(WarningEnded(unit.id, unit.warning.of, kept=False))
            if attack := WARNED_ATTACKS.get(unit.warning.of):
                attack.spoil(ref, unit)
            spoil_warnings(ref)  # One dropped bomb may make another fall.
            return True
    return False


def _is_spoiled(unit: Unit, warning: Forewarning) -> bool:
    if warning.of == "shout":
        return not unit.fighting
    return WARNED_ATTACKS[warning.of].is_spoiled(unit, warning)
