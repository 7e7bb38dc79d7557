"""The player's best grade in each scenario against each AI level, and what to play next."""

from pathlib import Path
from typing import Literal

from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
from skirmish.content.drafts.protected_files import shipped_names
from skirmish.content.validation import Table, key_of
from skirmish.home import home
from skirmish.match.game import Game
from skirmish.match.grades import LETTERS, Letter, grade
from skirmish.rules.model.units import OTHER
from skirmish.saves.small_files import keep, read_kept

Records = dict[str, dict[str, Letter]]
"""The best grades, by the scenario's file name and then by the AI's level."""

_WINNING_GRADES = LETTERS[:3]
_BEST_GRADES = LETTERS[:1]


class _RecordsFile(Table):
    format: Literal[1]
    best: Records


def records_path() -> Path:
    return home() / "records.json"


def read_records() -> Records:
    """Raises BadFile."""
    kept = read_kept(records_path(), _RecordsFile)
    return kept.best if kept else {}


def note_result(game: Game) -> None:
    """Keep a finished solo battle's grade if it is the best yet. Raises BadFile or OSError."""
    scenario = key_of(game.match.setup.scenario)
    if not scenario or len(game.humans) != 1:
        return
    (side,) = game.humans
    records = read_records()
    level = game.players[OTHER[side]]
    letter = grade(game.match.view(side)).letter
    before = records.setdefault(scenario, {}).get(level)
    if before is None or LETTERS.index(letter) < LETTERS.index(before):
        records[scenario][level] = letter
        keep(records_path(), _RecordsFile(format=1, best=records))


def suggested(records: Records, level: str) -> tuple[str, str] | None:
    """The shipped scenario to play next and the level to play it at, from `level` upward.

    It is the first that has not been won or, once all are won, the first without the best grade.
    A grade against a harder level counts for the easier ones too.
    """
    # The list of shipped files has the scenarios in the order in which they are best learned.
    scenarios = [Path(name).stem for name in shipped_names() if name.startswith("maps/")]
    if level not in LEVELS:
        level = DEFAULT_LEVEL
    levels = list(LEVELS)
    for good_enough in _WINNING_GRADES, _BEST_GRADES:
        for rank in range(levels.index(level), len(levels)):
            for scenario in scenarios:
                grades = records.get(scenario, {})
                if not any(grades.get(each) in good_enough for each in levels[rank:]):
                    return scenario, levels[rank]
    return None
