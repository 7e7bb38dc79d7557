"""Playing the real game in a terminal, and ending it without warning.

Run as a program, this is the game, but for a count of its steps that is kept apart from the save.
"""

import os
import re
import signal
import sys
import termios
import time
from pathlib import Path
from typing import NamedTuple

WAYS = ("KILL", "TERM", "closed terminal")
PATIENCE = 60
# The codes that leave the alternate screen, show the cursor and stop reporting the mouse.
RESTORED = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l")


class Ending(NamedTuple):
    steps: int
    """How many had been played."""
    seed: int
    """That of the battle that they were played in."""
    terminal_usable: bool


def play_until_killed(home, arguments, way, seconds, after=None):
    """Follow the game's own tips, and end it some seconds after its first action or some text."""
    import pexpect

    (home / "settings.toml").write_text('speed = "instant"')
    count = home / "steps"
    count.write_text("")
    environment = os.environ | {"SKIRMISH_HOME": str(home), "TERM": "xterm-256color"}
    game = pexpect.spawn(sys.executable, [__file__, *arguments], env=environment, timeout=PATIENCE)
    game.delaybeforesend = None
    try:
        game.expect_exact(b"\x1b[?1049h")
        deadline, begun = time.monotonic() + PATIENCE, False
        while (left := deadline - time.monotonic()) > 0:
            if not begun and (re.search(after, game.before) if after else count.read_text()):
                deadline, begun = time.monotonic() + seconds, True
            game.send("\rt" if int(time.monotonic() * 20) % 4 else "\r ")
            game.expect([pexpect.TIMEOUT], timeout=min(left, 0.05))
        usable = _end(game, way)
    finally:
        game.close(force=True)
    steps, seed = map(int, count.read_text().split()[-2:] or (0, 0))
    return Ending(steps, seed, usable)


def _end(game, way):
    if way == "closed terminal":
        game.ptyproc.fileobj.close()
        deadline = time.monotonic() + PATIENCE
        while game.isalive():
            assert time.monotonic() < deadline, "the game outlived its terminal"
            time.sleep(0.02)
        return False
    game.kill(signal.SIGKILL if way == "KILL" else signal.SIGTERM)
    last_words = game.read()
    modes, lines = termios.tcgetattr(game.child_fd)[3], termios.ICANON | termios.ECHO
    return modes & lines == lines and all(code in last_words for code in RESTORED)


def _counted_game():
    from skirmish.cli import main
    from skirmish.match.match import Match

    play, count = Match.play, Path(os.environ["SKIRMISH_HOME"], "steps").open("a", buffering=1)  # noqa: SIM115

    def play_and_count(match, action):
        play(match, action)
        count.write(f"{len(match.steps)} {match.seed}\n")

    Match.play = play_and_count
    main()


if __name__ == "__main__":
    _counted_game()
