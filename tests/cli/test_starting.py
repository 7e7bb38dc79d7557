"""The start is kept quick by loading little, with the garbage collector off meanwhile."""

import subprocess
import sys

from skirmish.cli import COMMANDS


def at_exit(expression, *arguments):
    code = (
        "import atexit, gc, sys; from skirmish.__main__ import main;"
        f"atexit.register(lambda: print({expression})); main()"
    )
    return subprocess.check_output([sys.executable, "-c", code, *arguments], text=True)


def test_a_command_with_no_screen_collects_garbage():
    assert at_exit("gc.isenabled()", "list").endswith("\nTrue\n")


def test_a_command_loads_no_other():
    assert at_exit("'skirmish.cli.sim' in sys.modules", "list").endswith("\nFalse\n")


def test_the_help_lists_every_command_in_a_whole_sentence():
    listed = at_exit("''", "--help").partition("Commands:")[2]
    assert [line.split()[0] for line in listed.strip().splitlines()] == list(COMMANDS)
    assert "..." not in listed
