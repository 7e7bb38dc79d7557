"""Where two friends set up each battle of a match, at one keyboard or at two."""
