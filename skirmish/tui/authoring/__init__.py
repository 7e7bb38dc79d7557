"""What the map editor and the squad builder share."""
