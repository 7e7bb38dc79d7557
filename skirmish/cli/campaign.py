"""`skirmish campaign`."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from skirmish.cli.full_screen import show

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
    from skirmish.content.campaigns import read_campaign
    from skirmish.content.library import find
    from skirmish.saves.autosave import stem_for
    from skirmish.saves.runs import unfinished_runs
    from skirmish.tui.camp.campaigns import CampaignsScreen, new_run
    from skirmish.tui.camp.screen import CampScreen

    if difficulty and not name:
        raise typer.BadParameter("name the campaign to begin.", param_hint="--difficulty")
    wanted = name and stem_for(Path(name).stem)
    runs = (
        file
        for path, file in unfinished_runs(partial(print, file=sys.stderr))
        if not wanted or wanted in (stem_for(file.campaign.path.stem), stem_for(path.stem))
    )
    file = None if new or difficulty else next(runs, None)
    if name and not file:
        file = new_run(read_campaign(find("campaigns", name)), difficulty or "normal")
    show(partial(CampScreen, file) if file else CampaignsScreen)
