"""Opening a battle on the screen, and the result and replay that follow it."""
