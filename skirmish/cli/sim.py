"""`skirmish sim`."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from skirmish.ai.levels import DEFAULT_LEVEL
from skirmish.campaign.checks import require_no_errors
from skirmish.campaign.run import DIFFICULTIES
from skirmish.cli.one_mission import mission_setup
from skirmish.cli.options import (
    AsWritten,
    Blue,
    DifficultyOption,
    FlagOption,
    Json,
    MissionOption,
    OptionalMapName,
    Red,
    Rules,
    Seed,
    refuse,
)
from skirmish.cli.output import fail, print_json
from skirmish.cli.sim_report import battle_figures, print_battles
from skirmish.cli.sim_run_report import print_runs, run_figures
from skirmish.content.campaigns import Campaign, read_campaign
from skirmish.content.library import find, prepare
from skirmish.content.problems import printable
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side
from skirmish.saves.errors import SaveError
from skirmish.seeds import short_seed
from skirmish.sim.battles import simulate
from skirmish.sim.bots import BotError, NoSuchPlayer, player_named
from skirmish.sim.runs import Policy, Runs, RunTally, simulate_runs
from skirmish.sim.tally import Tally

MOST_GAMES = 1_000_000
MOST_JOBS = 61  # As many as Windows can wait for.

Ai = Annotated[
    str | None,
    typer.Option(
        metavar="AI",
        help="Who plays this side: a level, or your own bot as module:Class. "
        "The default is veteran.",
    ),
]


def sim(
    map_name: OptionalMapName = None,
    blue: Blue = None,
    red: Red = None,
    rules: Rules = None,
    as_written: AsWritten = None,
    blue_ai: Ai = None,
    red_ai: Ai = None,
    games: Annotated[
        int,
        typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many battles or runs to play."),
    ] = 200,
    seed: Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_JOBS,
            metavar="N",
            help="How many processes to use. The default is one for each core.",
        ),
    ] = None,
    fog: Annotated[
        bool, typer.Option("--fog/--no-fog", help="With fog, a side sees only what its units see.")
    ] = True,
    save_dir: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Save every battle in this folder."),
    ] = None,
    campaign: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play whole runs of this campaign instead of a map."),
    ] = None,
    difficulty: DifficultyOption = None,
    choose: Annotated[
        Policy | None,
        typer.Option(
            case_sensitive=False,
            help="Which of the missions on offer a run takes. The default is any.",
        ),
    ] = None,
    mission: MissionOption = None,
    flags: FlagOption = None,
    as_json: Json = False,
) -> None:
    """Let the computer play many battles, and report the results."""
    if mission is None:
        refuse("it needs --mission.", flag=flags)
    if not campaign:
        refuse("it needs --campaign.", mission=mission is not None, choose=choose)
    elif mission is not None:
        refuse("it is for whole runs, and not for one mission.", choose=choose)
        refuse("it does not go with a MAP.", campaign=map_name)
        refuse("a mission has its campaign's units and rules.", blue=blue, red=red, rules=rules)
    elif any((map_name, blue, red, rules, red_ai, save_dir, not fog)):
        cause = (
            "takes only --blue-ai, --difficulty, --choose, --as-written, --games, --seed, --jobs "
            "and --json, unless there is a --mission."
        )
        raise typer.BadParameter(cause, param_hint="--campaign")
    if not campaign and (difficulty or not map_name):
        raise typer.BadParameter(
            "name a MAP or a campaign. --difficulty needs a campaign.", param_hint="--campaign"
        )
    if seed is None:
        seed = short_seed()
    jobs = jobs or _cores()
    difficulty = difficulty or "normal"
    with _failures_reported():
        if campaign and mission is None:
            player = _checked_player(blue_ai, "--blue-ai")
            runs = Runs(_sound_campaign(campaign), difficulty, player, as_written, choose or "any")
            _sim_campaign(runs, games, seed, jobs, as_json)
            return
        if campaign and mission is not None:
            setup = mission_setup(campaign, mission, flags or (), seed, difficulty, as_written)
            setup = replace(setup, fog=fog)
            red_ai = red_ai or DIFFICULTIES[difficulty].level
        else:
            setup = prepare(map_name or "", blue, red, rules, fog, seed, as_written)
        players: dict[Side, str] = {
            "blue": _checked_player(blue_ai, "--blue-ai"),
            "red": _checked_player(red_ai, "--red-ai"),
        }
        began = perf_counter()
        tally = _play_with_progress_bar(setup, players, games, jobs, save_dir)
    seconds = perf_counter() - began
    if as_json:
        print_json(battle_figures(setup, tally, seconds))
    else:
        print_battles(setup, players, tally, seconds)


@contextmanager
def _failures_reported() -> Iterator[None]:
    try:
        yield
    except (BotError, SaveError) as error:
        fail(str(error))
    except FileExistsError as error:
        fail(f"{error.filename} is there already. Use another --save-dir or --seed.")
    except BrokenExecutor:
        fail("A process that was playing battles died. Try --jobs 1 to see why.")


def _sound_campaign(name: str) -> Campaign:
    campaign = read_campaign(find("campaigns", name))
    require_no_errors(campaign)
    return campaign


def _sim_campaign(runs: Runs, games: int, seed: int, jobs: int, as_json: bool) -> None:
    tally = RunTally(simulate_runs(runs, seed, games, jobs))
    if as_json:
        print_json(run_figures(runs, seed, tally))
    else:
        print_runs(runs, seed, tally)


def _cores() -> int:
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    else:
        usable = os.cpu_count() or 1
    return min(usable, MOST_JOBS)


def _checked_player(name: str | None, option: str) -> str:
    if name is None:
        name = DEFAULT_LEVEL
    try:
        player_named(name)
    except NoSuchPlayer as error:
        raise typer.BadParameter(printable(str(error)), param_hint=option) from None
    return name if ":" in name else name.lower()


def _play_with_progress_bar(
    setup: Setup, players: dict[Side, str], games: int, jobs: int, save_dir: Path | None
) -> Tally:
    tally = Tally()
    console = Console(stderr=True)
    # Redraw between battles: a refresh thread would be running when the workers are forked.
    with Progress(
        console=console, transient=True, auto_refresh=False, disable=not console.is_terminal
    ) as progress:
        bar = progress.add_task("Playing", total=games)
        for result in simulate(setup, games, players["blue"], players["red"], jobs, save_dir):
            tally.add(result)
            score = f"blue {tally.wins('blue')}, red {tally.wins('red')}"
            progress.update(bar, advance=1, description=score, refresh=True)
    return tally
