"""What the camp says of a mission, a soldier or a ware."""

from collections import Counter

from skirmish.campaign.cast import squad_for
from skirmish.campaign.run import Offer, Run, Soldier, Ware
from skirmish.campaign.soldiers import next_level_at, scar_cost
from skirmish.campaign.villains import villain_of
from skirmish.content.campaigns import Campaign
from skirmish.content.points import squad_points
from skirmish.narration.cards import defense_card, trait_name
from skirmish.narration.labels import moment
from skirmish.narration.objectives import deadline, description, goal
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.model.units import Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.cards import gear_rows
from skirmish.tui.kit.text import Row, labeled, rule, wrap
from skirmish.wording import count, in_a_list

_GUTTER = 8
_AT_THE_LIMIT = {"blue": "you win", "red": "you lose", None: "the side that is ahead wins"}


def rewards(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    mission = campaign.table.missions[offer.mission]
    if mission.finale:
        return ["victory in the campaign"]
    found = [f"{offer.pay} {campaign.table.currency}"]
    if prize := campaign.ware(mission.prize or ""):
        found.append(prize.name)
    if mission.recruit and len(run.roster) < campaign.most_soldiers:
        found.append("a recruit")
    if mission.heartens and run.hope < campaign.table.hope:
        found.append("1 hope")
    if offer.odds == "heavy":
        found.append("more experience")
    return found


def mission_rows(campaign: Campaign, run: Run, offer: Offer, setup: Setup, width: int) -> list[Row]:
    view = setup.first_state().view("blue")
    villain = villain_of(campaign, run, offer.mission)
    ours = [campaign.sheet(each.unit) for each in squad_for(campaign, run, offer)]
    red = [it for it in setup.placements if it.side == "red"]
    # The offer's troops count even if they come as help. A mission's own surprises do not.
    theirs = [*view.roster.values(), *(it.sheet for it in red[: len(offer.enemies)] if it.late)]
    guns = Counter(sheet.gear[0].weapon.name for sheet in theirs if sheet.gear)
    limit, favored = deadline(view)
    threat = (
        f"{offer.odds.title()} for this kind of mission. They have {_strength(theirs, campaign)}, "
        f"and you have {_strength(ours, campaign)}."
    )
    facts = [
        ("Goal", goal(view, "blue")),
        ("Limit", f"After {moment(view.rules, limit)}, {_AT_THE_LIMIT[favored]}."),
        ("Threat", threat),
        ("Reward", in_a_list(rewards(campaign, run, offer))),
    ]
    rows = labeled(facts, width, _GUTTER)
    if villain:
        rows += wrap(villain.met or f"{villain.name} will be there.", width, "red")
    if staying := [each.name for each in run.squad[len(ours) :]]:
        rows += wrap(
            f"Only {len(ours)} can go, so {in_a_list(staying)} would stay in camp.", width, "title"
        )
    arms = ", ".join(_with_count(name, n) for name, n in guns.items())
    rows += [(), *wrap(description(setup.field.description, "blue"), width)]
    if guns:
        rows += [(), *wrap(f"The enemy carries: {arms}.", width)]
    return rows


def _with_count(name: str, number: int) -> str:
    return f"{name} ×{number}" if number > 1 else name


def _strength(sheets: list[Sheet], campaign: Campaign) -> str:
    return f"{count(len(sheets), 'unit')} worth {squad_points(sheets, campaign.table.rules)} points"


def soldier_rows(
    campaign: Campaign, soldier: Soldier, width: int, living: bool = True
) -> list[Row]:
    """A fallen soldier's card leaves out what matters only in a battle to come."""
    sheet = campaign.sheet(soldier.unit)
    rows = labeled(_soldier_facts(campaign, soldier, living), width, _GUTTER)
    if living:
        for trait in sheet.traits:
            text = f"{trait_name(trait)}: {TRAITS[trait].description}"
            rows += wrap(text, width, "good", indent=2)
    if soldier.record:
        rows.append(rule(width, "History, latest first"))
    for line in reversed(soldier.record):
        rows += wrap(line, width, "dim", indent=2)
    return rows


def _soldier_facts(campaign: Campaign, soldier: Soldier, living: bool) -> list[tuple[str, str]]:
    sheet = campaign.sheet(soldier.unit)
    level = str(sheet.level)
    needed = next_level_at(soldier)
    if living and needed:
        level += f". Has {soldier.experience} experience, and needs {needed} for the next level."
    facts = [("Level", level)]
    if living:
        hit_points = sheet.hit_points or RULESETS[campaign.table.rules].hit_points(sheet)
        stats = f"{hit_points} hit points, strength {sheet.strength}, "
        stats += f"dexterity {sheet.dexterity}, morale {sheet.morale}"
        facts.append(("Stats", stats))
    facts.append(("Carries", carried(sheet)))
    if soldier.scars:
        scars = [f"{scar} ({scar_cost(scar)})" if living else scar for scar in soldier.scars]
        facts.append(("Scars", ", ".join(scars)))
    if soldier.battles:
        served = f"{count(soldier.battles, 'battle')}, and put down {soldier.felled} of the enemy"
        facts.append(("Served", served))
    return facts


def carried(sheet: Sheet) -> str:
    names = []
    for gear in sheet.gear:
        number = gear.loaded if gear.weapon.kind == "grenade" else 1
        names.append(_with_count(gear.weapon.name, number))
    if sheet.armor:
        names.append(sheet.armor.name)
    return ", ".join(names) or "nothing"


def ware_name(campaign: Campaign, ware: Ware) -> str:
    thing = campaign.ware(ware.item)
    if ware.recruit or not thing:
        return f"{(ware.recruit or {}).get('name')}, a recruit"
    if isinstance(thing, Weapon) and thing.kind == "grenade":
        return f"{thing.name} ×2"
    return thing.name


def ware_rows(campaign: Campaign, ware: Ware, width: int) -> list[Row]:
    rules = campaign.table.rules
    thing = campaign.ware(ware.item)
    if ware.recruit:
        return soldier_rows(campaign, Soldier(unit=ware.recruit), width)
    if isinstance(thing, Weapon):
        sheet = campaign.sheet({"name": thing.name, "weapons": [thing.id]})
        return gear_rows(sheet.gear[0], rules, width)[1:]  # The first row is its name.
    sheet = campaign.sheet({"name": ware.item, "armor": ware.item})
    speed = "Speed", f"{sheet.speed_feet}', where 30' is usual"
    return labeled([*defense_card(sheet, rules), speed], width, _GUTTER)
