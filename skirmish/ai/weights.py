"""The weights that set one AI level apart from another. Below, "it" is the deciding unit.

A score of 1 is about the worth of putting one fresh enemy down.
"""

from dataclasses import dataclass

from skirmish.rules.model.scene import RulesId


@dataclass(frozen=True)
class Weights:
    caution: float = 0.7
    """How much harm to itself counts, compared with the same harm to an enemy."""
    self_preservation: float = 0.5
    """How much it minds fire that would otherwise go to a friend."""
    advance_pull: float = 0.05
    """The worth of a walk toward the enemy."""
    contact_pull: float = 0.04
    """Added to `advance_pull` while its side has an enemy in sight."""
    best_range_pull: float = 0.5
    """How keenly it closes to the distance that suits its weapons."""
    patience: float = 10.0
    """The beats after which it starts to press the attack."""
    cover_worth: float = 0.02
    """The worth of each grade of cover toward enemies that don't see it yet."""
    open_ground_fear: float = 0.05
    """How much more it minds fire from which it has no cover."""
    crowding_cost: float = 0.02
    """The cost of each friend close enough to share a burst or a grenade."""
    marker_trust: float = 0.7
    """How sure it is that an enemy is still where it was seen a moment ago."""
    delay_cost: float = 1.0
    """How much it minds the time that a move keeps it from firing."""
    stay_put_margin: float = 0.0
    """The share by which a move must improve on the shot that it has now."""
    just_arrived_margin: float = 0.4
    """Added to `stay_put_margin`, on the clock, when it has only just arrived."""
    close_range_caution: float = 0.6
    """Multiplies `caution` for a unit that must get close to do any damage."""
    run_cost: float = 0.05
    """The cost of a run, in rounds, with enemies about."""

    lost_attacks_cost: float = 1.0
    """How much it minds the attacks that a walk costs."""
    watcher_fear: float = 1.0
    """How much it minds a watcher's shot, compared with other fire."""
    objective_pull: float = 1.0
    """How hard marked squares that are to be held pull it."""
    objective_worth: float = 1.0
    """How much it wants to stand on them."""
    watch_worth: float = 0.55
    """How much it prizes a watch. With 0 it neither watches nor aims."""
    clock_watch_worth: float = 0.0
    """How much it prizes a watch on the clock, for an enemy that will appear or may duck."""
    pin_worth: float = 0.7
    """How much it prizes a pin. With 0 it neither suppresses nor uses full auto."""
    flight_worth: float = 0.5
    """The share of an enemy's worth that putting it to flight has."""
    capture_worth: float = 0.7
    """How much it prizes the chance to make an enemy give up."""
    grenade_worth: float = 1.0
    """How much it prizes a grenade's damage. With 0 it throws nothing."""
    screen_worth: float = 0.3
    """How much it prizes smoke or a closed door, where the enemy has the better of the fire."""
    bandage_worth: float = 0.06
    """The worth of stopping a friend's bleeding."""
    revive_worth: float = 0.6
    """The share of a friend's worth that getting it back on its feet has."""

    # What only the elite thinks of
    unseen_watch_chance: float = 0.0
    """How likely it thinks an unseen enemy is to be watching."""
    last_point_worth: float = 0.0
    """The worth of being on the marked squares when the next point would end the battle."""
    upper_hand_worth: float = 0.0
    """The worth of being on the marked squares while its side has the greater numbers."""
    trailing_boldness: float = 0.0
    """How much bolder each point that its side is behind makes it."""
    overlook_worth: float = 0.0
    """The worth of a field of fire over the marked squares."""
    straggler_caution: float = 0.0
    """How much more careful it is while the squad is too far behind to join in."""
    enemy_move_chance: float = 0.0
    """How surely an enemy will move to wherever it can do most."""
    stays_put_discount: float = 0.0
    """How much `enemy_move_chance` is reduced for an enemy that has just stayed put."""
    ambush_worth: float = 0.0
    """The worth of a field of fire over the squares that enemies can reach."""
    unseen_enemy_fear: float = 0.0
    """How much it fears each enemy that it has never seen."""
    turn_order_trust: float = 0.0
    """How much it trusts an enemy that has had its turn, or is busy, to be harmless for now."""
    incoming_shot_fear: float = 0.0
    """How much it fears an attack that is under way, which a step may spoil."""
    corner_safety: float = 0.0
    """How much safer it feels one step from a hiding place, with time to use it."""
    first_shot_worth: float = 0.0
    """How much it counts on its target being down before it can shoot back."""
    straying_cost: float = 0.0
    """The cost of straying from the squad."""
    leading_cost: float = 0.0
    """The cost of getting a walk ahead of the squad."""
    doorway_cost: float = 0.0
    """The cost of stopping in a doorway, for each friend behind."""
    firing_position_pull: float = 0.0
    """The worth of a walk toward a square with a shot, while it has none."""
    wounded_preference: float = 0.0
    """How much it prefers wounded targets."""
    shared_target_preference: float = 0.0
    """How much it prefers targets that a friend is attacking."""
    opening_preference: float = 0.0
    """How much it prefers targets that have yet to act, or are too busy to duck."""


WeightsByRules = dict[RulesId, Weights]

VETERAN: WeightsByRules = {
    "d20": Weights(),
    "percentile": Weights(delay_cost=1.5, stay_put_margin=0.05, clock_watch_worth=0.4),
}

ELITE: WeightsByRules = {
    "d20": Weights(
        caution=1.1,
        self_preservation=0.1,
        advance_pull=0.07,
        contact_pull=0.06,
        best_range_pull=0.23,
        patience=5.0,
        cover_worth=0.025,
        open_ground_fear=0.33,
        crowding_cost=0.0066,
        marker_trust=0.6,
        delay_cost=3.5,
        stay_put_margin=0.18,
        just_arrived_margin=0.25,
        close_range_caution=0.15,
        run_cost=0.4,
        lost_attacks_cost=9.0,
        watcher_fear=2.2,
        objective_worth=0.3,
        watch_worth=0.85,
        flight_worth=0.6,
        capture_worth=0.45,
        grenade_worth=2.0,
        screen_worth=0.34,
        revive_worth=1.0,
        unseen_watch_chance=0.35,
        last_point_worth=0.3,
        upper_hand_worth=1.0,
        trailing_boldness=1.5,
        overlook_worth=0.3,
        straggler_caution=0.8,
        enemy_move_chance=0.85,
        stays_put_discount=3.5,
        ambush_worth=0.26,
        unseen_enemy_fear=0.15,
        turn_order_trust=0.65,
        first_shot_worth=0.4,
        straying_cost=0.015,
        leading_cost=0.13,
        doorway_cost=0.007,
        firing_position_pull=0.04,
        wounded_preference=0.8,
        opening_preference=0.26,
    ),
    "percentile": Weights(
        caution=0.8,
        self_preservation=0.07,
        advance_pull=0.14,
        contact_pull=0.077,
        best_range_pull=0.85,
        cover_worth=0.0082,
        open_ground_fear=0.45,
        marker_trust=0.37,
        delay_cost=4.0,
        stay_put_margin=0.1,
        just_arrived_margin=0.22,
        close_range_caution=0.46,
        run_cost=0.045,
        lost_attacks_cost=1.2,
        watcher_fear=1.8,
        objective_pull=0.8,
        objective_worth=0.3,
        watch_worth=1.0,
        pin_worth=0.62,
        flight_worth=0.8,
        capture_worth=0.8,
        grenade_worth=0.75,
        screen_worth=0.19,
        revive_worth=0.7,
        unseen_watch_chance=0.15,
        clock_watch_worth=0.3,
        last_point_worth=0.8,
        upper_hand_worth=0.3,
        trailing_boldness=1.0,
        overlook_worth=0.08,
        straggler_caution=0.42,
        enemy_move_chance=0.32,
        ambush_worth=0.08,
        unseen_enemy_fear=0.09,
        turn_order_trust=0.5,
        incoming_shot_fear=4.8,
        corner_safety=2.8,
        first_shot_worth=0.2,
        straying_cost=0.025,
        leading_cost=0.023,
        doorway_cost=0.0069,
        firing_position_pull=0.11,
        wounded_preference=0.21,
        shared_target_preference=0.05,
        opening_preference=0.6,
    ),
}
