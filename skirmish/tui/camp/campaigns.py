"""The campaigns that can be begun, and the runs that have been."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.campaign.checks import require_no_errors
from skirmish.campaign.progress import begin, progress_of
from skirmish.campaign.run import DIFFICULTIES, Difficulty
from skirmish.content import library
from skirmish.content.campaigns import Campaign, read_campaign
from skirmish.content.lessons import FIRST_CAMPAIGN
from skirmish.content.problems import BadFile, printable
from skirmish.content.rules_names import ABOUT_AS_WRITTEN, rules_in_words
from skirmish.saves.runs import RunFile, glance_at, read_run, run_paths
from skirmish.saves.store import delete_save
from skirmish.seeds import secret_seed
from skirmish.tui.camp.screen import CampScreen
from skirmish.tui.kit.canvas import Bar, TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import confirm, message
from skirmish.tui.kit.fields import YES_OR_NO, choose
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Item, Menu, Option, do_nothing
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Span, at_most, row, wrap
from skirmish.tui.kit.text_prompt import TextPrompt

_USUAL = list(DIFFICULTIES).index("normal")


def new_run(campaign: Campaign, difficulty: Difficulty, as_written: bool | None = None) -> RunFile:
    """Raises BadFile if any mission has an error, which would stop the run half way."""
    require_no_errors(campaign)
    return RunFile(campaign, begin(campaign, difficulty, secret_seed(), as_written))


class CampaignsScreen(BaseScreen[None]):
    KEYS = {**COMMON, Do.DELETE: KeyBinding(("x", "delete"), "Delete the run")}

    def __init__(self) -> None:
        super().__init__()
        self._header = Bar()
        self._menu = Menu()
        self._card = TextRows("card")
        self._keys = KeyBar()
        self._read_lists()

    def parts(self) -> ComposeResult:
        yield from (self._header, Horizontal(self._menu, self._card), self._keys)

    def _read_lists(self) -> None:
        paths = sorted(
            library.on_hand("campaigns").values(), key=lambda it: it.stem != FIRST_CAMPAIGN
        )
        self._campaigns = [self._campaign_option(path) for path in paths]
        note = "Type the path of a campaign, such as one that you were sent."
        self._campaigns.append((Item("Open a file…", note=note), self._ask_for_a_path))
        self._run_paths = run_paths()
        self._options = [*self._campaigns, *map(self._run_option, self._run_paths)]

    def _campaign_option(self, path: Path) -> Option:
        try:
            campaign = read_campaign(path)
        except BadFile as error:
            return Item(printable(path.stem), "has errors", str(error), enabled=False), do_nothing
        table = campaign.table
        about = (
            f"{table.description}\n\n"
            f"You lead the same soldiers through {campaign.length_in_words}, under the "
            f"{rules_in_words(table)}. Those who die stay dead.\n\n"
            f"You start with {table.hope} hope. Each battle that you don't win costs one, and the "
            "run ends when none is left."
        )
        choose_terms = partial(self._choose_terms, campaign, table.as_written)
        return Item(table.name, "new run", about.strip()), choose_terms

    def _ask_for_a_path(self) -> None:
        opened: list[Campaign] = []

        def objection(typed: str) -> str | None:
            try:
                opened.append(read_campaign(library.find("campaigns", library.typed_path(typed))))
            except BadFile as error:
                return str(error)
            return None

        def go_on(typed: str | None) -> None:
            if opened:
                self._choose_terms(opened[0], opened[0].table.as_written)

        self.app.push_screen(TextPrompt("The path of a campaign", objection=objection), go_on)

    def _run_option(self, path: Path) -> Option:
        try:
            campaign, run = glance_at(path)
        except BadFile as error:
            return Item(printable(path.stem), "damaged", str(error), enabled=False), do_nothing
        results = [f"{each.title}: {'won' if each.won else 'lost'}." for each in run.story]
        about = "\n".join([printable(f"{path.stem}, {run.terms}"), "", *results])
        item = Item(campaign.table.name, progress_of(campaign, run), about)
        return item, partial(self._resume, path)

    def _choose_terms(self, campaign: Campaign, as_written: bool, index: int = _USUAL) -> None:
        """A difficulty begins the run. The last row changes `as_written`, and asks again."""
        options: list[Option] = [
            (Item(name.title(), note=enemy.about), partial(self._begin, campaign, name, as_written))
            for name, enemy in DIFFICULTIES.items()
        ]
        switch = Item(f"As written: {YES_OR_NO[as_written]}", note=ABOUT_AS_WRITTEN[as_written])
        ask_again = partial(self._choose_terms, campaign, not as_written, len(options))
        choose(self, campaign.table.name, [*options, (switch, ask_again)], index)

    def _begin(self, campaign: Campaign, difficulty: Difficulty, as_written: bool) -> None:
        self._open(new_run(campaign, difficulty, as_written))

    def _resume(self, path: Path) -> None:
        self._open(read_run(path))  # Read again, as another window may have played on.

    def _open(self, file: RunFile) -> None:
        self.app.switch_screen(CampScreen(file))

    @property
    def _highlighted_run(self) -> Path | None:
        """The run's file, or None if the highlight is on a campaign."""
        number = self._menu.index - len(self._campaigns)
        return self._run_paths[number] if number >= 0 else None

    def handle_command(self, command: Command) -> None:
        path = self._highlighted_run
        if command is Do.CONFIRM and self._options:
            _, action = self._options[self._menu.index]
            try:
                action()
            except BadFile as error:
                self.app.push_screen(message("That run can't be opened", str(error)))
        elif command is Do.DELETE and path:
            question = "This run, its story and its battles will be gone for good."
            confirm(self, "Delete it?", question, "Yes, delete it", partial(self._delete, path))
        elif not self._menu.steer(command):
            super().handle_command(command)

    def _delete(self, path: Path) -> None:
        try:
            delete_save(path)
        except OSError as error:
            self.app.push_screen(message("Not deleted", f"{error.strerror}."))
        self._read_lists()
        self.redraw()

    def redraw(self) -> None:
        self._header.show([row(Span(" Campaigns", "title"))])
        items = [item for item, _ in self._options]
        self._menu.show_items(items)
        width, height = self._card.size
        note = items[self._menu.index].note if items else ""
        self._card.show(at_most(wrap(note, width), height))
        offers = [
            (Do.CONFIRM, "Open" if self._highlighted_run else "Begin"),
            (Do.DELETE, "Delete") if self._highlighted_run else None,
        ]
        self._keys.offer(self.keymap, offers, [(Do.BACK, "Back"), (Do.HELP, "Help")])
