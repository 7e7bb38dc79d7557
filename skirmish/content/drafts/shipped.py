"""Which files came with the game, and so are never written over."""

from importlib.resources import files
from pathlib import Path

from skirmish.content.problems import BadFile, Problem
from skirmish.home import shipped


def shipped_names() -> list[str]:
    """They go by a list, since in a checkout the player's own files lie in the same folders."""
    return (files("skirmish.content") / "data" / "shipped.txt").read_text("utf-8").split()


def is_shipped(path: Path) -> bool:
    originals = (shipped() / name for name in shipped_names())
    return path.exists() and any(each.exists() and each.samefile(path) for each in originals)


def refuse_shipped(path: Path) -> None:
    if is_shipped(path):
        raise BadFile(path, Problem("", "came with the game. Choose a new name."))
