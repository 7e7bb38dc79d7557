"""Two friends between battles: they agree on terms, and each brings a squad in secret."""

from contextlib import suppress

from rich.cells import cell_len

from skirmish.content.drafts.match_draft import MatchDraft, copy_of, new_squad
from skirmish.content.loadouts import Loadout
from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.content.problems import UNSAFE, BadFile
from skirmish.content.validation import key_of
from skirmish.match.game import HUMAN, Game, NewBattle
from skirmish.match.series import LONGEST_PLAYER_NAME, Series
from skirmish.rules.model.units import OTHER, SIDES, Side
from skirmish.seats.news import News
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import ListedSquad
from skirmish.seats.terms import BattleTerms, is_fresh, terms_of

NO_ROOM = "This map has no room for both squads."


class Lobby:
    def __init__(self, players: tuple[Rival, Rival], terms: BattleTerms) -> None:
        self.news = News()
        self.players = players
        self.terms = terms
        self.offered_maps: list[Map] = []
        """The latest fresh map, and every file that has been chosen. Either may go back to one."""
        self.drafts: dict[Rival, MatchDraft] = {}
        """A draft is kept while its player tries the scenario's squad, or loses the link."""
        self.bringing: set[Rival] = set()
        """Who will field their draft, and not the scenario's squad."""
        self.ready: set[Rival] = set()
        self.shown_squads: dict[Rival, str] = {}
        """The text of the squads that were brought to the last battle. They are no secret now."""
        self.change(terms)

    def other(self, player: Rival) -> Rival:
        return next(each for each in self.players if each is not player)

    @property
    def score(self) -> dict[str, int]:
        return {player.name: player.wins for player in self.players}

    def rename(self, player: Rival, name: str) -> str | None:
        """Returns why the player can't have this name, if they can't."""
        if (
            not 0 < cell_len(name) <= LONGEST_PLAYER_NAME
            or len(name) > LONGEST_PLAYER_NAME
            or UNSAFE.search(name)
        ):
            return f"A name takes 1 to {LONGEST_PLAYER_NAME} letters."
        if key_of(name) in SIDES:
            return "You will play both sides, so choose a name that is not a side's."
        if key_of(name) == key_of(self.other(player).name):
            return "Your friend has that name."
        player.given_name = name
        self.news.tell()
        return None

    def change(self, terms: BattleTerms) -> None:
        """Both players must then agree afresh."""
        self.terms = terms
        if terms.map and terms.map not in self.offered_maps:
            if is_fresh(terms.map):
                self.offered_maps = [it for it in self.offered_maps if not is_fresh(it)]
            self.offered_maps.append(terms.map)
        self.ready.clear()
        self.news.tell()

    def swap_sides(self) -> None:
        for player in self.players:
            player.side = OTHER[player.side]
        self.change(self.terms)

    def _names_for(self, player: Rival) -> Side:
        """Each player's new units take their names from another list, whichever side they play."""
        return SIDES[self.players.index(player)]

    def begin_squad(self, player: Rival, like: ListedSquad | None) -> None:
        """Give a player a new draft: a copy of a listed squad, or else one soldier."""
        names = self._names_for(player)
        if like:
            self.drafts[player] = copy_of(like.loadout.name, like.text, names)
        else:
            usual = self.terms.squads[player.side]
            self.drafts[player] = new_squad(f"{player.name}'s squad", usual, names)

    def brought(self, player: Rival) -> Loadout | None:
        """None if the player takes the scenario's squad."""
        if self.terms.map and player in self.bringing:
            return self.drafts[player].loadout
        return None

    def points(self, player: Rival) -> int:
        if squad := self.brought(player):
            return squad_points(squad.sheets, self.terms.scenario.rules)
        return self.terms.scenario_points(player.side)

    def is_over_budget(self, player: Rival) -> bool:
        return bool(self.terms.map) and self.points(player) > self.terms.budget

    def squad_fault(self, player: Rival) -> str | None:
        """Why a player's squad can't be fielded. The words give none of it away."""
        if self.is_over_budget(player):
            return "is over the budget"
        if squad := self.brought(player):
            try:
                self.terms.setup({player.side: squad})
            except BadFile:
                return "does not fit on this map"
        return None

    def battle(self) -> NewBattle:
        """Raises BadFile."""
        brought = {it.side: squad for it in self.players if (squad := self.brought(it))}
        series = Series(
            names={it.side: it.name for it in self.players},
            wins={it.side: it.wins for it in self.players},
            squads={it.side: self.drafts[it].text for it in self.players if it in self.bringing},
            map=self.terms.map_name,
            budget=self.terms.chosen_budget,
        )
        return NewBattle(self.terms.setup(brought), dict.fromkeys(SIDES, HUMAN), series)

    def take_places(self, game: Game) -> None:
        """Take up the names, the score and the squads of a battle, by each player's side in it."""
        squads = game.series.squads if game.series else {}
        self.shown_squads = {}
        for player in self.players:
            with suppress(KeyError, BadFile):  # Then this player has the scenario's squad.
                draft = MatchDraft(squads[player.side], self._names_for(player))
                self.drafts.setdefault(player, draft)
                self.shown_squads[player] = draft.text
        self.bringing = set(self.shown_squads)
        for player in self.players:
            player.wins = game.wins[player.side]
            if game.series:
                player.given_name = game.series.names[player.side]

    def go_on_from(self, game: Game) -> None:
        """Count a finished battle, and propose the same again with the sides swapped."""
        self.take_places(game)
        self.terms = terms_of(game)
        self.swap_sides()
