"""Watching and lying in ambush. Each ruleset's `watchers.py` has the shot that follows."""

from dataclasses import dataclass, field
from typing import Literal

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.abilities.aim import AIM_TICKS, MOST_AIM
from skirmish.rules.abilities.suppress import SUPPRESSED
from skirmish.rules.check.gear_checks import lugs_tripod, ready_arms, unusable, watch_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import moved_this_turn
from skirmish.rules.model.events import WatchSet, WatchSprung
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.morale import check_morale
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.ruleset import RULESETS

AMBUSH_FEET = 10
"""How near to the place an enemy must move."""


@dataclass(frozen=True)
class Watch(Ability):
    """Fire on the first enemy that moves in sight."""

    at: Square | None = None
    """A place to aim at. This makes an ambush, which waits for an enemy to move near there."""
    kind: Literal["watch"] = field(default="watch", repr=False)

    name = "Watch"
    doing = "settling"

    def label(self, scene: Scene, unit: Unit) -> str:
        return "Lie in ambush" if self.at else self.name

    def cost(self, unit: Unit) -> Cost:
        return Cost(AIM_TICKS if self.at else 0)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if moved_this_turn(scene, unit) and self.at:
            return Refusal.MOVED
        if moved_this_turn(scene, unit) and lugs_tripod(unit):
            return Refusal.NOT_BRACED
        arm = watch_arm(unit, off_hand=not scene.clocked)
        if arm is None:
            arms = ready_arms(unit)
            return unusable(unit, arms[0]) if arms else Refusal.NO_WEAPON
        if self.at is None:
            return None
        if not scene.board.grid.holds(self.at):
            return Refusal.OFF_MAP
        if not sees(scene.board, unit.at, self.at):
            return Refusal.NO_SIGHT
        return RULESETS[scene.rules].out_of_range(arm.gear, feet(unit.at, self.at))

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(WatchSet(unit.id, self.at))


def sets_off(watcher: Unit, enemy: Unit, moving: bool) -> bool:
    """Whether a watch is meant for an enemy that steps, or else attacks or appears."""
    if watcher.watch_at:
        return moving and feet(watcher.watch_at, enemy.at) <= AMBUSH_FEET
    if enemy.on_guard:  # To begin the fight is a decision.
        return False
    return not (moving and enemy.has(Perk.SLIPS_PAST_WATCHES))


def as_it_fires(watcher: Unit, enemy: Unit) -> Unit:
    """The watcher at the moment of its shot, which in an ambush or from a sentry is aimed."""
    aim = 0
    if watcher.as_written and watcher.watch_at:  # It has spent only the time of one aim.
        aim = 1
    elif not watcher.as_written and (watcher.watch_at or watcher.has(Perk.KEEN_WATCH)):
        aim = MOST_AIM
    return watcher._replace(aim=aim, aim_at=enemy.id) if aim else watcher


def spring(ref: Referee, watcher: Unit, target: Unit) -> None:
    """End a watch, just before its shot."""
    ref.emit(WatchSprung(watcher.id, target.id, as_it_fires(watcher, target).aim_on(target.id)))


def after_watch_shot(ref: Referee, watcher: Unit, target: int) -> None:
    """Hit or miss, a sentry's shot may pin its target."""
    if watcher.has(Perk.KEEN_WATCH):
        check_morale(ref, target, SUPPRESSED)
