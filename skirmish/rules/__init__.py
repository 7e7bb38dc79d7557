"""The rules core: actions in, events out. No I/O and no screen."""
