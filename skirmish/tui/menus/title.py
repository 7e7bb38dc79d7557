"""The title screen."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.content.lessons import LESSONS
from skirmish.content.problems import BadFile
from skirmish.home import home
from skirmish.match.game import HUMAN, new_game
from skirmish.saves.listing import SaveEntry, list_saves
from skirmish.saves.store import read_save
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.menu import Item, Menu, Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Span, centered, row
from skirmish.tui.menus.banner import banner
from skirmish.tui.play.launch import open_battle


class TitleScreen(BaseScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._banner = TextRows("banner")
        self._menu = Menu()
        self._note = TextRows()
        self._keys = KeyBar()
        self._options: list[Option] = []

    def parts(self) -> ComposeResult:
        yield from (self._banner, Horizontal(self._menu, id="middle"), self._note, self._keys)

    def on_screen_resume(self) -> None:
        if not self.is_active:
            return
        saves = list_saves()
        first_visit = not self._options
        latest = next((each for each in saves if each.unfinished or each.error), None)
        runs = (home() / "runs").is_dir()
        self._options = self._list(self._continuation(latest, runs), newcomer=not (saves or runs))
        if first_visit or not self._options[self._menu.index][0].enabled:
            wanted = (
                "Continue"
                if self._options[0][0].enabled
                else "Campaign"
                if saves or runs
                else "Learn to play"
            )
            self._menu.index = [item.label for item, _ in self._options].index(wanted)
        self.redraw()

    def _continuation(self, latest: SaveEntry | None, any_runs: bool) -> Option:
        """The battle or the run that was played last."""
        if any_runs:
            from skirmish.campaign.progress import progress_of
            from skirmish.saves.run_listing import unfinished_runs
            from skirmish.saves.runs import modified_ns

            damaged: list[tuple[Path, BadFile]] = []
            path, file = next(unfinished_runs(lambda *it: damaged.append(it)), (None, None))
            newest = damaged[0][0] if damaged else path
            if newest and not (latest and latest.modified_ns > modified_ns(newest)):
                about = "The last run is damaged. Choose this to see why."
                if file and not damaged:
                    about = f"{file.campaign.table.name}, {progress_of(file.campaign, file.run)}."
                return Item("Continue", note=about), partial(self._resume_run, newest)
        if latest and (summary := latest.summary):
            about = f"{summary.map_name}, {summary.progress}, {summary.sides}."
            return Item("Continue", note=about), partial(self._resume, latest)
        if latest:
            about = "The last save is damaged. Choose this to see why."
            return Item("Continue", note=about), partial(self._resume, latest)
        return Item("Continue", note="No battle is under way.", enabled=False), tuple

    def _list(self, resume: Option, newcomer: bool) -> list[Option]:
        learn = Item("Learn to play", note="Two guided battles, of about five minutes each.")
        if newcomer:
            learn = learn._replace(aside="start here", note=f"New here? {learn.note}")
        quick = "A new map, a mission and two squads, in an era of your choice."
        return [
            resume,
            (
                Item("Campaign", note="Nine battles, and soldiers you will come to know."),
                self._campaigns,
            ),
            (Item("New battle", note="Choose a map, squads, rules and an opponent."), self._set_up),
            (Item("Quick battle", note=quick), self._quick_battle),
            (Item("Host a battle", note="A friend joins with one line of ssh."), self._host),
            (Item("Load", note="Resume a saved battle, or watch one again."), self._load),
            (learn, partial(self._learn, 0) if newcomer else self._choose_lesson),
            (Item("Map editor", note="Draw a map, and play it at once."), self._edit_map),
            (Item("Squad builder", note="Arm a squad of your own."), self._build_squad),
            (Item("Settings", note="Theme, speed and keys."), self.services.show_settings),
            (Item("Quit"), self.leave_game),
        ]

    # A screen's code is loaded when it is first opened, to keep the start quick.

    def _campaigns(self) -> None:
        from skirmish.tui.camp.campaigns import CampaignsScreen

        self.app.push_screen(CampaignsScreen())

    def _set_up(self) -> None:
        from skirmish.tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen())

    def _host(self) -> None:
        from skirmish.tui.hosting.launch import ask_and_host
        from skirmish.tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen(host=partial(ask_and_host, self.app)))

    def _quick_battle(self) -> None:
        from skirmish.tui.setup.quick_battle import QuickBattleDialog

        self.app.push_screen(QuickBattleDialog())

    def _load(self) -> None:
        from skirmish.tui.menus.load import LoadScreen

        self.app.push_screen(LoadScreen())

    def _edit_map(self) -> None:
        from skirmish.tui.editor.screen import MapEditorScreen

        self.app.push_screen(MapEditorScreen(None))

    def _build_squad(self) -> None:
        from skirmish.tui.builder.screen import SquadBuilderScreen

        self.app.push_screen(SquadBuilderScreen(None))

    def _choose_lesson(self) -> None:
        items = [Item(lesson.name, note=lesson.teaches) for lesson in LESSONS]
        self.app.push_screen(ChoiceDialog("Learn to play", items), self._learn)

    def _learn(self, number: int | None) -> None:
        if number is not None:
            setup = LESSONS[number].setup()
            open_battle(self.app, new_game(setup, {"blue": HUMAN, "red": "recruit"}))

    def _resume_run(self, path: Path) -> None:
        from skirmish.saves.runs import read_run
        from skirmish.tui.camp.screen import CampScreen

        try:  # It is read afresh, as another window may have played on.
            self.app.push_screen(CampScreen(read_run(path)))
        except BadFile as error:
            self.app.push_screen(message("That run can't be opened", str(error)))

    def _resume(self, entry: SaveEntry) -> None:
        from skirmish.tui.hosting.launch import resume

        try:
            resume(self.app, read_save(entry.path))
        except BadFile as error:
            self.app.push_screen(message("That save can't be loaded", str(error)))

    def handle_command(self, command: Command) -> None:
        if command == Do.CONFIRM and self._options:
            self._options[self._menu.index][1]()
        elif command != Do.BACK and not self._menu.steer(command):
            super().handle_command(command)

    def redraw(self) -> None:
        if not self._options:
            return
        self._banner.show(banner(*self._banner.size))
        self._menu.list([item for item, _ in self._options])
        note = row(Span(self._options[self._menu.index][0].note, "dim"))
        self._note.show([centered(note, self.size.width)])
        offers = [(Do.CONFIRM, "Choose"), (Do.DOWN, "Next")]
        self._keys.offer(self.keymap, offers, [(Do.HELP, "Help"), (Do.QUIT, "Quit")])
