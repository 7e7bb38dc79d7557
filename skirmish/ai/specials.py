"""The special moves that are not shots. `action_scoring.py` weighs those with the other attacks."""

from collections.abc import Iterator

from skirmish.ai.firepower import FIRST_BEAT
from skirmish.ai.outcomes import best_fire, gain_from
from skirmish.ai.situation import Situation
from skirmish.board.cover import cover
from skirmish.rules.abilities import Dare, Defer, Flush, Hurl, Listen, PinDown, Spur, specials_of
from skirmish.rules.abilities.specials.listen import LISTENS_FEET
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.choices import refusal
from skirmish.rules.imagining import outcomes
from skirmish.rules.model.units import Unit

KEPT_READY = 0.03
"""The worth of keeping a special move ready for a better moment."""
_MOST_TARGETS = 2
_READY_TICKS = 20
"""A friend who is free within this long can fire before an opening closes."""


def special_moves(now: Situation) -> Iterator[tuple[float, Special]]:
    """Each allowed move that opens an enemy up or spurs a friend on, with its worth."""
    for kind in specials_of(now.me):
        if kind is Spur and now.view.enemies:
            yield from _spurs(now)
        elif kind is Dare or kind is Flush or kind is Hurl:
            moves = (kind(foe.unit.id) for foe in now.in_sight)
            for move in [it for it in moves if not refusal(now.view, it)][:_MOST_TARGETS]:
                yield _opening_worth(now, move) - KEPT_READY, move


def _opening_worth(now: Situation, move: Dare | Flush | Hurl) -> float:
    finishers = _in_time(now, now.view.units[move.target])
    if not move.cost(now.me).ends_turn or now.view.clocked:
        finishers.append(now.me)
    return gain_from(now, outcomes(now.view, now.me, move), finishers)


def _in_time(now: Situation, enemy: Unit) -> list[Unit]:
    """The friends who can fire before an enemy that is put off balance recovers."""
    view = now.view
    if view.clocked:
        return [it for it in now.friends if it.due <= view.time + _READY_TICKS]
    order = [each.unit.id for each in now.rules.order_of_play(view)]
    if enemy.id in order:
        order = order[: order.index(enemy.id)]
    else:  # It recovers next round, when about half of those who have acted will come before it.
        order += [friend.id for friend in now.friends if friend.id not in order][::2]
    return [friend for friend in now.friends if friend.id in order]


def _spurs(now: Situation) -> Iterator[tuple[float, Spur]]:
    """A second turn, or a round at double speed, is worth about one more beat of fire."""
    view = now.view
    enemies = [foe.unit for foe in now.foes if foe.seen]
    for spur in Spur.offers(view, now.me):
        if not refusal(view, spur):
            friend = view.units[spur.target]
            value = FIRST_BEAT * best_fire(now, view, [friend], enemies)
            if friend.pinned or friend.fleeing:
                value += gain_from(now, outcomes(view, now.me, spur))
            yield value - KEPT_READY, spur


def listening(now: Situation) -> Listen | None:
    """A listener listens when it sees no enemy, and one may be within earshot."""
    if now.view.enemies or refusal(now.view, Listen()):
        return None
    earshot = now.board.grid.within(now.me.at, LISTENS_FEET)
    return Listen() if now.unseen.hidden & earshot else None


def deferring(now: Situation) -> Defer | None:
    """With only covered targets, wait for a friend who can open one, if no seen enemy is first."""
    view = now.view
    covered = [foe.unit for foe in now.in_sight if cover(now.board, foe.unit.at, now.me.at)]
    if view.clocked or not covered or len(covered) < len(now.in_sight):
        return None
    if any(enemy.conditions for enemy in covered):  # One may be open already.
        return None
    for friend, _ in now.rules.order_of_play(view)[1:]:
        if friend.side != view.side:
            return None
        if _can_open(now, friend, covered) and not refusal(view, Defer(friend.id)):
            return Defer(friend.id)
    return None


def _can_open(now: Situation, friend: Unit, enemies: list[Unit]) -> bool:
    moves = [kind(enemy.id) for kind in (Dare, Flush, PinDown) for enemy in enemies]
    return any(not now.rules.refusal(now.view, friend, move) for move in moves)
