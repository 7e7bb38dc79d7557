"""What a unit may do with its gear and its hands, in both rulesets."""

from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Strike
from skirmish.rules.model.dice import Dice, parse_dice
from skirmish.rules.model.equipment import Profile
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import CarriedWeapon, Unit

CHARGE_DICE = Dice((8,) * 4)


def ready_arms(unit: Unit, off_hand: bool = False) -> list[CarriedWeapon]:
    """What the unit could shoot with: what is in hand, then any weapon that needs no drawing.

    `off_hand` says whether a second gun may be fired, as it may under d20.
    """
    arms = unit.arms
    hands = unit.hands if off_hand else unit.hands[:1]
    ready = [arms[slot] for slot in hands if arms[slot].gear.weapon.shoots]
    for arm in arms:
        if arm.gear.weapon.always_ready and arm.gear.weapon.shoots and arm.slot not in hands:
            ready.append(arm)
    return ready


def firing_arm(unit: Unit, slot: int | None) -> CarriedWeapon | None:
    """The weapon that a `Fire` names."""
    if slot is None:
        main = unit.main
        return main if main and main.gear.weapon.shoots else None
    return next((arm for arm in ready_arms(unit, off_hand=True) if arm.slot == slot), None)


def fire_slot(unit: Unit, arm: CarriedWeapon) -> int | None:
    """The value of `Fire.slot` for this weapon: None if it is in the main hand."""
    return None if unit.hands[:1] == (arm.slot,) else arm.slot


def watch_arm(unit: Unit, off_hand: bool = False) -> CarriedWeapon | None:
    """The weapon that a watch shot is taken with."""
    return next((arm for arm in ready_arms(unit, off_hand) if not unusable(unit, arm)), None)


def grenades(unit: Unit) -> list[CarriedWeapon]:
    return [arm for arm in unit.arms if arm.gear.weapon.kind == "grenade"]


def strikes(unit: Unit) -> list[Profile]:
    """The ways that the unit could strike now."""
    arms = unit.held + [arm for arm in unit.arms if arm.gear.weapon.hands == "0"]
    profiles = [profile for arm in arms for profile in arm.gear.strikes]
    return list({profile.id: profile for profile in (*profiles, unit.sheet.fist)}.values())


def strike_profile(unit: Unit, name: str) -> Profile | None:
    return next((profile for profile in strikes(unit) if profile.id == name), None)


def blow_dice(unit: Unit, profile: Profile) -> Dice:
    dice = parse_dice(profile.damage)
    if unit.has(Perk.HEAVY_BLOWS):
        dice = dice.plus(dice)
    return dice.plus(CHARGE_DICE) if unit.has(Perk.CHARGING_BLOWS) else dice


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


def unusable(unit: Unit, arm: CarriedWeapon, rounds: int = 1) -> Refusal | None:
    if arm.broken:
        return Refusal.BROKEN
    if unit.sheet.shield and arm.gear.weapon.hands == "2":
        return Refusal.HANDS_FULL
    if arm.jammed:
        return Refusal.JAMMED
    if arm.loaded < rounds:
        return Refusal.TOO_FEW_ROUNDS if arm.loaded else Refusal.EMPTY
    return None


def is_beast(unit: Unit) -> bool:
    """Whether it has teeth or claws, and so no hands."""
    return any(arm.weapon.hands == "0" for arm in unit.arms)


def of_use(arm: CarriedWeapon) -> bool:
    """Whether the weapon could still hurt anyone, after a draw or a reload."""
    supplied = arm.weapon.kind == "melee" or arm.loaded + arm.spare > 0
    return supplied and not arm.broken and arm.weapon.effect != "smoke"
