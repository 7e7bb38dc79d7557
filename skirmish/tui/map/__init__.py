"""Drawing a board and what is on it."""
