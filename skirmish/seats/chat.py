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
        self.lines: deque[tuple[Rival | None, str]] = deque(maxlen=_KEPT_LINES)
        """Each message and who sent it. The sender is None if the game did."""

    def player_on(self, side: Side) -> Rival:
        return next(player for player in self.players if player.side == side)

    def say(self, player: Rival | None, text: str) -> None:
        words = text[:LONGEST_LINE].split()
        if line := printable(" ".join(words)):
            self.lines.append((player, line))
            self.news.tell()

    def forget_notices(self) -> None:
        """Drop what the game has said, and keep what the players have."""
        self.lines = deque((line for line in self.lines if line[0]), maxlen=_KEPT_LINES)

    def tell_host(self, seat_news: str) -> None:
        self.seat_news = seat_news
        self.news.tell()

    def join(self, player: Rival) -> None:
        self.present.add(player)
        self.news.tell()

    def leave(self, player: Rival) -> None:
        self.present.discard(player)
        self.news.tell()
