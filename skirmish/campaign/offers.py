"""The missions on offer. The enemy grows with the battle's number, however strong the squad is."""

from collections.abc import Collection
from dataclasses import replace

from skirmish.campaign.run import DIFFICULTIES, Offer, Run, ThreatLevel
from skirmish.campaign.troops import draw_troops
from skirmish.campaign.villains import villain_of
from skirmish.content.campaigns import Campaign
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points

# What each threat level multiplies the enemy's points by, and the pay.
_ENEMY_STRENGTH: dict[ThreatLevel, float] = {"light": 0.85, "fair": 1, "heavy": 1.15}
_PAY: dict[ThreatLevel, float] = {"light": 0.5, "fair": 1, "heavy": 1.7}
_OFFERS = 3
_FLEEING_VILLAIN_SHARE = 0.6
"""The share of its points that a named enemy counts for in a battle that it will run from."""


def draw_offers(campaign: Campaign, run: Run, without: Collection[int] = ()) -> list[Offer]:
    rng = run.rng("offers")
    due = [number for number in missions_due(campaign, run) if number not in without]
    if campaign.in_order or run.battle >= campaign.battles:
        return [offer_of(campaign, run, number, "fair", rng) for number in due]
    chosen = _choose(campaign, run, rng.shuffled(due))
    # A mission with no troops has the same enemy at every level, so it has the usual pay.
    with_troops = [number for number in chosen if campaign.table.missions[number].threat]
    levels: dict[int, ThreatLevel] = {}
    if len(with_troops) > 1:
        levels = dict(zip(with_troops, rng.shuffled(_ENEMY_STRENGTH), strict=False))
    return [offer_of(campaign, run, it, levels.get(it, "fair"), rng) for it in chosen]


def missions_due(campaign: Campaign, run: Run) -> list[int]:
    """The numbers of all the missions that could be offered for the next battle."""
    missions = campaign.table.missions
    forks_taken = {missions[number].fork for number in run.played} - {None}
    is_open = [it.holds(run.flags) and it.fork not in forks_taken for it in missions]
    numbers = [number for number in range(len(missions)) if is_open[number]]
    if not campaign.in_order:
        return [number for number in numbers if _is_due(campaign, run, number)]
    ahead = [number for number in numbers if number > max(run.played, default=-1)]
    if ahead and (fork := missions[ahead[0]].fork):
        return [number for number in ahead if missions[number].fork == fork]
    return ahead[:1]


def _is_due(campaign: Campaign, run: Run, number: int) -> bool:
    mission = campaign.table.missions[number]
    if run.battle >= campaign.battles:
        return mission.finale
    is_spent = number in run.played and not mission.generate
    is_gone = mission.left is not None and number in run.offered
    return mission.first <= run.battle <= mission.last and not (
        mission.finale or is_spent or is_gone
    )


def _choose(campaign: Campaign, run: Run, due: list[int]) -> list[int]:
    """The least seen missions. Those that the story has opened come first, and no two are alike."""
    missions = campaign.table.missions

    def staleness(number: int) -> tuple[int, int, bool]:
        return run.played.count(number), run.offered.count(number), not missions[number].needs

    due = sorted(due, key=staleness)
    first = []
    if run.story and not run.story[-1].won:  # One bad battle must not doom the run.
        first = [number for number in due if missions[number].heartens][:1]
    chosen: list[int] = []
    for number in first + due:
        fork = missions[number].fork
        together = [it for it in due if missions[it].fork == fork] if fork else [number]
        kinds = {missions[it].generate for it in chosen} - {None}
        has_room = not chosen or len(chosen) + len(together) <= _OFFERS
        if has_room and number not in chosen and missions[number].generate not in kinds:
            chosen += together
    return chosen


def offer_of(campaign: Campaign, run: Run, mission: int, level: ThreatLevel, rng: Rng) -> Offer:
    table = campaign.table
    enemies = []
    if table.threat and table.missions[mission].threat:
        points = table.threat[run.battle - 1] * table.missions[mission].threat / 100
        points *= _ENEMY_STRENGTH[level] * DIFFICULTIES[run.difficulty].share
        if villain_of(campaign, run, mission):
            # It always costs what the first one does, so a weaker successor makes battles easier.
            first = table.villains[0].sheet(campaign.stock)
            points -= villain_share(campaign, mission) * unit_points(first, table.rules)
        enemies = draw_troops(campaign, run, points, rng)
    pay = round(table.pay * _PAY[level]) if campaign.has_money else 0
    return Offer(mission=mission, seed=map_seed(rng), odds=level, enemies=enemies, pay=pay)


def villain_share(campaign: Campaign, mission: int) -> float:
    return 1 if campaign.is_finale(mission) else _FLEEING_VILLAIN_SHARE


def largest_offer(campaign: Campaign, run: Run, mission: int) -> Offer:
    """The offer with the most enemies that the run's next battle could draw."""
    rules = campaign.table.rules
    troops = sorted(
        campaign.table.troops, key=lambda it: unit_points(it.sheet(campaign.stock), rules)
    )
    table = campaign.table.model_copy(update={"troops": troops[:1]})
    level: ThreatLevel = "fair" if campaign.is_finale(mission) else "heavy"
    return offer_of(replace(campaign, table=table), run, mission, level, run.rng("largest"))


def map_seed(rng: Rng) -> int:
    return rng.between(0, 10**9)
