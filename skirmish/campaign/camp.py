"""What is done between battles: choosing who goes, and spending the pay."""

from skirmish.campaign.run import Run, Service, Soldier, Ware
from skirmish.campaign.soldiers import FASTEST_FEET, heal, learn, next_level_at
from skirmish.content.campaign_tables import as_entry
from skirmish.content.campaigns import Campaign
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points
from skirmish.content.validation import LONGEST_NAME, Entry, key_of
from skirmish.rules.model.equipment import Armor
from skirmish.rules.model.units import HIGHEST_LEVEL, Sheet

TRAINING_EXPERIENCE = 5
_ITEMS_ON_SALE = 4
_SERVICE_PRICES: dict[Service, float] = {"doctor": 0.5, "training": 0.7}
"""As shares of a battle's pay. They can be bought again and again, so money is never idle."""
_RECRUIT_PRICE = 0.3
"""The share of a battle's pay that a hired recruit costs for each of its levels."""
_RECRUIT_LEVELS_A_BATTLE = 0.4
"""How many levels better those for hire get with each battle. Volunteers are always green."""
_GRENADES_A_PURCHASE = 2
_SLOWEST_FEET = 10


def draw_wares(campaign: Campaign, run: Run) -> list[Ware]:
    """What the camp has for sale. What is free stays until it is taken, and the rest is new."""
    rng = run.rng("wares")
    table = campaign.table
    wares = [each for each in run.wares if not each.price and each.item]
    prizes = [campaign.ware(each.item) for each in wares]
    items = [it for it in rng.shuffled(table.wares) if campaign.ware(it) not in prizes]
    wares += [Ware(price=table.wares[item], item=item) for item in items[:_ITEMS_ON_SALE]]
    if has_a_recruit(campaign, run):
        hired = recruit(campaign, run, rng, seasoned=True)
        price = max(1, round(table.pay * _RECRUIT_PRICE * hired.unit["level"]))
        wares.append(Ware(price=price, recruit=hired.unit, origin=hired.origin))
    if table.wares:
        for service, share in _SERVICE_PRICES.items():
            wares.append(Ware(price=max(1, round(table.pay * share)), service=service))
    return wares


def has_a_recruit(campaign: Campaign, run: Run) -> bool:
    """Whether there is anyone to join, and room for them."""
    has_room = len(run.roster) < campaign.most_soldiers
    return has_room and any(each.holds(run.flags) for each in campaign.table.recruits)


def recruit(campaign: Campaign, run: Run, rng: Rng, seasoned: bool) -> Soldier:
    """A new soldier, of a sort that the run has not had yet, if there is one."""
    recruits = campaign.table.recruits
    had = [each.origin for each in run.everyone] + [it.origin for it in run.wares]
    due = [n for n, each in enumerate(recruits) if each.holds(run.flags)]
    origin = min(rng.shuffled(due), key=had.count)
    unit = as_entry(recruits[origin])
    name = _unused_name(campaign, run, rng.shuffled(campaign.table.names) or [unit["name"]])
    level = unit.get("level", Sheet.level)
    if seasoned:
        level += 1 + int(_RECRUIT_LEVELS_A_BATTLE * run.battle)
    return Soldier(unit=unit | {"name": name, "level": min(level, HIGHEST_LEVEL)}, origin=origin)


def _names_in_use(campaign: Campaign, run: Run) -> set[str]:
    names = [name for each in run.everyone for name in (each.name, each.role)]
    names += [each.name for each in campaign.table.roster]
    names += [ware.recruit["name"] for ware in run.wares if ware.recruit]
    return set(map(key_of, names))


def _unused_name(campaign: Campaign, run: Run, names: list[str]) -> str:
    """The first name that is free. When all are taken, they are numbered: Doc 2, Doc 3."""
    taken = _names_in_use(campaign, run)
    number = 1
    while True:
        for name in names:
            candidate = name if number == 1 else f"{name[:50]} {number}"
            if key_of(candidate) not in taken:
                return candidate
        number += 1


def rename(campaign: Campaign, run: Run, soldier: Soldier, name: str) -> None:
    """Raises ValueError, which says why, if the name won't do."""
    try:
        name = campaign.sheet(soldier.unit | {"name": name}).name
    except ValueError:
        raise ValueError(f"A name takes 1 to {LONGEST_NAME} ordinary characters.") from None
    own = key_of(soldier.name), key_of(soldier.role)
    if key_of(name) not in own and key_of(name) in _names_in_use(campaign, run):
        raise ValueError("Somebody else has that name.")
    soldier.unit["name"] = name


def add_volunteers(campaign: Campaign, run: Run) -> list[Soldier]:
    """Volunteers come only when the squad would be more than one short. Returns them."""
    rng = run.rng("volunteers")
    joined = sum(run.soldier(each.name) is not None for each in campaign.table.roster)
    least = max(1, min(campaign.table.squad, joined) - 1)
    before = len(run.roster)
    while len(run.fit) < least and has_a_recruit(campaign, run):
        run.roster.append(recruit(campaign, run, rng, seasoned=False))
    for soldier in run.roster:
        if len(run.fit) < least:  # There is nobody else, so some of the wounded must go.
            soldier.mending = 0
    muster(campaign, run)
    return run.roster[before:]


def muster(campaign: Campaign, run: Run) -> None:
    """Choose who goes: those who went last time if they are fit, a medic, and the strongest."""
    rules = campaign.table.rules
    ranked = sorted(run.fit, key=lambda it: -unit_points(campaign.sheet(it.unit), rules))
    medic = next((it for it in ranked if "medic" in campaign.sheet(it.unit).traits), None)
    ranked.sort(key=lambda it: (not it.going, it is not medic))
    for soldier in run.roster:
        soldier.going = any(soldier is each for each in ranked[: campaign.table.squad])


def equipped(campaign: Campaign, unit: Entry, item: str) -> Entry | None:
    """The unit with an item, or None if it can't use it. A gun replaces its first weapon."""
    thing = campaign.ware(item)
    carried = unit.get("weapons", [])
    if isinstance(thing, Armor):
        changed = _in_armor(unit, campaign.sheet(unit), thing)
    elif thing and thing.kind == "grenade":
        changed = unit | {"weapons": [*carried, {"id": thing.id, "count": _GRENADES_A_PURCHASE}]}
    else:
        pair = unit.get("ready") == 2 and thing and thing.pairs
        kept = carried if carried and "attacks" in carried[0] else carried[1:]  # Claws stay on.
        changed = unit | {"weapons": [{"id": item}, *kept], "ready": 2 if pair else 1}
    try:
        return changed if campaign.sheet(changed) != campaign.sheet(unit) else None
    except ValueError:
        return None


def _in_armor(unit: Entry, sheet: Sheet, armor: Armor) -> Entry:
    """A stated speed or armor class changes only by what the armor does, so a limp is kept."""
    changed = unit | {"armor": armor.id}
    worn = sheet.armor
    if "speed_feet" in unit:
        speed = (
            sheet.speed_feet + armor.speed_feet - (worn.speed_feet if worn else Sheet.speed_feet)
        )
        changed["speed_feet"] = max(_SLOWEST_FEET, min(FASTEST_FEET, speed))
    if sheet.armor_class:
        changed["armor_class"] = (
            sheet.armor_class + armor.d20_bonus - (worn.d20_bonus if worn else 0)
        )
        changed["natural_armor"] = sheet.natural_armor
    return changed


def can_buy(campaign: Campaign, run: Run, ware: Ware) -> bool:
    if ware.recruit and len(run.roster) >= campaign.most_soldiers:
        return False
    return ware.price <= run.money


def can_use(campaign: Campaign, soldier: Soldier, ware: Ware) -> bool:
    """Whether an item or a service would do anything for a soldier."""
    if ware.service == "doctor":
        return bool(soldier.mending or soldier.scars)
    if ware.service == "training":
        level = campaign.sheet(soldier.unit).level
        return level < HIGHEST_LEVEL and next_level_at(soldier) is not None
    return equipped(campaign, soldier.unit, ware.item) is not None


def buy(campaign: Campaign, run: Run, ware: Ware, soldier: Soldier | None = None) -> None:
    """An item or a service needs a soldier who can use it."""
    if ware not in run.wares or not can_buy(campaign, run, ware):
        return
    if ware.recruit:
        going = len(run.squad) < campaign.table.squad
        run.roster.append(Soldier(unit=ware.recruit, origin=ware.origin, going=going))
    elif not (soldier and can_use(campaign, soldier, ware)):
        return
    elif ware.service == "doctor":
        if soldier.mending and len(run.squad) < campaign.table.squad:
            soldier.going = True
        heal(soldier, campaign.sheet(soldier.unit))
    elif ware.service == "training":
        rng = run.rng(f"training {soldier.role} {soldier.experience}")
        learn(soldier, campaign.sheet(soldier.unit), TRAINING_EXPERIENCE, rng)
    else:
        _hand_over(campaign, run, soldier, ware.item)
    run.money -= ware.price
    if not ware.service:
        run.wares.remove(ware)


def _hand_over(campaign: Campaign, run: Run, soldier: Soldier, item: str) -> None:
    """The gun or armor that the item replaces stays in camp, for anyone to take."""
    before = campaign.sheet(soldier.unit)
    soldier.unit = equipped(campaign, soldier.unit, item) or soldier.unit
    after = campaign.sheet(soldier.unit)
    if before.armor and before.armor != after.armor:
        run.wares.append(Ware(price=0, item=before.armor.id))
    is_replaced = before.gear and len(after.gear) == len(before.gear)
    if is_replaced and before.gear[0].weapon != after.gear[0].weapon:
        run.wares.append(Ware(price=0, item=before.gear[0].weapon.id))


def gain(campaign: Campaign, soldier: Soldier, item: str) -> int | None:
    """The points that an item would add to a soldier; None if they can't use it."""
    unit = equipped(campaign, soldier.unit, item)
    if not unit:
        return None
    rules = campaign.table.rules
    return unit_points(campaign.sheet(unit), rules) - unit_points(
        campaign.sheet(soldier.unit), rules
    )
