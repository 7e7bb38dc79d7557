"""What the soldiers say, in battle and in camp. They speak seldom, and never repeat themselves."""

from skirmish.campaign.bonds import friends_of, name_of, new_moments
from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Run, Soldier
from skirmish.content.campaign_tables import SoldierEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.validation import LONGEST_PROSE, Entry

_LONGEST_LINE = LONGEST_PROSE - 200
"""This leaves room in an event for the speaker's name, twice."""
_MOST_IN_CAMP = 2
_WORTH_A_BOAST = 3
"""The enemies that a soldier must put down in one battle."""


def entry_of(campaign: Campaign, soldier: Soldier) -> SoldierEntry | None:
    """What the campaign's file says of a soldier."""
    table = campaign.table
    if soldier.origin is not None:
        return table.recruits[soldier.origin]
    return next((each for each in table.roster if each.name == soldier.role), None)


def _line(campaign: Campaign, run: Run, soldier: Soldier, occasion: str, other: str = "") -> str:
    """Empty if the soldier has no such line, or if it has been said. Recruits may share a voice."""
    entry = entry_of(campaign, soldier)
    if not entry or any(occasion in it.said for it in run.everyone if _alike(it, soldier)):
        return ""
    words = with_their_names(run, getattr(entry.voice, occasion)).replace("{other}", other)
    return f'{soldier.name}: "{words[:_LONGEST_LINE]}"' if words else ""


def _alike(one: Soldier, other: Soldier) -> bool:
    return one is other or (one.origin is not None and one.origin == other.origin)


def battle_lines(campaign: Campaign, run: Run, speakers: dict[str, Soldier]) -> list[Entry]:
    """Events for a battle. Every death is marked, and one soldier may speak at other times.

    `speakers` has each soldier under the label that the mission knows them by.
    """
    rng = run.rng("voices")
    events: list[Entry] = []
    for label, soldier in speakers.items():
        say = f"{_line(campaign, run, soldier, 'last_words')} {soldier.name} is dead.".strip()
        events.append({"when": "dead", "who": label, "say": say})
    for occasion in "sets_out", "hurt":
        lines = {label: _line(campaign, run, it, occasion) for label, it in speakers.items()}
        if not any(lines.values()):
            continue
        label = rng.pick([label for label, line in lines.items() if line])
        if occasion == "hurt":
            events.append({"when": "hurt", "who": label, "say": lines[label]})
        else:
            events.append({"when": "time", "round": 0, "say": lines[label]})
    return [each | {"tell": "blue"} for each in events]


def note_what_was_said(campaign: Campaign, run: Run, report: BattleReport) -> None:
    for soldier in run.roster:
        for occasion in "sets_out", "hurt", "last_words":
            line = _line(campaign, run, soldier, occasion)
            if line and any(said.startswith(line) for said in report.said):
                soldier.said.append(occasion)


def last_words(campaign: Campaign, run: Run, soldier: Soldier) -> list[str]:
    """For one who did not get to say them in the battle."""
    line = _line(campaign, run, soldier, "last_words")
    if not line:
        return []
    soldier.said.append("last_words")
    return [line]


def camp_lines(
    campaign: Campaign, run: Run, report: BattleReport, squad: list[Soldier], dead: list[Soldier]
) -> list[str]:
    """The few things that the living say about a battle, the weightiest first."""
    chances: list[tuple[Soldier | None, str, str]] = []
    for soldier in dead:
        mourners = friends_of(soldier, run.roster) + run.rng("mourners").shuffled(run.roster)
        able = (each for each in mourners if _line(campaign, run, each, "mourns"))
        chances.append((next(able, None), "mourns", soldier.name))
    for soldier, deeds in zip(squad, report.ours, strict=False):
        for moment in new_moments(run, soldier):
            if moment.what == "avenged":
                chances.append((soldier, "avenges", name_of(run, moment.other)))
            elif moment.what in ("saved", "carried"):
                chances.append((run.soldier(moment.other), "thanks", soldier.name))
        if len(deeds.felled) >= _WORTH_A_BOAST and report.won and not dead:
            chances.append((soldier, "boasts", ""))
    lines: list[str] = []
    for speaker, occasion, other in chances:
        line = _line(campaign, run, speaker, occasion, other) if speaker in run.roster else ""
        if speaker and line and len(lines) < _MOST_IN_CAMP:
            speaker.said.append(occasion)
            lines.append(line)
    return lines
