"""Beginning to host a battle."""

import os
from errno import EADDRINUSE
from typing import TYPE_CHECKING, Any

from textual.app import App

from skirmish.content.problems import BadFile
from skirmish.hosting.addresses import THIS_MACHINE
from skirmish.hosting.invitation import Invitation, invitation_to, invitation_to_resume
from skirmish.match.game import Game
from skirmish.rules.model.units import SIDES, Side
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.play.launch import open_battle

if TYPE_CHECKING:
    from skirmish.hosting.server import Server
    from skirmish.seats.room import RoomStart


def open_server(invitation: Invitation, any_port: bool) -> "Server":
    """With `any_port`, a busy port is swapped for a free one. Raises BadFile or OSError."""
    from skirmish.hosting.server import Server  # asyncssh is slow to load.

    try:
        return Server(invitation)
    except OSError as error:
        if any_port and error.errno == EADDRINUSE:
            return open_server(invitation.model_copy(update={"port": 0}), any_port=False)
        place = error.filename or f"{invitation.listen}, port {invitation.port}"
        raise OSError(error.errno, os.strerror(error.errno or 0), place) from None


def room_screen(opening: "RoomStart", server: "Server") -> BaseScreen[None]:
    from skirmish.tui.hosting.host_room import HostRoomScreen  # This loads asyncssh too.

    return HostRoomScreen(opening, server)


def host_battle(app: App[Any], opening: "RoomStart", invitation: Invitation) -> None:
    try:
        app.push_screen(room_screen(opening, open_server(invitation, any_port=True)))
    except (BadFile, OSError) as error:
        app.push_screen(message("This battle can't be hosted", str(error)))


def ask_and_host(app: App[Any], opening: "RoomStart", side: Side) -> None:
    _ask_who_will_join(app, opening, Invitation.model_validate({"side": side}))


def _host_again(app: App[Any], game: Game, invitation: Invitation) -> None:
    """If the game has listened less widely since, ask before it opens up again."""
    if invitation_to_resume(game).listen == invitation.listen:
        app.call_next(host_battle, app, game, invitation)
    else:
        _ask_who_will_join(app, game, invitation)


def _ask_who_will_join(app: App[Any], opening: "RoomStart", invitation: Invitation) -> None:
    """Nothing should listen to the network unasked."""
    items = [
        Item(
            "A friend on another machine",
            note="Other machines will be able to connect to this one.",
        ),
        Item("A second terminal on this machine", note="No other machine will be able to connect."),
    ]

    def chosen(index: int | None) -> None:
        if index == 0:
            host_battle(app, opening, invitation)
        elif index == 1:
            host_battle(app, opening, invitation.model_copy(update={"listen": THIS_MACHINE}))

    app.call_next(app.push_screen, ChoiceDialog("Who will join?", items), chosen)


def host_save(app: App[Any], game: Game) -> None:
    """The battle last hosted keeps its invitation. For any other, the host chooses a side."""

    def chosen(index: int | None) -> None:
        if index is not None:
            ask_and_host(app, game, SIDES[index])

    if invitation := invitation_to(game):
        _host_again(app, game, invitation)
    else:
        dialog = ChoiceDialog("Which player are you?", [Item(game.names[it]) for it in SIDES])
        app.call_next(app.push_screen, dialog, chosen)


def resume(app: App[Any], game: Game) -> None:
    """Go on with a battle. If it was hosted last, ask whether to host it again."""
    invitation = invitation_to(game) if game.is_between_two else None
    if invitation is None:
        open_battle(app, game)
        return
    items = [
        Item("Host it again", note="Your friend joins with the same invitation."),
        Item("Go on at this keyboard", note="You both take turns here."),
    ]

    def chosen(index: int | None) -> None:
        if index == 0:
            _host_again(app, game, invitation)
        elif index == 1:
            open_battle(app, game)

    app.push_screen(ChoiceDialog("This was played on two screens", items), chosen)
