"""What two players at two screens know of each other: who is there, and what was said."""

from collections import deque

from skirmish.content.problems import printable
from skirmish.rules.model.units import Side
from skirmish.seats.news import News
from skirmish.seats.rival import Rival

LONGEST_LINE = 200
_KEPT_LINES = 50


class Chat:
    def __init__(self, news: News, players: tuple[Rival, Rival]) -> None:
        self.news = news
        self.players = players
        self.present: set[Rival] = set()
        self.ready: set[Side] = set()
        """On the clock, who has finished planning."""
        self.seat_news = ""
        """A notice for the host that a new connection has the guest's seat. Cleared once read."""
        self.lines: deque[tuple[Rival, str]] = deque(maxlen=_KEPT_LINES)
        """Each message and who sent it."""
        self.latest: tuple[Rival | None, str] | None = None
        """The last message or notice. The sender of a notice is None."""

    def player_on(self, side: Side) -> Rival:
        return next(player for player in self.players if player.side == side)

    def say(self, player: Rival | None, text: str) -> None:
        words = text[:LONGEST_LINE].split()
        if line := printable(" ".join(words)):
            self.latest = player, line
            if player:
                self.lines.append((player, line))
            self.news.tell()

    def forget_notice(self) -> None:
        if self.latest and self.latest[0] is None:
            self.latest = None

    def tell_host(self, seat_news: str) -> None:
        self.seat_news = seat_news
        self.news.tell()

    def join(self, player: Rival) -> None:
        self.present.add(player)
        self.news.tell()

    def leave(self, player: Rival) -> None:
        self.present.discard(player)
        self.news.tell()
