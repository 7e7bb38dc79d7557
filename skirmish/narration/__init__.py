"""The game put into words: the log, and the names of actions and states. No screen."""
