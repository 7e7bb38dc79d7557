"""A tactical firefight game for the terminal."""
