"""Keeping watch or lying in ambush, and the danger of walking into an enemy's watch."""

from skirmish.ai.candidates import Candidates
from skirmish.ai.firepower import FIRST_BEAT
from skirmish.ai.foes import stays_in_sight
from skirmish.ai.lines_of_fire import line_of, lines_from, parts_of
from skirmish.ai.objectives import must_spare
from skirmish.ai.situation import Situation
from skirmish.board.field_of_view import field_of_view
from skirmish.board.paths import reach
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.watch import AMBUSH_FEET, Watch, sets_off
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Wait

_COMING_FEET = 60
_FIRST_ENTRIES = 12
_MOST_AMBUSHES = 3
_ATTACKS_FROM_THERE = 0.8
"""How often an enemy in sight that does not move attacks, and so draws a single shot."""


def watch_dangers(now: Situation, candidates: Candidates) -> list[float]:
    """The worth that the unit stands to lose to watchers on the way to each square."""
    me = now.me
    board = now.board
    total = [0.0] * len(candidates.squares)
    for foe in now.foes:
        enemy = foe.unit
        if foe.seen:
            chance = 1.0 if enemy.watching or enemy.task == "watch" else 0.0
        else:
            chance = now.weights.unseen_watch_chance * max(foe.sure, foe.near / 2)
        if (
            not chance
            or enemy.pinned
            or not sets_off(enemy._replace(watch_at=None), me, moving=True)
        ):
            continue
        covered = field_of_view(board, enemy.at)
        if enemy.watching and enemy.watch_at:
            covered &= board.grid.within(enemy.watch_at, AMBUSH_FEET)
        safe = reach(board, me.at, candidates.costs[-1], covered)
        uncovered = line_of(max(5, feet(enemy.at, me.at)))
        for n, (at, cost) in enumerate(zip(candidates.squares, candidates.costs, strict=True)):
            if safe.get(at) != cost:
                line = foe.lines.out[at] if feet(at, me.at) <= 5 else uncovered
                total[n] += chance * now.damage_value(FIRST_BEAT * foe.threat[line])
    return total


def _may_watch(now: Situation) -> bool:
    """A watch fires at whoever comes, so none is kept near an enemy who must be spared."""
    if not now.weights.watch_worth or refusal(now.view, Watch()):
        return False
    return not any(must_spare(now.view, foe.unit) for foe in now.foes)


def watch_worth(now: Situation) -> float:
    """What a watch would do to the enemies in the unit's sight, or to those about to appear."""
    if not _may_watch(now):
        return 0.0
    if now.view.clocked:
        return (
            now.weights.clock_watch_worth * _worth_of_waiting(now)
            if now.weights.clock_watch_worth
            else 0.0
        )
    values = []
    for foe in now.in_sight:
        line = foe.lines.back[now.me.at]
        moves = foe.roves / 2
        in_the_open = line_of(parts_of(line)[0])  # Its first step may or may not leave its cover.
        volley = FIRST_BEAT * (foe.answer[in_the_open] + foe.answer[line]) / 2
        single = foe.answer.after_walk[line] - (1 - FIRST_BEAT) * foe.answer[line]
        values.append(foe.damage_value(moves * volley + (1 - moves) * _ATTACKS_FROM_THERE * single))
    return now.weights.watch_worth * sum(values) / max(1, len(values))


def _worth_of_waiting(now: Situation) -> float:
    """A watcher's shot can't be ducked, and is ready for an enemy that comes into sight."""
    if now.in_sight:
        ducks = (1 - stays_in_sight(now.view, foe.unit) for foe in now.in_sight)
        shots = (foe.shot_from(now.me.at) for foe in now.in_sight)
        return 2 * FIRST_BEAT * max(duck * shot for duck, shot in zip(ducks, shots, strict=True))
    foe = next((foe for foe in now.foes if foe.near), None)
    if not foe or not now.weights.ambush_worth or now.wanted_elsewhere:
        return 0.0
    soonest = now.unseen.entries[:_FIRST_ENTRIES] or [foe.unit.at]
    lines = lines_from(now.board, now.me.at).out
    damage = FIRST_BEAT * sum(foe.answer[lines[at]] for at in soonest) / len(soonest)
    return foe.near * foe.damage_value(damage) / (1 + now.intent.impatience)


def overlooked(now: Situation) -> list[Square]:
    """The squares in the unit's sight where unseen enemies would first appear."""
    field = field_of_view(now.board, now.me.at)
    return [at for at in now.unseen.entries if now.board.grid.has(field, at)]


def keep_watch(now: Situation) -> Watch | Wait:
    """What a unit with nothing else to do does."""
    if not _may_watch(now):
        return Wait()
    if now.view.clocked and not _worth_the_time(now):
        return Wait()
    entries = [] if now.in_sight else overlooked(now)[:_FIRST_ENTRIES]
    for at in entries[:_MOST_AMBUSHES]:
        if all(feet(at, each) <= AMBUSH_FEET for each in entries):
            return Watch() if refusal(now.view, Watch(at)) else Watch(at)
    return Watch()


def _worth_the_time(now: Situation) -> bool:
    """A watch on the clock takes seconds, so it is kept only where someone may come."""
    me = now.me
    if now.view.time < now.rules.ROUND or now.wanted_elsewhere:
        return False
    if now.weights.incoming_shot_fear and any(foe.unit.task_at == me.id for foe in now.foes):
        return False
    overlooks = any(position.back[me.at] for foe in now.foes for position in foe.positions)
    if now.weights.enemy_move_chance and now.intent.hunts and not overlooks:
        return False
    walking = [foe.unit for foe in now.foes if foe.unit.task == "walk"]
    coming = any(feet(enemy.at, me.at) <= _COMING_FEET for enemy in walking)
    return coming or not any(friend.task == "fire" for friend in now.friends)
