"""`skirmish replay`."""

from typing import Annotated

import typer

from skirmish.cli.full_screen import show
from skirmish.content.library import find
from skirmish.content.problems import BadFile
from skirmish.saves.store import read_save
from skirmish.saves.verify import first_difference


def replay(
    save: Annotated[str, typer.Argument(metavar="SAVE", help="A save, by name or path.")],
    verify: Annotated[
        bool,
        typer.Option(
            "--verify", help="Don't show it. Check that its actions still give the same events."
        ),
    ] = False,
) -> None:
    """Watch a battle again."""
    path = find("saves", save)
    game = read_save(path)
    if not verify:
        from skirmish.tui.app import Replay

        show(Replay(game))
    if problem := first_difference(game.match):
        if game.match.setup.fog and not game.match.outcome:
            problem = problem._replace(cause="differs. It is not shown until the battle is over.")
        raise BadFile(path, problem)
    print("Played again, every step gives the same events.")
