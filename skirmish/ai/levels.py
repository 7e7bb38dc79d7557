"""The AI levels by name, weakest first."""

from collections.abc import Callable
from functools import partial

from skirmish.ai.judgment import ELITE, VETERAN
from skirmish.ai.player import Player
from skirmish.ai.recruit import Recruit
from skirmish.ai.tactician import Tactician

LEVELS: dict[str, Callable[[], Player]] = {
    "recruit": Recruit,
    "veteran": partial(Tactician, VETERAN),
    "elite": partial(Tactician, ELITE),
}
DEFAULT_LEVEL = "veteran"
