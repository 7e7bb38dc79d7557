"""The AI levels by name, weakest first."""

from collections.abc import Callable

from skirmish.ai.player import Player
from skirmish.ai.recruit import Recruit

LEVELS: dict[str, Callable[[], Player]] = {"recruit": Recruit}
DEFAULT_LEVEL = "recruit"
