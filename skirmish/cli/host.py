"""`skirmish host`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from skirmish import seeds
from skirmish.cli.full_screen import require_terminal, show
from skirmish.cli.options import Blue, Red, Rules
from skirmish.cli.output import fail
from skirmish.content.problems import printable

if TYPE_CHECKING:
    from skirmish.match.game import Game


def host(
    map_name: Annotated[
        str | None,
        typer.Argument(metavar="MAP", help="A map, by name or path. With --resume, a save."),
    ] = None,
    rules: Rules = None,
    blue: Blue = None,
    red: Red = None,
    side: Annotated[
        Literal["blue", "red"] | None,
        typer.Option(case_sensitive=False, help="Yours. By default blue."),
    ] = None,
    fog: Annotated[bool | None, typer.Option("--fog/--no-fog", help="By default on.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=seeds.MOST,
            metavar="N",
            help="Fixes only the opening rolls. The rest come from a new secret.",
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="By default 2457. 0 is any.")
    ] = None,
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="By default all of this machine's. With --resume, as last time."
        ),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Host a two-player save; by default the last hosted.")
    ] = False,
) -> None:
    """Host a battle that a friend joins by ssh."""
    from skirmish.content.library import DEFAULT_MAP, prepare
    from skirmish.hosting.addresses import numeric_address
    from skirmish.hosting.invitation import Invitation, invitation_to, last_listen
    from skirmish.match.game import HUMAN, Game, NewBattle
    from skirmish.rules.model.units import SIDES
    from skirmish.tui.hosting.launch import lobby, open_server

    try:
        listen = None if listen is None else numeric_address(listen)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--listen") from None
    battle: Game | NewBattle
    if not resume:
        seed = seeds.secret_seed() if seed is None else seed
        setup = prepare(map_name or DEFAULT_MAP, blue, red, rules, fog is not False, seed)
        battle = NewBattle(setup, dict.fromkeys(SIDES, HUMAN))
        invitation = Invitation()
    elif any(each is not None for each in (rules, blue, red, fog, seed)):
        raise typer.BadParameter(
            "a save has its own rules, squads, fog and dice.", param_hint="--resume"
        )
    else:
        battle = _saved(map_name)
        invitation = invitation_to(battle) or Invitation(listen=last_listen())
    given = {"side": side, "port": port, "listen": listen}
    invitation = invitation.model_copy(update={k: it for k, it in given.items() if it is not None})
    require_terminal()
    show(partial(lobby, battle, open_server(invitation, any_port=port is None)))


def _saved(name: str | None) -> "Game":
    from skirmish.content.library import find
    from skirmish.hosting.invitation import battle_mark, last_invitation
    from skirmish.saves.store import read_save

    instead = "`skirmish host --resume SAVE` hosts a saved one."
    if name:
        path = find("saves", name)
        game = read_save(path)
    elif last := last_invitation():
        path = Path(last.save)
        # Once a save is deleted, another battle may be given its name.
        if not path.exists() or battle_mark(game := read_save(path)) != last.battle:
            fail(printable(f"The battle last hosted is gone from {path}. {instead}"))
    else:
        fail(f"No battle has been hosted yet. {instead}")
    if not game.awaits_two:
        fail(printable(f"{path} is not an unfinished battle between two people."))
    return game
