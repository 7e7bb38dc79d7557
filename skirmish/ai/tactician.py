"""The player behind `veteran` and `elite`: first where to stand, then what to do there."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from skirmish.ai.action_scoring import ScoredAction, scored_actions
from skirmish.ai.area_attacks import throws
from skirmish.ai.errands import Errand, best_errand, is_hopeless
from skirmish.ai.firepower import FIRST_BEAT
from skirmish.ai.habits import by_habit
from skirmish.ai.outcomes import changes_its_mind, gain_from, other_abilities
from skirmish.ai.pinning import barrages
from skirmish.ai.positioning import Position, best_position
from skirmish.ai.situation import Situation
from skirmish.ai.smoke_and_doors import smoke_and_doors
from skirmish.ai.specials import KEPT_READY, deferring, listening, special_moves
from skirmish.ai.time_in_beats import duration, fade
from skirmish.ai.watching import keep_watch, watch_worth
from skirmish.ai.weapon_upkeep import quick_draw, upkeep
from skirmish.ai.weights import WeightsByRules
from skirmish.board.paths import Route
from skirmish.board.squares import Square
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.abilities import Carry, Rush
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.targeting import way_to
from skirmish.rules.choices import refusal, require_decision
from skirmish.rules.imagining import outcomes, way_to_move_again
from skirmish.rules.model.actions import Action, Fire, Move, Throw, Wait, Withdraw
from skirmish.rules.model.view import View

_FAIR_SHOT = 0.3
_ROOM_FEET = 20
_KEPT_FOR_LATER = 0.85
"""The share of its later fire that counts for a unit that does something else first."""


class Choice(NamedTuple):
    action: Action
    position: Position | None = None
    """Where the unit means to go, if that is the reason for the action."""


class Tactician:
    def __init__(self, level: WeightsByRules) -> None:
        self._level = level

    def choose(self, view: View) -> Action:
        require_decision(view)
        return decide(Situation(view, self._level[view.rules])).action


def decide(now: Situation) -> Choice:
    if now.view.volley:
        return Choice(_best_action(now, []) or Wait())
    if is_hopeless(now.view):
        return Choice(_picking_up(now) or Withdraw())
    if action := by_habit(now.view):
        return Choice(action)
    if ability := _get_moving(now) or listening(now):
        return Choice(ability)
    errand = best_errand(now)
    others = _other_actions(now, errand)
    here = max([0.0, *(value for value, _ in others)])
    position = best_position(now, errand, here)
    if rush := _rushing(now, errand, here, position):
        return rush
    if position.at == now.me.at:
        return Choice(deferring(now) or _best_action(now, others) or upkeep(now) or keep_watch(now))
    if throw := _throw_first(now, others, position):
        return Choice(throw)
    # In rounds a unit can walk and then reload. On the clock it reloads before it leaves hiding.
    at_leisure = now.view.clocked and not now.in_sight and not position.is_an_escape
    if at_leisure and (job := upkeep(now)):
        return Choice(job)
    return Choice(quick_draw(now, position.at) or _set_off(now, position.at), position)


def _get_moving(now: Situation) -> Ability | None:
    """End a condition that bars moving, if the best move is worth more than the condition."""
    ability = way_to_move_again(now.view)
    if ability is None:
        return None
    after = outcomes(now.view, now.me, ability)[0]
    if changes_its_mind(now.view, after.me):
        return None
    freed = Situation(after, now.level)
    position = best_position(freed, best_errand(freed), here=0.0)
    gain = sum(position.gains.values()) + gain_from(now, [after])
    return ability if position.at != now.me.at and gain > 0 else None


def _throw_first(
    now: Situation, others: list[tuple[float, Action]], position: Position
) -> Action | None:
    """A throw from hiding only puts a move off, so it need beat no more than the delay."""
    if now.in_sight or position.is_an_escape:
        return None
    found = (each for each in others if isinstance(each[1], Throw))
    value, throw = max(found, key=lambda each: each[0], default=(0.0, None))
    return throw if value > FIRST_BEAT * sum(position.gains.values()) else None


def _picking_up(now: Situation) -> Carry | None:
    carries = Carry.offers(now.view, now.me)
    return next((carry for carry in carries if not refusal(now.view, carry)), None)


def _rushing(now: Situation, errand: Errand | None, here: float, usual: Position) -> Choice | None:
    """Rush, if the best move after that is clearly better than the best one without it."""
    if not now.view.enemies or refusal(now.view, Rush()):
        return None
    rushing = Situation(outcomes(now.view, now.me, Rush())[0], now.level)
    position = best_position(rushing, errand, here)
    gain = sum(position.gains.values()) - sum(usual.gains.values())
    return Choice(Rush(), position) if gain > KEPT_READY else None


def _other_actions(now: Situation, errand: Errand | None) -> list[tuple[float, Action]]:
    """What the unit could do here in place of a shot, each with its worth."""
    found: list[tuple[float, Action]] = [*throws(now), *barrages(now), *smoke_and_doors(now)]
    found += other_abilities(now)
    found += special_moves(now)
    found.append((watch_worth(now), Watch()))
    if errand and not refusal(now.view, errand.action):
        found.append((errand.worth, errand.action))
    faded = []
    for value, action in found:
        if value > 0:
            lands, _ = duration(now.view, now.me, action)
            faded.append((value * fade(lands), action))
    return faded


def _best_action(now: Situation, others: list[tuple[float, Action]]) -> Action | None:
    busy = [duration(now.view, now.me, action)[1] for _, action in others]
    if 0 in busy:  # It costs no action, so the shot can follow.
        return others[busy.index(0)][1]
    options = list(scored_actions(now))
    later = max([foe.priority * foe.shot_from(now.me.at) for foe in now.in_sight], default=0.0)
    for (value, action), free in zip(others, busy, strict=True):
        options.append(ScoredAction(value + _KEPT_FOR_LATER * fade(free) * later, action))
    best = max(options, key=lambda scored: scored.value, default=None)
    if best is None or best.value <= 0:
        return None
    if isinstance(best.action, Fire) and _keeps_firing(now, best.action, best.hit):
        return replace(best.action, keep=True)
    return best.action


def _set_off(now: Situation, to: Square) -> Move | OpenDoor:
    """The move, or its first part: a door that may hide an enemy is opened before going in."""
    view = now.view
    me = now.me
    board = now.board
    way = way_to(view, me, to)
    if not isinstance(way, Route):
        return Move(to)
    for before, at in pairwise((me.at, *way.squares)):
        if board.glyph(at) == CLOSED_DOOR and now.unseen.hidden & board.grid.within(at, _ROOM_FEET):
            first = OpenDoor(at) if before == me.at else Move(before)
            return Move(to) if refusal(view, first) else first
    return Move(to)


def _keeps_firing(now: Situation, fire: Fire, hit: float) -> bool:
    """Whether to make this a standing order: a likely, plain shot by a unit that needn't move."""
    me = now.me
    arm = firing_arm(now.me, fire.slot)
    if not now.view.clocked or now.weights.incoming_shot_fear or me.aim or hit < _FAIR_SHOT:
        return False
    plain = fire.mode in ("single", "repeat") and arm is not None and not arm.weapon.blast
    return plain and not now.wanted_elsewhere
