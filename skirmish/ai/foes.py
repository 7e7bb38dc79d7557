"""What a side believes of its enemies: those in sight, those remembered, those never yet seen."""

from math import exp, log, sqrt
from typing import NamedTuple

from skirmish.ai.enemy_positions import (
    hiding_place,
    known_enemies,
    positions_within,
)
from skirmish.ai.firepower import ByLine, Firepower, firepower
from skirmish.ai.jobs import is_doing_a_job
from skirmish.ai.lines_of_fire import LinesOfFire, lines_from
from skirmish.ai.time_in_beats import beats_in, full_walk, just_arrived
from skirmish.ai.unit_value import DamageValue, life
from skirmish.ai.weights import Weights
from skirmish.ai.whereabouts import stranger_square, unmet
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities.suppress import SUPPRESSED_ROUNDS, reaches
from skirmish.rules.check.gear_checks import lugs_tripod
from skirmish.rules.model.conditions import PINNED
from skirmish.rules.model.units import OTHER, Placement, Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS

MOST_FOES = MOST_FRIENDS = 6
"""The AI considers only the nearest units, so a decision is as quick in a battle of any size."""
STRANGER = -1
"""The id of an imagined foe that stands for all the enemies that the side has never seen."""
_MEMORY_BEATS = 6.0
_LONG_TASK = 13
"""An enemy that is busy for this many ticks has no time to duck."""
USUALLY_STAYS = 0.85
_STAYS_TWO_STEPS_OUT = 0.85
_STAYS_IF_WALKING = 0.4
_STAYS_IF_BUSY = 0.9
_STAYS_IF_FREE = 0.6
"""The chances that an enemy is still in sight when a shot lands, counted in battles between AIs."""
_INTRUDER_PRIORITY = 3.0
"""How many times more a defender wants to hit an enemy who is at the thing that it protects."""
_FIRST_TO_GO = "officer", "runner"
_STOPPED_BY_FIRE = "mark", "light", "shout"
_URGENT = 0.5
_MOST_STRANGERS = 3
_LONGEST_ROAM = 2.0
"""In walks."""


class Foe(NamedTuple):
    """An enemy, with the AI's estimates of it from the deciding unit's point of view."""

    unit: Unit
    seen: bool
    sure: float
    """The chance that it is where `unit.at` says."""
    lines: LinesOfFire
    threat: Firepower
    """Its firepower against the deciding unit."""
    answer: Firepower
    """The deciding unit's firepower against this enemy."""
    damage_value: DamageValue
    priority: float
    """A multiplier on the enemy's worth as a target. 1 is ordinary."""
    near: float
    """The chance that it could get to one of its `positions`."""
    roves: float
    """How likely the enemy is to move: 1, or less if it was just seen to stay put."""
    positions: list[LinesOfFire]
    """A sample of the squares that it could next fire from."""

    @property
    def threat_now(self) -> ByLine:
        return self.threat.while_pinned if self.unit.pinned else self.threat

    def shot_from(self, at: Square) -> float:
        """What the deciding unit could do to it from a square."""
        return self.damage_value(self.answer[self.lines.back[at]])


def nearest_friends(view: View) -> list[Unit]:
    me = view.me
    others = [friend for friend in view.fighting(view.side) if friend.id != me.id]
    return sorted(others, key=lambda friend: feet(friend.at, me.at))[:MOST_FRIENDS]


def foes_of(view: View, weights: Weights, watched: Mask, protected: Mask) -> list[Foe]:
    """The enemies that matter most to the deciding unit, nearest first."""
    me = view.me
    has = view.board.grid.has
    known = known_enemies(view)
    if len(known) > MOST_FOES:
        field = field_of_view(view.board, me.at)

        def remoteness(enemy: Unit) -> int:
            if has(protected, enemy.at):
                return 0
            in_sight = enemy.id in view.units and has(field, enemy.at)
            return feet(enemy.at, me.at) if in_sight else 2 * feet(enemy.at, me.at)

        known = sorted(known, key=remoteness)[:MOST_FOES]
    foes = [
        _remembered(view, weights, enemy, watched)
        if enemy.id in view.markers
        else _foe(view, weights, enemy, sure=1.0, near=1.0)
        for enemy in known
    ]
    for n, foe in enumerate(foes):
        if foe and has(protected, foe.unit.at):
            foes[n] = foe._replace(priority=_INTRUDER_PRIORITY * foe.priority)
    if weights.unseen_enemy_fear and unmet(view) and (at := stranger_square(view, watched)):
        # Assume that unseen enemies are armed like the deciding unit.
        stranger = Placement(STRANGER, OTHER[me.side], me.sheet, at, me.max_hp).unit()
        foes.append(
            _foe(
                view,
                weights,
                stranger,
                0.0,
                weights.unseen_enemy_fear * min(unmet(view), _MOST_STRANGERS),
            )
        )
    return sorted(filter(None, foes), key=lambda foe: (feet(foe.unit.at, me.at), foe.unit.id))


def _remembered(view: View, weights: Weights, enemy: Unit, watched: Mask) -> Foe | None:
    at = hiding_place(view.board, enemy.at, watched)
    if at is None:
        return None
    age = beats_in(view, view.time - view.markers[enemy.id].time)
    sure = weights.marker_trust / (1 + age / _MEMORY_BEATS)
    roam = min(_LONGEST_ROAM, 1 + age / 2)
    # The guess is always just round the next corner, so a unit that came to look stops chasing it.
    looked = at != enemy.at and just_arrived(view)
    if _kept_down(view, enemy, at, age):
        enemy = enemy.with_condition(PINNED.name, turns=1, until=enemy.pinned_until)
    else:
        enemy = enemy.without_condition(PINNED.name)
    near = sqrt(sure)
    if looked:
        sure = 0.0
    return _foe(view, weights, enemy._replace(at=at), sure, near, roam)


def _kept_down(view: View, enemy: Unit, at: Square, age: float) -> bool:
    """Whether an unseen enemy is likely to be pinned: it just was, or fire was just laid there."""
    return age < enemy.pinned or any(
        beats_in(view, view.time - friend.laid_fire[1]) < SUPPRESSED_ROUNDS
        and reaches(view.board, friend.laid_fire[0], at)
        for friend in view.friends
        if friend.laid_fire
    )


def _foe(
    view: View, weights: Weights, enemy: Unit, sure: float, near: float, roam: float = 1.0
) -> Foe:
    me = view.me
    positions = []
    if weights.enemy_move_chance and not lugs_tripod(enemy):
        positions = positions_within(view, enemy.at, int(roam * full_walk(view, enemy)))
    return Foe(
        enemy,
        enemy.id in view.units,
        sure,
        lines_from(view.board, enemy.at),
        firepower(view.rules, enemy, me),
        firepower(view.rules, me, enemy),
        DamageValue(view.rules, enemy),
        _priority(view, weights, enemy),
        near,
        1 / (1 + weights.stays_put_discount) if _stands_its_ground(view, enemy) else 1.0,
        positions,
    )


def _stands_its_ground(view: View, enemy: Unit) -> bool:
    """Whether the enemy is in sight and did not move on its last turn."""
    last_turn = view.time if enemy.acted else view.time - RULESETS[view.rules].ROUND
    return enemy.id in view.units and last_turn > (enemy.moved_at or 0)


def _priority(view: View, weights: Weights, enemy: Unit) -> float:
    """Finish the wounded, join in on friends' targets, and hit those that are about to act."""
    hurt = 1 - life(enemy) / enemy.max_hp
    preference = weights.wounded_preference * hurt
    if any(unit.task_at == enemy.id for unit in view.units.values()):
        preference += weights.shared_target_preference
    if weights.opening_preference and view.clocked:
        preference += weights.opening_preference * log(stays_in_sight(view, enemy) / USUALLY_STAYS)
    elif not view.clocked and not enemy.acted:
        preference += weights.opening_preference
    if enemy.sheet.kind in _FIRST_TO_GO or (enemy.warning and enemy.warning.of in _STOPPED_BY_FIRE):
        preference += _URGENT
    if view.objectives and is_doing_a_job(enemy):
        preference += _URGENT
    return exp(preference)


def stays_in_sight(view: View, enemy: Unit) -> float:
    """The chance that a shot ordered now is ever fired."""
    grid = view.board.grid
    hidden = view.board.walkable & ~field_of_view(view.board, view.me.at)
    if enemy.task == "wait" or not hidden & grid.within(enemy.at, 10):
        return 1.0
    if not hidden & grid.within(enemy.at, 5):
        return _STAYS_TWO_STEPS_OUT
    if enemy.task == "walk":
        return _STAYS_IF_WALKING
    return _STAYS_IF_BUSY if enemy.due - view.time > _LONG_TASK else _STAYS_IF_FREE
