"""A campaign between its battles: the list of runs, the camp and the story."""
