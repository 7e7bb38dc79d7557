"""Refusing a stored run that does not agree with its campaign, before it can fail in play."""

from collections.abc import Iterable, Sized

from skirmish.campaign.run import Run, Soldier
from skirmish.campaign.soldiers import heal
from skirmish.content.campaigns import Campaign
from skirmish.saves.errors import Damaged, require


def check_run(campaign: Campaign, run: Run) -> None:
    """Raises Damaged."""
    _check_places(campaign, run)
    _check_course(campaign, run)
    for ware in run.wares:
        sorts = bool(ware.recruit) + bool(ware.service) + bool(campaign.ware(ware.item))
        require(sorts == 1, "run", "a ware is not there")
    _check_units(campaign, run)
    roles = [each.role for each in run.everyone]
    roles += [ware.recruit["name"] for ware in run.wares if ware.recruit]
    require(len(set(roles)) == len(roles), "run", "two soldiers have one role")


def _check_places(campaign: Campaign, run: Run) -> None:
    """Every number that stands for a place in one of the campaign's lists."""
    table = campaign.table
    _within(table.villains or [None], [run.villain], "it is past the campaign's end")
    returns = table.villains[run.villain].returns if table.villains else []
    _within(returns, run.comebacks, "a return of the named enemy is not there")
    _within(table.missions, [it.mission for it in run.offers], "a mission on offer is not there")
    _within(table.missions, run.played + run.offered, "an earlier mission is not there")
    origins = [it.origin for it in run.everyone] + [it.origin for it in run.wares]
    _within(table.recruits, origins, "a recruit is not there")
    _within(table.scenes, [run.scene, *(it.scene for it in run.answers)], "a scene is not there")
    for answer in run.answers:
        _within(table.scenes[answer.scene].options, [answer.option], "a choice is not there")
        require(answer.chapter <= len(run.story), "run", "a scene comes after the story's end")
    shown = [each.scene for each in run.answers]
    require(run.scene not in shown, "run", "the scene that is waiting has been shown")


def _within(things: Sized, places: Iterable[int | None], cause: str) -> None:
    require(all(it is None or it < len(things) for it in places), "run", cause)


def _check_course(campaign: Campaign, run: Run) -> None:
    # Missions in order may leave a scene to be told after the last battle.
    last = campaign.battles + campaign.in_order
    require(run.battle <= last, "run", "it is past the campaign's end")
    has_next = bool(run.offers) or run.scene is not None
    if run.ending:
        require(not has_next, "run", "it goes on after its end")
    else:
        require(has_next and run.hope and run.squad, "run", "it has no mission to go on with")
    for offer in run.offers:
        mission = campaign.table.missions[offer.mission]
        is_timely = campaign.in_order or mission.finale or run.battle < campaign.battles
        require(is_timely, "run", "a mission is on offer in place of the finale")
        require(offer.enemies or not mission.generate, "run", "a mission on offer has no troops")


def _check_units(campaign: Campaign, run: Run) -> None:
    units = [ware.recruit for ware in run.wares if ware.recruit is not None]
    units += [unit for offer in run.offers for unit in offer.enemies]
    try:
        for unit in units:
            campaign.sheet(unit)
        for soldier in run.everyone:
            _check_soldier(campaign, soldier.model_copy(deep=True))
    except ValueError:
        raise Damaged("run", "is damaged: one of its units is not valid.") from None


def _check_soldier(campaign: Campaign, soldier: Soldier) -> None:
    """It must be a unit under its role too, and when a doctor has healed it. Raises ValueError."""
    campaign.sheet(soldier.unit)
    while soldier.scars:
        soldier.mending = 0
        heal(soldier, campaign.sheet(soldier.unit))
    campaign.sheet(soldier.unit | {"name": soldier.role})
