"""What is done between battles: choosing who goes, and spending the pay."""

from skirmish.campaign.run import Run, Soldier, Ware
from skirmish.content.campaigns import (
    LEAST_ROSTER,
    LEAST_SQUAD,
    MOST_ROSTER,
    MOST_SQUAD,
    Campaign,
    as_entry,
)
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points
from skirmish.content.validation import Entry
from skirmish.rules.model.equipment import Armor
from skirmish.rules.model.units import HIGHEST_LEVEL, Sheet

_ITEMS_ON_SALE = 3
_RECRUIT_PRICE = 0.18
"""The share of a battle's pay that a recruit costs for each of its levels. It costs as much again
for each soldier on the roster beyond the fifth."""
_RECRUIT_LEVELS_A_BATTLE = 0.4
"""How many levels better the recruits get with each battle of the run."""
_GRENADES_A_PURCHASE = 2
_SLOWEST_FEET = 10
_FASTEST_FEET = 100


def draw_wares(campaign: Campaign, run: Run) -> list[Ware]:
    """What the camp has for sale. Prizes stay until they are taken, and the rest is drawn anew."""
    rng = run.rng("wares")
    table = campaign.table
    wares = [each for each in run.wares if not each.price and each.item]
    prizes = [campaign.ware(each.item) for each in wares]
    items = [it for it in rng.shuffled(table.wares) if campaign.ware(it) not in prizes]
    wares += [Ware(price=table.wares[item], item=item) for item in items[:_ITEMS_ON_SALE]]
    if len(run.roster) < MOST_ROSTER:
        unit = recruit(campaign, run, rng, seasoned=True)
        price = table.pay * _RECRUIT_PRICE * (unit["level"] + len(run.roster) - MOST_SQUAD)
        wares.append(Ware(price=max(1, round(price)), recruit=unit))
    return wares


def recruit(campaign: Campaign, run: Run, rng: Rng, seasoned: bool) -> Entry:
    """A new soldier. Recruits get better as the run goes on, so that losses can be replaced."""
    name = _unused_name(run, rng.shuffled(campaign.table.names))
    unit = as_entry(rng.pick(campaign.table.recruits))
    level = unit.get("level", Sheet.level) + 1 + int(_RECRUIT_LEVELS_A_BATTLE * run.battle)
    if seasoned:
        level += 1
    return unit | {"name": name, "level": min(level, HIGHEST_LEVEL)}


def _unused_name(run: Run, names: list[str]) -> str:
    """The first name that is free. When all are taken, they are numbered: Doc 2, Doc 3."""
    taken = {soldier.name for soldier in (*run.roster, *run.fallen)}
    taken |= {ware.recruit["name"] for ware in run.wares if ware.recruit}
    number = 1
    while True:
        for name in names:
            candidate = name if number == 1 else f"{name[:50]} {number}"
            if candidate not in taken:
                return candidate
        number += 1


def add_volunteers(campaign: Campaign, run: Run) -> list[Soldier]:
    """Add volunteers until the roster is back to strength, and return them."""
    rng = run.rng("volunteers")
    before = len(run.roster)
    while len(run.roster) < MOST_ROSTER and (
        len(run.roster) < LEAST_ROSTER or len(run.fit) < LEAST_SQUAD
    ):
        run.roster.append(Soldier(unit=recruit(campaign, run, rng, seasoned=False)))
    for soldier in run.roster:
        if len(run.fit) < LEAST_SQUAD:  # The roster is full of wounded, so some of them must go.
            soldier.mending = 0
    muster(campaign, run)
    return run.roster[before:]


def muster(campaign: Campaign, run: Run) -> None:
    """Choose who goes: those who went last time if they are fit, and then the strongest."""
    rules = campaign.table.rules
    ranked = sorted(
        run.fit, key=lambda it: (not it.going, -unit_points(campaign.sheet(it.unit), rules))
    )
    for soldier in run.roster:
        soldier.going = any(soldier is each for each in ranked[:MOST_SQUAD])


def equipped(campaign: Campaign, unit: Entry, item: str) -> Entry | None:
    """The unit with an item, or None if it can't use it. A gun replaces its first weapon."""
    thing = campaign.ware(item)
    carried = unit.get("weapons", [])
    if isinstance(thing, Armor):
        changed = unit | {"armor": thing.id}
        if "speed_feet" in unit:  # Keep any limp, and change only what the armor does to speed.
            worn = campaign.sheet(unit).armor
            old_armor_speed = worn.speed_feet if worn else Sheet.speed_feet
            speed = unit["speed_feet"] + thing.speed_feet - old_armor_speed
            changed["speed_feet"] = max(_SLOWEST_FEET, min(_FASTEST_FEET, speed))
    elif thing and thing.kind == "grenade":
        changed = unit | {"weapons": [*carried, {"id": thing.id, "count": _GRENADES_A_PURCHASE}]}
    else:
        pair = unit.get("ready") == 2 and thing and thing.pairs
        changed = unit | {"weapons": [{"id": item}, *carried[1:]], "ready": 2 if pair else 1}
    try:
        return changed if campaign.sheet(changed) != campaign.sheet(unit) else None
    except ValueError:
        return None


def can_buy(run: Run, ware: Ware) -> bool:
    if ware.recruit and len(run.roster) >= MOST_ROSTER:
        return False
    return ware.price <= run.money


def buy(campaign: Campaign, run: Run, ware: Ware, soldier: Soldier | None = None) -> None:
    """An item needs a soldier who can use it."""
    if ware.recruit:
        run.roster.append(Soldier(unit=ware.recruit, going=len(run.squad) < MOST_SQUAD))
    elif soldier and (unit := equipped(campaign, soldier.unit, ware.item)):
        soldier.unit = unit
    else:
        return
    run.money -= ware.price
    run.wares.remove(ware)


def gain(campaign: Campaign, soldier: Soldier, item: str) -> int | None:
    """The points that an item would add to a soldier; None if they can't use it."""
    unit = equipped(campaign, soldier.unit, item)
    if not unit:
        return None
    rules = campaign.table.rules
    return unit_points(campaign.sheet(unit), rules) - unit_points(
        campaign.sheet(soldier.unit), rules
    )
