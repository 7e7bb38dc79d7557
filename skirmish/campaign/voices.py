"""What the soldiers say, in battle and in camp. They speak seldom, and never repeat themselves."""

from skirmish.campaign.bonds import friends_of, name_of
from skirmish.campaign.report import BattleReport
from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Run, Soldier
from skirmish.content.campaign_tables import SoldierEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.validation import Entry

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
    """Empty if the soldier has no such line, or has said it."""
    entry = entry_of(campaign, soldier)
    words = getattr(entry.voice, occasion) if entry and occasion not in soldier.said else ""
    words = with_their_names(run, words).replace("{other}", other)
    return f'{soldier.name}: "{words}"' if words else ""


def battle_lines(campaign: Campaign, run: Run, speakers: list[Soldier]) -> list[Entry]:
    """Events for a battle. Every death is marked, and one soldier may speak at other times."""
    rng = run.rng("voices")
    events = []
    for soldier in speakers:
        say = f"{_line(campaign, run, soldier, 'last_words')} {soldier.name} is dead.".strip()
        events.append({"when": "dead", "who": soldier.role, "say": say, "tell": "blue"})
    for occasion in "sets_out", "hurt":
        able = [each for each in speakers if _line(campaign, run, each, occasion)]
        if able:
            soldier = rng.pick(able)
            when: Entry = {"when": "hurt", "who": soldier.role}
            if occasion == "sets_out":
                when = {"when": "time", "round": 0}
            events.append(when | {"say": _line(campaign, run, soldier, occasion), "tell": "blue"})
    return events


def note_what_was_said(campaign: Campaign, run: Run, report: BattleReport) -> None:
    for soldier in run.roster:
        for occasion in "sets_out", "hurt", "last_words":
            line = _line(campaign, run, soldier, occasion)
            if line and any(said.startswith(line) for said in report.said):
                soldier.said.append(occasion)


def last_words(campaign: Campaign, run: Run, soldier: Soldier) -> list[str]:
    """For one who did not get to say them in the battle."""
    return list(filter(None, [_line(campaign, run, soldier, "last_words")]))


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
        for moment in soldier.moments:
            if moment.where == report.title and moment.what == "avenged":
                chances.append((soldier, "avenges", name_of(run, moment.other)))
            elif moment.where == report.title and moment.what in ("saved", "carried"):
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
