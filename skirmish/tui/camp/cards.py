"""What the camp says of a mission, a soldier or a ware."""

from collections import Counter

from skirmish.campaign.mission_setup import squad_for
from skirmish.campaign.offers import villain_of
from skirmish.campaign.run import MOST_HOPE, Offer, Run, Soldier, Ware
from skirmish.campaign.soldiers import next_level_at, scar_cost
from skirmish.content.campaigns import MOST_ROSTER, Campaign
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
    prize = campaign.ware(mission.prize or "")
    extras = {
        prize.name if prize else "": prize,
        "a recruit": mission.recruit and len(run.roster) < MOST_ROSTER,
        "hope": mission.heartens and run.hope < MOST_HOPE,
        "more experience": offer.odds == "heavy",
    }
    return (
        ["the end of it"]
        if mission.finale
        else [f"{offer.pay} {campaign.table.currency}", *filter(extras.get, extras)]
    )


def mission_rows(campaign: Campaign, run: Run, offer: Offer, setup: Setup, width: int) -> list[Row]:
    view = setup.first_state().view("blue")
    villain = villain_of(campaign, run)
    ours = [campaign.sheet(each.unit) for each in squad_for(campaign, run, offer)]
    theirs = list(view.roster.values())
    guns = Counter(sheet.gear[0].weapon.name for sheet in theirs if sheet.gear)
    limit, favored = deadline(view)
    facts = [
        ("Goal", goal(view, "blue")),
        ("Ends", f"after {moment(view.rules, limit)}, and then {_AT_THE_LIMIT[favored]}"),
        (
            "Threat",
            f"{offer.odds} for such a job: {_strength(theirs)}, against your {_strength(ours)}",
        ),
        ("Reward", in_a_list(rewards(campaign, run, offer))),
    ]
    rows = labeled(facts, width, _GUTTER)
    if villain:
        rows += wrap(villain.met or f"{villain.name} will be there.", width, "red")
    if staying := [each.name for each in run.squad[len(ours) :]]:
        rows += wrap(
            f"Only {len(ours)} can go, so {in_a_list(staying)} would stay.", width, "title"
        )
    arms = ", ".join(name + f" ×{n}" * (n > 1) for name, n in guns.items())
    return [
        *rows,
        (),
        *wrap(description(setup.field.description, "blue"), width),
        (),
        *labeled([("Arms", arms)], width, _GUTTER),
    ]


def _strength(sheets: list[Sheet]) -> str:
    return f"{len(sheets)} worth {squad_points(sheets)} points"


def soldier_rows(
    campaign: Campaign, soldier: Soldier, width: int, living: bool = True
) -> list[Row]:
    sheet = campaign.sheet(soldier.unit)
    rules = RULESETS[campaign.table.rules]
    due = next_level_at(soldier)
    figures = f"{sheet.hit_points or rules.hit_points(sheet)} hit points, Str {sheet.strength}, "
    figures += f"Dex {sheet.dexterity}, morale {sheet.morale}"
    facts = [
        (
            "Level",
            f"{sheet.level}"
            + f", with {soldier.experience} of {due} experience" * bool(due and living),
        ),
        ("Figures", figures * living),
        ("Carries", carried(sheet)),
        ("Scars", ", ".join(f"{it} ({scar_cost(it)})" if living else it for it in soldier.scars)),
        (
            "Served",
            f"{count(soldier.battles, 'battle')}; put down {soldier.felled}"
            * bool(soldier.battles),
        ),
    ]
    rows = labeled([each for each in facts if each[1]], width, _GUTTER)
    for trait in sheet.traits if living else ():
        rows += wrap(f"{trait_name(trait)}: {TRAITS[trait].description}", width, "good", indent=2)
    if soldier.record:
        rows.append(rule(width, "Record, latest first"))
    return rows + [
        each for line in reversed(soldier.record) for each in wrap(line, width, "dim", indent=2)
    ]


def carried(sheet: Sheet) -> str:
    weapons = [
        each.weapon.name + f" ×{each.loaded}" * (each.weapon.kind == "grenade" and each.loaded > 1)
        for each in sheet.gear
    ]
    return ", ".join([*weapons, *([sheet.armor.name] if sheet.armor else [])]) or "nothing"


def ware_name(campaign: Campaign, ware: Ware) -> str:
    thing = campaign.ware(ware.item)
    if ware.recruit or not thing:
        return f"{(ware.recruit or {}).get('name')}, a recruit"
    return thing.name + " ×2" * (isinstance(thing, Weapon) and thing.kind == "grenade")


def ware_rows(campaign: Campaign, ware: Ware, width: int) -> list[Row]:
    rules = campaign.table.rules
    thing = campaign.ware(ware.item)
    if ware.recruit:
        return soldier_rows(campaign, Soldier(unit=ware.recruit), width)
    if isinstance(thing, Weapon):
        return gear_rows(
            campaign.sheet({"name": thing.name, "weapons": [thing.id]}).gear[0], rules, width
        )[1:]
    sheet = campaign.sheet({"name": ware.item, "armor": ware.item})
    return labeled(
        [*defense_card(sheet, rules), ("Speed", f"{sheet.speed_feet}', of the usual 30'")],
        width,
        _GUTTER,
    )
