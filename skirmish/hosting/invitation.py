"""The line that a guest joins by. The last one is kept, so that it outlasts a restart."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from skirmish.content.problems import BadFile
from skirmish.content.validation import Table
from skirmish.home import home
from skirmish.hosting.addresses import THIS_MACHINE, every_address, numeric_address, reached_at
from skirmish.match.game import Game
from skirmish.saves.small_files import keep, read_kept

USUAL_PORT = 2457
_Address = Annotated[str, AfterValidator(numeric_address)]
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""32 that can't be mistaken for each other. A code has 16, which makes 80 bits."""


def new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


class Invitation(Table):
    format: Literal[1] = 1
    code: str = Field(pattern=r"^[a-z0-9]{4}(-[a-z0-9]{4}){3}$", default_factory=new_code)
    listen: _Address = Field(default_factory=every_address)
    picked: str = ""
    """The address that the host chose for the line, if any."""
    port: Annotated[int, Field(ge=0, le=65535)] = USUAL_PORT
    side: Literal["blue", "red"] = "blue"
    """The host's."""
    save: str = ""
    """The path of the battle's autosave, once it has one."""
    battle: str = ""
    """Its `battle_mark`."""

    def address(self) -> str:
        """The one to put in the line."""
        addresses = reached_at(self.listen)
        return self.picked if self.picked in addresses else addresses[0]


class _Listening(Table):
    """Where the game last listened. A hosting that ends before its battle begins counts too."""

    format: Literal[1] = 1
    listen: _Address


def private_folder() -> Path:
    """Where the host key and the last code are kept, for this user alone. Raises OSError."""
    folder = _last_path().parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    return folder


def _last_path() -> Path:
    return home() / "hosting" / "last.json"


def _listening_path() -> Path:
    return _last_path().with_name("listening.json")


def last_listen() -> str:
    """Where the game last listened. If that can't be read, it is taken to be the narrowest."""
    try:
        last = read_kept(_listening_path(), _Listening) or last_invitation()
    except BadFile:
        return THIS_MACHINE
    return last.listen if last else every_address()


def last_invitation() -> Invitation | None:
    """Raises BadFile."""
    return read_kept(_last_path(), Invitation)


def battle_mark(game: Game) -> str:
    """Tells a battle that has been hosted from all others, as a file's name does not."""
    return sha256(repr(game.match.setup.reseeds).encode()).hexdigest()


def invitation_to(game: Game) -> Invitation | None:
    """The last invitation, if it was to this battle. One that can't be read is to none."""
    with suppress(BadFile):
        if (last := last_invitation()) and last.battle == battle_mark(game):
            return last
    return None


def remember(invitation: Invitation) -> None:
    """One that is to no battle as yet does not replace the last. Raises OSError."""
    private_folder()
    keep(_listening_path(), _Listening(listen=invitation.listen))
    if invitation.battle:
        keep(_last_path(), invitation)
