"""Squares, terrain, distance, sight, cover and paths. Knows nothing of guns."""
