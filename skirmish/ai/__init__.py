"""Players that are given a side's view and return an action."""
