"""Adjusting danger for who shoots first: turns already taken, shots under way, time to duck."""

from skirmish.ai.candidates import Candidates
from skirmish.ai.foes import Foe
from skirmish.ai.lines_of_fire import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import BEATS_PER_TICK, duration, fade
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import feet
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.units import Unit

_MEAN_INITIATIVE = 4
_INITIATIVE_DIE = 6
_WATCHER_HEAD_START = 0.3
"""In beats."""
_SAFE_LEEWAY = 7 * BEATS_PER_TICK
_DUCKS_ANYWAY = 0.05
_SHOT_BEATS = 18 * BEATS_PER_TICK
"""About how long a shot takes on the clock: a shorter walk is over before one can land."""


def discount_corners(now: Situation, foe: Foe, candidates: Candidates, harms: list[float]) -> None:
    """Lower `harms` beside a hiding place, where a unit can fire and duck before the reply."""
    board = now.board
    enemy = foe.unit
    ducking = now.weights.corner_safety
    hidden = board.easy & ~field_of_view(board, enemy.at)
    # The squares that have a hiding place one straight step away.
    corners = hidden << 1 | hidden >> 1 | hidden << board.stride | hidden >> board.stride
    lands, free = _shot_times(now, enemy)
    answer = max(0, enemy.due - now.view.time) * BEATS_PER_TICK
    if enemy.task != "fire":
        answer += lands
    elif enemy.task_at != now.me.id:
        answer += free
    leeway = answer - _shot_times(now, now.me)[1]
    for n, at in enumerate(candidates.squares):
        if harms[n] and board.grid.has(corners, at):
            in_time = min(1.0, max(_DUCKS_ANYWAY, (leeway - candidates.delays[n]) / _SAFE_LEEWAY))
            harms[n] /= 1 + ducking * in_time


def _shot_times(now: Situation, unit: Unit) -> tuple[float, float]:
    if unit.main and unit.main.weapon.shoots:
        mode = "burst" if unit.main.weapon.rof_class == "a" else "single"
        return duration(now.view, unit, Fire(now.me.id, mode))
    return _SHOT_BEATS, _SHOT_BEATS


def readiness(now: Situation, foe: Foe) -> float:
    return fade(now.weights.turn_order_trust * (_beats_until_attack(now, foe) + foe.unit.pinned))


def _beats_until_attack(now: Situation, foe: Foe) -> float:
    """How much later than the usual enemy this one can begin an attack."""
    enemy = foe.unit
    if now.view.clocked:
        busy = 0.0 if enemy.watching else max(0, enemy.due - now.view.time) * BEATS_PER_TICK
        return busy - _SHOT_BEATS / 2
    if foe.seen:
        beats = 0.5 if enemy.acted else -0.5
        return beats - _WATCHER_HEAD_START if enemy.watching else beats
    # The lower its own initiative, the likelier that an unseen enemy has had its turn.
    return min(0.5, max(-0.5, (_MEAN_INITIATIVE - now.me.initiative) / _INITIATIVE_DIE))


def add_danger_on_the_way(
    now: Situation, foe: Foe, candidates: Candidates, harms: list[float]
) -> None:
    """Adjust `harms` for the walk: a long one is exposed, but a hidden start delays the enemy."""
    in_the_open = foe.sure * now.damage_value(
        foe.threat[line_of(max(5, feet(foe.unit.at, now.me.at)))]
    )
    from_here = bool(foe.lines.out[now.me.at])
    for n, delay in enumerate(candidates.delays):
        if not (from_here or harms[n]):
            continue
        if delay > _SHOT_BEATS:
            ends_in_sight = from_here + (harms[n] != 0)
            on_the_way = in_the_open * ends_in_sight / 2
            harms[n] += (on_the_way - harms[n]) * (1 - fade(2 * (delay - _SHOT_BEATS)))
        if not from_here:
            harms[n] *= fade(delay)


def incoming(now: Situation, foe: Foe, candidates: Candidates) -> list[float]:
    """An attack that is under way is wasted if its target is out of sight when it lands."""
    enemy = foe.unit
    if enemy.task not in ("fire", "strike") or enemy.due <= now.view.time or enemy.sprung:
        return [0.0] * len(candidates.squares)
    lands = (enemy.due - now.view.time) * BEATS_PER_TICK
    lines = candidates.lines(foe.lines.out)
    reach = line_of(10) if enemy.task == "strike" else float("inf")
    struck = [
        line if delay < lands else lines[0] or line
        for line, delay in zip(lines, candidates.delays, strict=True)
    ]
    return now.damage_value.each(
        [foe.threat[line] if line < reach else 0.0 for line in struck],
        now.weights.incoming_shot_fear,
    )
