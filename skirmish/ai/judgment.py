"""What sets one level apart from another: what it thinks of, and how much each thing weighs.

Scores are in units: 1 is about the worth of putting one fresh enemy down.
"""

from dataclasses import dataclass

from skirmish.rules.scene import RulesId


@dataclass(frozen=True)
class Judgment:
    caution: float = 0.7
    """Harm to itself, against the same harm to an enemy."""
    selfishness: float = 0.5
    """How much it minds fire that would otherwise go to a friend."""
    drive: float = 0.05
    """The worth of a walk toward the enemy."""
    rally: float = 0.04
    """The same again while its side has an enemy in sight."""
    charge: float = 0.5
    """How keenly it closes to the distance that suits its weapons."""
    patience: float = 10.0
    """The beats after which it starts to press."""
    shelter: float = 0.02
    """Each grade of cover toward enemies that don't see it yet."""
    spacing: float = 0.02
    """The cost of each friend close enough to share a burst or a grenade."""
    memory: float = 0.7
    """How sure it is that an enemy is still where it was seen a moment ago."""
    haste: float = 1.0
    """How much it minds the time that a move keeps it from firing."""
    steadiness: float = 0.0
    """The share by which a move must better the shot that it has."""
    resolve: float = 0.4
    """The same again, on the clock, when it has only just arrived."""
    brawling: float = 0.6
    """The caution that is left to a unit that must get close to do anything."""

    # What only the elite thinks of
    foresight: float = 0.0
    """How surely an enemy will move to wherever it can do most."""
    ambush: float = 0.0
    """A field of fire over the squares that enemies can reach."""
    suspicion: float = 0.0
    """How much it fears each enemy that it has never seen."""
    timing: float = 0.0
    """How much it trusts an enemy that has had its turn, or is busy, to be harmless for now."""
    dodging: float = 0.0
    """An attack that is already on its way, which a step may spoil."""
    cohesion: float = 0.0
    """The cost of straying from the squad."""
    focus: float = 0.0
    """Its taste for wounded targets."""
    teamwork: float = 0.0
    """Its taste for targets that a friend is attacking."""
    opportunism: float = 0.0
    """Its taste for targets that have yet to act, or are too busy to duck."""


Level = dict[RulesId, Judgment]

VETERAN: Level = {"d20": Judgment(), "percentile": Judgment(haste=1.5, steadiness=0.05)}

ELITE: Level = {
    "d20": Judgment(
        foresight=0.4,
        ambush=0.3,
        suspicion=0.2,
        timing=0.6,
        cohesion=0.02,
        focus=0.3,
        opportunism=0.15,
        steadiness=0.05,
    ),
    "percentile": Judgment(
        foresight=0.4,
        ambush=0.3,
        suspicion=0.2,
        timing=0.6,
        cohesion=0.02,
        focus=0.3,
        opportunism=0.15,
        haste=2.0,
        steadiness=0.1,
        dodging=0.5,
        teamwork=0.1,
    ),
}
