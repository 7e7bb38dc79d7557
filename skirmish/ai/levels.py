"""The AI levels by name, weakest first. The tactician is imported late, for a quick start."""

from collections.abc import Callable

from skirmish.ai.player import Player
from skirmish.ai.recruit import Recruit
from skirmish.ai.weights import ELITE, VETERAN, WeightsByRules


def _tactician(level: WeightsByRules) -> Player:
    from skirmish.ai.tactician import Tactician

    return Tactician(level)


LEVELS: dict[str, Callable[[], Player]] = {
    "recruit": Recruit,
    "veteran": lambda: _tactician(VETERAN),
    "elite": lambda: _tactician(ELITE),
}
DEFAULT_LEVEL = "veteran"
