"""The AI levels by name, weakest first. Each is imported late, for a quick start."""

from collections.abc import Callable

from skirmish.ai.player import Player


def _recruit() -> Player:
    from skirmish.ai.recruit import Recruit

    return Recruit()


def _tactician(level: str) -> Player:
    from skirmish.ai.tactician import Tactician
    from skirmish.ai.weights import ELITE, VETERAN

    return Tactician(ELITE if level == "elite" else VETERAN)


LEVELS: dict[str, Callable[[], Player]] = {
    "recruit": _recruit,
    "veteran": lambda: _tactician("veteran"),
    "elite": lambda: _tactician("elite"),
}
DEFAULT_LEVEL = "veteran"
