"""`skirmish sim`."""

import os
import sys
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.campaign import DifficultyOption
from skirmish.cli.options import Blue, Json, Red, Rules, Seed
from skirmish.cli.output import fail, print_json, print_table
from skirmish.content.problems import printable

if TYPE_CHECKING:
    from skirmish.rules.model.setup import Setup
    from skirmish.rules.model.units import Side
    from skirmish.sim.tally import Tally

MOST_GAMES = 1_000_000
MOST_JOBS = 61  # As many as Windows can wait for.

Ai = Annotated[
    str | None,
    typer.Option(
        metavar="AI", help="A level, or your own bot as module:Class. By default veteran."
    ),
]


def sim(
    map_name: Annotated[
        str | None, typer.Argument(metavar="MAP", help="A map, by name or path.")
    ] = None,
    blue: Blue = None,
    red: Red = None,
    rules: Rules = None,
    blue_ai: Ai = None,
    red_ai: Ai = None,
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many battles.")
    ] = 200,
    seed: Seed = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_JOBS, metavar="N", help="By default one for each core."),
    ] = None,
    fog: Annotated[bool, typer.Option("--fog/--no-fog", help="On by default.")] = True,
    save_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", file_okay=False, help="Save every battle here.")
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(metavar="NAME", help="Play whole runs of this, not a map.")
    ] = None,
    difficulty: DifficultyOption = None,
    as_json: Json = False,
) -> None:
    """Play many battles with no screen, and report on them."""
    from concurrent.futures import BrokenExecutor

    from skirmish.content.library import prepare
    from skirmish.saves.errors import SaveError
    from skirmish.seeds import short_seed
    from skirmish.sim.bots import BotError

    if campaign and any((map_name, blue, red, rules, red_ai, save_dir, not fog)):
        cause = "takes only --blue-ai, --difficulty, --games, --seed, --jobs and --json."
        raise typer.BadParameter(cause, param_hint="--campaign")
    if not campaign and (difficulty or not map_name):
        raise typer.BadParameter(
            "is needed for --difficulty, or where no MAP is given.", param_hint="--campaign"
        )
    seed = short_seed() if seed is None else seed
    jobs = jobs or _cores()
    try:
        if campaign:
            from skirmish.cli.sim_runs import sim_runs

            sim_runs(
                campaign,
                difficulty or "normal",
                _player(blue_ai, "--blue-ai"),
                games,
                seed,
                jobs,
                as_json,
            )
            return
        setup = prepare(map_name or "", blue, red, rules, fog, seed)
        players: dict[Side, str] = {
            "blue": _player(blue_ai, "--blue-ai"),
            "red": _player(red_ai, "--red-ai"),
        }
        began = perf_counter()
        tally = _run(setup, players, games, jobs, save_dir)
    except (BotError, SaveError) as error:
        fail(str(error))
    except FileExistsError as error:
        fail(f"{error.filename} is there already. Use another --save-dir or --seed.")
    except BrokenExecutor:
        fail("A process that was playing battles died. Try --jobs 1 to see why.")
    seconds = perf_counter() - began
    if as_json:
        print_json(_figures(setup, tally, seconds))
    else:
        _report(setup, players, tally, seconds)


def _cores() -> int:
    if sys.platform == "linux":
        usable = len(os.sched_getaffinity(0))
    else:
        usable = os.cpu_count() or 1
    return min(usable, MOST_JOBS)


def _player(name: str | None, option: str) -> str:
    from skirmish.ai.levels import DEFAULT_LEVEL
    from skirmish.sim.bots import NoSuchPlayer, player_named

    name = DEFAULT_LEVEL if name is None else name
    try:
        player_named(name)
    except NoSuchPlayer as error:
        raise typer.BadParameter(printable(str(error)), param_hint=option) from None
    return name if ":" in name else name.lower()


def _run(
    setup: "Setup", players: "dict[Side, str]", games: int, jobs: int, save_dir: Path | None
) -> "Tally":
    from rich.console import Console
    from rich.progress import Progress

    from skirmish.sim.battles import simulate
    from skirmish.sim.tally import Tally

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


def _figures(setup: "Setup", tally: "Tally", seconds: float) -> dict[str, Any]:
    from dataclasses import asdict

    from skirmish.cli.sim_units import unit_figures
    from skirmish.rules.model.units import SIDES
    from skirmish.sim.tally import interval, percentile

    return {
        "games": tally.games,
        "blue": tally.wins("blue"),
        "red": tally.wins("red"),
        "draws": tally.wins(None),
        "at_limit": tally.at_limit,
        "seconds": round(seconds, 2),
        "think_ms": {
            f"p{share}": round(1000 * percentile(tally.thinking, share / 100), 2)
            for share in (50, 95)
        },
        "seed": setup.seed,
        "rules": setup.rules,
        "intervals": {
            side: [round(end, 3) for end in interval(tally.wins(side), tally.games)]
            for side in SIDES
        },
        "endings": {side or "draws": tally.endings(side) for side in (*SIDES, None)},
        "length": {f"p{share}": percentile(tally.lengths, share / 100) for share in (5, 50, 95)},
        "weapons": [means._asdict() | asdict(use) for means, use in tally.by_damage()],
        "units": unit_figures(setup, tally),
    }


def _report(setup: "Setup", players: "dict[Side, str]", tally: "Tally", seconds: float) -> None:
    from skirmish.cli.sim_units import print_units
    from skirmish.rules.ruleset import RULESETS
    from skirmish.sim.tally import interval, percentile
    from skirmish.wording import percent

    games = tally.games
    print(printable(f"{setup.field.name}, {setup.rules}, seed {setup.seed}"))
    print(f"{games} battle{'s' * (games != 1)} in {seconds:.1f} s\n")
    rows: list[list[object]] = [["", "wins", "rate", "95% interval", "by"]]
    for side in (*players, None):
        wins = tally.wins(side)
        low, high = map(percent, interval(wins, games))
        endings = ", ".join(f"{how} {count}" for how, count in tally.endings(side).items())
        name = f"{side} ({players[side]})" if side else "draws"
        rows.append([name, wins, percent(wins / games), f"{low} to {high}", endings])
    print_table(rows, right=(1, 2, 3))
    short, usual, long = (percentile(tally.lengths, share) for share in (0.05, 0.5, 0.95))
    unit = "ticks" if RULESETS[setup.rules].CLOCKED else "rounds"
    print(f"\nLength in {unit}: median {usual}, and nine in ten from {short} to {long}.")
    print(f"At the time limit: {tally.at_limit} ({percent(tally.at_limit / games)}).")
    print_units(setup, tally)
    if tally.uses:
        print("\nIn the mean battle:")
        print_table(_weapon_rows(tally), right=range(3, 9))


def _weapon_rows(tally: "Tally") -> list[list[str]]:
    from skirmish.wording import percent

    rows = [["side", "weapon", "mode", "attacks", "hit", "rounds", "damage", "drops", "to friends"]]
    for means, use in tally.by_damage():
        attacks, *rest = (
            f"{count / tally.games:.2f}"
            for count in (use.attacks, use.rounds, use.damage, use.drops, use.friendly_damage)
        )
        rows.append([*means, attacks, percent(use.hits / use.attacks), *rest])
    return rows
