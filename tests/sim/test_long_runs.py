"""A run of any length takes the same memory, and leaves no process behind."""

import os
import pickle
import signal
import subprocess
import sys
import tracemalloc
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import pytest

from skirmish.content.library import prepare
from skirmish.sim.battles import simulate
from skirmish.sim.tally import Tally, percentile

ROOT = Path(__file__).parents[2]
STUCK = """\
import os, time
class Bot:
    def choose(self, view):
        os.write(2, b"thinking\\n")
        time.sleep(600)
"""
MAIN = """\
import multiprocessing, sys
from skirmish.cli import main
multiprocessing.set_start_method(sys.argv[1])
main(sys.argv[2:])
"""


@pytest.mark.parametrize("start", ["fork", "forkserver", "spawn"])
@pytest.mark.parametrize("way", [signal.SIGTERM, signal.SIGKILL], ids=lambda it: it.name)
def test_workers_end_with_the_command(start, way, tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK)
    call = "sim", "high-noon", "--jobs", "2", "--blue-ai", "stuck:Bot", "--red-ai", "stuck:Bot"
    with subprocess.Popen(
        [sys.executable, "-c", MAIN, start, *call],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as command:
        try:
            assert [command.stderr.readline() for _ in range(2)] == [b"thinking\n"] * 2
            command.send_signal(way)
            command.communicate(timeout=60)  # The pipe stays open while any worker lives.
            assert command.returncode == -way
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_million_battles_are_not_laid_out_in_advance(jobs, tmp_path):
    results = simulate(prepare("high-noon"), 1_000_000, "recruit", "recruit", jobs, tmp_path)
    tracemalloc.start()
    try:
        with closing(results):
            assert [result.seed for result in islice(results, 2)] == [0, 1]
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8_000_000  # Less than a list of a million of anything.


def test_every_battle_comes_back_once_and_in_order():
    results = simulate(prepare("high-noon"), 99, "recruit", "recruit", jobs=2)
    assert [result.seed for result in results] == [*range(99)]


def test_a_tally_does_not_grow_with_its_battles():
    (result,) = simulate(prepare("high-noon"), 1)
    few, many = (
        Tally(result._replace(time=n % 10, thinking=[1 + n / games]) for n in range(games))
        for games in (500, 10_000)
    )
    assert len(pickle.dumps(many)) < 1.5 * len(pickle.dumps(few))
    assert (many.games, percentile(many.lengths, 0.5)) == (10_000, 4)
    assert percentile(many.thinking, 0.95) == 1.95
