"""The missions on offer. The enemy in them depends on the stage, and never on the player."""

from dataclasses import replace

from skirmish.campaign.run import DIFFICULTIES, MOST_HOPE, Offer, Run, ThreatLevel
from skirmish.content.campaigns import Campaign, VillainEntry, as_entry
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points
from skirmish.content.validation import Entry
from skirmish.rules.model.units import Sheet

_THREAT_LEVELS: dict[ThreatLevel, tuple[float, float]] = {
    "light": (0.88, 0.6),
    "fair": (1, 1),
    "heavy": (1.12, 1.5),
}
"""What each does to the enemy's points, and to the pay."""
_OFFERS = 3
_MOST_WRITTEN = 2
_MOST_TROOPS = 7
_BEST_TROOPS_LEVEL = 7
_VILLAIN_STAYS = 0.6
"""The share of its points that a named enemy counts for in a battle that it will run from."""


def draw_offers(campaign: Campaign, run: Run) -> list[Offer]:
    rng = run.rng("offers")
    chosen = _missions(campaign, run, rng)
    levels: list[ThreatLevel] = (
        ["fair"] * len(chosen) if is_finale(campaign, run) else rng.shuffled(_THREAT_LEVELS)
    )
    return [
        offer_of(campaign, run, mission, each, rng)
        for mission, each in zip(chosen, levels, strict=False)
    ]


def is_finale(campaign: Campaign, run: Run) -> bool:
    return run.battle >= campaign.battles


def villain_of(campaign: Campaign, run: Run) -> VillainEntry | None:
    """The named enemy who will be in the next battle, whichever it is."""
    there = is_finale(campaign, run) or run.battle in campaign.table.meetings
    return campaign.table.villains[run.villain] if there else None


def _missions(campaign: Campaign, run: Run, rng: Rng) -> list[int]:
    """Written ones first, each fought only once; then generated ones, the least seen first."""
    missions = campaign.table.missions
    finale = is_finale(campaign, run)
    timely = [
        n
        for n, each in rng.shuffled(enumerate(missions))
        if each.finale == finale and (finale or each.first <= run.battle <= each.last)
    ]
    written = [n for n in timely if not missions[n].generate and (finale or n not in run.played)]
    seen = [*run.played, *(each.mission for each in run.offers)]
    drawn = sorted((n for n in timely if missions[n].generate), key=seen.count)
    of_each_kind = {missions[n].generate: n for n in reversed(drawn)}
    chosen = [*written[:_MOST_WRITTEN], *(n for n in drawn if n in of_each_kind.values())][:_OFFERS]
    # After a defeat there is always a way back, so that one bad battle does not doom the run.
    heartening = [n for n in written + drawn if missions[n].heartens]
    if run.hope < MOST_HOPE and heartening and set(heartening).isdisjoint(chosen):
        chosen[_OFFERS - 1 :] = heartening[:1]
    return chosen


def offer_of(campaign: Campaign, run: Run, mission: int, level: ThreatLevel, rng: Rng) -> Offer:
    table = campaign.table
    strength, pay = _THREAT_LEVELS[level]
    points = table.threat[run.battle - 1] * table.missions[mission].threat / 100
    points *= strength * DIFFICULTIES[run.difficulty].share
    if villain_of(campaign, run):  # Priced as the first, so that a weaker lieutenant is a gain.
        share = 1 if is_finale(campaign, run) else _VILLAIN_STAYS
        points -= share * unit_points(table.villains[0].sheet(campaign.stock))
    enemies = _troops(campaign, points, rng)
    return Offer(
        mission=mission,
        seed=map_seed(rng),
        odds=level,
        enemies=enemies,
        pay=round(table.pay * pay),
    )


def largest_offer(campaign: Campaign, run: Run, mission: int) -> Offer:
    """The one with the most enemies that the run's next battle could draw."""
    cheapest = min(campaign.table.troops, key=lambda it: unit_points(it.sheet(campaign.stock)))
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
        return unit_points(campaign.sheet(unit))

    while len(troops) < _MOST_TROOPS:
        unit = as_entry(rng.pick(campaign.table.troops)) | {"name": names[len(troops) % len(names)]}
        if troops and price(unit) * 0.75 > left:
            break
        troops.append(unit)
        left -= price(unit)
    for unit in troops * _BEST_TROOPS_LEVEL:
        level = unit.get("level", Sheet.level) + (1 if left > 0 else -1)
        cost = (
            price(unit | {"level": level}) - price(unit) if 1 <= level <= _BEST_TROOPS_LEVEL else 0
        )
        if abs(left - cost) < abs(left):
            unit["level"] = level
            left = left - cost
    return troops
