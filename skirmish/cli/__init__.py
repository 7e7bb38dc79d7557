"""The command line. Each command is a function in a module of its own.

Only the module of the command that is called is imported. Textual is slow to import, so the
modules of `skirmish.tui` are imported inside the functions that need them.
"""

import gc
import os
import sys
from importlib import import_module, metadata
from io import TextIOWrapper
from typing import Annotated

import typer

from skirmish.cli.full_screen import show
from skirmish.content.problems import BadFile, printable

COMMANDS = (
    "play", "campaign", "host", "load", "replay", "sim", "list", "check", "weapons", "odds",
    "generate", "import", "pack", "edit", "schema",
)  # fmt: skip
_OPEN_THE_SCREEN_AT_ONCE = (None, "play", "load", "replay", "edit")
"""The app turns the garbage collector back on for these, once it has loaded. None is the menu."""


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 for success, 1 for a failure, and 2 for a mistake in the arguments."""
    if arguments is None:
        arguments = sys.argv[1:]
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Escape what the locale can't encode.
    try:
        _run(_app_for(arguments), arguments)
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
    # With no markup, a name such as [/] in an error stays text.
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_before_any_command)
    for command in _commands_needed(arguments):
        # A command's module and its function have one name, which Python must not use already.
        name = f"{command}_" if command in ("list", "import") else command
        module = import_module(f"skirmish.cli.{name}")
        app.command(command)(getattr(module, name))
    return app


def _commands_needed(arguments: list[str]) -> tuple[str, ...]:
    if arguments in ([], ["--version"]):
        return ()
    if arguments[0] in COMMANDS:
        return (arguments[0],)
    return COMMANDS  # For --help, or to suggest what a misspelled command may mean.


def _before_any_command(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A tactical firefight game for the terminal. With no command, it opens the menu."""
    if version:
        print(f"skirmish {metadata.version('skirmish')}")
        raise typer.Exit
    if context.invoked_subcommand not in _OPEN_THE_SCREEN_AT_ONCE:
        gc.enable()
    if context.invoked_subcommand is None:
        show()


def _run(app: typer.Typer, arguments: list[str]) -> None:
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
