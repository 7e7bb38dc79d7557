"""What every player's terminal has, a guest's too: the app, the help and the settings."""
