"""A carried weapon in a few words, for the names of abilities and for the panel."""

from skirmish.rules.model.units import CarriedWeapon, Unit


def supply(arm: CarriedWeapon) -> str:
    """What is left in it, such as "4/6 +12" for four rounds loaded of six, and twelve spare."""
    weapon = arm.weapon
    if arm.taken:
        return "taken"
    if arm.broken:
        return "broken"
    if arm.jammed:
        return "jammed"
    if weapon.kind == "melee":
        return ""
    if weapon.always_ready:
        return f"×{arm.loaded}"
    half = "½" if arm.half_loaded else ""
    return f"{arm.loaded}{half}/{weapon.capacity} +{arm.spare}"


def rounds_in_words(arm: CarriedWeapon) -> str:
    return "" if arm.weapon.kind == "melee" else f"{supply(arm)} {arm.gear.ammo} rounds."


def weapon_in_words(unit: Unit, slot: int) -> str:
    name = unit.arms[slot].weapon.name
    return f"{name} (off hand)" if slot in unit.hands[1:] else name
