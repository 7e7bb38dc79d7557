"""What a unit may do with its gear and its hands, in both rulesets."""

from skirmish.board.sight import sees
from skirmish.board.squares import DIRECTIONS, Square, touch
from skirmish.board.terrain import OPEN_DOOR
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import CloseDoor, Draw, Handling, Strike, SwapHands, Unhook
from skirmish.rules.model.equipment import Profile
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Arm, Unit

FAST_DRAW = 2


def ready_arms(unit: Unit, off_hand: bool = False) -> list[Arm]:
    """What the unit could shoot with: what is in hand, then any weapon that needs no drawing.

    `off_hand` says whether a second gun may be fired, as it may under d20.
    """
    held = unit.held[: 1 + off_hand]
    others = [arm for arm in unit.arms if arm.gear.weapon.at_hand and arm not in held]
    return [arm for arm in held + others if arm.gear.weapon.shoots]


def firing_arm(unit: Unit, slot: int | None) -> Arm | None:
    """The weapon that a `Fire` names."""
    if slot is None:
        main = unit.main
        return main if main and main.gear.weapon.shoots else None
    return next((arm for arm in ready_arms(unit, off_hand=True) if arm.slot == slot), None)


def fire_slot(unit: Unit, arm: Arm) -> int | None:
    """The value of `Fire.slot` for this weapon: None if it is in the main hand."""
    return None if unit.hands[:1] == (arm.slot,) else arm.slot


def watch_arm(unit: Unit, off_hand: bool = False) -> Arm | None:
    """The weapon that a watch shot is taken with."""
    return next((arm for arm in ready_arms(unit, off_hand) if not unusable(unit, arm)), None)


def grenades(unit: Unit) -> list[Arm]:
    return [arm for arm in unit.arms if arm.gear.weapon.kind == "grenade"]


def strikes(unit: Unit) -> list[Profile]:
    """The ways that the unit could strike now."""
    arms = unit.held + [arm for arm in unit.arms if arm.gear.weapon.hands == "0"]
    profiles = [profile for arm in arms for profile in arm.gear.strikes]
    return list({profile.id: profile for profile in (*profiles, unit.sheet.fist)}.values())


def strike_profile(unit: Unit, name: str) -> Profile | None:
    return next((profile for profile in strikes(unit) if profile.id == name), None)


def profile_for(unit: Unit, strike: Strike) -> Profile:
    """The profile of a strike that is allowed."""
    profile = strike_profile(unit, strike.profile)
    if profile is None:
        raise Refused(Refusal.NO_WEAPON)
    return profile


def free_hand(unit: Unit) -> bool:
    return len(unit.hands) < 2 and not unit.sheet.shield


def lugs_tripod(unit: Unit) -> bool:
    return any(arm.gear.weapon.mount == "tripod" for arm in unit.held)


def draw_modifier(unit: Unit, slot: int) -> int:
    return unit.arms[slot].gear.draw + FAST_DRAW * ("fast-draw" in unit.sheet.traits)


def hands_after(unit: Unit, draw: Draw) -> tuple[int, ...]:
    return (unit.hands[0], draw.slot) if draw.off_hand else (draw.slot,)


def unusable(unit: Unit, arm: Arm, rounds: int = 1) -> Refusal | None:
    if arm.broken:
        return Refusal.BROKEN
    if unit.sheet.shield and arm.gear.weapon.hands == "2":
        return Refusal.HANDS_FULL
    if arm.jammed:
        return Refusal.JAMMED
    if arm.loaded < rounds:
        return Refusal.TOO_FEW_ROUNDS if arm.loaded else Refusal.EMPTY
    return None


def watch_refusal(unit: Unit, off_hand: bool = False) -> Refusal | None:
    if watch_arm(unit, off_hand):
        return None
    arms = ready_arms(unit)
    return unusable(unit, arms[0]) if arms else Refusal.NO_WEAPON


def reload_refusal(unit: Unit, slot: int) -> Refusal | None:
    if slot not in unit.hands:
        return Refusal.NO_WEAPON
    arm = unit.arms[slot]
    if arm.weapon.at_hand or not arm.weapon.shoots:
        return Refusal.NEVER_RELOADS
    if arm.hooked:
        return Refusal.HOOKED
    if arm.jammed or arm.room:
        return None
    return Refusal.FULL if arm.loaded == arm.weapon.capacity else Refusal.NO_SPARE


def handling_actions(scene: Scene, unit: Unit) -> list[Handling]:
    """The draws and other small actions that are worth listing."""
    actions: list[Handling] = []
    for arm in unit.arms:
        for draw in Draw(arm.slot), Draw(arm.slot, off_hand=True):
            if not _draw_refusal(unit, draw):
                actions.append(draw)
    if len(unit.hands) == 2:
        actions.append(SwapHands())
    actions += [Unhook(arm.slot) for arm in unit.held if arm.hooked]
    (x, y), board = unit.at, scene.board
    neighbors = [(x + dx, y + dy) for dx, dy in DIRECTIONS if board.grid.holds((x + dx, y + dy))]
    return actions + [CloseDoor(at) for at in neighbors if board.glyph(at) == OPEN_DOOR]


def handling_refusal(scene: Scene, unit: Unit, action: Handling) -> Refusal | None:
    match action:
        case Draw():
            return _draw_refusal(unit, action)
        case SwapHands():
            return None if len(unit.hands) == 2 else Refusal.NO_PAIR
        case Unhook(slot):
            if slot not in unit.hands:
                return Refusal.NO_WEAPON
            return None if unit.arms[slot].hooked else Refusal.NOT_HOOKED
        case CloseDoor(at):
            return _door_refusal(scene, unit, at)


def _draw_refusal(unit: Unit, draw: Draw) -> Refusal | None:
    if not 0 <= draw.slot < len(unit.arms):
        return Refusal.NO_WEAPON
    arm, main = unit.arms[draw.slot], unit.main
    if arm.broken:
        return Refusal.BROKEN
    if arm.weapon.at_hand:
        return Refusal.NEEDS_NO_DRAW
    if unit.sheet.shield and (draw.off_hand or arm.weapon.hands == "2"):
        return Refusal.HANDS_FULL
    if not draw.off_hand:
        return Refusal.IN_HAND if unit.hands == (draw.slot,) else None
    if draw.slot in unit.hands:
        return Refusal.IN_HAND
    return None if main and main.weapon.pairs and arm.weapon.pairs else Refusal.NO_PAIR


def _door_refusal(scene: Scene, unit: Unit, at: Square) -> Refusal | None:
    if not scene.board.grid.holds(at) or scene.board.glyph(at) != OPEN_DOOR:
        return Refusal.NO_DOOR
    if not (touch(unit.at, at) and sees(scene.board, unit.at, at)):
        return Refusal.NOT_TOUCHING
    return Refusal.TAKEN if scene.unit_at(at) else None
