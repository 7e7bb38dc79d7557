"""Serving one guest a terminal over SSH. Nothing here knows what is drawn on it."""
