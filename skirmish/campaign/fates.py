"""What a battle has done to the roster, and how the story tells it."""

from skirmish.campaign.bonds import (
    make_friends,
    moment_in_words,
    new_moments,
    note_moment,
    note_moments,
)
from skirmish.campaign.report import BattleReport, Deeds
from skirmish.campaign.results import bring_about
from skirmish.campaign.run import Offer, Run, Soldier, Ware
from skirmish.campaign.soldiers import deeds_in_words, learn, recover
from skirmish.campaign.voices import camp_lines, entry_of, last_words, note_what_was_said
from skirmish.content.campaigns import Campaign
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.units import Unit
from skirmish.wording import in_a_list

_EXPERIENCE_FOR_FIGHTING = 2
_EXPERIENCE_FOR_HEAVY_ODDS = 2
_EXPERIENCE_IN_CAMP = 1
_MOST_FOR_ENEMIES = 2
"""Each enemy that a soldier puts down is worth one experience, up to this many."""


def soldiers_fates(
    campaign: Campaign,
    run: Run,
    offer: Offer,
    report: BattleReport,
    squad: list[Soldier],
    villain: Unit | None,
) -> list[str]:
    """The dead are told of first."""
    note_what_was_said(campaign, run, report)
    note_moments(run, squad, report, villain)
    experience = _experience_gained(campaign, offer, report)
    resting = [each for each in run.roster if each not in squad]
    for soldier in run.roster:
        soldier.mending = max(0, soldier.mending - 1)
    deaths = []
    lines = []
    for soldier, deeds in zip(squad, report.ours, strict=False):
        said = deeds_in_words(deeds, villain)
        new = new_moments(run, soldier)
        said += [moment_in_words(run, it) for it in new if it.what in ("carried", "avenged")]
        said += _fate(campaign, run, soldier, deeds, report, experience)
        soldier.record.append(f"{report.title}: {'; '.join(said) or 'was there'}.")
        if soldier in run.fallen:
            deaths.append(f"† {soldier.name} {'; '.join(said)}.")
            deaths += _bury(campaign, run, soldier, deeds, report)
        elif said:
            lines.append(f"{soldier.name} {'; '.join(said)}.")
    lines += _keep_weapons(campaign, run, squad, report)
    if experience:
        lines += _rest(campaign, run, resting)
    lines += make_friends(run)
    dead = [each for each in squad if each in run.fallen]
    return [*deaths, *lines, *camp_lines(campaign, run, report, squad, dead)]


def _fate(
    campaign: Campaign,
    run: Run,
    soldier: Soldier,
    deeds: Deeds,
    report: BattleReport,
    experience: int,
) -> list[str]:
    sheet = campaign.sheet(soldier.unit)
    rng = run.rng(f"fate of {soldier.role}")
    soldier.battles += 1
    soldier.felled += len(deeds.felled)
    lives, fate = recover(soldier, sheet, deeds, report.won, rng)
    if lives and run.ending and soldier.mending:  # There is no battle left to miss.
        soldier.mending = 0
        fate = "fell, but lived"
    said = [fate] if fate else []
    if not lives:
        run.roster.remove(soldier)
        run.fallen.append(soldier)
        return said
    if experience:
        experience += min(_MOST_FOR_ENEMIES, len(deeds.felled))
    if levels := learn(soldier, sheet, experience, rng):
        said.append(f"rose to level {sheet.level + levels}")
    return said


def _keep_weapons(
    campaign: Campaign, run: Run, squad: list[Soldier], report: BattleReport
) -> list[str]:
    """Guns that are brought off the field wait in camp, unless a living comrade has them back."""
    living = [(it, deeds.unit) for it, deeds in zip(squad, report.ours, strict=False)]
    living = [(soldier, unit) for soldier, unit in living if soldier in run.roster]
    lent = [it.weapon for _, unit in living for it in unit.arms[: len(unit.sheet.gear)] if it.taken]
    lines = []
    for soldier, unit in living:
        kept = []
        for weapon in _brought_off(unit, report.won):
            if weapon in lent:
                lent.remove(weapon)
            elif campaign.ware(weapon.id) == weapon:
                run.wares.append(Ware(price=0, item=weapon.id))
                kept.append(weapon.name)
        if kept:
            lines.append(f"{soldier.name} brought back the {in_a_list(kept)}.")
    return lines


def _brought_off(unit: Unit, won: bool) -> list[Weapon]:
    if not (won or unit.standing or unit.gone) or unit.fate == "captured":
        return []
    picked_up = unit.arms[len(unit.sheet.gear) :]
    return [it.weapon for it in picked_up if not it.broken and it.weapon.kind != "grenade"]


def _bury(
    campaign: Campaign, run: Run, soldier: Soldier, deeds: Deeds, report: BattleReport
) -> list[str]:
    killer = deeds.fell_to.name if deeds.fell_to else ""
    note_moment(run, soldier, "died", killer, report)
    soldier.going = False
    entry = entry_of(campaign, soldier)
    told = bring_about(campaign, run, entry.death if entry else None)
    return last_words(campaign, run, soldier) + told


def _rest(campaign: Campaign, run: Run, resting: list[Soldier]) -> list[str]:
    lines = []
    for soldier in resting:
        sheet = campaign.sheet(soldier.unit)
        if levels := learn(soldier, sheet, _EXPERIENCE_IN_CAMP, run.rng(f"rest of {soldier.role}")):
            lines.append(f"{soldier.name} rose to level {sheet.level + levels}, in camp.")
    return lines


def _experience_gained(campaign: Campaign, offer: Offer, report: BattleReport) -> int:
    """A battle that must be fought again brings none, or one could lose it on purpose."""
    if not report.won:
        return 0 if campaign.must_be_won(offer.mission) else _EXPERIENCE_FOR_FIGHTING
    experience = _EXPERIENCE_FOR_FIGHTING + 1 + report.options_met
    if offer.odds == "heavy":
        experience += _EXPERIENCE_FOR_HEAVY_ODDS
    return experience
