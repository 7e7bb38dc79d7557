"""The screen's speed and memory in a real 120x40 terminal, beside an empty Textual app.

    python -m benchmarks.screen

It needs Linux, since memory is read from /proc.
"""

import os
import re
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

import pexpect

from skirmish.content.generate import map_text

STARTS = 15
KEYS = 120
# The targets, as multiples of the empty app's figures.
MOST_START = 2.5
MOST_KEY = 4
MOST_MEMORY = 2.3
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
FRAME_END = rb"\x1b\[\d+;\d+H$"
"""Textual ends each update by putting the terminal's cursor back."""
BATTLE_OVER = b"See the result"

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    keys = 0
    def compose(self):
        yield Static("Help")
    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(str(self.keys), layout=False)

Empty().run()
"""
EMPTY = ["-c", EMPTY_APP]
GAME = ["-m", "skirmish", "play", "--seed", "4"]


@contextmanager
def running(arguments: list[str], ready: str = "Help") -> Iterator[tuple[pexpect.spawn, float]]:
    """A program at its first frame, and the seconds that it took to get there."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text('speed = "instant"')
        env = os.environ | {
            "SKIRMISH_HOME": home,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
        }
        for name in "NO_COLOR", "PYTHONDONTWRITEBYTECODE":  # Neither is how the game is played.
            env.pop(name, None)
        began = time.perf_counter()
        child = pexpect.spawn(
            sys.executable, arguments, env=env, dimensions=(40, 120), maxread=1 << 16
        )
        child.delaybeforesend = child.delayafterread = None
        try:
            while child.expect([ready, "Begin"], timeout=60) == 1:
                child.send(" ")  # Begin the battle without arranging the squad.
            yield child, time.perf_counter() - began
        finally:
            child.close(force=True)


def drain(child: pexpect.spawn, quiet: float) -> bytes:
    """Read the output until there has been none for `quiet` seconds."""
    output = b""
    with suppress(pexpect.TIMEOUT):
        while True:
            output += child.read_nonblocking(1 << 16, quiet)
    return output


def latency(child: pexpect.spawn, key: str) -> tuple[float, bytes]:
    """The milliseconds from a key to the end of the frame that answers it, and that frame."""
    began = time.perf_counter()
    output = b""
    child.send(key)
    while not re.search(FRAME_END, output[-20:]):
        output += child.read_nonblocking(1 << 16, 5)
    return 1000 * (time.perf_counter() - began), output


def cursor_keys(arguments: list[str], ready: str) -> tuple[float, float]:
    """The median milliseconds for a cursor key near a unit, and the peak megabytes."""
    with running(arguments, ready) as (child, _):
        drain(child, 1.0)
        child.send(RIGHT * 2 + DOWN * 2 + LEFT * 2 + UP * 2 + DOWN * 2)  # Clear of the map's edges.
        drain(child, 0.5)
        times = []
        for key in islice(cycle([RIGHT, RIGHT, UP, UP, LEFT, LEFT, DOWN, DOWN]), KEYS):
            milliseconds, _ = latency(child, key)
            times.append(milliseconds)
            drain(child, 0.04)
        return median(times), megabytes(child)


def megabytes(child: pexpect.spawn) -> float:
    status = Path(f"/proc/{child.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def whole_battle() -> float:
    """The peak megabytes of a default battle in which the player takes every tip."""
    with running(GAME, "Fire") as (child, _):
        for _ in range(300):
            child.send("t")
            if child.expect([b"Do it", BATTLE_OVER, pexpect.TIMEOUT], timeout=2) == 1:
                break
            child.send("\r")
            output = drain(child, 0.2)
            if b"No, go back" in output:  # A question about a risk, which the tip has weighed.
                child.send(DOWN + "\r")
            elif BATTLE_OVER in output:
                break
        return megabytes(child)


def while_thinking(folder: Path) -> float:
    """The 95th percentile of cursor keys pressed while forty elite units take their turns."""
    lone = folder / "lone.toml"
    horde = folder / "horde.toml"
    lone.write_text('[[units]]\nname = "Lone"\nhit_points = 500\narmor_class = 40\n')
    horde.write_text('[[units]]\nname = "Foe"\nweapons = ["mp18"]\n' * 40)
    arguments = [*GAME, "--blue", str(lone), "--red", str(horde), "--ai", "elite"]
    times: list[float] = []
    keys = cycle([RIGHT, LEFT])
    with running([*arguments, str(town_file(folder, 60, 40))], "Fire") as (child, _):
        while len(times) < KEYS:
            drain(child, 0.3)
            child.send(" ")
            output = drain(child, 0.02)
            while b"Fire" not in output and len(times) < KEYS:
                spent, output = latency(child, next(keys))
                times.append(spent)
                output += drain(child, 0.02)
    return quantiles(times, n=20)[-1]


def town_file(folder: Path, width: int, height: int) -> Path:
    path = folder / f"{width}x{height}.toml"
    path.write_text(map_text(1, "town", (width, height)))
    return path


def report(what: str, ours: float, theirs: float, unit: str, target: float) -> None:
    ratio = ours / theirs
    verdict = "ok" if ratio <= target else "MISSED"
    print(
        f"{what:<34}{ours:7.1f} /{theirs:7.1f} {unit} = {ratio:4.2f}  at most {target}: {verdict}"
    )


def start_time(arguments: list[str]) -> float:
    with running(arguments) as (_, seconds):
        return 1000 * seconds


def main() -> None:
    empty_starts = []
    game_starts = []
    for _ in range(STARTS):  # They take turns, so that both meet the same load.
        empty_starts.append(start_time(EMPTY))
        game_starts.append(start_time(GAME))
    start = median(game_starts)
    report("start to the first battle frame", start, median(empty_starts), "ms", MOST_START)

    empty_key, empty_memory = cursor_keys(EMPTY, "Help")
    for rules in "d20", "percentile":
        key, _ = cursor_keys([*GAME, "--rules", rules, "--no-fog"], "Fire")
        report(f"cursor key, {rules}", key, empty_key, "ms", MOST_KEY)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        huge, _ = cursor_keys([*GAME, str(town_file(folder, 250, 250))], "Fire")
        usual, _ = cursor_keys([*GAME, str(town_file(folder, 40, 24))], "Fire")
        report("cursor key, 250x250 against 40x24", huge, usual, "ms", 1.5)
        report("key while the AI thinks, 95th", while_thinking(folder), 60, "ms", 1)
    report("memory in a default battle", whole_battle(), empty_memory, "MB", MOST_MEMORY)


if __name__ == "__main__":
    main()
