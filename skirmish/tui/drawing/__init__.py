"""Turning a board and what is on it into rows of text."""
