"""Reading, checking, writing, importing and generating maps and loadouts; the armory."""
