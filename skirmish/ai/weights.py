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
    hugging: float = 0.02
    """The cost of each gunman that would see it with no cover, beyond the harm that it fears."""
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
    """How hard the objective pulls it."""
    greed: float = 1.0
    """How much it wants to stand on the objective."""
    alarm: float = 3.0
    """How much more urgent the objective gets as the enemy nears its last point."""
    watching: float = 0.7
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
    """How much it prizes a watch, on the clock, over the squares where enemies would appear."""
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
        caution=1.0,
        selfishness=0.098,
        charge=0.2,
        shelter=0.028,
        hugging=0.064,
        spacing=0.0065,
        memory=0.71,
        haste=2.2,
        steadiness=0.031,
        resolve=0.62,
        brawling=0.17,
        stealth=0.2,
        rootedness=2.5,
        timidity=2.2,
        zeal=1.2,
        greed=0.6,
        alarm=6.0,
        watching=0.65,
        suppression=0.5,
        closing=0.36,
        throwing=2.5,
        screening=0.65,
        healing=0.95,
        wariness=0.25,
        roles=0.55,
        together=0.56,
        foresight=0.34,
        reading=3.1,
        ambush=0.22,
        suspicion=0.1,
        timing=0.44,
        preemption=0.39,
        cohesion=0.023,
        abreast=0.091,
        courtesy=0.024,
        joining=0.079,
        focus=0.32,
        opportunism=0.1,
    ),
    "percentile": Weights(
        caution=1.0,
        selfishness=0.2,
        drive=0.14,
        rally=0.039,
        charge=0.69,
        shelter=0.012,
        hugging=0.06,
        spacing=0.021,
        memory=0.42,
        haste=2.5,
        steadiness=0.021,
        resolve=0.19,
        brawling=0.27,
        stealth=0.041,
        timidity=1.1,
        zeal=0.68,
        greed=0.5,
        alarm=8.0,
        suppression=0.6,
        closing=0.88,
        throwing=1.2,
        screening=0.39,
        healing=0.39,
        wariness=0.17,
        lurking=1.0,
        roles=0.83,
        together=0.46,
        foresight=0.23,
        ambush=0.058,
        suspicion=0.27,
        timing=0.65,
        dodging=5.2,
        ducking=3.7,
        preemption=0.14,
        cohesion=0.011,
        abreast=0.016,
        courtesy=0.0089,
        joining=0.093,
        focus=0.1,
        teamwork=0.09,
        opportunism=0.35,
    ),
}
