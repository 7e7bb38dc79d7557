"""What the enemy may do to the deciding unit on each square."""

from operator import add

from skirmish.ai.firepower import firepower
from skirmish.ai.foes import Foe
from skirmish.ai.ground import Ground
from skirmish.ai.lines import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.splash import SCATTER_FEET
from skirmish.ai.tempo import TICK, duration, fade
from skirmish.ai.worth import Toll
from skirmish.board.field import field_of_view
from skirmish.board.squares import Square, feet
from skirmish.rules.actions import Fire, Throw
from skirmish.rules.armory import Weapon
from skirmish.rules.blast import exposure, radius
from skirmish.rules.percentile.impacts import blast_harms
from skirmish.rules.units import Unit

_MEAN_INITIATIVE = 4
_SAFE_LEEWAY = 7 * TICK
_DUCKS_ANYWAY = 0.05
_DREAD = 3
"""A blast that it has seen coming is certain, as gunfire never is."""
_SHOT_BEATS = 18 * TICK
"""About how long a shot takes on the clock: a shorter walk is over before one can land."""


def dangers(now: Situation, ground: Ground) -> list[list[float]]:
    """For each foe, the worth that the unit stands to lose on each square and on the way there."""
    tolls = {friend.id: Toll(now.view.rules, friend) for friend in now.friends} if now.foes else {}
    return [_danger(now, foe, ground, tolls) for foe in now.foes]


def _danger(now: Situation, foe: Foe, ground: Ground, tolls: dict[int, Toll]) -> list[float]:
    harms = _harms(now, foe, ground)
    # An enemy that has a friend to shoot at will shoot anyway: only the excess is a loss. But
    # against one that does not move, cover holds, and the whole squad can take it in turn.
    shared = (1 - now.judgment.selfishness) * foe.roves
    if spared := shared * _other_target(now, foe, tolls):
        harms = [harm - spared if harm > 1.25 * spared else 0.2 * harm for harm in harms]
    if now.judgment.dodging and foe.unit.task_at == now.me.id:
        return list(map(add, harms, _incoming(now, foe, ground)))
    return harms


def _harms(now: Situation, foe: Foe, ground: Ground) -> list[float]:
    """What a foe can do from where it is or, if that is more, after a move."""
    damage = list(map(foe.threat.__getitem__, ground.lines(foe.lines.out)))
    harms = now.toll.each(damage, foe.sure)
    if now.rules.CLOCKED and foe.sure:
        _add_the_way_there(now, foe, ground, harms)
    if foe.posts:
        replies = [map(foe.threat.__getitem__, ground.lines(post.out)) for post in foe.posts]
        worst = now.toll.each(map(max, damage, *replies), foe.near)
        foresight = now.judgment.foresight * foe.roves
        harms = [
            harm + foresight * (most - harm) if most > harm else harm
            for harm, most in zip(harms, worst, strict=True)
        ]
    if now.judgment.ducking and foe.sure:
        _spare_corners(now, foe, ground, harms)
    readiness = _readiness(now, foe)
    return harms if readiness == 1 else [readiness * harm for harm in harms]


def _spare_corners(now: Situation, foe: Foe, ground: Ground, harms: list[float]) -> None:
    """One step from a hiding place, it may fire and be gone before the enemy's next shot lands."""
    board, enemy, ducking = now.board, foe.unit, now.judgment.ducking
    hidden = board.easy & ~field_of_view(board, enemy.at)
    corners = hidden << 1 | hidden >> 1 | hidden << board.stride | hidden >> board.stride
    lands, free = _shot_times(now, enemy)
    answer = max(0, enemy.due - now.view.time) * TICK * (not enemy.watching)
    if enemy.task != "fire":
        answer += lands
    elif enemy.task_at != now.me.id:
        answer += free
    leeway = answer - _shot_times(now, now.me)[1]
    for n, at in enumerate(ground.squares):
        if harms[n] and board.grid.has(corners, at):
            in_time = min(1.0, max(_DUCKS_ANYWAY, (leeway - ground.delays[n]) / _SAFE_LEEWAY))
            harms[n] /= 1 + ducking * in_time


def _shot_times(now: Situation, unit: Unit) -> tuple[float, float]:
    if unit.main and unit.main.weapon.shoots:
        mode = "burst" if unit.main.weapon.rof_class == "a" else "single"
        return duration(now.view, unit, Fire(now.me.id, mode))
    return _SHOT_BEATS, _SHOT_BEATS


def _readiness(now: Situation, foe: Foe) -> float:
    return fade(now.judgment.timing * _beats_off(now, foe))


def _beats_off(now: Situation, foe: Foe) -> float:
    """How much later than the usual enemy this one can begin an attack."""
    enemy = foe.unit
    if now.rules.CLOCKED:
        return max(0, enemy.due - now.view.time) * TICK * (not enemy.watching) - _SHOT_BEATS / 2
    if foe.seen:
        return enemy.acted - 0.5 + 0.5 * bool(enemy.pinned) - 0.3 * enemy.watching
    # The lower its own initiative, the likelier that an unseen enemy has had its turn.
    return min(0.5, max(-0.5, (_MEAN_INITIATIVE - now.me.initiative) / 6))


def _add_the_way_there(now: Situation, foe: Foe, ground: Ground, harms: list[float]) -> None:
    in_the_open = foe.sure * now.toll(foe.threat[line_of(max(5, feet(foe.unit.at, now.me.at)))])
    from_here = bool(foe.lines.out[now.me.at])
    for n, delay in enumerate(ground.delays):
        if delay > _SHOT_BEATS:
            on_the_way = in_the_open * (from_here + bool(harms[n])) / 2
            harms[n] += (on_the_way - harms[n]) * (1 - fade(2 * (delay - _SHOT_BEATS)))
        if not from_here:
            harms[n] *= fade(delay)


def _incoming(now: Situation, foe: Foe, ground: Ground) -> list[float]:
    """An attack that is under way is wasted if its target is out of sight when it lands."""
    enemy = foe.unit
    if enemy.task not in ("fire", "strike") or enemy.due <= now.view.time:
        return [0.0] * len(ground.squares)
    lands, lines = (enemy.due - now.view.time) * TICK, ground.lines(foe.lines.out)
    reach = line_of(10) if enemy.task == "strike" else float("inf")
    struck = [
        line if delay < lands else lines[0] or line
        for line, delay in zip(lines, ground.delays, strict=True)
    ]
    return now.toll.each(
        [foe.threat[line * (line < reach)] for line in struck], now.judgment.dodging
    )


def _other_target(now: Situation, foe: Foe, tolls: dict[int, Toll]) -> float:
    """The most that a foe could do to one of the deciding unit's friends instead."""
    standing = moving = 0.0
    for friend in now.friends:
        line = foe.lines.out[friend.at]
        if line or foe.posts:
            toll, threat = tolls[friend.id], firepower(now.view.rules, foe.unit, friend)
            replies = [threat[post.out[friend.at]] for post in foe.posts]
            standing = max(standing, foe.sure * toll(threat[line]))
            moving = max(moving, foe.near * toll(max(replies, default=0.0)))
    return _readiness(now, foe) * (standing + now.judgment.foresight * max(0.0, moving - standing))


def blasts(now: Situation, ground: Ground) -> list[float]:
    """What it stands to lose to live grenades, and to those that friends are about to throw."""
    view, here = now.view, now.me.at
    total = [0.0] * len(ground.squares)
    for charge in view.charges:
        fuse = (charge.due - view.time) * TICK
        for n, (at, delay) in enumerate(zip(ground.squares, ground.delays, strict=True)):
            caught = at if delay < fuse else _part_way(here, at, fuse / max(delay, TICK))
            total[n] += _blast(now, charge.weapon, charge.at, caught)
    for number, order in view.orders.items():
        if isinstance(throw := order.action, Throw) and view.units[number].task == "throw":
            weapon = view.units[number].arms[throw.slot].weapon
            for n, at in enumerate(ground.squares):
                if feet(at, throw.at) <= radius(weapon) + SCATTER_FEET:
                    total[n] += _blast(now, weapon, at, at) / 2
    return total


def _part_way(start: Square, end: Square, share: float) -> Square:
    (x, y), (far_x, far_y) = start, end
    return x + int((far_x - x) * share), y + int((far_y - y) * share)


def _blast(now: Situation, weapon: Weapon, burst: Square, at: Square) -> float:
    reaches = exposure(now.board, weapon, burst, at)
    harms = blast_harms(now.me.sheet, reaches) if reaches else ()
    return now.toll(_DREAD * sum(max(harm.damage, harm.shock) for harm in harms))
