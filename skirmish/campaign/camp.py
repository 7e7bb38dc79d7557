"""What is done between battles: choosing who goes, and spending the pay."""

from itertools import count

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
"""Of a battle's pay, for each level and for each soldier beyond the fifth on the roster."""


def draw_wares(campaign: Campaign, run: Run) -> list[Ware]:
    """Prizes stay until they are taken. The rest are new after each battle."""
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
    """Recruits are better as the run goes on, so that losses can be made good."""
    taken = {each.name for each in (*run.roster, *run.fallen)} | {
        it.recruit["name"] for it in run.wares if it.recruit
    }
    names = rng.shuffled(campaign.table.names)
    numbered = (f"{name[:50]} {n}" if n > 1 else name for n in count(1) for name in names)
    unit = as_entry(rng.pick(campaign.table.recruits))
    level = unit.get("level", Sheet.level) + 1 + 2 * run.battle // 5 + seasoned
    return unit | {
        "name": next(it for it in numbered if it not in taken),
        "level": min(level, HIGHEST_LEVEL),
    }


def fill_the_gaps(campaign: Campaign, run: Run) -> list[Soldier]:
    """Volunteers bring the roster back to strength. Returns them."""
    rng = run.rng("volunteers")
    before = len(run.roster)
    while len(run.roster) < MOST_ROSTER and (
        len(run.roster) < LEAST_ROSTER or len(run.fit) < LEAST_SQUAD
    ):
        run.roster.append(Soldier(unit=recruit(campaign, run, rng, seasoned=False)))
    for soldier in run.roster:  # With a full roster of wounded, some must go as they are.
        soldier.mending *= len(run.fit) >= LEAST_SQUAD
    muster(campaign, run)
    return run.roster[before:]


def muster(campaign: Campaign, run: Run) -> None:
    """Keep those who went last time if they are fit, and fill up with the strongest."""
    ranked = sorted(run.fit, key=lambda it: (not it.going, -unit_points(campaign.sheet(it.unit))))
    for soldier in run.roster:
        soldier.going = any(soldier is each for each in ranked[:MOST_SQUAD])


def equipped(campaign: Campaign, unit: Entry, item: str) -> Entry | None:
    """The unit with an item, or None if it can't use it. A gun replaces its first weapon."""
    thing = campaign.ware(item)
    carried = unit.get("weapons", [])
    if isinstance(thing, Armor):
        changed = unit | {"armor": thing.id}
        if "speed_feet" in unit:  # A limp stays as it is, and the old armor's weight goes.
            worn = campaign.sheet(unit).armor
            gain = thing.speed_feet - (worn.speed_feet if worn else Sheet.speed_feet)
            changed["speed_feet"] = max(10, min(100, unit["speed_feet"] + gain))
    elif thing and thing.kind == "grenade":
        changed = unit | {"weapons": [*carried, {"id": thing.id, "count": 2}]}
    else:
        pair = unit.get("ready") == 2 and thing and thing.pairs
        changed = unit | {"weapons": [{"id": item}, *carried[1:]], "ready": 2 if pair else 1}
    try:
        return changed if campaign.sheet(changed) != campaign.sheet(unit) else None
    except ValueError:
        return None


def can_buy(run: Run, ware: Ware) -> bool:
    return ware.price <= run.money and not (ware.recruit and len(run.roster) >= MOST_ROSTER)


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
    return (
        unit_points(campaign.sheet(unit)) - unit_points(campaign.sheet(soldier.unit))
        if unit
        else None
    )
