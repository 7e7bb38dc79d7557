"""`skirmish campaign`."""

from functools import partial
from os.path import isfile
from pathlib import Path
from typing import Annotated

import typer

from skirmish.campaign.run import Difficulty
from skirmish.cli.full_screen import show, warn_before_opening
from skirmish.cli.options import AsWritten, DifficultyOption
from skirmish.cli.output import fail
from skirmish.content.campaigns import read_campaign
from skirmish.content.file_kinds import require_kind
from skirmish.content.library import files_in, find, on_hand
from skirmish.content.problems import BadFile, printable
from skirmish.content.validation import key_of
from skirmish.saves.autosave import stem_for
from skirmish.saves.runs import RunFile, is_run_of, read_run, runs_folder, unfinished_runs


def campaign(
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="A campaign or a saved run, by name or path."),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Begin a new run, even if one is unfinished.")
    ] = False,
    difficulty: DifficultyOption = None,
    as_written: AsWritten = None,
) -> None:
    """Resume the latest run of a campaign, or begin one."""
    from skirmish.tui.camp.campaigns import CampaignsScreen
    from skirmish.tui.camp.screen import CampScreen

    if difficulty and not name:
        raise typer.BadParameter("name the campaign to begin.", param_hint="--difficulty")
    if as_written is not None and not name:
        raise typer.BadParameter("name the campaign to begin.", param_hint="--as-written")
    file = None
    if name:
        new = new or difficulty is not None or as_written is not None
        file = _run_to_open(name, new, difficulty or "normal", as_written)
    elif not new:
        file = _latest_run()
    show(partial(CampScreen, file) if file else CampaignsScreen)


def _run_to_open(name: str, new: bool, difficulty: Difficulty, as_written: bool | None) -> RunFile:
    from skirmish.tui.camp.campaigns import new_run

    if run := _saved_run_called(name):
        require_kind(run, "campaign", "run")
        if new:
            fail(f"{printable(name)} is a run. To begin a new one, name its campaign.")
        return read_run(run)
    try:
        path = find("campaigns", name)
    except BadFile:
        # A run holds its own copy of the campaign, so it outlives the file.
        if not new and name == Path(name).stem and (file := _latest_run(name)):
            return file
        raise
    if not new and (file := _latest_run(path.stem, path)):
        return file
    return new_run(read_campaign(path), difficulty, as_written)


def _saved_run_called(name: str) -> Path | None:
    """The file of a run, given its path or its name. A campaign of the same name comes first."""
    is_json = Path(name).suffix.lower() == ".json"
    if is_json and isfile(name):  # noqa: PTH113 - it never raises
        return Path(name)
    if key_of(name) in on_hand("campaigns"):
        return None
    if found := files_in(runs_folder(), "saves", name):
        return found[0]
    return Path(name) if is_json else None


def _latest_run(name: str = "", campaign_file: Path | None = None) -> RunFile | None:
    """The newest unfinished run. The arguments, if given, say which campaign it must be of."""
    damaged: list[BadFile] = []

    def has_the_name(stem: str) -> bool:
        return not name or stem == stem_for(name)

    def note_damage(path: Path, error: BadFile) -> None:
        campaign_name, _, _ = path.stem.rpartition("-")
        if has_the_name(campaign_name):
            damaged.append(error)

    found = None
    for _, file in unfinished_runs(note_damage):
        if not has_the_name(file.campaign.path.stem):
            continue
        if campaign_file is None or is_run_of(file, campaign_file):
            found = file
            break
    warn_before_opening(damaged)
    return found
