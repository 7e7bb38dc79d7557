"""What the camp says of a mission or a soldier."""

from collections import Counter

from skirmish.campaign.bonds import BOND_HIT_POINTS, BOND_MORALE
from skirmish.campaign.camp import has_a_recruit
from skirmish.campaign.cast import needed_for, squad_for
from skirmish.campaign.danger import DangerLevel, danger_of
from skirmish.campaign.epilogues import epilogue
from skirmish.campaign.results import in_words, with_their_names
from skirmish.campaign.run import Offer, Run, Soldier
from skirmish.campaign.soldiers import next_level_at, scar_cost
from skirmish.campaign.villains import villain_of, villain_words
from skirmish.campaign.voices import entry_of
from skirmish.content.campaign_tables import Result
from skirmish.content.campaigns import Campaign
from skirmish.narration.cards import trait_name
from skirmish.narration.labels import moment
from skirmish.narration.objectives import deadline, description, goal
from skirmish.narration.warnings import kind_name
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.model.units import HIGHEST_LEVEL, Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.kit.text import Row, labeled, rule, wrap
from skirmish.wording import capital, count, in_a_list

GUTTER = 8
_AT_THE_LIMIT = {"blue": "you win", "red": "you lose", None: "the side that is ahead wins"}


_DANGERS: dict[DangerLevel, tuple[str, str]] = {
    "light": ("good", "You should win this."),
    "fair": ("text", "The odds are with you, but someone may fall."),
    "heavy": ("title", "There is a real chance of losing."),
    "deadly": ("bad", "You are more likely to lose than to win."),
}


def pay_for(campaign: Campaign, offer: Offer) -> int:
    won = campaign.table.missions[offer.mission].won
    return offer.pay + (won.money if won else 0)


def _brings(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    table = campaign.table
    mission = table.missions[offer.mission]
    if campaign.is_finale(offer.mission):
        return ["victory in the campaign"]
    won = mission.won or Result()
    pay = pay_for(campaign, offer)
    found = [f"{pay} {table.currency}"] if pay and campaign.has_money else []
    if prize := campaign.ware(mission.prize or ""):
        found.append(prize.name)
    if mission.recruit and has_a_recruit(campaign, run):
        found.append("a recruit")
    if mission.heartens and run.hope < table.hope:
        found.append("+1 hope")
    if offer.odds == "heavy":
        found.append("more experience")
    hope = min(won.hope, table.hope - run.hope)
    return found + in_words(campaign, run, won.model_copy(update={"money": 0, "hope": hope}))


def _may_bring(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    """What hangs on an objective, and so may not come with a win."""
    results = campaign.table.missions[offer.mission].met.values()
    return [words for result in results for words in in_words(campaign, run, result)]


def _losing_costs(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    if campaign.must_be_won(offer.mission):
        return []
    mission = campaign.table.missions[offer.mission]
    costs = in_words(campaign, run, mission.lost or mission.left)
    if costs and not mission.lost and len(run.offers) > 1:
        return ["the same as if it is left"]
    return costs


def _leaving_costs(campaign: Campaign, run: Run, offer: Offer) -> list[str]:
    mission = campaign.table.missions[offer.mission]
    if len(run.offers) < 2 or not (mission.left or campaign.in_order):
        return []
    return [*in_words(campaign, run, mission.left), "this chance won't come again"]


def _enemy_in_words(setup: Setup, offer: Offer) -> str:
    """The offer's troops count even if they come as help. A mission's own are only hinted at."""
    red = [it for it in setup.placements if it.side == "red"]
    known = [it.sheet for n, it in enumerate(red) if n < len(offer.enemies) or not it.late]
    kinds = Counter(
        kind_name(it.kind) for it in known if it.kind not in (None, "trooper") and it.kind
    )
    among = ", ".join(_with_count(kind, number) for kind, number in kinds.items())
    words = f"{len(known)} that you know of" + (f" ({among})" if among else "")
    return f"{words}, and more may come." if len(red) > len(known) else f"{words}."


def mission_rows(campaign: Campaign, run: Run, offer: Offer, setup: Setup, width: int) -> list[Row]:
    view = setup.first_state().view("blue")
    limit, favored = deadline(view)
    danger = danger_of(campaign, run, offer)
    role, meaning = _DANGERS[danger]
    rows = labeled([("Goal", goal(view, "blue"))], width, GUTTER)
    for label, *spans in labeled([("Danger", f"{danger.title()}. {meaning}")], width, GUTTER):
        rows.append((label, *(span._replace(role=role) for span in spans)))
    facts = [
        ("Enemy", _enemy_in_words(setup, offer)),
        ("Brings", _as_a_sentence(_brings(campaign, run, offer))),
        ("At best", _as_a_sentence(_may_bring(campaign, run, offer))),
        ("If left", _as_a_sentence(_leaving_costs(campaign, run, offer))),
        ("If lost", _as_a_sentence(_losing_costs(campaign, run, offer))),
        ("Limit", f"After {moment(view.rules, limit)}, {_AT_THE_LIMIT[favored]}."),
    ]
    rows += labeled([fact for fact in facts if fact[1]], width, GUTTER)
    rows += _squad_rows(campaign, run, offer, width)
    if villain_of(campaign, run, offer.mission):
        rows += wrap(villain_words(campaign, run), width, "red")
    rows += [(), *wrap(description(setup.field.description, "blue"), width)]
    return rows


def _as_a_sentence(parts: list[str]) -> str:
    return capital("; ".join(part.removesuffix(".") for part in parts)) + "." if parts else ""


def _squad_rows(campaign: Campaign, run: Run, offer: Offer, width: int) -> list[Row]:
    """How the squad that would go differs from the one that the player has marked."""
    squad = squad_for(campaign, run, offer)
    sentences = []
    if needed := needed_for(campaign.table.missions[offer.mission], run):
        sentences.append(f"{in_a_list([each.name for each in needed])} must go.")
    if added := [each.name for each in squad if not each.going and each not in needed]:
        sentences.append(f"{in_a_list(added)} would go too.")
    if staying := [each.name for each in run.squad if each not in squad]:
        sentences.append(f"Only {len(squad)} can go, so {in_a_list(staying)} would stay in camp.")
    return wrap(" ".join(sentences), width, "title") if sentences else []


def _with_count(name: str, number: int) -> str:
    return f"{name} ×{number}" if number > 1 else name


def soldier_rows(campaign: Campaign, run: Run, soldier: Soldier, width: int) -> list[Row]:
    """For the dead, and once the run is over, it has an epilogue in place of the figures."""
    entry = entry_of(campaign, soldier)
    rows = []
    if entry and entry.past:
        rows += [*wrap(with_their_names(run, entry.past), width), ()]
    if run.ending or soldier in run.fallen:
        rows += wrap(epilogue(campaign, run, soldier), width, "title")
    else:
        rows += labeled(_soldier_facts(campaign, run, soldier), width, GUTTER)
        for trait in campaign.sheet(soldier.unit).traits:
            text = f"{trait_name(trait)}: {TRAITS[trait].description}"
            rows += wrap(text, width, "good", indent=2)
    if soldier.record:
        rows.append(rule(width, "History, latest first"))
    for line in reversed(soldier.record):
        rows += wrap(with_their_names(run, line), width, "dim", indent=2)
    return rows


def _soldier_facts(campaign: Campaign, run: Run, soldier: Soldier) -> list[tuple[str, str]]:
    sheet = campaign.sheet(soldier.unit)
    level = str(sheet.level)
    if (needed := next_level_at(soldier)) and sheet.level < HIGHEST_LEVEL:
        level += f". Has {soldier.experience} experience, and needs {needed} for the next level."
    hit_points = sheet.hit_points or RULESETS[campaign.table.rules].hit_points(sheet)
    stats = f"{hit_points} hit points, strength {sheet.strength}, "
    stats += f"dexterity {sheet.dexterity}, morale {sheet.morale}"
    facts = [("Level", level), ("Stats", stats), ("Carries", carried(sheet))]
    if (friend := run.soldier(soldier.friend)) and friend not in run.departed:
        gain = f"Together each has +{BOND_HIT_POINTS} hit points and +{BOND_MORALE} morale."
        facts.append(
            ("Friend", f"{friend.name}. {gain}" if friend in run.roster else f"† {friend.name}")
        )
    if soldier.scars:
        facts.append(("Scars", ", ".join(f"{scar} ({scar_cost(scar)})" for scar in soldier.scars)))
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
