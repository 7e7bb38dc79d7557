"""Why a battle was not saved, or a save can't be loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skirmish.content.problems import BadFile, Problem


class SaveError(Exception):
    """A battle was not saved. The message is for the player."""


class Damaged(Exception):
    """A problem found in a save. `blaming` adds the file's name."""

    def __init__(self, place: str, cause: str) -> None:
        self.problem = Problem(place, cause)


def require(holds: object, place: str, otherwise: str) -> None:
    if not holds:
        raise Damaged(place, f"is damaged: {otherwise}.")


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        raise BadFile(path, damage.problem) from None
