"""`skirmish play`."""

from dataclasses import replace
from typing import Annotated, Literal

import typer

from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
from skirmish.cli.full_screen import show
from skirmish.cli.options import (
    AsWritten,
    Blue,
    FlagOption,
    MissionOption,
    OptionalMapName,
    Red,
    Rules,
    Seed,
    refuse,
)
from skirmish.content.library import DEFAULT_MAP, prepare
from skirmish.content.problems import quoted, suggestion
from skirmish.match.game import HUMAN, NewBattle
from skirmish.rules.model.units import SIDES
from skirmish.seeds import secret_seed


def play(
    map_name: OptionalMapName = None,
    rules: Rules = None,
    as_written: AsWritten = None,
    blue: Blue = None,
    red: Red = None,
    ai: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL",
            help=f"The computer's skill: {', '.join(LEVELS)}. The default is {DEFAULT_LEVEL}.",
        ),
    ] = None,
    hotseat: Annotated[
        bool, typer.Option("--hotseat", help="Two people play at one keyboard.")
    ] = False,
    side: Annotated[
        Literal["blue", "red"],
        typer.Option(case_sensitive=False, help="Your side, against the computer."),
    ] = "blue",
    fog: Annotated[
        bool | None,
        typer.Option(
            "--fog/--no-fog",
            help="With fog, a side sees only what its units see. It is on by default, "
            "except with --hotseat.",
        ),
    ] = None,
    seed: Seed = None,
    mission: MissionOption = None,
    flags: FlagOption = None,
) -> None:
    """Start a battle without going through the menu.

    With --mission, MAP is a campaign.
    """
    if hotseat and ai:
        raise typer.BadParameter("a hot-seat battle has no AI.", param_hint="--ai")
    opponent = HUMAN if hotseat else _checked_level(ai or DEFAULT_LEVEL)
    if fog is None:
        fog = not hotseat
    if seed is None:
        seed = secret_seed()
    if mission is None:
        refuse("it needs --mission.", flag=flags)
        setup = prepare(map_name or DEFAULT_MAP, blue, red, rules, fog, seed, as_written)
    else:
        from skirmish.cli.one_mission import mission_setup  # Campaigns are slow to import.

        if not map_name:
            raise typer.BadParameter("name the campaign that it is in.", param_hint="--mission")
        refuse("a mission has its campaign's units and rules.", blue=blue, red=red, rules=rules)
        setup = mission_setup(map_name, mission, flags or (), seed, "normal", as_written)
        setup = replace(setup, fog=fog)
    show(NewBattle(setup, {each: HUMAN if each == side else opponent for each in SIDES}))


def _checked_level(typed: str) -> str:
    if typed.lower() not in LEVELS:
        hint = suggestion(typed, LEVELS) or f" Use {', '.join(LEVELS)}."
        raise typer.BadParameter(f"{quoted(typed)} is not known.{hint}", param_hint="--ai")
    return typed.lower()
