"""Writing, reading and migrating battles."""
