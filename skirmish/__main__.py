"""Where the `skirmish` command and `python -m skirmish` begin."""

import gc


def main() -> None:
    gc.disable()  # Loading makes many objects and no garbage. The command turns it on again.
    from skirmish import cli

    cli.main()


if __name__ == "__main__":
    main()
