"""The camp: the missions on offer, the roster and the wares, in one list."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from skirmish.campaign import camp, progress
from skirmish.campaign.cast import squad_for
from skirmish.campaign.danger import danger_of
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.run import DIFFICULTIES, Offer, Soldier, Ware
from skirmish.campaign.soldiers import take_trait
from skirmish.campaign.troops import announcement
from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, Game, NewBattle
from skirmish.narration.cards import trait_name
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.traits import TRAITS, TraitId
from skirmish.rules.model.units import Sheet, Side
from skirmish.saves.autosave import Notice, Tell, failure_notice
from skirmish.saves.errors import SaveError
from skirmish.saves.runs import RunFile
from skirmish.tui.battle.map_picture import mission_squares
from skirmish.tui.camp import cards, shop, story
from skirmish.tui.camp.scene_dialogs import scene_title, show_scene
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import PageDialog, confirm_loss, message
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item, Menu, Option, do_nothing
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, wrap
from skirmish.tui.kit.text_prompt import TextPrompt
from skirmish.tui.map.land import land_of
from skirmish.tui.map.minimap import Minimap
from skirmish.tui.map.picture import Picture
from skirmish.tui.play import launch
from skirmish.tui.play.result import ResultScreen

_FIRST_MISSION = 1
"""Its place in the list, under the heading."""
_MAP_ROWS = 11
"""The room that a mission's text must leave for its map to be shown."""


class _Line(NamedTuple):
    item: Item
    thing: Offer | Soldier | Ware | None = None
    """None for a heading, or for a choice that is waiting."""
    verb: str = ""
    """What the key bar calls the action."""
    action: Callable[[], object] = do_nothing


class CampScreen(BaseScreen[None]):
    KEYS = {
        **COMMON,
        Do.CONFIRM: KeyBinding(("enter",), "Start a mission, pick a soldier, or buy"),
        Do.NEXT: KeyBinding(("tab",), "Go to the next section"),
        Do.INSPECT: KeyBinding(("i",), "Read the whole description"),
        Do.LOG: KeyBinding(("e",), "The story so far, and the fallen"),
        Do.RENAME: KeyBinding(("r",), "Rename a soldier"),
    }

    def __init__(self, file: RunFile) -> None:
        super().__init__()
        self._file = file
        self._campaign = file.campaign
        self._run = file.run
        self._header = Bar()
        self._menu = Menu(index=_FIRST_MISSION)
        self._keys = KeyBar()
        self._complaint = ""
        self._unsaved = False
        self._dangers: dict[int, str] = {}
        """By mission, for the squad as it is. It is emptied whenever the run is saved."""
        self._card = TextRows("card")
        self._map = Minimap()

    def parts(self) -> ComposeResult:
        yield from (
            self._header,
            Horizontal(self._menu, Vertical(self._card, self._map)),
            self._keys,
        )

    def on_mount(self) -> None:
        self._arrive_later()

    # From camp to battle and back

    def _arrive(self) -> None:
        """Go on to whatever is due: a battle under way, a page of the story, or the ending."""
        if self._file.game:
            self._fight(self._file.game)
        elif self._run.unread:
            self.app.push_screen(story.latest_page(self._campaign, self._run), self._has_read)
        elif self._run.ending:
            end = partial(self.app.switch_screen, story.StoryScreen(self._file))
            if not self.asks_before_leaving(end):
                end()
        elif self._run.scene is not None:
            show_scene(self.app, self._campaign, self._run, self._answer)

    def _answer(self, option: int | None) -> None:
        assert self._run.scene is not None
        title = scene_title(self._campaign, self._run.scene)
        lines = progress.answer(self._campaign, self._run, option)
        if news := announcement(self._campaign, self._run):
            lines = [*lines, news]
        self._menu.index = _FIRST_MISSION
        if lines:
            self.app.push_screen(message(title, "\n".join(lines)), lambda _: self._arrive_later())
        else:
            self._arrive_later()
        self._save()

    def _arrive_later(self) -> None:
        """After the dialog that is closing has gone."""
        self.app.call_next(self._arrive)

    def _has_read(self, _: None) -> None:
        self._run.unread = False
        if not self._file.changed_elsewhere:  # Having read a page is not worth a second copy.
            self._save()
        self._arrive_later()

    def _set_out(self, offer: Offer) -> None:
        for soldier in squad_for(self._campaign, self._run, offer):
            if soldier.choices:  # They must pick their trait first.
                self._promote(soldier, partial(self._set_out, offer))
                return
        try:
            setup = setup_of(self._campaign, self._run, offer)
        except BadFile as error:
            self.app.push_screen(message("This battle can't start", str(error)))
            return

        def begin(game: Game, briefed: tuple[Side, ...]) -> None:
            self._file.begin_battle(offer, game)
            self._fight(game, briefed)

        players: dict[Side, str] = {"blue": HUMAN, "red": DIFFICULTIES[self._run.difficulty].level}
        self.app.call_next(launch.deploy, self.app, NewBattle(setup, players), begin)

    def _fight(self, game: Game, briefed: tuple[Side, ...] = ()) -> None:
        launch.fight(self.app, game, partial(self._after_battle, game), briefed, self._file)

    def _after_battle(self, game: Game) -> None:
        if not game.match.outcome:
            self.dismiss()
            return
        result = ResultScreen(game, None, partial(launch.open_replay, self.app))
        self.app.push_screen(result, lambda _: self._arrive())
        self._menu.index = _FIRST_MISSION
        self._save_with(self._file.end_battle)

    def _save(self) -> None:
        self._save_with(self._file.save)

    def _save_with(self, save: Callable[[Tell], object]) -> None:
        self._dangers.clear()
        try:
            save(self._show_notice)
            self._unsaved = False
        except SaveError as error:
            self._unsaved = True
            self._show_notice(failure_notice(error))

    def _show_notice(self, notice: Notice) -> None:
        launch.tell_of_saving(self.app, notice)

    def asks_before_leaving(self, then: Callable[[], object]) -> bool:
        def leave_anyway() -> None:
            self._unsaved = False
            then()

        try:
            if self._unsaved and not self._file.game:  # A battle's screen sees to its own saves.
                self._file.save(self._show_notice)
                self._unsaved = False
        except SaveError as error:
            confirm_loss(self, error, leave_anyway)
            return True
        if self._file.version and not (self._unsaved or self._file.game or self._run.ending):
            self.services.farewell = f"The run is saved. `{self._file.RESUMED_BY}` resumes it."
        return False

    # In camp

    def _promote(self, soldier: Soldier, then: Callable[[], object] = do_nothing) -> None:
        def take(trait: TraitId) -> None:
            take_trait(soldier, trait)
            self._save()
            self.call_later(then)

        sheet = self._campaign.sheet(soldier.unit)
        options: list[Option] = [
            (Item(trait_name(it), note=TRAITS[it].description), partial(take, it))
            for it in soldier.choices[0]
        ]
        choose(
            self,
            f"{soldier.name} has gained a level",
            options,
            preface=f"Choose a new trait. {soldier.name} carries {cards.carried(sheet)}.",
        )

    def _take_or_leave(self, soldier: Soldier) -> None:
        going = len(self._run.squad)
        if soldier.mending:
            self._complaint = f"{soldier.name} is still recovering from a wound."
        elif not soldier.going and going >= self._campaign.table.squad:
            self._complaint = f"Only {self._campaign.table.squad} can go. Leave one in camp first."
        elif soldier.going and going == 1:
            self._complaint = "At least one soldier has to go."
        else:
            soldier.going = not soldier.going
            self._save()

    def _buy(self, ware: Ware, soldier: Soldier | None = None) -> None:
        if not camp.can_buy(self._campaign, self._run, ware):
            too_dear = ware.price > self._run.money
            self._complaint = (
                "You can't afford it." if too_dear else "You have no room for another soldier."
            )
        elif ware.recruit or soldier:
            camp.buy(self._campaign, self._run, ware, soldier)
            self._save()
        else:
            self._ask_who_gets(ware)

    def _ask_who_gets(self, ware: Ware) -> None:
        campaign = self._campaign
        able = [each for each in self._run.roster if camp.can_use(campaign, each, ware)]
        if not able:
            self._complaint = "Nobody has a use for it."
            return
        gains = [(it.going, camp.gain(campaign, it, ware.item) or 0) for it in able if ware.item]
        best = gains.index(max(gains)) if gains else 0
        options = [self._option_to_give(ware, each) for each in able]
        choose(self, f"{shop.ware_name(campaign, ware)}: for whom?", options, best)

    def _option_to_give(self, ware: Ware, soldier: Soldier) -> Option:
        aside, note = shop.what_it_does(self._campaign, soldier, ware)
        if ware.item:
            note = f"Carries now: {cards.carried(self._campaign.sheet(soldier.unit))}.\n{note}"
        return Item(soldier.name, aside, note), partial(self._buy, ware, soldier)

    def _rename(self, soldier: Soldier) -> None:
        def objection(name: str) -> str | None:
            try:
                camp.rename(self._campaign, self._run, soldier, name)
            except ValueError as error:
                return str(error)
            return None

        prompt = TextPrompt(f"A new name for {soldier.name}", soldier.name, objection)
        self.app.push_screen(prompt, lambda _: self._save())

    def _lines(self) -> list[_Line]:
        run = self._run
        lines = self._mission_lines()
        lines.append(_Line(Item(f"Soldiers: {len(run.squad)} going", "level", heading=True)))
        lines += map(self._soldier_line, run.roster)
        lines += [_Line(Item(f" †  {each.name}", enabled=False), each) for each in run.fallen]
        if run.wares:
            lines.append(_Line(Item("For sale", "price", heading=True)))
        for ware in sorted(run.wares, key=lambda each: not each.price):
            item = Item(shop.ware_name(self._campaign, ware), str(ware.price or "free"))
            verb = "Buy" if ware.price else "Take"
            lines.append(_Line(item, ware, verb, partial(self._buy, ware)))
        return lines

    def _mission_lines(self) -> list[_Line]:
        campaign = self._campaign
        columns = "danger  pay" if campaign.has_money else "danger"
        lines = [_Line(Item("Missions", columns, heading=True))]
        if self._run.scene is not None:
            note = "This comes before the next mission."
            item = Item(scene_title(campaign, self._run.scene), "waiting", note)
            return [*lines, _Line(item, None, "Go to it", self._arrive)]
        pay = partial(cards.pay_for, campaign)
        for offer in sorted(self._run.offers, key=pay):
            aside = self._danger(offer)
            if campaign.has_money:
                aside += "     " if campaign.is_finale(offer.mission) else f" {pay(offer):>4}"
            item = Item(campaign.table.missions[offer.mission].name, aside)
            lines.append(_Line(item, offer, "Set out", partial(self._set_out, offer)))
        return lines

    def _danger(self, offer: Offer) -> str:
        if offer.mission not in self._dangers:
            try:
                self._dangers[offer.mission] = danger_of(self._campaign, self._run, offer)
            except BadFile:  # Its card says what is wrong.
                return "?"
        return self._dangers[offer.mission]

    def _soldier_line(self, soldier: Soldier) -> _Line:
        state = ""
        if soldier.mending:
            state = "wounded +trait" if soldier.choices else "wounded"
        elif soldier.choices:
            state = "pick a trait"
        box = "[x]" if soldier.going else "[ ]"
        level = soldier.unit.get("level", Sheet.level)
        item = Item(f"{box} {soldier.name}", f"{state} {level:>2}")
        if soldier.choices:
            return _Line(item, soldier, "Pick a trait", partial(self._promote, soldier))
        verb = "Leave in camp" if soldier.going else "Take along"
        return _Line(item, soldier, verb, partial(self._take_or_leave, soldier))

    def handle_command(self, command: Command) -> None:
        lines = self._lines()
        index = self._menu.index
        line = lines[index]
        self._complaint = ""
        if command is Do.CONFIRM:
            line.action()
        elif command is Do.NEXT:
            headings_below = [n for n in range(index, len(lines)) if lines[n].item.heading]
            self._menu.index = headings_below[0] if headings_below else 0
        elif command is Do.INSPECT:
            rows = partial(self._card_rows, line, self._setup_of(line))
            self.app.push_screen(PageDialog(line.item.label, rows))
        elif command is Do.RENAME and isinstance(line.thing, Soldier) and line.verb:
            self._rename(line.thing)
        elif command is Do.LOG:
            self.app.push_screen(story.StoryScreen(self._file))
        elif command is Do.BACK and self.asks_before_leaving(self.dismiss):
            return
        elif not self._menu.steer(command):
            super().handle_command(command)
        elif command is Do.UP and lines[self._menu.index].item.heading:
            self._menu.steer(command)  # Step over the heading.

    def _setup_of(self, line: _Line) -> Setup | BadFile | None:
        """A mission's battle, or why it has none. None for any other line."""
        if not isinstance(line.thing, Offer):
            return None
        try:
            return setup_of(self._campaign, self._run, line.thing)
        except BadFile as error:
            return error

    def _card_rows(self, line: _Line, setup: Setup | BadFile | None, width: int) -> list[Row]:
        match line.thing:
            case Offer() as offer if isinstance(setup, Setup):
                return cards.mission_rows(self._campaign, self._run, offer, setup, width)
            case Offer():
                return wrap(str(setup), width, "bad")
            case Soldier() as soldier:
                return cards.soldier_rows(self._campaign, self._run, soldier, width)
            case Ware() as ware:
                return shop.ware_rows(self._campaign, self._run, ware, width)
        return wrap(line.item.note, width)

    def redraw(self) -> None:
        run = self._run
        table = self._campaign.table
        lines = self._lines()
        self._menu.index = min(self._menu.index, len(lines) - 1)
        if lines[self._menu.index].item.heading and self._menu.index + 1 < len(lines):
            self._menu.index += 1  # The highlight never rests on a heading.
        self._menu.show_items([each.item for each in lines])
        left = story.header(self._campaign, run)
        right = row(
            Span(f"Hope {run.hope} of {table.hope}", "good" if run.hope > 1 else "bad"),
            f"  {run.money} {table.currency} " if self._campaign.has_money else " ",
        )
        self._header.show([spread(left, right, self.size.width)])
        line = lines[self._menu.index]
        self._show_card(line)
        offers = [
            (Do.CONFIRM, line.verb) if line.verb else None,
            (Do.RENAME, "Rename") if line.thing in run.roster else None,
            (Do.NEXT, "Next section"),
            (Do.INSPECT, "Details"),
            (Do.LOG, "Story"),
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Menu"), (Do.HELP, "Help")])
        if self._complaint:
            self._keys.remark(self._complaint)

    def _show_card(self, line: _Line) -> None:
        setup = self._setup_of(line)
        rows = self._card_rows(line, setup, self._card.size.width)
        room = self._menu.size.height
        self._map.display = isinstance(setup, Setup) and room - len(rows) >= _MAP_ROWS
        self._card.styles.height = len(rows) + 1 if self._map.display else "1fr"
        self._card.show(at_most(rows, room))
        if self._map.display and isinstance(setup, Setup):
            view = setup.first_state().view("blue")
            picture = Picture(view.board, land_of(view.field), show_starts=True)
            picture.marks = mission_squares(view)
            self._map.show(picture)
