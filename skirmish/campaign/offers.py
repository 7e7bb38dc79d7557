"""The missions on offer. The enemy grows with the battle's number, however strong the squad is."""

from dataclasses import replace

from skirmish.campaign.run import DIFFICULTIES, MOST_HOPE, Offer, Run, ThreatLevel
from skirmish.content.campaigns import Campaign, MissionEntry, VillainEntry, as_entry
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points
from skirmish.content.validation import Entry

# What each threat level multiplies the enemy's points by, and the pay.
_ENEMY_STRENGTH: dict[ThreatLevel, float] = {"light": 0.88, "fair": 1, "heavy": 1.12}
_PAY: dict[ThreatLevel, float] = {"light": 0.6, "fair": 1, "heavy": 1.5}
_OFFERS = 3
_MOST_WRITTEN = 2
_MOST_TROOPS = 7
_BEST_TROOPS_LEVEL = 7
_AFFORDABLE_SHARE = 0.75
"""One more troop is added if the points that are left cover this share of its price."""
_FLEEING_VILLAIN_SHARE = 0.6
"""The share of its points that a named enemy counts for in a battle that it will run from."""


def draw_offers(campaign: Campaign, run: Run) -> list[Offer]:
    rng = run.rng("offers")
    chosen = _missions(campaign, run, rng)
    if is_finale(campaign, run):
        return [offer_of(campaign, run, mission, "fair", rng) for mission in chosen]
    levels = rng.shuffled(_ENEMY_STRENGTH)
    return [
        offer_of(campaign, run, mission, level, rng)
        for mission, level in zip(chosen, levels, strict=False)
    ]


def is_finale(campaign: Campaign, run: Run) -> bool:
    return run.battle >= campaign.battles


def villain_of(campaign: Campaign, run: Run) -> VillainEntry | None:
    """The named enemy who will be in the next battle, whichever it is."""
    there = is_finale(campaign, run) or run.battle in campaign.table.meetings
    return campaign.table.villains[run.villain] if there else None


def _missions(campaign: Campaign, run: Run, rng: Rng) -> list[int]:
    """The numbers of the missions to offer.

    Those with a written map come first, and each is fought only once. Then come generated ones,
    the least seen first, with no two of one kind.
    """
    missions = campaign.table.missions
    finale = is_finale(campaign, run)
    shuffled = rng.shuffled(range(len(missions)))
    due = [n for n in shuffled if _is_due(missions[n], run.battle, finale)]
    written = [n for n in due if not missions[n].generate and (finale or n not in run.played)]
    seen = run.played + [offer.mission for offer in run.offers]
    generated = sorted((n for n in due if missions[n].generate), key=seen.count)
    chosen = written[:_MOST_WRITTEN]
    kinds = set()
    for n in generated:
        if len(chosen) < _OFFERS and missions[n].generate not in kinds:
            kinds.add(missions[n].generate)
            chosen.append(n)
    # After a defeat, one offer always restores hope, so that one bad battle does not doom the run.
    heartening = [n for n in written + generated if missions[n].heartens]
    if run.hope < MOST_HOPE and heartening and set(heartening).isdisjoint(chosen):
        return [*chosen[: _OFFERS - 1], heartening[0]]
    return chosen


def _is_due(mission: MissionEntry, battle: int, finale: bool) -> bool:
    if finale:
        return mission.finale
    return not mission.finale and mission.first <= battle <= mission.last


def offer_of(campaign: Campaign, run: Run, mission: int, level: ThreatLevel, rng: Rng) -> Offer:
    table = campaign.table
    points = table.threat[run.battle - 1] * table.missions[mission].threat / 100
    points *= _ENEMY_STRENGTH[level] * DIFFICULTIES[run.difficulty].share
    if villain_of(campaign, run):
        # It always costs what the first villain does, so a weaker successor makes battles easier.
        share = 1 if is_finale(campaign, run) else _FLEEING_VILLAIN_SHARE
        points -= share * unit_points(table.villains[0].sheet(campaign.stock), table.rules)
    enemies = _troops(campaign, points, rng)
    return Offer(
        mission=mission,
        seed=map_seed(rng),
        odds=level,
        enemies=enemies,
        pay=round(table.pay * _PAY[level]),
    )


def largest_offer(campaign: Campaign, run: Run, mission: int) -> Offer:
    """The offer with the most enemies that the run's next battle could draw."""
    cheapest = min(
        campaign.table.troops,
        key=lambda it: unit_points(it.sheet(campaign.stock), campaign.table.rules),
    )
    table = campaign.table.model_copy(update={"troops": [cheapest]})
    level: ThreatLevel = "fair" if is_finale(campaign, run) else "heavy"
    return offer_of(replace(campaign, table=table), run, mission, level, run.rng("largest"))


def map_seed(rng: Rng) -> int:
    return rng.between(0, 10**9)


def _troops(campaign: Campaign, points: float, rng: Rng) -> list[Entry]:
    """As many as the points pay for, with their levels raised or lowered to use up the rest."""
    names = rng.shuffled(campaign.table.enemy_names)
    troops = list[Entry]()
    left = points

    def price(unit: Entry) -> int:
        return unit_points(campaign.sheet(unit), campaign.table.rules)

    while len(troops) < _MOST_TROOPS:
        unit = _draw_troop(campaign, troops, rng) | {"name": names[len(troops) % len(names)]}
        if troops and price(unit) * _AFFORDABLE_SHARE > left:
            break
        troops.append(unit)
        left -= price(unit)
    for _ in range(_BEST_TROOPS_LEVEL):
        for unit in troops:
            level = campaign.sheet(unit).level + (1 if left > 0 else -1)
            if not 1 <= level <= _BEST_TROOPS_LEVEL:
                continue
            cost = price(unit | {"level": level}) - price(unit)
            if abs(left - cost) < abs(left):
                unit["level"] = level
                left -= cost
    return troops


def _draw_troop(campaign: Campaign, drawn: list[Entry], rng: Rng) -> Entry:
    """No kind but troopers is drawn twice, while there is anyone else to draw."""
    had = {unit.get("kind") for unit in drawn} - {None, "trooper"}
    fresh = [each for each in campaign.table.troops if each.kind not in had]
    return as_entry(rng.pick(fresh or campaign.table.troops))
