"""What soldiers go through together."""

from skirmish.campaign.report import BattleReport
from skirmish.campaign.run import Deed, Moment, Run, Soldier
from skirmish.rules.model.units import Unit

BOND_HIT_POINTS = 2
BOND_MORALE = 1
"""What a soldier gains in a battle where their friend goes too."""
_BINDING = "saved", "carried", "avenged"


def friends_of(soldier: Soldier, others: list[Soldier]) -> list[Soldier]:
    return [each for each in others if each.role == soldier.friend]


def make_friends(run: Run) -> list[str]:
    """Two with no friend yet become friends when one has saved, carried or avenged the other."""
    lines = []
    for soldier in run.roster:
        for moment in soldier.moments:
            other = run.soldier(moment.other) if moment.what in _BINDING else None
            if other in run.roster and other and not (soldier.friend or other.friend):
                soldier.friend = other.role
                other.friend = soldier.role
                lines.append(f"{soldier.name} and {other.name} are friends for life.")
    return lines


def note_moments(
    run: Run, squad: list[Soldier], report: BattleReport, villain: Unit | None
) -> None:
    """Add a battle's moments to the soldiers who were in it."""
    roles = {deeds.unit.id: it.role for it, deeds in zip(squad, report.ours, strict=False)}
    for soldier, deeds in zip(squad, report.ours, strict=False):
        found: list[tuple[Deed, str | None]] = []
        found += [("saved", roles.get(unit.id)) for unit in deeds.aided]
        found += [("carried", roles.get(unit.id)) for unit in deeds.carried]
        found += [("avenged", roles.get(unit.id)) for unit in deeds.avenged]
        if villain and villain in deeds.felled:
            found.append(("felled", villain.name))
            found += [("avenged", it.role) for it in _killed_by(run, villain.name)]
        if villain and deeds.fell_to == villain:
            found.append(("fell to", villain.name))
        for what, other in found:
            if other:
                soldier.moments.append(Moment(what=what, other=other, where=report.title))


def _killed_by(run: Run, enemy: str) -> list[Soldier]:
    """The dead of earlier battles whom nobody has avenged yet."""
    moments = [it for soldier in (*run.roster, *run.fallen) for it in soldier.moments]
    avenged = {it.other for it in moments if it.what == "avenged"}
    return [
        soldier
        for soldier in run.fallen
        if soldier.role not in avenged
        and any(it.what == "died" and it.other == enemy for it in soldier.moments)
    ]


def name_of(run: Run, role: str) -> str:
    soldier = run.soldier(role)
    return soldier.name if soldier else role


def moment_in_words(run: Run, moment: Moment) -> str:
    """Such as: carried Wick. It follows the soldier's name."""
    verbs = {"saved": "gave first aid to", "felled": "put down", "fell to": "was shot down by"}
    other = name_of(run, moment.other) if moment.what in _BINDING else moment.other
    return f"{verbs.get(moment.what, moment.what)} {other}"
