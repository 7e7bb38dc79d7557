"""Two players at two screens, who go from the lobby to arranging, the battle and back."""

from collections.abc import Callable

from skirmish.content.problems import BadFile
from skirmish.match.game import Game, NewBattle, hide_the_dice, new_game
from skirmish.rules.deployment import arranged, movable
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.saves.autosave import Autosaver
from skirmish.seats.chat import Chat
from skirmish.seats.lobby import NO_ROOM, Lobby
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import Shelves
from skirmish.seats.terms import BattleTerms
from skirmish.seats.two_screens import TwoScreenTable

RoomStart = BattleTerms | NewBattle | Game
"""What a hosting begins with: the lobby's first terms, a battle to arrange, or a saved one."""


class Room:
    def __init__(
        self, opening: RoomStart, host_side: Side, saver_for: Callable[[Game], Autosaver]
    ) -> None:
        self.host = Rival(host_side)
        self.guest = Rival(OTHER[host_side])
        self.lobby = Lobby((self.host, self.guest), _first_terms(opening))
        self.news = self.lobby.news
        self.chat = Chat(self.news, self.lobby.players)
        self.shares_files = False
        """Whether the host has offered the guest their own maps and squads."""
        self.guests_shelves = Shelves(with_home=False)
        self.battle = opening if isinstance(opening, NewBattle) else None
        """The battle that the squads are being arranged for, if they are."""
        self.arranged: set[Side] = set()
        self.table: TwoScreenTable | None = None
        """None until both have arranged their squads, and again once either is in the lobby."""
        self._saver_for = saver_for
        self._finished: Game | None = None
        if isinstance(opening, Game) and opening.match.outcome:
            self._finished = opening
            self.lobby.go_on_from(opening)
        elif isinstance(opening, Game):
            self.lobby.take_places(opening)
            self._begin(opening)

    @property
    def is_in_lobby(self) -> bool:
        return not (self.battle or self.table)

    @property
    def can_be_resumed(self) -> bool:
        """Whether there is a save that the two could go on from."""
        game = self.table.game if self.table else self._finished
        return bool(game and game.is_between_two)

    def share_files(self, shares: bool) -> None:
        self.shares_files = shares
        self.guests_shelves = Shelves(with_home=shares)

    def set_ready(self, player: Rival, ready: bool) -> None:
        """Once both are ready, neither can change anything."""
        lobby = self.lobby
        if ready:
            lobby.ready.add(player)
        else:
            lobby.ready.discard(player)
        if lobby.ready == set(lobby.players):
            lobby.ready.clear()
            self.arranged = set()
            try:
                self.battle = lobby.battle()
                self.chat.forget_notice()
            except BadFile:
                self.chat.say(None, NO_ROOM)
        self.news.tell()

    def arrange(self, side: Side, setup: Setup) -> None:
        """Take one side's squares from a setup. The other may have arranged meanwhile."""
        assert self.battle
        squares = [each.at for each in movable(setup, side)]
        self.battle = self.battle._replace(setup=arranged(self.battle.setup, side, squares))
        self.arranged.add(side)
        if self.arranged == set(SIDES):
            self._begin(new_game(*self.battle))
        self.news.tell()

    def open_lobby(self, finished: Game, player: Rival) -> None:
        """Whoever leaves the result first opens it for both."""
        if self.table and self.table.game is finished:
            self.table = None
            self._finished = finished
            self.chat.say(None, f"{player.name} has opened the lobby for a rematch.")
            self.lobby.go_on_from(finished)

    def _begin(self, game: Game) -> None:
        hide_the_dice(game)
        self.battle = None
        self.table = TwoScreenTable(game, self._saver_for(game), self.chat)


def _first_terms(opening: RoomStart) -> BattleTerms:
    if isinstance(opening, BattleTerms):
        return opening
    return BattleTerms(
        opening.setup if isinstance(opening, NewBattle) else opening.match.setup, None
    )
