"""The title screen."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from skirmish.content.lessons import LESSONS
from skirmish.content.problems import BadFile
from skirmish.home import home
from skirmish.match.game import HUMAN, new_game
from skirmish.saves.store import SaveEntry, list_saves, read_save
from skirmish.tui.hosting.launch import ask_and_host, resume
from skirmish.tui.kit.canvas import TextRows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.key_bar import KeyBar
from skirmish.tui.kit.menu import Item, Menu, Option, do_nothing
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Span, centered, row
from skirmish.tui.menus.banner import banner
from skirmish.tui.menus.load import LoadScreen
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
        any_runs = (home() / "runs").is_dir()
        newcomer = not (saves or any_runs)
        first_visit = not self._options
        continuation = self._continuation(saves, any_runs)
        self._options = self._list(continuation, newcomer)
        items = [item for item, _ in self._options]
        if first_visit or not items[self._menu.index].enabled:
            if items[0].enabled:
                wanted = "Continue"
            elif newcomer:
                wanted = "Learn to play"
            else:
                wanted = "Campaign"
            self._menu.index = [item.label for item in items].index(wanted)
        self.redraw()

    def _continuation(self, saves: list[SaveEntry], any_runs: bool) -> Option:
        """The option that resumes the battle or the run that was played last."""
        latest = _latest_to_resume(saves)
        run = _run_newer_than(latest) if any_runs else None
        if run:
            path, about = run
            return Item("Continue", note=about), partial(self._resume_run, path)
        if latest is None:
            return Item(
                "Continue", note="There is no unfinished battle to continue.", enabled=False
            ), do_nothing
        if summary := latest.summary:
            about = f"{summary.map_name}, {summary.progress}, {summary.sides}."
        else:
            about = "The last save is damaged. Choose this to see why."
        return Item("Continue", note=about), partial(self._resume, latest)

    def _list(self, continuation: Option, newcomer: bool) -> list[Option]:
        learn = Item(
            "Learn to play",
            note="Two guided battles teach you the game, in about five minutes each.",
        )
        if newcomer:
            learn = learn._replace(aside="start here", note=f"New here? {learn.note}")
        quick = "Choose an era, and the game makes up a map, a mission and two squads."
        return [
            continuation,
            (
                Item(
                    "Campaign",
                    note="Lead the same soldiers through a story, short or long.",
                ),
                self._campaigns,
            ),
            (Item("New battle", note="Choose a map, squads, rules and an opponent."), self._set_up),
            (Item("Quick battle", note=quick), self._quick_battle),
            (
                Item(
                    "Play a friend",
                    note="Bring a squad each, here or over ssh, and then swap sides.",
                ),
                self._play_a_friend,
            ),
            (Item("Load", note="Resume a saved battle, or watch one again."), self._load),
            (learn, self._choose_lesson),
            (Item("Map editor", note="Draw a map, and play it at once."), self._edit_map),
            (
                Item("Squad builder", note="Make a squad of your own, and choose its weapons."),
                self._build_squad,
            ),
            (
                Item("Settings", note="Change the colors, the animation speed and the keys."),
                self.services.show_settings,
            ),
            (Item("Quit"), self.leave_game),
        ]

    # Campaigns, setup, the editor and the builder are slow to load, so each waits until chosen.

    def _campaigns(self) -> None:
        from skirmish.tui.camp.campaigns import CampaignsScreen

        self.app.push_screen(CampaignsScreen())

    def _set_up(self) -> None:
        from skirmish.tui.setup.screen import SetupScreen

        self.app.push_screen(SetupScreen())

    def _play_a_friend(self) -> None:
        here = Item("At this keyboard", note="You take turns, and look away when you must.")
        hosted = Item(
            "On two screens", note="You host, and your friend joins with one line of ssh."
        )
        choose(self, "Play a friend", [(here, self._open_lobby), (hosted, self._host)])

    def _open_lobby(self) -> None:
        from skirmish.seats.terms import fresh_map, terms_for
        from skirmish.tui.lobby.hot_seat import HotSeatLobbyScreen

        self.app.push_screen(HotSeatLobbyScreen(terms_for(fresh_map(), fog=False)))

    def _host(self) -> None:
        from skirmish.seats.terms import fresh_map, terms_for

        ask_and_host(self.app, terms_for(fresh_map()), "blue")

    def _quick_battle(self) -> None:
        from skirmish.tui.setup.quick_battle import QuickBattleDialog

        self.app.push_screen(QuickBattleDialog())

    def _load(self) -> None:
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

        try:  # It is read again, as another window may have played on.
            self.app.push_screen(CampScreen(read_run(path)))
        except BadFile as error:
            self.app.push_screen(message("That run can't be opened", str(error)))

    def _resume(self, entry: SaveEntry) -> None:
        try:
            resume(self.app, read_save(entry.path))
        except BadFile as error:
            self.app.push_screen(message("That save can't be loaded", str(error)))

    def handle_command(self, command: Command) -> None:
        if command == Do.CONFIRM and self._options:
            _, action = self._options[self._menu.index]
            action()
        elif command != Do.BACK and not self._menu.steer(command):
            super().handle_command(command)

    def redraw(self) -> None:
        if not self._options:
            return
        self._banner.show(banner(*self._banner.size))
        items = [item for item, _ in self._options]
        self._menu.show_items(items)
        note = row(Span(items[self._menu.index].note, "dim"))
        self._note.show([centered(note, self.size.width)])
        offers = [(Do.CONFIRM, "Choose"), (Do.DOWN, "Next")]
        self._keys.offer(self.keymap, offers, [(Do.HELP, "Help"), (Do.QUIT, "Quit")])


def _latest_to_resume(saves: list[SaveEntry]) -> SaveEntry | None:
    """The last unfinished battle. A match that was played since goes on from its last result."""
    if saves and saves[0].summary and saves[0].summary.score:
        return saves[0]
    for save in saves:  # Asking reads the file, so this stops at the first.
        if save.unfinished or save.error:
            return save
    return None


def _run_newer_than(save: SaveEntry | None) -> tuple[Path, str] | None:
    """The last unfinished run's file and a note on it, unless the save was played since."""
    # Loaded here, since a player who has begun no campaign needs none of their code.
    from skirmish.campaign.progress import progress_of
    from skirmish.saves.runs import modified_ns, unfinished_runs

    damaged: list[Path] = []
    readable = next(unfinished_runs(lambda path, _: damaged.append(path)), None)
    if damaged:
        path = damaged[0]
        about = "The last run is damaged. Choose this to see why."
    elif readable:
        path, file = readable
        about = f"{file.campaign.table.name}, {progress_of(file.campaign, file.run)}."
    else:
        return None
    if save and save.modified_ns > modified_ns(path):
        return None
    return path, about
