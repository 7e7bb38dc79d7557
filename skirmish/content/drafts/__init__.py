"""Maps and loadouts while they are edited, and the TOML that they are written as."""
