"""The named enemy: where it is met, and how each meeting changes it."""

from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import bring_about, with_their_names
from skirmish.campaign.run import Run, Soldier
from skirmish.content.campaign_tables import Encounter, VillainEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.loadouts import with_changes
from skirmish.content.validation import Entry
from skirmish.rules.model.units import Unit


def villain_of(campaign: Campaign, run: Run, mission: int) -> VillainEntry | None:
    """The named enemy who would be in a mission, if it were the next battle."""
    table = campaign.table
    is_there = table.missions[mission].villain
    if is_there is None:
        is_there = campaign.is_finale(mission) or run.battle in table.meetings
    return table.villains[run.villain] if is_there and table.villains else None


def villain_unit(campaign: Campaign, run: Run) -> Entry:
    """The named enemy as the run has made it."""
    villain = campaign.table.villains[run.villain]
    unit = villain.as_typed
    for number in run.comebacks:
        changes = villain.returns[number].becomes
        unit = with_changes(unit, changes)
        try:
            campaign.sheet(unit)
        except ValueError:  # Each change is valid alone, but two may not go together.
            unit = with_changes(villain.as_typed, changes)
    return unit


def villain_words(campaign: Campaign, run: Run) -> str:
    """What a mission's card says of the named enemy."""
    villain = campaign.table.villains[run.villain]
    lines = [villain.met, *(villain.returns[number].met for number in run.comebacks)]
    latest = next(filter(None, reversed(lines)), f"{villain.name} will be there.")
    return _with_rival(run, with_their_names(run, latest))


def _with_rival(run: Run, text: str) -> str:
    rival = run.soldier(run.rival)
    return text.replace("{rival}", rival.name if rival else "one of us")


def villains_fate(
    campaign: Campaign, run: Run, unit: Unit, report: BattleReport, squad: list[Soldier]
) -> list[str]:
    """Settle a meeting before the finale. One who is captured is always finished."""
    for soldier, deeds in zip(squad, report.ours, strict=False):
        if unit in deeds.wounded or (unit in deeds.felled and _is_caught(unit)):
            run.rival = soldier.role
    villain = campaign.table.villains[run.villain]
    encounters = [] if unit.fate == "captured" else _encounters(unit, report.won)
    for encounter in encounters:
        for number, comeback in enumerate(villain.returns):
            if comeback.after == encounter and number not in run.comebacks:
                run.comebacks.append(number)
                told = bring_about(campaign, run, comeback) or [f"{unit.name} will be back."]
                return [_with_rival(run, line) for line in told]
    return _finish(campaign, run, unit) if _is_caught(unit) else [f"{unit.name} got away."]


def _is_caught(unit: Unit) -> bool:
    return not (unit.standing or unit.gone) or unit.fate == "captured"


def _encounters(unit: Unit, blue_won: bool) -> list[Encounter]:
    """All that can be said of how the battle went for it, the most telling first."""
    if _is_caught(unit):
        return ["felled"]
    result: Encounter = "beaten" if blue_won else "won"
    return ["wounded", result] if unit.hp < unit.max_hp else [result]


def _finish(campaign: Campaign, run: Run, unit: Unit) -> list[str]:
    table = campaign.table
    villain = table.villains[run.villain]
    bounty = ""
    if campaign.has_money:
        run.money += table.pay
        bounty = f" That brought in {table.pay} {table.currency}."
    if run.villain + 1 == len(table.villains):
        return [f"{unit.name} was carried off alive, and will be back.{bounty}"]
    successor = table.villains[run.villain + 1]
    fell = "was taken" if unit.fate == "captured" else "fell"
    usual = f"{unit.name} {fell}, and {successor.name} took over."
    felled = with_their_names(run, villain.felled) or usual
    lines = [felled + bounty, *bring_about(campaign, run, villain.finished)]
    lines = [_with_rival(run, line) for line in lines]
    run.villain += 1
    run.comebacks = []
    run.rival = ""
    return lines
