"""A campaign's rules. They have no I/O, and know a battle only by its setup and its report."""
