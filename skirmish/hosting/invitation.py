"""What goes into the ssh command that a guest joins with. The last is kept across restarts."""

import secrets
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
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
"""32 characters that can't be mistaken for each other. A code has 16, which makes 80 bits."""


def new_code() -> str:
    """Four groups of four random characters."""
    return "-".join(_random_group() for _ in range(4))


def _random_group() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(4))


class Invitation(Table):
    format: Literal[1] = 1
    code: str = Field(pattern=r"^[a-z0-9]{4}(-[a-z0-9]{4}){3}$", default_factory=new_code)
    listen: _Address = Field(default_factory=every_address)
    picked: str = ""
    """The address that the host chose for the ssh command, if any."""
    port: Annotated[int, Field(ge=0, le=65535)] = USUAL_PORT
    side: Literal["blue", "red"] = "blue"
    """The host's side."""
    save: str = ""
    """The path of the battle's autosave, once it has one."""
    battle: str = ""
    """The `battle_mark` of the battle, once it has begun."""

    def address(self) -> str:
        """The address to put in the ssh command."""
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
    """Where the game last listened. If that can't be read, this machine alone, to be safe."""
    try:
        last = read_kept(_listening_path(), _Listening) or last_invitation()
    except BadFile:
        return THIS_MACHINE
    return last.listen if last else every_address()


def last_invitation() -> Invitation | None:
    """Raises BadFile."""
    return read_kept(_last_path(), Invitation)


def battle_mark(game: Game) -> str:
    """A hash that identifies a hosted battle, whatever its file is called."""
    return sha256(repr(game.match.setup.reseeds).encode()).hexdigest()


def invitation_to(game: Game) -> Invitation | None:
    """The last invitation, if it can be read and was to this battle."""
    with suppress(BadFile):
        last = last_invitation()
        if last and last.battle == battle_mark(game):
            return last
    return None


def invitation_to_resume(game: Game) -> Invitation:
    """For a command that asks nothing: it listens no more widely than the game last did."""
    latest = last_listen()
    invitation = invitation_to(game)
    if invitation is None:
        return Invitation(listen=latest)
    if ip_address(invitation.listen).is_unspecified or ip_address(latest).is_loopback:
        return invitation.model_copy(update={"listen": latest})
    return invitation


def remember(invitation: Invitation) -> None:
    """Keep the address, and the whole invitation once its battle has begun. Raises OSError."""
    private_folder()
    keep(_listening_path(), _Listening(listen=invitation.listen))
    if invitation.battle:
        keep(_last_path(), invitation)
