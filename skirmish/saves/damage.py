"""What is wrong with a save."""

from skirmish.content.problems import Problem


class Damaged(Exception):
    """A problem found in a save, before the file's name is put to it."""

    def __init__(self, place: str, cause: str) -> None:
        self.problem = Problem(place, cause)


def require(holds: object, place: str, otherwise: str) -> None:
    if not holds:
        raise Damaged(place, f"is impossible: {otherwise}.")
