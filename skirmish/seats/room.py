"""Two players at two screens, from arranging their squads to a rematch."""

from collections.abc import Callable

from skirmish.match.game import HUMAN, Game, NewBattle, hide_the_dice, new_game, with_new_dice
from skirmish.rules.deployment import arranged, movable
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.saves.autosave import Autosaver
from skirmish.seats.chat import Chat
from skirmish.seats.news import News
from skirmish.seats.two_screens import TwoScreenTable


class Room:
    def __init__(self, battle: NewBattle | Game, saver_for: Callable[[Game], Autosaver]) -> None:
        self.news = News()
        self.chat = Chat(self.news)
        self.setup = battle.setup if isinstance(battle, NewBattle) else battle.match.setup
        self.table: TwoScreenTable | None = None
        """None until both have arranged their squads."""
        self.arranged: set[Side] = set()
        self.want_rematch: set[Side] = set()
        self._saver_for = saver_for
        if isinstance(battle, Game):
            self._begin(battle)

    def arrange(self, side: Side, setup: Setup) -> None:
        """Take one side's squares from a setup. The other may have arranged meanwhile."""
        self.setup = arranged(self.setup, side, [each.at for each in movable(setup, side)])
        self.arranged.add(side)
        if self.arranged == set(SIDES):
            self._begin(new_game(self.setup, dict.fromkeys(SIDES, HUMAN)))
        self.news.tell()

    def offer_rematch(self, side: Side) -> None:
        """A second offer from the same side takes back the first."""
        if side in self.want_rematch:
            self.want_rematch.remove(side)
        else:
            self.want_rematch.add(side)
        if self.want_rematch == set(SIDES):
            self.setup = with_new_dice(self.setup)
            self.table = None
            self.arranged = set()
            self.want_rematch = set()
            self.chat.say(None, "You have both agreed to a rematch.")
        self.news.tell()

    def _begin(self, game: Game) -> None:
        hide_the_dice(game)
        self.table = TwoScreenTable(game, self._saver_for(game), self.chat)
