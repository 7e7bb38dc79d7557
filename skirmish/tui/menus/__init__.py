"""The title screen, and the lists and pages that it leads to."""
