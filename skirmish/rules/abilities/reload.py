"""Reloading a weapon, and clearing a jam."""

from dataclasses import dataclass, field
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.abilities.weapon_words import rounds_in_words, weapon_in_words
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.events import JamCleared, Reloaded
from skirmish.rules.model.round_events import LoadBegun
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.resolve.referee import Referee


@dataclass(frozen=True)
class Reload(Ability):
    """Load a weapon in hand, or clear its jam."""

    slot: int
    keep: bool = False
    """Under the percentile rules, keep loading one cartridge at a time until it is full."""
    kind: Literal["reload"] = field(default="reload", repr=False)

    name = "Reload"
    doing = "loading"

    @property
    def repeats(self) -> bool:
        return self.keep

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        reloads = []
        for arm in unit.held:
            if scene.clocked and arm.room > 1 and not arm.weapon.loads_whole:
                reloads.append(cls(arm.slot, keep=True))
            reloads.append(cls(arm.slot))
        return reloads

    def label(self, scene: Scene, unit: Unit) -> str:
        weapon = weapon_in_words(unit, self.slot)
        if unit.arms[self.slot].jammed:
            return f"Clear {weapon}"
        return f"Reload {weapon} until full" if self.keep else f"Reload {weapon}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        return rounds_in_words(unit.arms[self.slot])

    def cost(self, unit: Unit) -> Cost:
        ticks = unit.arms[self.slot].weapon.load_ticks
        streak = unit.streak
        just_loaded = (
            streak is not None and streak.task == self.kind and streak.subject == self.slot
        )
        return Cost(ticks, skips_combat_speed=just_loaded and not unit.as_written)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return reload_refusal(unit, self.slot)

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        arm = unit.arms[self.slot]
        reloading = ref.ruleset.reloading(unit, arm)
        if reloading.actions > 1 and not arm.half_loaded:
            ref.emit(LoadBegun(unit.id, arm.slot))
        elif arm.jammed:
            ref.emit(JamCleared(unit.id, arm.slot))
        else:
            ref.emit(Reloaded(unit.id, arm.slot, min(reloading.rounds, arm.room)))


def reload_refusal(unit: Unit, slot: int) -> Refusal | None:
    if slot not in unit.hands:
        return Refusal.NO_WEAPON
    arm = unit.arms[slot]
    if arm.weapon.always_ready or not arm.weapon.shoots:
        return Refusal.NEVER_RELOADS
    if arm.hooked:
        return Refusal.HOOKED
    if arm.jammed or arm.room:
        return None
    return Refusal.FULL if arm.loaded == arm.weapon.capacity else Refusal.NO_SPARE
