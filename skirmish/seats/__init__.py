"""What stands between a screen and a battle: a seat for each side, at a table."""
