"""A weapon's or a unit's figures as labeled rows."""

from skirmish import wording
from skirmish.narration import labels
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.kinds import KINDS, KindId
from skirmish.rules.model.scene import RulesId, Scene
from skirmish.rules.model.traits import TRAITS, TraitId
from skirmish.rules.model.units import Sheet, Unit
from skirmish.rules.ruleset import RULESETS, Card
from skirmish.wording import listed

_HANDS = {"0": "no hands", "1": "one hand", "1-heavy": "one hand, heavy", "2": "two hands"}


def weapon_card(gear: Gear, rules: RulesId) -> Card:
    weapon = gear.weapon
    burst = f"{weapon.blast}d6 blast, {wording.count(weapon.fragments, 'fragment')}"
    holds = wording.count(weapon.capacity, "round")
    ammo = "" if gear.ammo == "ordinary" else f"{gear.ammo} rounds"
    card = [
        ("Kind", listed(weapon.era, weapon.kind, _HANDS[weapon.hands], weapon.mount)),
        ("Damage", listed(str(gear.damage) if gear.damage.sides else "", weapon.effect)),
        ("Burst", burst if weapon.blast or weapon.fragments else ""),
        ("Holds", holds if weapon.shoots and not weapon.always_ready else ""),
        ("Fitted", listed(*gear.accessories, ammo)),
    ]
    if weapon.kind != "melee":
        card += RULESETS[rules].weapon_card(gear)
    blows = [blow for profile in gear.strikes for blow in profile.blows]
    card.append(("Strikes", listed(*(f"{each.name} {each.damage}" for each in blows))))
    card.append(("House", _house_rules(gear, rules)))
    return [(name, text) for name, text in card if text]


def _house_rules(gear: Gear, rules: RulesId) -> str:
    """The figures on the card that are house rules, given by neither published ruleset."""
    weapon = gear.weapon
    if weapon.origin == "house":
        return "the weapon is our own"
    if weapon.kind == "melee":
        return ""
    figures = list(RULESETS[rules].house_figures(gear))
    if weapon.mount:
        figures.append(f"the {weapon.mount}")
    if weapon.three_round:
        figures.append("the 3-round setting")
    return "; ".join(figures)


def defense_card(sheet: Sheet, rules: RulesId) -> Card:
    card = dict(RULESETS[rules].defense_card(sheet))
    card["Armor"] = listed(
        card.get("Armor", ""),
        "shield" if sheet.shield else "",
        f"natural armor {sheet.natural_armor}" if sheet.natural_armor else "",
    )
    return [(name, text) for name, text in card.items() if text]


def unit_card(scene: Scene, unit: Unit) -> Card:
    sheet = unit.sheet
    abilities = f"Str {sheet.strength}, Dex {sheet.dexterity}, morale {sheet.morale}"
    return [
        ("Health", listed(f"{unit.hp}/{unit.max_hp} hit points", *labels.states(scene, unit))),
        *kind_card(sheet),
        ("Level", listed(str(sheet.level), abilities)),
        *((trait_name(trait), TRAITS[trait].description) for trait in sheet.traits),
        *defense_card(sheet, scene.rules),
    ]


def kind_card(sheet: Sheet) -> Card:
    """What a unit's kind does, and what beats it."""
    if sheet.kind is None:
        return []
    kind = KINDS[sheet.kind]
    return [(trait_name(sheet.kind), kind.rule.description), ("Beaten by", kind.beaten_by)]


def trait_name(trait: TraitId | KindId) -> str:
    return trait.replace("-", " ").capitalize()
