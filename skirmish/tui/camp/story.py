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


def news(campaign: Campaign, run: Run) -> PageDialog:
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


class StoryScreen(BaseScreen[None]):
    KEYS = {
        **COMMON,
        Do.CONFIRM: KeyBinding(("enter",), "Read all of it"),
        Do.REPLAY: KeyBinding(("r",), "Watch the battle again"),
    }

    def __init__(self, file: RunFile) -> None:
        super().__init__()
        self._file = file
        campaign = file.campaign
        run = file.run
        self._header = Bar()
        self._menu = Menu()
        self._card = TextRows("card")
        self._keys = KeyBar()
        self._pages: list[tuple[Item, Callable[[int], list[Row]]]] = [
            (Item("How it began"), partial(wrap, campaign.table.opening)),
            *(
                (Item(it.title, "won" if it.won else "lost"), partial(_chapter_rows, it))
                for it in run.story
            ),
            *[(Item("How it ended", run.ending), partial(_ending_rows, campaign, run))]
            * bool(run.ending),
            *(
                (
                    Item(f"† {it.name}", "fallen"),
                    partial(cards.soldier_rows, campaign, it, living=False),
                )
                for it in run.fallen
            ),
            *(
                (Item(it.name, "came through"), partial(cards.soldier_rows, campaign, it))
                for it in run.roster
                if run.ending
            ),
        ]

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
        campaign = self._file.campaign
        run = self._file.run
        self._header.show(
            [
                row(
                    Span(f" {campaign.table.name}", "title"),
                    Span(f"  {progress_of(campaign, run)}, {run.difficulty}", "dim"),
                )
            ]
        )
        self._menu.list([item for item, _ in self._pages])
        width, height = self._card.size
        self._card.show(at_most(self._pages[self._menu.index][1](width), height))
        offers = [
            (Do.CONFIRM, "Read all"),
            (Do.REPLAY, "Replay") if self._on_a_battle else None,
            (Do.DOWN, "Next"),
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])
