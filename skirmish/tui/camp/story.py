"""A run's story: the page that is shown after each battle, and the whole of it with the fallen."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.campaign.progress import progress_of
from skirmish.campaign.run import Chapter, Run
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import BadFile
from skirmish.saves.runs import RunFile
from skirmish.tui.camp import cards
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import PageDialog, message
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, row, rule, wrap
from skirmish.tui.play.launch import open_replay
from skirmish.wording import in_a_list

_Page = tuple[Item, Callable[[int], list[Row]]]
"""An entry of the list, and a function that makes its rows for a width."""


def header(campaign: Campaign, run: Run) -> Row:
    progress = f"{progress_of(campaign, run)}, {run.terms}"
    return row(Span(f" {campaign.table.name}", "title"), Span(f"  {progress}", "dim"))


def latest_page(campaign: Campaign, run: Run) -> PageDialog:
    """The opening, or else the last chapter and any ending."""
    if not run.story:
        return message(campaign.table.name, campaign.table.opening or campaign.table.description)
    return PageDialog(
        _title(run.story[-1]),
        lambda width: _chapter_rows(run.story[-1], width) + _ending_rows(campaign, run, width),
    )


def _title(chapter: Chapter) -> str:
    return f"{chapter.title}: {'won' if chapter.won else 'lost'}"


def _chapter_rows(chapter: Chapter, width: int) -> list[Row]:
    return [each for line in chapter.lines for each in wrap(line, width, indent=2)]


def _ending_rows(campaign: Campaign, run: Run, width: int) -> list[Row]:
    if not run.ending:
        return []
    text = campaign.table.victory if run.ending == "victory" else campaign.table.defeat
    rows = [(), rule(width, run.ending.title()), *wrap(text, width, "title")]
    if run.fallen:
        rows += [(), *wrap(f"In memory of {in_a_list([each.name for each in run.fallen])}.", width)]
    return rows


def _pages(campaign: Campaign, run: Run) -> list[_Page]:
    """The opening, each battle, any ending, the fallen and, once it is over, the survivors."""
    pages: list[_Page] = [(Item("How it began"), partial(wrap, campaign.table.opening))]
    for chapter in run.story:
        item = Item(chapter.title, "won" if chapter.won else "lost")
        pages.append((item, partial(_chapter_rows, chapter)))
    if run.ending:
        pages.append((Item("How it ended", run.ending), partial(_ending_rows, campaign, run)))
    for soldier in run.fallen:
        item = Item(f"† {soldier.name}", "fallen")
        pages.append((item, partial(cards.soldier_rows, campaign, soldier, living=False)))
    if run.ending:
        for soldier in run.roster:
            item = Item(soldier.name, "survived")
            pages.append((item, partial(cards.soldier_rows, campaign, soldier)))
    return pages


class StoryScreen(BaseScreen[None]):
    KEYS = {
        **COMMON,
        Do.CONFIRM: KeyBinding(("enter",), "Read the whole page"),
        Do.REPLAY: KeyBinding(("r",), "Watch the battle again"),
    }

    def __init__(self, file: RunFile) -> None:
        super().__init__()
        self._file = file
        self._header = Bar()
        self._menu = Menu()
        self._card = TextRows("card")
        self._keys = KeyBar()
        self._pages = _pages(file.campaign, file.run)

    def parts(self) -> ComposeResult:
        yield from (self._header, Horizontal(self._menu, self._card), self._keys)

    @property
    def _on_a_battle(self) -> bool:
        return 0 < self._menu.index <= len(self._file.run.story)

    def handle_command(self, command: Command) -> None:
        item, page = self._pages[self._menu.index]
        if command is Do.CONFIRM:
            self.app.push_screen(PageDialog(item.label, page))
        elif command is Do.REPLAY and self._on_a_battle:
            try:
                open_replay(self.app, self._file.replay(self._menu.index - 1))
            except BadFile as error:
                self.app.push_screen(message("That battle can't be shown", str(error)))
        elif not self._menu.steer(command):
            super().handle_command(command)

    def redraw(self) -> None:
        self._header.show([header(self._file.campaign, self._file.run)])
        self._menu.show_items([item for item, _ in self._pages])
        width, height = self._card.size
        _, page = self._pages[self._menu.index]
        self._card.show(at_most(page(width), height))
        offers = [
            (Do.CONFIRM, "Read"),
            (Do.REPLAY, "Replay") if self._on_a_battle else None,
            (Do.DOWN, "Next"),
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])
