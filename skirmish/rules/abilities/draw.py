"""Changing weapons: drawing one, swapping hands, and taking a gun off its rig."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.abilities.weapon_words import rounds_in_words, weapon_in_words
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.events import Drew, Unhooked
from skirmish.rules.model.round_events import DrewLate
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.resolve.referee import Referee

QUICK_DRAW_BONUS = 2
LATE_DRAW_INITIATIVE = -3
DRAW_TICKS = 10
TICKS_SAVED_A_POINT = 2


@dataclass(frozen=True)
class Draw(Ability):
    """Take a weapon in hand."""

    slot: int
    off_hand: bool = False
    quick: bool = False
    """d20: draw to use it this same round, at a cost in initiative."""
    kind: Literal["draw"] = field(default="draw", repr=False)

    name = "Draw"
    doing = "drawing"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        draws = []
        for arm in unit.arms:
            for draw in cls(arm.slot), cls(arm.slot, off_hand=True):
                if draw.refusal(scene, unit):
                    continue
                if not scene.clocked and arm.slot not in unit.hands:
                    draws.append(replace(draw, quick=True))
                draws.append(draw)
        return draws

    def label(self, scene: Scene, unit: Unit) -> str:
        weapon = weapon_in_words(unit, self.slot)
        if self.slot in unit.hands:
            return f"Hold only {weapon}"
        label = f"Quick-draw {weapon}" if self.quick else f"Draw {weapon}"
        return f"{label} as a second gun" if self.off_hand else label

    def explanation(self, scene: Scene, unit: Unit) -> str:
        rounds = rounds_in_words(unit.arms[self.slot])
        if not self.quick:
            return rounds
        return f"Use it this round, at {late_draw(unit, self.slot):+} initiative. {rounds}".strip()

    def cost(self, unit: Unit) -> Cost:
        ticks = DRAW_TICKS - TICKS_SAVED_A_POINT * draw_modifier(unit, self.slot)
        return Cost(ticks, ends_turn=not self.quick)

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self.quick and scene.clocked:
            return Refusal.NOT_IN_THESE_RULES
        if self.quick and unit.walked:
            return Refusal.MOVED
        if self.quick and unit.drew_late:
            return Refusal.DREW
        if not 0 <= self.slot < len(unit.arms) or unit.arms[self.slot].taken:
            return Refusal.NO_WEAPON
        return self._weapon_refusal(unit, unit.arms[self.slot])

    def _weapon_refusal(self, unit: Unit, arm: CarriedWeapon) -> Refusal | None:
        if arm.broken:
            return Refusal.BROKEN
        if arm.weapon.always_ready:
            return Refusal.NEEDS_NO_DRAW
        if unit.sheet.shield and (self.off_hand or arm.weapon.hands == "2"):
            return Refusal.HANDS_FULL
        if not self.off_hand:
            return Refusal.IN_HAND if unit.hands == (self.slot,) else None
        if self.slot in unit.hands:
            return Refusal.IN_HAND
        if unit.main and unit.main.weapon.pairs and arm.weapon.pairs:
            return None
        return Refusal.NO_PAIR

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        hold(ref, unit, (unit.hands[0], self.slot) if self.off_hand else (self.slot,))
        if self.quick:
            ref.emit(DrewLate(unit.id, late_draw(unit, self.slot)))


@dataclass(frozen=True)
class SwapHands(Ability):
    """Make the off hand's gun the main one."""

    kind: Literal["swap"] = field(default="swap", repr=False)

    name = "Swap hands"
    doing = "swapping"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls()] if len(unit.hands) == 2 else []

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        return None if len(unit.hands) == 2 else Refusal.NO_PAIR

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        main_hand, off_hand = unit.hands
        hold(ref, unit, (off_hand, main_hand))


@dataclass(frozen=True)
class Unhook(Ability):
    """Take a gun off its swivel rig."""

    slot: int
    kind: Literal["unhook"] = field(default="unhook", repr=False)

    name = "Unhook"
    doing = "unhooking"

    @classmethod
    def offers(cls, scene: Scene, unit: Unit) -> list[Self]:
        return [cls(arm.slot) for arm in unit.held if arm.hooked]

    def label(self, scene: Scene, unit: Unit) -> str:
        return f"Unhook {weapon_in_words(unit, self.slot)}"

    def explanation(self, scene: Scene, unit: Unit) -> str:
        return rounds_in_words(unit.arms[self.slot])

    def refusal(self, scene: Scene, unit: Unit) -> Refusal | None:
        if self.slot not in unit.hands:
            return Refusal.NO_WEAPON
        return None if unit.arms[self.slot].hooked else Refusal.NOT_HOOKED

    def carry_out(self, ref: Referee, unit: Unit) -> None:
        ref.emit(Unhooked(unit.id, self.slot))


def hold(ref: Referee, unit: Unit, hands: tuple[int, ...]) -> None:
    """Put these weapons in the unit's hands. A stowed gun that has a rig goes back on it."""
    hooked = tuple(arm.slot for arm in unit.arms if arm.gear.hooks and arm.slot not in hands)
    ref.emit(Drew(unit.id, hands, hooked))


def draw_modifier(unit: Unit, slot: int) -> int:
    modifier = unit.arms[slot].gear.draw
    if unit.has(Perk.QUICK_DRAW):
        modifier += QUICK_DRAW_BONUS
    return modifier


def late_draw(unit: Unit, slot: int) -> int:
    """The change in initiative for drawing a weapon and using it in the same round."""
    change = LATE_DRAW_INITIATIVE + draw_modifier(unit, slot)
    return change if unit.as_written else min(0, change)
