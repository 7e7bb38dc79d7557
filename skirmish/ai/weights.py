"""The weights that set one AI level apart from another. Below, "it" is the deciding unit.

A score of 1 is about the worth of putting one fresh enemy down.
"""

from dataclasses import dataclass

from skirmish.rules.model.scene import RulesId


@dataclass(frozen=True)
class Weights:
    caution: float = 0.7
    """How much harm to itself counts, compared with the same harm to an enemy."""
    selfishness: float = 0.5
    """How much it minds fire that would otherwise go to a friend."""
    drive: float = 0.05
    """The worth of a walk toward the enemy."""
    rally: float = 0.04
    """Added to `drive` while its side has an enemy in sight."""
    charge: float = 0.5
    """How keenly it closes to the distance that suits its weapons."""
    patience: float = 10.0
    """The beats after which it starts to press the attack."""
    shelter: float = 0.02
    """The worth of each grade of cover toward enemies that don't see it yet."""
    hugging: float = 0.05
    """How much more it minds fire from which it has no cover."""
    spacing: float = 0.02
    """The cost of each friend close enough to share a burst or a grenade."""
    memory: float = 0.7
    """How sure it is that an enemy is still where it was seen a moment ago."""
    haste: float = 1.0
    """How much it minds the time that a move keeps it from firing."""
    steadiness: float = 0.0
    """The share by which a move must improve on the shot that it has now."""
    resolve: float = 0.4
    """Added to `steadiness`, on the clock, when it has only just arrived."""
    brawling: float = 0.6
    """Multiplies `caution` for a unit that must get close to do any damage."""
    stealth: float = 0.05
    """The cost of a run, in rounds, with enemies about."""

    rootedness: float = 1.0
    """How much it minds the attacks that a walk costs."""
    timidity: float = 1.0
    """How much it minds a watcher's shot, compared with other fire."""
    zeal: float = 1.0
    """How hard marked squares that are to be held pull it."""
    greed: float = 1.0
    """How much it wants to stand on them."""
    watching: float = 0.55
    """How much it prizes a watch. With 0 it neither watches nor aims."""
    suppression: float = 0.7
    """How much it prizes a pin. With 0 it neither suppresses nor uses full auto."""
    routing: float = 0.5
    """The share of an enemy's worth that putting it to flight has."""
    closing: float = 0.7
    """How much it prizes the chance to make an enemy give up."""
    throwing: float = 1.0
    """How much it prizes a grenade's damage. With 0 it throws nothing."""
    screening: float = 0.3
    """How much it prizes smoke or a closed door, where the enemy has the better of the fire."""
    mercy: float = 0.06
    """The worth of stopping a friend's bleeding."""
    healing: float = 0.6
    """The share of a friend's worth that getting it back on its feet has."""

    # What only the elite thinks of
    wariness: float = 0.0
    """How likely it thinks an unseen enemy is to be watching."""
    lurking: float = 0.0
    """How much it prizes a watch on the clock, for an enemy that will appear or may duck."""
    alarm: float = 0.0
    """The worth of being on the marked squares when the next point would end the battle."""
    confidence: float = 0.0
    """The worth of being on the marked squares while its side has the greater numbers."""
    pressure: float = 0.0
    """How much bolder each point that its side is behind makes it."""
    overlooking: float = 0.0
    """The worth of a field of fire over the marked squares."""
    roles: float = 0.0
    """How far it leans to its role in the squad."""
    together: float = 0.0
    """How much more careful it is while the squad is too far behind to join in."""
    foresight: float = 0.0
    """How surely an enemy will move to wherever it can do most."""
    reading: float = 0.0
    """How much `foresight` is reduced for an enemy that has just stayed put."""
    ambush: float = 0.0
    """The worth of a field of fire over the squares that enemies can reach."""
    suspicion: float = 0.0
    """How much it fears each enemy that it has never seen."""
    timing: float = 0.0
    """How much it trusts an enemy that has had its turn, or is busy, to be harmless for now."""
    dodging: float = 0.0
    """How much it fears an attack that is under way, which a step may spoil."""
    ducking: float = 0.0
    """How much safer it feels one step from a hiding place, with time to use it."""
    preemption: float = 0.0
    """How much it counts on its target being down before it can shoot back."""
    cohesion: float = 0.0
    """The cost of straying from the squad."""
    abreast: float = 0.0
    """The cost of getting a walk ahead of the squad."""
    courtesy: float = 0.0
    """The cost of stopping in a doorway, for each friend behind."""
    joining: float = 0.0
    """The worth of a walk toward a square with a shot, while it has none."""
    focus: float = 0.0
    """How much it prefers wounded targets."""
    teamwork: float = 0.0
    """How much it prefers targets that a friend is attacking."""
    opportunism: float = 0.0
    """How much it prefers targets that have yet to act, or are too busy to duck."""


WeightsByRules = dict[RulesId, Weights]

VETERAN: WeightsByRules = {"d20": Weights(), "percentile": Weights(haste=1.5, steadiness=0.05)}

ELITE: WeightsByRules = {
    "d20": Weights(
        caution=1.1,
        selfishness=0.1,
        drive=0.07,
        rally=0.06,
        charge=0.23,
        patience=5.0,
        shelter=0.025,
        hugging=0.33,
        spacing=0.0066,
        memory=0.6,
        haste=3.5,
        steadiness=0.18,
        resolve=0.25,
        brawling=0.15,
        stealth=0.4,
        rootedness=9.0,
        timidity=2.2,
        greed=0.3,
        watching=0.85,
        routing=0.6,
        closing=0.45,
        throwing=2.0,
        screening=0.34,
        healing=1.0,
        wariness=0.35,
        alarm=0.3,
        confidence=1.0,
        pressure=1.5,
        overlooking=0.3,
        roles=0.8,
        together=0.8,
        foresight=0.85,
        reading=3.5,
        ambush=0.26,
        suspicion=0.15,
        timing=0.65,
        preemption=0.4,
        cohesion=0.015,
        abreast=0.13,
        courtesy=0.007,
        joining=0.04,
        focus=0.8,
        opportunism=0.26,
    ),
    "percentile": Weights(
        caution=0.8,
        selfishness=0.07,
        drive=0.14,
        rally=0.077,
        charge=0.85,
        shelter=0.0082,
        hugging=0.45,
        memory=0.37,
        haste=4.0,
        steadiness=0.1,
        resolve=0.22,
        brawling=0.46,
        stealth=0.045,
        rootedness=1.2,
        timidity=1.8,
        zeal=0.8,
        greed=0.3,
        watching=1.0,
        suppression=0.62,
        routing=0.8,
        closing=0.8,
        throwing=0.75,
        screening=0.19,
        healing=0.7,
        wariness=0.15,
        lurking=0.3,
        alarm=0.8,
        confidence=0.3,
        pressure=1.0,
        overlooking=0.08,
        roles=1.0,
        together=0.42,
        foresight=0.32,
        ambush=0.08,
        suspicion=0.09,
        timing=0.5,
        dodging=4.8,
        ducking=2.8,
        preemption=0.2,
        cohesion=0.025,
        abreast=0.023,
        courtesy=0.0069,
        joining=0.11,
        focus=0.21,
        teamwork=0.05,
        opportunism=0.6,
    ),
}
