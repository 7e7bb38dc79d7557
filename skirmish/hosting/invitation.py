"""The line that a guest joins by. The last one is kept, so that it outlasts a restart."""

import secrets
from contextlib import suppress
from hashlib import sha256
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal

import ifaddr
from pydantic import AfterValidator, Field

from skirmish.content.problems import BadFile, quoted
from skirmish.content.validation import Table
from skirmish.home import home
from skirmish.match.game import Game
from skirmish.saves.small_files import keep, read_kept

USUAL_PORT = 2457
EVERY_ADDRESS, THIS_MACHINE = "0.0.0.0", "127.0.0.1"
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""32 that can't be mistaken for each other. A code has 16, which makes 80 bits."""


def new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def numeric_address(text: str) -> str:
    """Raises ValueError. A name is refused, since looking it up would contact a name server."""
    try:
        return THIS_MACHINE if text.lower() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError(f"{quoted(text)} is not an address, such as {THIS_MACHINE}.") from None


class Invitation(Table):
    format: Literal[1] = 1
    code: str = Field(pattern=r"^[a-z0-9]{4}(-[a-z0-9]{4}){3}$", default_factory=new_code)
    listen: Annotated[str, AfterValidator(numeric_address)] = EVERY_ADDRESS
    port: Annotated[int, Field(ge=0, le=65535)] = USUAL_PORT
    side: Literal["blue", "red"] = "blue"
    """The host's."""
    save: str = ""
    """The path of the battle's autosave, once it has one."""
    battle: str = ""
    """Its `battle_mark`."""

    def addresses(self) -> list[str]:
        """Where the host can be reached, as far as it can tell without asking anyone."""
        if not ip_address(self.listen).is_unspecified:
            return [self.listen]
        own = (it.ip for card in ifaddr.get_adapters() for it in card.ips if isinstance(it.ip, str))
        usable = (it for it in map(ip_address, own) if not (it.is_loopback or it.is_link_local))
        return [*map(str, usable)] or [THIS_MACHINE]

    def line(self) -> str:
        return f"ssh -p {self.port} {self.code}@{self.addresses()[0]}"


def private_folder() -> Path:
    """Where the host key and the last code are kept, for this user alone. Raises OSError."""
    folder = _last_path().parent
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    return folder


def _last_path() -> Path:
    return home() / "hosting" / "last.json"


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
    """Raises OSError."""
    private_folder()
    keep(_last_path(), invitation)
