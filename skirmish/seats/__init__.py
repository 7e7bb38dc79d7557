"""The link between a screen and a battle. Each player has a `Seat`, and a `GameTable` runs them."""
