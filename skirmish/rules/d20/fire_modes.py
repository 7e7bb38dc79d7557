"""The fire modes, the attacks that an order in one of them makes, and the rounds for them."""

from functools import lru_cache
from typing import Literal, NamedTuple

from skirmish.board.squares import Square
from skirmish.rules.abilities.reload import reload_refusal
from skirmish.rules.check.gear_checks import firing_arm, free_hand, unusable
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.d20.figures import one_attack_only
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.events import Fired, Reloaded
from skirmish.rules.model.scene import Scene, Volley
from skirmish.rules.model.units import CarriedWeapon, Unit
from skirmish.rules.ruleset import Reloading


class FireMode(NamedTuple):
    name: str
    attacks: int
    modifier: int
    rounds: int = 1
    extra_die: Literal["never", "always", "by five"] = "never"
    runs_short: bool = False
    """Whether it makes as many attacks as there are rounds for, rather than all or none."""


SINGLE = FireMode("single", 1, 0)
FAN = FireMode("fan", 3, -4)
FULL_AUTO = FireMode("full-auto", 3, -4, 10, "always", runs_short=True)
_QUICK_DOUBLE = FireMode("double", 2, -2)
_SLOW_DOUBLE = FireMode("double", 2, -3)

_BY_ACTION: dict[str, tuple[FireMode, ...]] = {
    "semi": (_QUICK_DOUBLE,),
    "double-action": (_QUICK_DOUBLE,),
    "double-barrel": (_QUICK_DOUBLE,),
    "single-action": (_SLOW_DOUBLE, FAN),
    "bolt": (_SLOW_DOUBLE,),
    "pump": (_SLOW_DOUBLE,),
    "lever": (FAN,),
    "auto": (_QUICK_DOUBLE, FireMode("bursts", 3, -2, 5, "always", runs_short=True), FULL_AUTO),
}
_THREE_ROUND = (
    FireMode("three-round", 1, 1, 3, "by five"),
    FireMode("three-round-double", 2, -1, 3, "by five"),
)

LOOSE_ROUNDS = 3
HURRY_PENALTY = {"magazine": -2, "loose": -4}


@lru_cache(maxsize=512)
def modes_of(weapon: Weapon) -> dict[str, FireMode]:
    modes = [SINGLE, *_BY_ACTION.get(weapon.d20_action, ())]
    if weapon.three_round:
        modes += _THREE_ROUND
    return {mode.name: mode for mode in modes}


def mode_names(unit: Unit, arm: CarriedWeapon) -> list[str]:
    """The weapon's modes, with the paired ones if it is the first of two guns in hand."""
    names = list(modes_of(arm.weapon))
    if len(unit.hands) < 2 or arm.slot != unit.hands[0]:
        return names
    shared = [name for name in names[1:] if name in modes_of(unit.held[1].weapon) and name != "fan"]
    return [*names, "paired", *(f"paired-{name}" for name in shared)]


def is_paired(name: str) -> bool:
    return name.startswith("paired")


def mode_for(arm: CarriedWeapon, name: str) -> FireMode:
    """The weapon's own mode within an order that may be a paired one."""
    return modes_of(arm.gear.weapon)["single" if name == "paired" else name.removeprefix("paired-")]


def suppresses(name: str) -> bool:
    return name.endswith(FULL_AUTO.name)


def hurried_rounds(arm: CarriedWeapon) -> int:
    return arm.room if arm.weapon.d20_feed == "magazine" else 1


def reloading(unit: Unit, arm: CarriedWeapon) -> Reloading:
    weapon = arm.weapon
    if weapon.d20_feed == "muzzle":
        return Reloading(1, actions=2)
    loose = weapon.d20_feed == "loose"
    return Reloading(min(weapon.capacity, LOOSE_ROUNDS) if loose else weapon.capacity)


def plan_volley(scene: Scene, unit: Unit, fire: Fire) -> Volley | Refusal:
    """The attacks that an order makes, as far as the weapons decide it."""
    if scene.volley and scene.actor == unit.id:
        goes_on = fire.mode == scene.volley.mode and fire.slot in (None, *range(len(unit.arms)))
        return scene.volley if goes_on and _can_finish(unit, scene.volley) else Refusal.MID_VOLLEY
    arm = firing_arm(unit, fire.slot)
    if arm is None:
        return Refusal.NO_WEAPON
    if refusal := _mode_refusal(unit, arm, fire):
        return refusal
    if fire.hurried:
        arm = arm.reloaded(hurried_rounds(arm))
    slots: list[int] = []
    guns = unit.held if is_paired(fire.mode) else [arm]
    for gun in guns:
        mode = mode_for(gun, fire.mode)
        needed = mode.rounds if mode.runs_short else mode.rounds * mode.attacks
        if refusal := unusable(unit, gun, needed):
            return refusal
        slots += [gun.slot] * min(mode.attacks, gun.loaded // mode.rounds)
    return Volley(fire.mode, tuple(slots), fire.hurried)


def _mode_refusal(unit: Unit, arm: CarriedWeapon, fire: Fire) -> Refusal | None:
    weapon = arm.weapon
    if fire.mode not in mode_names(unit, arm):
        return Refusal.NO_SUCH_MODE
    if fire.mode == FAN.name and weapon.d20_action == "single-action" and not free_hand(unit):
        return Refusal.HANDS_FULL
    if weapon.mount == "tripod" and unit.walked:
        return Refusal.NOT_BRACED
    several = is_paired(fire.mode) or mode_for(arm, fire.mode).attacks > 1
    if several and (refused := one_attack_only(unit)):
        return refused
    if not fire.hurried:
        return None
    if weapon.d20_feed not in HURRY_PENALTY:
        return Refusal.CANT_HURRY
    if len(unit.hands) == 2:
        return Refusal.HANDS_FULL
    if weapon.d20_feed == "loose" and fire.mode != SINGLE.name:
        return Refusal.NO_SUCH_MODE
    return reload_refusal(unit, arm.slot)


def can_resume(scene: Scene) -> bool:
    """Whether a paused volley names weapons that its unit has."""
    if scene.volley is None or scene.actor is None:
        return True
    return 0 <= max(scene.volley.slots, default=-1) < len(scene.units[scene.actor].arms)


def _can_finish(unit: Unit, volley: Volley) -> bool:
    """A volley that was saved under other rules may not be possible now, and can only be held."""
    paired = is_paired(volley.mode)
    for slot in set(volley.slots):
        gun = unit.arms[slot]
        if paired and slot not in unit.hands:
            return False
        if volley.mode not in mode_names(unit, unit.held[0] if paired else gun):
            return False
        if volley.hurried and gun.weapon.d20_feed not in HURRY_PENALTY:
            return False
        if gun.loaded < mode_for(gun, volley.mode).rounds * volley.slots.count(slot):
            return False
    return True


def hurried_reload(unit: Unit, volley: Volley) -> Reloaded:
    arm = unit.arms[volley.slots[0]]
    return Reloaded(unit.id, arm.slot, hurried_rounds(arm), hurried=True)


def shot_fired(unit: Unit, slot: int, volley: Volley, at: Square) -> Fired:
    return Fired(unit.id, slot, volley.mode, mode_for(unit.arms[slot], volley.mode).rounds, at)
