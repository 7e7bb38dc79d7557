"""Playing the real game in a terminal, and ending it without warning.

Run as a program, this file starts the game, and logs the steps and choices made to other files.
"""

import os
import re
import signal
import sys
import termios
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

WAYS = ("KILL", "TERM", "closed terminal")
PATIENCE = 60
A_CHOICE = b"a scene was answered"
"""This can be waited for like text. A scene may be answered before it is drawn."""
# Enter accepts a tip or a dialog, T asks for the next tip, and Space ends the turn.
KEYS = ("\rt", "\rt", "\rt", "\r ")
# The codes that leave the alternate screen, show the cursor and stop reporting the mouse.
RESTORED = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l")


class Ending(NamedTuple):
    steps: int
    """How many steps had been played."""
    seed: int
    """The seed of the battle that they were played in."""
    terminal_usable: bool
    answers: int
    """How many scenes of a run had been answered, or 0 if none was this time."""


def play_until_killed(home, arguments, way, seconds, after=None):
    """Follow the game's own tips, and end it some seconds after its first action or some text."""
    import pexpect

    (home / "settings.toml").write_text('speed = "instant"')
    count = home / "steps"
    count.write_text("")
    (home / "answers").write_text("0\n")
    environment = os.environ | {"SKIRMISH_HOME": str(home), "TERM": "xterm-256color"}
    game = pexpect.spawn(sys.executable, [__file__, *arguments], env=environment, timeout=PATIENCE)
    game.delaybeforesend = None
    keys = cycle(KEYS)

    def moment_has_come():
        if after:
            has_chosen = (home / "answers").read_text() != "0\n"
            return re.search(after, game.before + A_CHOICE * has_chosen)
        return count.read_text()

    try:
        game.expect_exact(b"\x1b[?1049h")
        deadline = time.monotonic() + PATIENCE
        counting_down = False
        while (left := deadline - time.monotonic()) > 0:
            if not counting_down and moment_has_come():
                deadline = time.monotonic() + seconds
                counting_down = True
            game.send(next(keys))
            game.expect([pexpect.TIMEOUT], timeout=min(left, 0.05))
        usable = _end(game, way)
    finally:
        game.close(force=True)
    steps, seed = ["0", "0", *count.read_text().split()][-2:]
    answers = (home / "answers").read_text().split()[-1]
    return Ending(int(steps), int(seed), usable, int(answers))


def _end(game, way):
    """End the game, and return whether it left the terminal usable."""
    if way == "closed terminal":
        game.ptyproc.fileobj.close()
        deadline = time.monotonic() + PATIENCE
        while game.isalive():
            assert time.monotonic() < deadline, "the game outlived its terminal"
            time.sleep(0.02)
        return False
    game.kill(signal.SIGKILL if way == "KILL" else signal.SIGTERM)
    last_words = game.read()
    modes = termios.tcgetattr(game.child_fd)[3]
    usual = termios.ICANON | termios.ECHO
    return modes & usual == usual and all(code in last_words for code in RESTORED)


def _counted_game():
    from skirmish.campaign import progress
    from skirmish.cli import main
    from skirmish.match.match import Match

    play = Match.play
    count = Path(os.environ["SKIRMISH_HOME"], "steps").open("a", buffering=1)  # noqa: SIM115

    def play_and_count(match, *arguments):
        play(match, *arguments)
        count.write(f"{len(match.steps)} {match.seed}\n")

    answer = progress.answer

    def answer_and_count(campaign, run, option):
        lines = answer(campaign, run, option)
        with Path(os.environ["SKIRMISH_HOME"], "answers").open("a") as answers:
            answers.write(f"{len(run.answers)}\n")
        return lines

    Match.play = play_and_count
    progress.answer = answer_and_count
    main()


if __name__ == "__main__":
    _counted_game()
