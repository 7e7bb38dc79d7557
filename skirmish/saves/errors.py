"""Why a battle was not saved, or a save can't be loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skirmish.content.problems import BadFile, Problem


class SaveError(Exception):
    """A battle was not saved. The message is for the player."""


class Damaged(Exception):
    """A problem found in a save. `naming_file` adds the file's name."""

    def __init__(self, place: str, cause: str) -> None:
        self.problem = Problem(place, cause)


def require(condition: object, place: str, cause: str) -> None:
    """Raise Damaged unless the condition is true."""
    if not condition:
        raise Damaged(place, f"is damaged: {cause}.")


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Turn Damaged into a BadFile that names the file."""
    try:
        yield
    except Damaged as damage:
        raise BadFile(path, damage.problem) from None
