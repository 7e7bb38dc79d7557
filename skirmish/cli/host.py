"""`skirmish host`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from skirmish import seeds
from skirmish.cli.full_screen import require_terminal, show
from skirmish.cli.options import AsWritten, Blue, Red, Rules
from skirmish.cli.output import fail
from skirmish.content.library import DEFAULT_MAP, find, prepare
from skirmish.hosting.addresses import numeric_address
from skirmish.hosting.invitation import (
    Invitation,
    battle_mark,
    invitation_to_resume,
    last_invitation,
)
from skirmish.match.game import HUMAN, Game, NewBattle
from skirmish.rules.model.units import SIDES
from skirmish.saves.store import read_save


def host(
    map_name: Annotated[
        str | None,
        typer.Argument(
            metavar="MAP", help="A map, by name or path. With --resume, name a save instead."
        ),
    ] = None,
    rules: Rules = None,
    as_written: AsWritten = None,
    blue: Blue = None,
    red: Red = None,
    side: Annotated[
        Literal["blue", "red"] | None,
        typer.Option(case_sensitive=False, help="Your side. The default is blue."),
    ] = None,
    fog: Annotated[
        bool | None,
        typer.Option(
            "--fog/--no-fog",
            help="With fog, a side sees only what its units see. It is on by default.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=seeds.MOST,
            metavar="N",
            help="Fixes the opening rolls only. Later rolls use a new, secret seed.",
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="The port to listen on. The default is 2457, and 0 picks a free one.",
        ),
    ] = None,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="The address to listen on. The default is every address of this machine, "
            "or with --resume the one that was used last time.",
        ),
    ] = None,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume",
            help="Host a saved two-player battle or match, by default the one last hosted.",
        ),
    ] = False,
) -> None:
    """Host a battle that a friend joins by ssh."""
    from skirmish.tui.hosting.launch import open_server, room_screen

    if listen is not None:
        try:
            listen = numeric_address(listen)
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--listen") from None
    battle: Game | NewBattle
    if not resume:
        if seed is None:
            seed = seeds.secret_seed()
        if fog is None:
            fog = True
        setup = prepare(map_name or DEFAULT_MAP, blue, red, rules, fog, seed, as_written)
        battle = NewBattle(setup, dict.fromkeys(SIDES, HUMAN))
        invitation = Invitation()
    elif any(each is not None for each in (rules, as_written, blue, red, fog, seed)):
        raise typer.BadParameter(
            "a save has its own rules, squads, fog and dice.", param_hint="--resume"
        )
    else:
        battle = _save_to_host(map_name)
        invitation = invitation_to_resume(battle)
    options = {"side": side, "port": port, "listen": listen}
    given = {key: value for key, value in options.items() if value is not None}
    invitation = invitation.model_copy(update=given)
    require_terminal()
    show(partial(room_screen, battle, open_server(invitation, any_port=port is None)))


def _save_to_host(name: str | None) -> Game:
    instead = "`skirmish host --resume SAVE` hosts a saved one."
    if name:
        path = find("saves", name)
        game = read_save(path)
    elif last := last_invitation():
        path = Path(last.save)
        gone = f"The battle last hosted is gone from {path}. {instead}"
        if not path.exists():
            fail(gone)
        game = read_save(path)
        # Once a save is deleted, another battle may be given its name.
        if battle_mark(game) != last.battle:
            fail(gone)
    else:
        fail(f"No battle has been hosted yet. {instead}")
    if not game.is_between_two:
        fail(f"{path} is not a battle between two people.")
    return game
