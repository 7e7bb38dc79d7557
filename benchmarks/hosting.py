"""How fast a guest's cursor key is, and the host's while the guest floods it with keys.

    python -m benchmarks.hosting

It needs `ssh`. Everything listens and connects on 127.0.0.1.
"""

import sys
import tempfile
import threading
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import pexpect

from benchmarks.screen import (
    DOWN,
    KEYS,
    LEFT,
    RIGHT,
    UP,
    drain,
    latency,
    report,
    running,
    town_file,
)

MOST_RATIO = 2
"""A guest's key may take this many times as long as a local player's."""
BATTLE = ["--rules", "percentile", "--no-fog"]
"""On the clock both players are deciding at once, with all the previews."""
SSH = ["-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"]


def key_times(child):
    drain(child, 1.0)
    times = []
    for key in islice(cycle([LEFT, DOWN, RIGHT, UP]), KEYS):
        milliseconds, _ = latency(child, key)
        times.append(milliseconds)
        drain(child, 0.04)
    return times


@contextmanager
def hosted(town):
    arguments = ["-m", "skirmish", "host", town, *BATTLE, "--listen", "127.0.0.1", "--port", "0"]
    with running(arguments, ready=r"ssh (-p \d+ -o \S+ [\w-]+@127.0.0.1)") as (host, _):
        line = host.match[1].decode().split()
        environment = {"TERM": "xterm-256color"}
        options = [*SSH, "-o", "SetEnv=COLORTERM=truecolor", *line]
        with pexpect.spawn(
            "ssh", options, env=environment, dimensions=(40, 120), maxread=1 << 16
        ) as guest:
            guest.delaybeforesend = guest.delayafterread = None
            for each in host, guest:
                each.expect("Begin")
                each.send(" ")
            for each in host, guest:
                each.expect("Fire")
            yield host, guest


def flood(guest, stop):
    while not stop.is_set():
        guest.send((LEFT + RIGHT + "?l?ee") * 20)
        drain(guest, 0.001)


def main():
    with tempfile.TemporaryDirectory() as folder:  # On this map neither side begins unaware.
        return measure(str(town_file(Path(folder), 30, 20)))


def measure(town):
    with running(["-m", "skirmish", "play", town, *BATTLE, "--side", "red"], "Fire") as (child, _):
        local = median(key_times(child))
    with hosted(town) as (host, guest):
        remote = median(key_times(guest))
        calm = key_times(host)
        stop = threading.Event()
        report("a guest's cursor key", remote, local, "ms", MOST_RATIO)
        thread = threading.Thread(target=flood, args=(guest, stop))
        thread.start()
        flooded = key_times(host)
        stop.set()
        thread.join()
    for name, times in ("a quiet guest", calm), ("a flood", flooded):
        worst = quantiles(times, n=20)[-1]
        print(f"the host's key with {name}: median {median(times):.1f} ms, 95th {worst:.1f} ms")
    return 1 if remote > MOST_RATIO * local else 0


if __name__ == "__main__":
    sys.exit(main())
