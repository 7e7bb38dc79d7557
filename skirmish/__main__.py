"""Where the `skirmish` command and `python -m skirmish` begin."""

import gc
import os

from skirmish import cli


def main() -> None:
    # Both of these shorten the start. Importing makes many objects and no garbage, so the
    # collector is off until it is done, and the game uses none of pydantic's plugins.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    cli.main()


if __name__ == "__main__":
    main()
