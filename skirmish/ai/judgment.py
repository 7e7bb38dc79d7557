"""What sets one level apart from another: what it thinks of, and how much each thing weighs.

Scores are in units: 1 is about the worth of putting one fresh enemy down.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Judgment:
    caution: float = 0.7
    """Harm to itself, against the same harm to an enemy."""
    selfishness: float = 0.5
    """How much it minds fire that would otherwise go to a friend."""
    drive: float = 0.05
    """The worth of a beat's walk toward the enemy."""
    charge: float = 0.5
    """How keenly it closes to the distance that suits its weapons."""
    patience: float = 10.0
    """The beats after which it starts to press."""
    shelter: float = 0.03
    """Each grade of cover toward enemies that don't see it yet."""
    spacing: float = 0.02
    """The cost of each friend close enough to share a burst or a grenade."""
    memory: float = 0.7
    """How sure it is that an enemy is still where it was seen a moment ago."""


VETERAN = Judgment()
