"""The lobby's form: the names, the squads and the terms. It reaches no file that is not listed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.containers import Horizontal
from textual.widget import Widget

from skirmish.content.maps import Map
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile, Problem
from skirmish.content.rules_names import ABOUT_AS_WRITTEN, rules_in_words
from skirmish.content.validation import composed
from skirmish.match.series import LONGEST_PLAYER_NAME, score_in_words
from skirmish.narration.objectives import description, goal
from skirmish.rules.model.scene import RulesId
from skirmish.rules.ruleset import RULESETS
from skirmish.seats.chat import Chat
from skirmish.seats.lobby import Lobby
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import Shelves
from skirmish.seats.terms import BUDGET_STEP, BattleTerms, fresh_map
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.fields import choose, cycle_field, number_field
from skirmish.tui.kit.form import Field, Form
from skirmish.tui.kit.keys import COMMON, KeyBinding, cycled
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, wrap
from skirmish.tui.kit.text_prompt import TextPrompt
from skirmish.tui.lobby.page import LobbyPage
from skirmish.tui.map.land import land_of
from skirmish.tui.map.minimap import Minimap
from skirmish.tui.map.picture import Picture
from skirmish.tui.setup.words import ABOUT_FOG, ABOUT_RULES, map_item
from skirmish.wording import count

_MOST_BUDGET = 9990
_FIXED = "This is the last battle again, with its rules and squads. Choose a map to change them."
_FRESH_MAP = Item(
    "A fresh map", "even", "New ground to hold, with no guards or late arrivals on either side."
)


class LobbyScreen(LobbyPage):
    CSS = """
    #terms { width: 42; margin: 1 1 0 0; }
    #lobby Minimap { padding: 1 1 0 1; }
    #about { height: 2; padding: 0 1; }
    #players { height: 6; padding: 0 1; }
    .-tall #about, .-tallest #about { height: 5; padding-top: 1; }
    .-tall #players, .-tallest #players { height: 8; }
    """
    SCOPED_CSS = False  # Scoped rules would miss a subclass.
    KEYS = {
        **COMMON,
        Do.END: KeyBinding(("space",), "Ready for the battle"),
        Do.QUIT: KeyBinding(("q",), "Quit"),
    }

    def __init__(self, lobby: Lobby, mine: Sequence[Rival], chat: Chat | None) -> None:
        """`mine` is the players at this keyboard."""
        super().__init__(lobby, mine[0], chat)
        self.mine = mine
        self.complaint = ""
        """Shown in place of the note until the next command."""
        self._form = Form("terms")
        self._map = Minimap()
        self._note = TextRows("about")
        self._players = TextRows("players")

    def body(self) -> list[Widget]:
        return [Horizontal(self._form, self._map, id="lobby"), self._note, self._players]

    # What differs between one keyboard and two, and between the host and the guest

    @property
    def shelves(self) -> Shelves:
        raise NotImplementedError

    @property
    def shared_shelves(self) -> Shelves:
        """Those that both players may see."""
        return self.shelves

    def first_field(self) -> Field:
        """The row that leads on to the battle."""
        raise NotImplementedError

    def squad_name(self, player: Rival) -> str:
        raise NotImplementedError

    def pick_squad(self, player: Rival) -> None:
        raise NotImplementedError

    def usual_name(self, player: Rival) -> str:
        raise NotImplementedError

    def doing(self, player: Rival) -> Span:
        """What a player is doing, if they are at another screen."""
        return Span("")

    def more_fields(self) -> list[Field]:
        return []

    def more_maps(self) -> list[Option]:
        return []

    def tell_of(self, change: str) -> None:
        """Tell a player at another screen of a change, before it takes back who was ready."""

    # Names

    def on_mount(self) -> None:
        self.call_next(self._ask_for_names)

    def _ask_for_names(self) -> None:
        if unnamed := [player for player in self.mine if not player.given_name]:
            self._ask_name(unnamed[0])

    def _ask_name(self, player: Rival) -> None:
        """Backing out takes the name that was offered."""
        lobby = self.lobby
        offered = player.given_name or self.usual_name(player)

        def take(typed: str) -> str | None:
            return lobby.rename(player, composed(typed).strip())

        def closed(_: str | None) -> None:
            if not player.given_name and lobby.rename(player, offered):
                lobby.rename(player, f"{offered} 2")
            self._ask_for_names()

        title = "Your name" if self.chat else f"Who plays {player.side}?"
        self.app.push_screen(TextPrompt(title, offered, take, longest=LONGEST_PLAYER_NAME), closed)

    # Terms

    def change_terms(self, make: Callable[[], BattleTerms], change: str) -> None:
        try:
            terms = make()
        except BadFile:  # Its words would give a guest the host's paths.
            self.app.push_screen(message("Not changed", "That map or its squads have errors."))
        else:
            self.tell_of(change)
            self.lobby.change(terms)

    def take_map(self, map_: Map) -> None:
        self.change_terms(partial(self.lobby.terms.on, map_), f"chose {map_.field.name}")

    def _maps(self, shelves: Shelves) -> list[Map]:
        listed = shelves.maps
        return [*(it for it in self.lobby.offered_maps if it not in listed), *listed]

    def _step_map(self, by: int) -> None:
        now = self.lobby.terms.map
        maps = self._maps(self.shared_shelves)  # Or a stray arrow would show a guest a private map.
        self.take_map(cycled(maps, now, by) if now else maps[0])

    def _pick_map(self) -> None:
        maps = self._maps(self.shelves)
        options: list[Option] = [(map_item(it), partial(self.take_map, it)) for it in maps]
        now = self.lobby.terms.map
        fresh = _FRESH_MAP, lambda: self.take_map(fresh_map())
        choose(self, "Map", [fresh, *options, *self.more_maps()], maps.index(now) + 1 if now else 0)

    def _set_rules(self, rules: RulesId, as_written: bool) -> None:
        words = rules_in_words(
            replace(self.lobby.terms.scenario, rules=rules, as_written=as_written)
        )
        self.change_terms(partial(self.lobby.terms.under, rules, as_written), f"chose the {words}")

    def _set_fog(self, fog: bool) -> None:
        change = "turned fog on" if fog else "turned fog off"
        self.change_terms(partial(self.lobby.terms.with_fog, fog), change)

    def _set_budget(self, points: object) -> None:
        if points is not None and not (isinstance(points, int) and 0 < points <= _MOST_BUDGET):
            raise BadFile("", Problem("", f"should be a whole number from 1 to {_MOST_BUDGET}."))
        terms = replace(self.lobby.terms, chosen_budget=points)
        self.change_terms(lambda: terms, f"set the budget to {terms.budget}")

    def _swap_sides(self, _: int) -> None:
        self.tell_of("swapped the sides")
        self.lobby.swap_sides()

    # The form

    def _fields(self) -> list[Field]:
        fields = [self.first_field()]
        for player in self.mine:
            fields += self._player_fields(player)
        who = "you are" if self.chat else f"{self.player.name} is"
        sides = f"{who} {self.player.side}"
        note = "A squad that you bring goes with you. The scenario's squads stay with their sides."
        fields.append(Field("Sides", sides, self._swap_sides, note=note))
        field = self.lobby.terms.scenario.field
        about = description(field.description, "neutral") if self.lobby.terms.map else _FIXED
        fields.append(Field("Map", field.name, self._step_map, self._pick_map, about))
        return fields + self._rules_fields() + self.more_fields()

    def _player_fields(self, player: Rival) -> list[Field]:
        label = "Name" if self.chat else player.side.title()
        name = Field(label, player.name, None, partial(self._ask_name, player), "Enter changes it.")
        if not self.lobby.terms.map:
            return [name, Field("Squad", "as last time", note=_FIXED)]
        note = "Take the scenario's squad, pick another or build your own. Your choice is secret."
        pick = partial(self.pick_squad, player)
        return [name, Field("Squad", self.squad_name(player), None, pick, note)]

    def _rules_fields(self) -> list[Field]:
        terms = self.lobby.terms
        rules = terms.scenario.rules
        as_written = terms.scenario.as_written
        fog = terms.scenario.fog
        fog_field = cycle_field(
            "Fog", fog, {True: "on", False: "off"}, self._set_fog, ABOUT_FOG[fog]
        )
        if not terms.map:
            return [fog_field]
        set_rules = partial(self._set_rules, as_written=as_written)
        set_played = partial(self._set_rules, rules)
        played = {False: "with house rules", True: "as written"}
        note = "The most that each squad may cost. Left empty, it is enough for the scenario's own."
        shown = f"{terms.budget} points"
        return [
            cycle_field("Rules", rules, {it: it for it in RULESETS}, set_rules, ABOUT_RULES[rules]),
            cycle_field("Played", as_written, played, set_played, ABOUT_AS_WRITTEN[as_written]),
            fog_field,
            number_field(self, "Budget", terms.budget, self._set_budget, note, shown, BUDGET_STEP),
        ]

    @property
    def is_on_first_row(self) -> bool:
        return self._form.index == 0

    def handle_command(self, command: Command) -> None:
        self.complaint = ""
        self._form.offer(self._fields())  # The other player may have changed them this moment.
        if command is Do.END:
            self._form.index = 0
            command = Do.CONFIRM
        if not self._form.work(command):
            super().handle_command(command)

    def redraw(self) -> None:
        lobby = self.lobby
        field = lobby.terms.scenario.field
        self._form.offer(self._fields())
        self._map.show(Picture(field.board, land_of(field), show_starts=True))
        chosen = self._form.field
        width, height = self._note.size
        note = wrap(self.complaint or chosen.note, width, "bad" if self.complaint else "dim")
        self._note.show(at_most(note, height))
        self._players.show([each for it in lobby.players for each in self._player_rows(it)])
        offers = [
            (Do.END, self.first_field().label),
            (Do.CONFIRM, "Choose") if chosen.press and not self.is_on_first_row else None,
            (Do.RIGHT, "Change") if chosen.step else None,
            (Do.DOWN, "Next"),
        ]
        title = score_in_words(lobby.score) if any(lobby.score.values()) else "A match"
        self.show_frame(Span(f" {title}", "title"), offers, "Leave")

    def _player_rows(self, player: Rival) -> list[Row]:
        """Who they are, and what their side must do. Either may yet swap, so nothing is secret."""
        width, height = self._players.size
        view = self.lobby.terms.scenario.first_state().view(player.side)
        view = replace(view, objectives=tuple(it for it in view.objectives if not it.secret))
        who = Span(player.title, f"{player.side}-strong")
        aim = wrap(goal(view, player.side), width - 2)
        if late := self.lobby.terms.late_sheets(player.side):
            points = squad_points(late, view.rules)
            arrivals = count(len(late), "late arrival")
            text = f"May get {arrivals}, worth {points} points on top of the budget."
            aim = [*at_most(aim, height // 2 - 2), row(Span(text, "title"))]
        aim = at_most(aim, height // 2 - 1)
        return [spread(row(who, self.doing(player)), (), width), *(row("  ", *it) for it in aim)]
