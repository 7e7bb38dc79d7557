"""A run's story: the page that is shown after each battle, and the whole of it with the fallen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.campaign.epilogues import ending_lines, epilogue
from skirmish.campaign.progress import progress_of
from skirmish.campaign.results import with_their_names
from skirmish.campaign.run import Chapter, Run
from skirmish.campaign.scenes import scene_lines
from skirmish.campaign.troops import announcement
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import BadFile
from skirmish.saves.runs import RunFile
from skirmish.tui.camp import cards
from skirmish.tui.camp.scene_dialogs import scene_title
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import PageDialog, message
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item, Menu
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, at_most, row, rule, wrap
from skirmish.tui.play.launch import open_replay


class _Page(NamedTuple):
    item: Item
    rows: Callable[[int], list[Row]]
    """It makes them for a width."""
    battle: int | None = None
    """Its place in the story, if it is a battle's page."""


def header(campaign: Campaign, run: Run) -> Row:
    progress = f"{progress_of(campaign, run)}, {run.terms}"
    return row(Span(f" {campaign.table.name}", "title"), Span(f"  {progress}", "dim"))


def latest_page(campaign: Campaign, run: Run) -> PageDialog:
    """The opening, or else the last chapter. Either ends with word of any new kind of enemy."""
    table = campaign.table
    if run.story:
        title = _title(run.story[-1])
        lines = run.story[-1].lines
    else:
        title = table.name
        lines = [table.opening or table.description or "The run begins."]
    news = announcement(campaign, run)

    def rows(width: int) -> list[Row]:
        told = _told_rows(run, lines, width) + _ending_rows(campaign, run, width)
        return [*told, (), *wrap(news, width, "red")] if news else told

    return PageDialog(title, rows)


def _title(chapter: Chapter) -> str:
    return f"{chapter.title}: {'won' if chapter.won else 'lost'}"


def _told_rows(run: Run, lines: list[str], width: int) -> list[Row]:
    """Deaths and spoken words stand out."""
    speakers = tuple(f'{name}: "' for each in run.everyone for name in (each.name, each.role))
    rows = []
    for line in lines:
        role = "text"
        if line.startswith("†"):
            role = "red-strong"
        elif line.startswith(speakers):
            role = "title"
        rows += wrap(line, width, role, indent=0 if "\n" in line else 2)
    return rows


def _ending_rows(campaign: Campaign, run: Run, width: int) -> list[Row]:
    """The ending, and then what became of everyone."""
    if not run.ending:
        return []
    rows = [(), rule(width, run.ending.title())]
    for line in ending_lines(campaign, run):
        rows += [*wrap(line, width, "title"), ()]
    for soldier in run.fallen:
        rows += [*wrap(f"† {epilogue(campaign, run, soldier)}", width, "red"), ()]
    for soldier in run.roster + run.departed:
        rows += [*wrap(epilogue(campaign, run, soldier), width), ()]
    return rows[:-1]


def _pages(campaign: Campaign, run: Run) -> list[_Page]:
    """The opening, each scene and battle, any ending, the fallen and, at last, the survivors."""
    pages = [
        _Page(Item("How it began"), partial(wrap, with_their_names(run, campaign.table.opening)))
    ]
    for number in range(len(run.story) + 1):
        for answer in run.answers:
            if answer.chapter == number:
                told = partial(_told_rows, run, scene_lines(campaign, run, answer))
                pages.append(_Page(Item(scene_title(campaign, answer.scene), "in camp"), told))
        for chapter in run.story[number : number + 1]:
            item = Item(chapter.title, "won" if chapter.won else "lost")
            pages.append(_Page(item, partial(_told_rows, run, chapter.lines), number))
    if run.ending:
        pages.append(_Page(Item("How it ended", run.ending), partial(_ending_rows, campaign, run)))
    for soldier in run.fallen + (run.roster if run.ending else []):
        item = Item(soldier.name, "survived")
        if soldier in run.fallen:
            item = Item(f"† {soldier.name}", "fallen")
        pages.append(_Page(item, partial(cards.soldier_rows, campaign, run, soldier)))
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

    def handle_command(self, command: Command) -> None:
        item, page, battle = self._pages[self._menu.index]
        if command is Do.CONFIRM:
            self.app.push_screen(PageDialog(item.label, page))
        elif command is Do.REPLAY and battle is not None:
            try:
                open_replay(self.app, self._file.replay(battle))
            except BadFile as error:
                self.app.push_screen(message("That battle can't be shown", str(error)))
        elif not self._menu.steer(command):
            super().handle_command(command)

    def redraw(self) -> None:
        self._header.show([header(self._file.campaign, self._file.run)])
        self._menu.show_items([page.item for page in self._pages])
        width, height = self._card.size
        _, page, battle = self._pages[self._menu.index]
        self._card.show(at_most(page(width), height))
        offers = [
            (Do.CONFIRM, "Read"),
            (Do.REPLAY, "Replay") if battle is not None else None,
            (Do.DOWN, "Next"),
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])
