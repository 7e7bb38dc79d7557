"""What the system refuses is told in its words, in one line."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.tui.crash import report

ROOT = Path(__file__).parents[2]
LONG = "n" * 300


def run(arguments, output):
    ended = subprocess.run(
        [sys.executable, "-m", "skirmish", *arguments.split()],
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        stdout=output,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    return ended.returncode, ended.stderr


# A short output fails only when it is flushed, and a long one as it is printed.
OUTPUTS = ["weapons --json", "odds warehouse", "--help"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["weapons", *OUTPUTS])
def test_a_full_disk(arguments, home):
    with Path("/dev/full").open("w") as full:
        assert run(arguments, full) == (1, f"skirmish: {os.strerror(errno.ENOSPC)}.\n")
    assert not (home / "reports").exists()


@pytest.mark.parametrize("arguments", OUTPUTS)
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        assert run(arguments, pipe) == (1, "")


@pytest.mark.parametrize(
    "arguments",
    [
        f"edit {LONG}",
        f"edit --squad {LONG}.toml",
        f"generate -o {LONG}",
        f"import {LONG}.tsv -o map",
        f"sim high-noon --games 1 --save-dir {LONG}",
    ],
    ids=lambda it: it.replace(LONG, "LONG"),
)
def test_a_name_that_is_too_long(skirmish, arguments, home, monkeypatch):
    monkeypatch.chdir(home)
    status, _, err = skirmish(*arguments.split())
    assert (status, err.count("\n")) == (1, 1)
    assert os.strerror(errno.ENAMETOOLONG) in err


@pytest.mark.parametrize("stream", ["stdin", "stdout"])
def test_a_closed_stream_is_no_terminal(skirmish, monkeypatch, stream):
    with monkeypatch.context() as closed:
        closed.setattr(sys, stream, None)
        assert "needs a terminal" in skirmish("play").err


def test_the_screen_too_gives_the_systems_cause():
    said = report(OSError(errno.EMFILE, "Too many open files"))
    assert "Too many open files" in said
    assert "of its own" not in said
