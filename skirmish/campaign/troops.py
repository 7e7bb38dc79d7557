"""The enemy's troops for one battle. New kinds of them come in one at a time."""

from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Run
from skirmish.content.campaign_tables import TroopEntry, as_entry
from skirmish.content.campaigns import Campaign
from skirmish.content.generate.rng import Rng
from skirmish.content.points import unit_points
from skirmish.content.validation import Entry
from skirmish.narration.warnings import kind_name
from skirmish.rules.model.kinds import KINDS

_USUAL_TROOPS = 7
"""More than this come only when the points can't be spent on levels."""
_MOST_TROOPS = 12
_BEST_TROOPS_LEVEL = 7
_AFFORDABLE_SHARE = 0.75
"""One more troop is added if the points that are left cover this share of its price."""


def newcomer(campaign: Campaign, run: Run) -> TroopEntry | None:
    """The kind of troop that is met for the first time in the next battle, whichever that is."""
    return next((it for it in _due(campaign, run) if _is_new(it.kind, run)), None)


def announcement(campaign: Campaign, run: Run) -> str:
    """There is none while a scene waits, since the answer may change who comes."""
    troop = newcomer(campaign, run)
    if run.ending or run.scene is not None or not (troop and troop.kind):
        return ""
    drawn = {unit.get("kind") for offer in run.offers for unit in offer.enemies}
    if troop.kind not in drawn:  # No mission on offer has troops, or room for it.
        return ""
    kind = KINDS[troop.kind]
    news = troop.announce or f"The enemy has something new: a {kind_name(troop.kind)}."
    return f"{with_their_names(run, news)} {kind.rule.description} {kind.beaten_by}"


def _due(campaign: Campaign, run: Run) -> list[TroopEntry]:
    troops = campaign.table.troops
    return [it for it in troops if it.first <= run.battle and it.holds(run.flags)] or troops[:1]


def _is_new(kind: str | None, run: Run) -> bool:
    return kind not in (None, "trooper", *run.kinds_met)


def draw_troops(campaign: Campaign, run: Run, points: float, rng: Rng) -> list[Entry]:
    """As many as the points pay for, with their levels raised or lowered to use up the rest."""
    names = rng.shuffled(it for it in campaign.table.enemy_names if it not in run.dead_enemies)
    troops: list[Entry] = []
    left = points
    for most in range(_USUAL_TROOPS, _MOST_TROOPS + 1):
        while len(troops) < most:
            unit = _draw_troop(campaign, run, troops, rng)
            kind = unit.get("kind")
            is_announced = _is_new(kind, run) and all(it.get("kind") != kind for it in troops)
            if troops and not is_announced and _price(campaign, unit) * _AFFORDABLE_SHARE > left:
                break
            troops.append(unit | {"name": names.pop()} if names else unit)
            left -= _price(campaign, unit)
        left = _adjust_levels(campaign, troops, left)
        if len(troops) < most:
            break
    return troops


def _price(campaign: Campaign, unit: Entry) -> int:
    return unit_points(campaign.sheet(unit), campaign.table.rules)


def _adjust_levels(campaign: Campaign, troops: list[Entry], left: float) -> float:
    """Move the troops' levels toward spending the points that are left, and return what remains."""
    for _ in range(_BEST_TROOPS_LEVEL):
        before = left
        for unit in troops:
            level = campaign.sheet(unit).level + (1 if left > 0 else -1)
            if not 1 <= level <= _BEST_TROOPS_LEVEL:
                continue
            cost = _price(campaign, unit | {"level": level}) - _price(campaign, unit)
            if abs(left - cost) < abs(left):
                unit["level"] = level
                left -= cost
        if left == before:
            break
    return left


def _draw_troop(campaign: Campaign, run: Run, drawn: list[Entry], rng: Rng) -> Entry:
    """Any newcomer is the second. No kind but troopers comes twice, while there are others."""
    new = newcomer(campaign, run)
    known = [each for each in _due(campaign, run) if not _is_new(each.kind, run)]
    if new and (len(drawn) == 1 or not known):
        return as_entry(new)
    had = {unit.get("kind") for unit in drawn} - {None, "trooper"}
    return as_entry(rng.pick([each for each in known if each.kind not in had] or known))
