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
            if other is None or other is soldier or other not in run.roster:
                continue
            if not (soldier.friend or other.friend):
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
                note_moment(run, soldier, what, other, report)


def note_moment(run: Run, soldier: Soldier, what: Deed, other: str, report: BattleReport) -> None:
    moment = Moment(what=what, other=other, where=report.title, chapter=len(run.story))
    soldier.moments.append(moment)


def new_moments(run: Run, soldier: Soldier) -> list[Moment]:
    """Those of the battle that is being settled."""
    return [each for each in soldier.moments if each.chapter == len(run.story)]


def death_of(soldier: Soldier) -> Moment | None:
    return next((each for each in soldier.moments if each.what == "died"), None)


def avengers_of(run: Run, soldier: Soldier, death: Moment) -> list[Soldier]:
    """To have avenged an earlier wound does not count."""
    return [
        other
        for other in run.everyone
        if any(
            it.what == "avenged" and it.other == soldier.role and it.chapter >= death.chapter
            for it in other.moments
        )
    ]


def _killed_by(run: Run, enemy: str) -> list[Soldier]:
    """The dead of earlier battles whom nobody has avenged yet."""
    return [
        soldier
        for soldier in run.fallen
        if (death := death_of(soldier))
        and death.other == enemy
        and not avengers_of(run, soldier, death)
    ]


def name_of(run: Run, role: str) -> str:
    soldier = run.soldier(role)
    return soldier.name if soldier else role


def moment_in_words(run: Run, moment: Moment) -> str:
    """Such as: carried Wick. It follows the soldier's name."""
    verbs = {"saved": "gave first aid to", "felled": "put down"}
    other = name_of(run, moment.other) if moment.what in _BINDING else moment.other
    return f"{verbs.get(moment.what, moment.what)} {other}"
