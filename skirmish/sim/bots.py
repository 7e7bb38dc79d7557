"""Players by name: an AI level, or anyone's own bot as `module:Class`."""

import importlib
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from skirmish.ai.levels import LEVELS
from skirmish.ai.player import Player
from skirmish.content.problems import quoted, suggestion
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action
from skirmish.rules.model.view import View


class NoSuchPlayer(LookupError):
    """A name is neither a level nor a class that can be found."""


class BotError(Exception):
    """A bot raised, or chose something that is not an allowed action."""


def player_named(name: str, seed: int = 0) -> Player:
    """A new player for one battle."""
    if name.lower() in LEVELS:
        return LEVELS[name.lower()]()
    if ":" not in name:
        likely = suggestion(name, LEVELS) or f" Use {', '.join(LEVELS)} or module:Class."
        raise NoSuchPlayer(f"{quoted(name)} is not known.{likely}")
    # So that even a bot that calls `random` plays each battle the same way in any process.
    random.seed(f"bot {seed}")
    return UserBot(name)


class UserBot:
    """A user's bot. Its errors are reported as one line that says where they happened."""

    def __init__(self, name: str) -> None:
        self._name = name
        bot_class = self._find_class()
        with self._running("starting"):
            self._bot: Player = bot_class()

    def choose(self, view: View) -> Action:
        with self._running(f"choosing for {view.me.name}"):
            action = self._bot.choose(view.with_units())  # A copy, which the bot may change.
        chose = f"{self._name} chose {action!r:.200} for {view.me.name}"
        if not isinstance(action, Action):
            raise BotError(f"{chose}, which is not an action.")
        try:
            refused = refusal(view, action)
        except (TypeError, ValueError, LookupError):
            raise BotError(f"{chose}, but one of its fields is of the wrong type.") from None
        if refused:
            raise BotError(f"{chose}, which is not allowed. {refused.value}")
        return action

    def _find_class(self) -> type:
        path, _, wanted = self._name.rpartition(":")
        words = [*path.split("."), wanted]
        if not all(word.isidentifier() for word in words) or path.endswith(".py"):
            raise NoSuchPlayer(
                f"{quoted(self._name)} is not module:Class. For the class Bot in bots/mine.py, "
                "write bots.mine:Bot."
            )
        here = str(Path.cwd())
        if here not in sys.path:
            sys.path.insert(0, here)
        with self._running("being imported"):
            try:
                module = importlib.import_module(path)
            except ModuleNotFoundError as error:
                bot_itself_is_missing = f"{path}.".startswith(f"{error.name}.")
                if not bot_itself_is_missing:
                    raise  # The bot's module is there, but one that it imports is not.
                module = None
        if module is None:
            raise NoSuchPlayer(f"there is no {path.replace('.', '/')}.py in {here}.")
        bots = {
            name: kind
            for name, kind in vars(module).items()
            if isinstance(kind, type) and hasattr(kind, "choose")
        }
        if wanted not in bots:
            raise NoSuchPlayer(
                f"{path} has no class {wanted} with a choose method.{suggestion(wanted, bots)}"
            )
        return bots[wanted]

    @contextmanager
    def _running(self, doing: str) -> Iterator[None]:
        """Turn a bot's exceptions into BotError, and send what it prints to standard error."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise BotError(f"{self._name} failed while {doing}{_place(error)}: {cause}") from error


def _place(error: BaseException) -> str:
    """The file and line of the bot's own code where the error happened."""
    game = str(Path(__file__).parents[1])
    import_system = str(Path(importlib.__file__).parent)
    not_the_bot = (game, import_system, "<")  # Python's built-in modules have names in < >.
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(not_the_bot)]
    return f", at {own[-1].filename} line {own[-1].lineno}" if own else ""
