"""`skirmish list`."""

from collections.abc import Callable
from pathlib import Path

from skirmish.cli.output import print_table
from skirmish.content.problems import BadFile, printable

_BAD = "can't be used: `skirmish check` says why"


def list_() -> None:
    """List the maps, loadouts, campaigns and saves on hand."""
    from skirmish.content.library import on_hand
    from skirmish.home import home, shipped
    from skirmish.saves.listing import list_saves
    from skirmish.saves.runs import run_paths, runs_folder
    from skirmish.saves.store import folder

    print(f"Home: {printable(str(home()))}")
    _print_shelf("Maps", [*on_hand("maps").values()], shipped() / "maps", _map)
    _print_shelf("Loadouts", [*on_hand("loadouts").values()], shipped() / "loadouts", _loadout)
    _print_shelf("Campaigns", [*on_hand("campaigns").values()], shipped() / "campaigns", _campaign)
    if runs := run_paths():
        print(f"\nRuns in {printable(str(runs_folder()))}")
        print_table(_row(path, _run) for path in runs)
    saves = list_saves()
    print(f"\n{'Saves' if saves else 'No saves yet'} in {printable(str(folder()))}")
    print_table(
        [entry.name, f"{entry.saved:%Y-%m-%d %H:%M}"]
        + ([it.map_name, it.rules, it.sides, it.progress] if (it := entry.summary) else [_BAD])
        for entry in saves
    )


def _print_shelf(
    title: str, paths: list[Path], shipped: Path, describe: Callable[[Path], list[str]]
) -> None:
    """The player's own files come last, so that they don't scroll off the screen."""
    for folder in sorted({path.parent for path in paths}, key=lambda each: each != shipped):
        print(f"\n{title} in {printable(str(folder))}")
        print_table(_row(path, describe) for path in paths if path.parent == folder)


def _row(path: Path, describe: Callable[[Path], list[str]]) -> list[str]:
    try:
        return [path.stem, *describe(path)]
    except BadFile:
        return [path.stem, _BAD]


def _map(path: Path) -> list[str]:
    from skirmish.content.maps import read_map

    map_ = read_map(path)
    width, height = map_.field.board.grid
    return [map_.field.name, f"{width}x{height}", map_.rules, map_.kind]


def _loadout(path: Path) -> list[str]:
    from skirmish.content.loadouts import read_loadout
    from skirmish.content.points import squad_points
    from skirmish.wording import count

    loadout = read_loadout(path)
    units = count(len(loadout.sheets), "unit")
    return [loadout.name, units, f"{squad_points(loadout.sheets)} points"]


def _campaign(path: Path) -> list[str]:
    from skirmish.content.campaigns import read_campaign

    campaign = read_campaign(path)
    return [campaign.table.name, campaign.table.rules, f"{campaign.battles} battles"]


def _run(path: Path) -> list[str]:
    from skirmish.campaign.progress import progress_of
    from skirmish.saves.run_listing import glance_at

    campaign, run = glance_at(path)
    return [campaign.table.name, run.difficulty, progress_of(campaign, run)]
