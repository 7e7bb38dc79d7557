"""Choosing what a new battle is fought with."""
