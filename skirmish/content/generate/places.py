"""The places on a generated map that a mission can use."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.content.generate.boxes import Box, spanning


class Post(NamedTuple):
    """Where someone stands, and a square that they look toward."""

    at: Square
    toward: Square


def squares_on(corners: Sequence[Square]) -> list[Square]:
    """The squares of a round."""
    legs = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [at for leg in legs for at in spanning(*leg).squares()]


class Places(NamedTuple):
    """Every square here can be stood on, but for a prize that is a wagon."""

    landmark: str
    """The name of the place that is fought over."""
    prize: Square
    room: Box
    """The floor round the prize: a cell, or the ground beside a wagon or behind a barricade."""
    posts: tuple[Post, ...]
    """Six, the most needed first. The last is the safest, and is any officer's."""
    patrols: tuple[tuple[Square, ...], ...]
    """Each is the corners of a round, whose legs are straight and clear. The inmost is first."""
    way_in: Box
    way_out: Box
    perch: Post
    """A square with a long view, and the farthest square of road that it sees."""
    gun: Post
    """A square behind cover, and the far end of its lane."""
    labels: dict[str, Box]
    camps: tuple[Box, ...] = ()
    """Where red starts, out of sight. With none, it starts at its posts."""
    help: Square | None = None
    """Where red's help comes on, at the map's edge. With none, there is no alarm."""
    bell: Square | None = None
    watched: Box | None = None
    """Ground on which anyone is seen at once, however far off."""

    def moved(self, move: Callable[[Square], Square]) -> "Places":
        """The same places on a map that has been turned over."""

        def box(it: Box) -> Box:
            return spanning(move((it.left, it.top)), move((it.right, it.bottom)))

        def post(it: Post) -> Post:
            return Post(move(it.at), move(it.toward))

        return Places(
            self.landmark,
            move(self.prize),
            box(self.room),
            tuple(map(post, self.posts)),
            tuple(tuple(map(move, loop)) for loop in self.patrols),
            box(self.way_in),
            box(self.way_out),
            post(self.perch),
            post(self.gun),
            {name: box(it) for name, it in self.labels.items()},
            tuple(map(box, self.camps)),
            self.help and move(self.help),
            self.bell and move(self.bell),
            self.watched and box(self.watched),
        )
