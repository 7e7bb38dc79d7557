"""What a pin is worth, and where to lay fire for one."""

from collections.abc import Iterator
from math import exp

from skirmish.ai.candidates import Candidates
from skirmish.ai.foes import Foe
from skirmish.ai.lines_of_fire import line_of
from skirmish.ai.roles import can_suppress
from skirmish.ai.situation import Situation
from skirmish.ai.time_in_beats import BEATS_PER_TICK, fade
from skirmish.board.squares import feet
from skirmish.board.terrain import Cover
from skirmish.rules.abilities.suppress import (
    BARRAGE_ROUNDS,
    SUPPRESSED,
    Suppress,
    reaches,
    square_to_suppress,
)
from skirmish.rules.check.morale import (
    CORNERED,
    CORNERED_FEET,
    badly_hurt,
    corners,
    fail_chance,
    may_give_up,
)
from skirmish.rules.choices import refusal

_MOST_TARGETS = 3
_CLOSING_FEET = 50
_FRIEND_CLOSES_IN = 0.1
"""The chance that a friend so near will flank and drop the enemy because it is pinned."""
_LONGER_PIN = 1.5
"""What the pins of laid fire are worth, against those of full auto."""
_ROUNDS_KEPT = 20
"""A unit lays no fire that would leave it fewer rounds than this in all."""


def lost_nerve_worth(now: Situation, foe: Foe, damage: float = 0.0) -> float:
    """The worth of a foe's failing a morale check after about so much damage: it may flee."""
    short = foe.unit.hp - foe.unit.max_hp / 2
    if short <= 0:
        flees = 1.0
    elif damage:
        flees = exp(-short / damage)
    else:
        flees = 0.0
    gone = now.weights.flight_worth * foe.sure * foe.damage_value.worth
    return flees * gone + (1 - flees) * pin_worth(now, foe)


def pin_worth(now: Situation, foe: Foe) -> float:
    """The harm that a pin would keep a foe from doing, and the chance to close on it."""
    if foe.unit.pinned:
        return 0.0
    squad = [now.me, *now.friends]
    at = foe.unit.at
    nearest = min(feet(unit.at, at) for unit in squad)
    lines = [foe.lines.out[unit.at] for unit in squad]
    line = max(lines, key=foe.threat.__getitem__) or line_of(max(5, nearest), Cover.HEAVY)
    spared = foe.threat[line] - foe.threat.while_pinned[line]
    if now.view.clocked:
        spared += foe.threat[line] * (1 - fade(now.rules.PIN_DELAY * BEATS_PER_TICK))
    if foe.unit.watching:  # It loses its watch too.
        spared *= 2
    value = now.damage_value(spared)
    if any(feet(friend.at, at) <= _CLOSING_FEET for friend in now.friends):
        value += _FRIEND_CLOSES_IN * foe.damage_value.worth
    return now.weights.pin_worth * foe.sure * value


def barrages(now: Situation) -> Iterator[tuple[float, Suppress]]:
    """Each square worth laying fire on, with the worth of the pins."""
    me = now.me
    board = now.board
    if not (now.weights.pin_worth and now.foes and me.main and can_suppress(now.view, me)):
        return
    if me.main.loaded + me.main.spare - BARRAGE_ROUNDS < _ROUNDS_KEPT:
        return
    foes = [foe for foe in now.foes if foe.sure and (badly_hurt(foe.unit) or not foe.unit.pinned)]
    for target in foes[:_MOST_TARGETS]:
        at = square_to_suppress(board, me, target.unit.at)
        if at and not refusal(now.view, Suppress(at)):
            reached = [foe for foe in foes if reaches(board, at, foe.unit.at)]
            pins = (
                fail_chance(foe.unit.sheet, SUPPRESSED) * lost_nerve_worth(now, foe)
                for foe in reached
            )
            yield _LONGER_PIN * sum(pins), Suppress(at)


def captures(now: Situation, candidates: Candidates) -> list[float]:
    """The worth of the enemies that may give up if the unit walks to each square."""
    total = [0.0] * len(candidates.squares)
    for foe in now.foes:
        enemy = foe.unit
        if foe.sure and may_give_up(now.view, enemy):
            value = foe.sure * fail_chance(enemy.sheet, CORNERED) * foe.damage_value.worth
            lasts = (enemy.pinned_until - now.view.time) * BEATS_PER_TICK if now.view.clocked else 1
            for n, at in enumerate(candidates.squares):
                near = (
                    n > 0 and feet(at, enemy.at) <= CORNERED_FEET and candidates.delays[n] <= lasts
                )
                if near and corners(now.view, now.me._replace(at=at), enemy):
                    total[n] += now.weights.capture_worth * value
    return total
