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
        """A notice for the host that a new connection has the guest's seat. Cleared once read."""
        self.lines: deque[tuple[Side | None, str]] = deque(maxlen=_KEPT_LINES)
        """Each message and who sent it. The sender is None if the game did."""

    def say(self, side: Side | None, text: str) -> None:
        words = text[:LONGEST_LINE].split()
        if line := printable(" ".join(words)):
            self.lines.append((side, line))
            self.news.tell()

    def tell_host(self, seat_news: str) -> None:
        self.seat_news = seat_news
        self.news.tell()

    def join(self, side: Side) -> None:
        self.present.add(side)
        self.news.tell()

    def leave(self, side: Side) -> None:
        self.present.discard(side)
        self.news.tell()
