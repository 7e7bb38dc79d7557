"""What only the players at this machine's own keyboard may do in a lobby, since it takes files."""

from functools import partial

from skirmish.content import library
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.problems import BadFile, printable
from skirmish.seats.terms import terms_for
from skirmish.tui.kit.dialogs import message
from skirmish.tui.kit.fields import choose
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.text_prompt import TextPrompt
from skirmish.tui.lobby.screen import LobbyScreen
from skirmish.tui.setup.words import OPEN_A_MAP


def open_map_option(screen: LobbyScreen) -> Option:
    def objection(typed: str) -> str | None:
        try:
            map_ = library.open_map(library.typed_path(typed))
            terms_for(map_)
        except BadFile as error:
            return str(error)
        screen.take_map(map_)
        return None

    def ask() -> None:
        screen.app.push_screen(TextPrompt("The path of a map file", objection=objection))

    return OPEN_A_MAP, ask


def keep_fields(screen: LobbyScreen) -> list[Field]:
    """The row that saves a squad of the last battle, if anyone brought one."""
    if not screen.lobby.shown_squads:
        return []
    note = "Save a squad that was brought to the last battle, as a loadout on this machine."
    return [Field("Keep a squad…", None, None, partial(_choose_squad, screen), note)]


def _choose_squad(screen: LobbyScreen) -> None:
    options: list[Option] = []
    for player, text in screen.lobby.shown_squads.items():
        draft = LoadoutDraft(text=text)
        options.append((Item(draft.loadout.name, player.name), partial(_keep, screen, draft)))
    choose(screen, "Keep which squad?", options)


def _keep(screen: LobbyScreen, draft: LoadoutDraft) -> None:
    """Raises BadFile."""
    path = draft.path_for(draft.free_name(draft.loadout.name))
    try:
        draft.save(path)
    except OSError as error:
        screen.app.push_screen(message("Not saved", printable(f"{path}: {error.strerror}.")))
    else:
        screen.app.push_screen(message("Saved", printable(f"It is kept as {path}.")))
