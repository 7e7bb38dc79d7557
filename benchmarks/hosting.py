"""A guest's cursor key beside a local one, and the host's under a flood. It needs `ssh`.

    python -m benchmarks.hosting

Everything listens and connects on 127.0.0.1.
"""

import sys
import threading
from contextlib import contextmanager
from statistics import median, quantiles

import pexpect

from benchmarks.screen import DOWN, KEYS, LEFT, RIGHT, UP, drain, latency, report, running

BATTLE = ["--rules", "percentile", "--no-fog"]
"""On the clock both players are deciding at once, with all the previews."""
SSH = ["-F", "none", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=/dev/null"]


def keys(child):
    drain(child, 1.0)
    times = []
    for n in range(KEYS):
        times.append(latency(child, (LEFT, DOWN, RIGHT, UP)[n % 4])[0])
        drain(child, 0.04)
    return times


@contextmanager
def hosted():
    arguments = ["-m", "skirmish", "host", *BATTLE, "--listen", "127.0.0.1", "--port", "0"]
    with running(arguments, ready=r"ssh (-p \d+ -o \S+ [\w-]+@127.0.0.1)") as (host, _):
        line = host.match[1].decode().split()
        environment = {"TERM": "xterm-256color"}
        options = [*SSH, "-o", "SetEnv=COLORTERM=truecolor", *line]
        with pexpect.spawn(
            "ssh", options, env=environment, dimensions=(40, 120), maxread=1 << 16
        ) as guest:
            guest.delaybeforesend = guest.delayafterread = None
            for each in host, guest:
                each.expect("Fire")
            yield host, guest


def flood(guest, stop):
    while not stop.is_set():
        guest.send((LEFT + RIGHT + "?l?ee") * 20)
        drain(guest, 0.001)


def main():
    with running(["-m", "skirmish", "play", *BATTLE, "--side", "red"], "Fire") as (child, _):
        local = median(keys(child))
    with hosted() as (host, guest):
        far, calm, stop = median(keys(guest)), keys(host), threading.Event()
        report("a guest's cursor key", far, local, "ms", 2)
        (thread := threading.Thread(target=flood, args=(guest, stop))).start()
        flooded = keys(host)
        stop.set()
        thread.join()
    for name, times in ("a quiet guest", calm), ("a flood", flooded):
        worst = quantiles(times, n=20)[-1]
        print(f"the host's key with {name}: median {median(times):.1f} ms, 95th {worst:.1f} ms")
    return far > 2 * local


if __name__ == "__main__":
    sys.exit(main())
