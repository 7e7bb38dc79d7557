"""Where the game's own files and the player's files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent


def shipped() -> Path:
    """The folder that holds the game's own `maps/` and `loadouts/`."""
    return _checkout() or _PACKAGE / "shipped"


def home() -> Path:
    """The folder that holds the player's `maps/`, `loadouts/` and `saves/`."""
    if chosen := os.environ.get("SKIRMISH_HOME"):
        return Path(chosen).expanduser().absolute()
    return _checkout() or user_data_path("skirmish", appauthor=False)


def _checkout() -> Path | None:
    """The source checkout's folder. None for a wheel, which has its content inside the package."""
    return None if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
