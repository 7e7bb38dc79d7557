"""`skirmish list`."""

from collections.abc import Callable
from pathlib import Path

from skirmish.campaign.progress import progress_of
from skirmish.cli.output import print_table
from skirmish.content.campaigns import read_campaign
from skirmish.content.library import Shelf, on_hand
from skirmish.content.loadouts import read_loadout
from skirmish.content.maps import read_map
from skirmish.content.points import LOADOUT_RULES, squad_points
from skirmish.content.problems import BadFile, printable
from skirmish.content.rules_names import rules_name
from skirmish.home import home, shipped
from skirmish.saves.runs import glance_at, run_paths, runs_folder
from skirmish.saves.store import folder as saves_folder
from skirmish.saves.store import list_saves
from skirmish.wording import count

_BAD = "can't be used: `skirmish check` says why"


def list_() -> None:
    """List the maps, loadouts, campaigns and saved games."""
    print(f"Home: {printable(str(home()))}")
    _print_shelf("maps", _map)
    _print_shelf("loadouts", _loadout)
    _print_shelf("campaigns", _campaign)
    if runs := run_paths():
        print(f"\nRuns in {printable(str(runs_folder()))}")
        print_table(_row(path, _run) for path in runs)
    saves = list_saves()
    print(f"\n{'Saves' if saves else 'No saves yet'} in {printable(str(saves_folder()))}")
    rows = []
    for save in saves:
        row = [save.name, f"{save.saved:%Y-%m-%d %H:%M}"]
        if summary := save.summary:
            row += [summary.map_name, rules_name(summary), summary.sides, summary.progress]
        else:
            row.append(_BAD)
        rows.append(row)
    print_table(rows)


def _print_shelf(shelf: Shelf, describe: Callable[[Path], list[str]]) -> None:
    """The player's own files come last, so that they don't scroll off the screen."""
    paths = on_hand(shelf).values()
    folders = {path.parent for path in paths}
    for folder in sorted(folders, key=lambda each: each != shipped() / shelf):
        print(f"\n{shelf.title()} in {printable(str(folder))}")
        print_table(_row(path, describe) for path in paths if path.parent == folder)


def _row(path: Path, describe: Callable[[Path], list[str]]) -> list[str]:
    try:
        return [path.stem, *describe(path)]
    except BadFile:
        return [path.stem, _BAD]


def _map(path: Path) -> list[str]:
    map_ = read_map(path)
    width, height = map_.field.board.grid
    return [map_.field.name, f"{width}x{height}", rules_name(map_.table), map_.kind]


def _loadout(path: Path) -> list[str]:
    loadout = read_loadout(path)
    units = count(len(loadout.sheets), "unit")
    points = squad_points(loadout.sheets, LOADOUT_RULES)
    return [loadout.name, units, f"{points} points under {LOADOUT_RULES}"]


def _campaign(path: Path) -> list[str]:
    campaign = read_campaign(path)
    return [campaign.table.name, rules_name(campaign.table), campaign.length_in_words]


def _run(path: Path) -> list[str]:
    campaign, run = glance_at(path)
    return [campaign.table.name, run.terms, progress_of(campaign, run)]
