"""`skirmish campaign`."""

from collections.abc import Callable
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from skirmish.cli.full_screen import show, warn_before_opening
from skirmish.cli.output import fail
from skirmish.content.problems import BadFile, printable

if TYPE_CHECKING:
    from skirmish.campaign.run import Difficulty
    from skirmish.saves.runs import RunFile

DifficultyOption = Annotated[
    Literal["easy", "normal", "hard"] | None,
    typer.Option(case_sensitive=False, help="For a new run. By default normal."),
]


def campaign(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A campaign by name or path, or a run.")
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Begin a run, though one is under way.")
    ] = False,
    difficulty: DifficultyOption = None,
) -> None:
    """Resume the latest run of a campaign, or begin one."""
    from skirmish.tui.camp.campaigns import CampaignsScreen
    from skirmish.tui.camp.screen import CampScreen

    if difficulty and not name:
        raise typer.BadParameter("name the campaign to begin.", param_hint="--difficulty")
    file = None
    if name:
        file = _named(name, new or bool(difficulty), difficulty or "normal")
    elif not new:
        file = _latest()
    show(partial(CampScreen, file) if file else CampaignsScreen)


def _named(name: str, new: bool, difficulty: "Difficulty") -> "RunFile":
    from skirmish.content.campaigns import read_campaign
    from skirmish.content.file_kinds import require_kind
    from skirmish.content.library import find
    from skirmish.saves.run_listing import is_run_of
    from skirmish.saves.runs import read_run
    from skirmish.tui.camp.campaigns import new_run

    if run := _run_called(name):
        require_kind(run, "campaign", "run")
        if new:
            fail(f"{printable(name)} is a run. To begin a new one, name its campaign.")
        return read_run(run)
    try:
        path = find("campaigns", name)
    except BadFile:
        # A run holds its own copy of the campaign, so it outlives the file.
        if not new and name == Path(name).stem and (file := _latest(name)):
            return file
        raise
    if not new and (file := _latest(path.stem, lambda it: is_run_of(it, path))):
        return file
    return new_run(read_campaign(path), difficulty)


def _run_called(name: str) -> Path | None:
    """A run by its path, or by a name that no campaign has."""
    from skirmish.content.library import files_in, on_hand
    from skirmish.content.validation import key_of
    from skirmish.saves.runs import runs_folder

    is_json = Path(name).suffix.lower() == ".json"
    if is_json and isfile(name):  # noqa: PTH113 - it never raises
        return Path(name)
    if key_of(name) in on_hand("campaigns"):
        return None
    return next(iter(files_in(runs_folder(), "saves", name)), Path(name) if is_json else None)


def _latest(name: str = "", fits: "Callable[[RunFile], bool]" = lambda _: True) -> "RunFile | None":
    """The newest unfinished run that fits, among those of a campaign's name if one is given."""
    from skirmish.saves.autosave import stem_for
    from skirmish.saves.run_listing import unfinished_runs

    def is_called(stem: str) -> bool:
        return not name or stem == stem_for(name)

    def note(path: Path, error: BadFile) -> None:
        if is_called(path.stem.rpartition("-")[0]):
            damaged.append(error)

    damaged: list[BadFile] = []
    runs = (file for _, file in unfinished_runs(note) if is_called(file.campaign.path.stem))
    found = next(filter(fits, runs), None)
    warn_before_opening(damaged)
    return found
