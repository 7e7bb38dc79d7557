"""Which files came with the game, and where a map or a loadout may not be written."""

from importlib.resources import files
from pathlib import Path

from skirmish.content.library import device_fault, namesake
from skirmish.content.problems import BadFile, Problem
from skirmish.home import shipped


def shipped_names() -> list[str]:
    """Read from a list, since in a checkout the player's own files share these folders."""
    return (files("skirmish.content") / "data" / "shipped.txt").read_text("utf-8").split()


def is_shipped(path: Path) -> bool:
    originals = (shipped() / name for name in shipped_names())
    return path.exists() and any(each.exists() and each.samefile(path) for each in originals)


def check_place(path: Path) -> None:
    """Raises BadFile if writing here would replace a shipped file, or hide any other."""
    other = namesake(path)
    if is_shipped(other or path):
        cause = "One that came with the game has that name. Choose another."
    elif other:
        cause = f"{other.name} has that name, and one would hide the other. Choose another."
    elif path.is_file():
        cause = ""
    else:
        cause = device_fault(path.name) or ""
    if cause:
        raise BadFile(path, Problem("", cause))
