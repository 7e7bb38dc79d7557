"""The turn controller, and the ways to look back at what it recorded."""
