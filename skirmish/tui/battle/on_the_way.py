"""What a walk would meet: the watchers that would fire on it, and those whom it would corner."""

from dataclasses import replace
from itertools import product

from skirmish import wording
from skirmish.board.paths import Route
from skirmish.board.squares import Square, feet
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities.suppress import SUPPRESSED
from skirmish.rules.abilities.watch import as_it_fires
from skirmish.rules.check.morale import (
    ALONE_FEET,
    CORNERED,
    CORNERED_FEET,
    badly_hurt,
    corners,
    enemies_left,
    fail_chance,
)
from skirmish.rules.model.actions import Move
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ruleset import RULESETS


def watch_risk(view: View, watcher: Unit, walker: Unit, at: Square) -> Risk | None:
    """What a watcher would do to a unit that stepped to a square."""
    rules = RULESETS[view.rules]
    walker = walker._replace(at=at, task="walk" if view.clocked else "")
    watcher = watcher._replace(walked=0)
    scene = replace(view.with_units(watcher, walker), volley=None)
    shot = rules.watch_shot(scene, watcher, walker)
    return rules.risks(scene, as_it_fires(watcher, walker), shot)[0] if shot else None


def watchers_text(view: View, names: UnitNames, way: Route) -> str:
    """The worst of the watchers that the walk would set off. Each fires at its first chance."""
    shots = []
    pin = 0.0
    for enemy in view.enemies:
        if not enemy.watching:
            continue
        for at in way.squares:
            if risk := watch_risk(view, enemy, view.me, at):
                shots.append((risk.drop, risk.hit, names.full[enemy.id]))
                if enemy.has(Perk.KEEN_WATCH):
                    pin = fail_chance(view.me.sheet, SUPPRESSED)
                break
    if not shots:
        return ""
    drop, hit, name = max(shots)
    if len(shots) > 1:
        name += f" (and {len(shots) - 1} more)"
    odds = f"{wording.percent(hit)} to hit, {wording.percent(drop)} to drop"
    if pin:
        odds += f", {wording.percent(pin)} to {'panic' if badly_hurt(view.me) else 'pin'}"
    return f"{name} is watching: {odds}."


def cornered_text(view: View, names: UnitNames, way: Route) -> str:
    """A sentence on the first enemy that the walk would corner, and its chance to give up."""
    for at, enemy in product(way.squares, view.enemies):
        if feet(at, enemy.at) > CORNERED_FEET:
            continue
        if corners(view, view.me._replace(at=at), enemy):
            chance = wording.percent(fail_chance(enemy.sheet, CORNERED))
            doubt = ", if alone" if _may_have_a_hidden_friend(view, enemy) else ""
            return f"It corners {names.full[enemy.id]}: {chance} to give up{doubt}."
    return ""


def _may_have_a_hidden_friend(view: View, enemy: Unit) -> bool:
    if enemies_left(view) <= len(view.fighting(OTHER[view.side])):
        return False
    board = view.board
    return bool(board.grid.within(enemy.at, ALONE_FEET) & board.walkable & ~view.visible())


def walker_at(view: View, way: Route, tick: int) -> Unit:
    """The walker at a tick. A step that ends on that very tick may come too late."""
    me = view.me
    walker = me._replace(task="walk")
    # The walk calls off any task, but shock and a gun's cycling still run their course.
    sets_off = max(view.time, me.reeling if me.task else me.due)
    for square in way.squares:
        if view.unit_at(square):  # It passes through a friend without stopping.
            continue
        timing = RULESETS[view.rules].timing(view, view.me, Move(square))
        if timing and sets_off + timing.lands >= tick:
            return walker
        walker = walker._replace(at=square)
    return walker.without_task()
