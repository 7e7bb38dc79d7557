"""The key by which a guest's ssh knows this host again."""

from contextlib import suppress

import asyncssh

from skirmish.atomic_write import write
from skirmish.content.problems import BadFile, Problem
from skirmish.content.reading import read_text
from skirmish.hosting.invitation import private_folder


def host_key() -> asyncssh.SSHKey:
    """The user's key, which is made when it is first wanted. Raises BadFile or OSError."""
    path = private_folder() / "host_key"
    with suppress(FileExistsError):
        new = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
        write(path, new, may_replace=lambda _: False)
    path.chmod(0o600)
    try:
        return asyncssh.import_private_key(read_text(path))
    except ValueError:
        raise BadFile(
            path, Problem("", "is not a key. Delete it, and a new one is made.")
        ) from None
