"""`skirmish play`."""

from typing import Annotated, Literal

import typer

from skirmish.cli.full_screen import show
from skirmish.cli.options import Blue, Red, Rules, Seed, one_of


def play(
    map_name: Annotated[
        str | None, typer.Argument(metavar="MAP", help="A map, by name or path.")
    ] = None,
    rules: Rules = None,
    blue: Blue = None,
    red: Red = None,
    ai: Annotated[str | None, typer.Option(metavar="LEVEL", help="The opponent's level.")] = None,
    hotseat: Annotated[bool, typer.Option("--hotseat", help="Two at one keyboard.")] = False,
    side: Annotated[
        Literal["blue", "red"], typer.Option(case_sensitive=False, help="Yours, against the AI.")
    ] = "blue",
    fog: Annotated[
        bool | None,
        typer.Option("--fog/--no-fog", help="By default on against the AI, off in hot-seat."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Go straight into a battle."""
    from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
    from skirmish.content.library import DEFAULT_MAP, prepare
    from skirmish.match.game import HUMAN, NewBattle
    from skirmish.rules.model.units import SIDES
    from skirmish.seeds import secret_seed

    if hotseat and ai:
        raise typer.BadParameter("a hot-seat battle has no AI.", param_hint="--ai")
    opponent = HUMAN if hotseat else one_of(ai or DEFAULT_LEVEL, LEVELS, "--ai")
    fog = not hotseat if fog is None else fog
    seed = secret_seed() if seed is None else seed
    setup = prepare(map_name or DEFAULT_MAP, blue, red, rules, fog, seed)
    show(NewBattle(setup, {each: HUMAN if each == side else opponent for each in SIDES}))
