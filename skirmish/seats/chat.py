"""What two players at two screens know of each other: who is there, and what was said."""

from collections import deque

from skirmish.content.problems import printable
from skirmish.rules.model.units import Side
from skirmish.seats.news import News

LONGEST_LINE = 200
_KEPT_LINES = 50


class Chat:
    def __init__(self, news: News) -> None:
        self.news = news
        self.present: set[Side] = set()
        self.ready: set[Side] = set()
        """On the clock, who has finished planning."""
        self.seat_news = ""
        """Word for the host alone that the guest's seat was taken anew, until they have seen it."""
        self.lines: deque[tuple[Side | None, str]] = deque(maxlen=_KEPT_LINES)
        """The game's own have no side."""

    def say(self, side: Side | None, text: str) -> None:
        if text := printable(" ".join(text[:LONGEST_LINE].split())):
            self.lines.append((side, text))
            self.news.tell()

    def tell_host(self, seat_news: str) -> None:
        self.seat_news = seat_news
        self.news.tell()

    def come(self, side: Side) -> None:
        self.present.add(side)
        self.news.tell()

    def go(self, side: Side) -> None:
        self.present.discard(side)
        self.news.tell()
