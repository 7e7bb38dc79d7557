"""The command line. Each command is a function in a module of its own.

A command imports what it needs when it runs, so that none of them slows another's start.
"""

import os
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from skirmish.cli.menu import menu
from skirmish.content.problems import BadFile, printable

COMMANDS = (
    "play", "campaign", "host", "load", "replay", "sim", "list", "check", "weapons", "odds",
    "generate", "import", "pack", "edit", "schema",
)  # fmt: skip


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 for success, 1 for a failure, and 2 for a wrong call."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Escape what the locale can't encode.
    try:
        _run(_app_for(sys.argv[1:] if arguments is None else arguments), arguments)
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


def _app_for(arguments: list[str]) -> typer.Typer:
    """Only the command that is called is loaded. Help and a misspelled name need them all."""
    # With no markup, a name such as [/] in an error stays text.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(menu)
    needs_all = arguments and arguments[0] not in COMMANDS
    for name in COMMANDS if needs_all else arguments[:1]:
        function = f"{name}_" if name in ("list", "import") else name
        app.command(name)(getattr(import_module(f"skirmish.cli.{function}"), function))
    return app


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
