"""The command line. Each command is a function in a module of its own.

A command imports what it needs when it runs, so that none of them slows another's start.
"""

import os
import sys
from collections.abc import Callable
from io import TextIOWrapper

import typer

from skirmish.cli import (
    campaign,
    check,
    edit,
    generate,
    host,
    import_,
    list_,
    load,
    menu,
    odds,
    pack,
    play,
    replay,
    schema,
    sim,
    weapons,
)
from skirmish.content.problems import BadFile, printable

COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.play,
    "campaign": campaign.campaign,
    "host": host.host,
    "load": load.load,
    "replay": replay.replay,
    "sim": sim.sim,
    "list": list_.list_,
    "check": check.check,
    "weapons": weapons.weapons,
    "odds": odds.odds,
    "generate": generate.generate,
    "import": import_.import_,
    "pack": pack.pack,
    "edit": edit.edit,
    "schema": schema.schema,
}


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 for success, 1 for a failure, and 2 for a wrong call."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Escape what the locale can't encode.
    # With no markup, a name such as [/] in an error stays text.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu.menu)
    for name, command in COMMANDS.items():
        app.command(name)(command)
    try:
        _run(app, arguments)
    except BadFile as error:
        print(error, file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:  # The reader, such as `head`, has closed the pipe.
        sys.exit(1)
    except OSError as error:
        cause = f"{error.filename or 'skirmish'}: {error.strerror or error}."
        print(printable(cause), file=sys.stderr)
        sys.exit(1)
    except Exception as error:
        from skirmish.tui.crash import report

        print(report(error), file=sys.stderr)
        sys.exit(1)


def _run(app: typer.Typer, arguments: list[str] | None) -> None:
    """Raises OSError if what was printed can't be written."""
    try:
        app(arguments, prog_name="skirmish")
    finally:
        try:
            if sys.stdout:
                sys.stdout.flush()
        except OSError:
            # Otherwise Python would flush again at exit, and print its own error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
