"""Keeping each side's knowledge in step with what its units see."""

from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.board.terrain import CLOSED_DOOR
from skirmish.rules.check.targeting import target_refusal, within_reach
from skirmish.rules.model.events import AimLost, LostSight, Remembered, Searched, Sighted, Stepped
from skirmish.rules.model.fate_events import Dragged
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import OTHER, SIDES, Unit
from skirmish.rules.resolve.burdens import bring_along
from skirmish.rules.resolve.ground import hear, move_door, survey
from skirmish.rules.resolve.referee import Referee
from skirmish.rules.resolve.walking import stop_walking

_ABOUT_THERE_FEET = 10
_JUST_NOW_TICKS = 20


def look(ref: Referee) -> None:
    """Work out anew who sees whom, after a door, a blast, smoke or a fall."""
    state = ref.state
    for unit in state.units.values():
        if not state.fog or unit.side not in SIDES:
            continue
        known = unit.id in state.known[OTHER[unit.side]]
        if unit.gone or (known and not unit.standing):
            continue  # The fallen stay where they were seen.
        if state.in_sight(OTHER[unit.side], unit.at) != known:
            ref.emit(LostSight(unit.id) if known else _sighting(ref, unit.id))
    survey(ref)
    _check_aims(ref)


def conceal(ref: Referee, fallen: Unit) -> None:
    """Call this before changing a fallen unit. Enemies who can't see it remember it as it was."""
    side = OTHER.get(fallen.side)
    if side and fallen.id in ref.state.known[side] and not ref.state.in_sight(side, fallen.at):
        ref.emit(Remembered(fallen.id))


def drag(ref: Referee, fallen: Unit, to: Square) -> None:
    """Move a fallen unit. The enemy knows of it only where they see it."""
    enemy = OTHER[fallen.side]
    was_known = fallen.id in ref.state.known[enemy]
    is_seen = ref.state.in_sight(enemy, to)
    if was_known and not is_seen:
        ref.emit(Remembered(fallen.id))
    ref.emit(Dragged(fallen.id, to))
    if is_seen and not was_known:
        ref.emit(_sighting(ref, fallen.id))


def step(ref: Referee, unit_id: int, to: Square, cost: int) -> None:
    """Move a unit one square. A step that costs nothing is a push, which ends any walk."""
    unit = ref.units[unit_id]
    _step(ref, unit, to, cost)
    if unit.burdened:
        bring_along(ref, unit)


def _step(ref: Referee, unit: Unit, to: Square, cost: int) -> None:
    state = ref.state
    unit_id = unit.id
    if not cost and unit.task == "walk":
        stop_walking(ref, unit)
    if state.board.glyph(to) == CLOSED_DOOR:
        move_door(ref, unit, to, opened=True)
        look(ref)
    if unit.carrying is not None:
        drag(ref, ref.units[unit.carrying], to)
    if not state.fog or unit.side not in SIDES:
        ref.emit(Stepped(unit_id, to, cost))
        _check_aims(ref)
        return
    board = state.board
    enemies = [
        (each, sees(board, to, each.at))
        for each in ref.units.values()
        if each.side == OTHER[unit.side] and not each.gone
    ]
    was_seen = unit_id in state.known[OTHER[unit.side]]
    is_seen = any(
        in_sight and enemy.standing and (not enemy.unaware or enemy.sees(board, to))
        for enemy, in_sight in enemies
    )
    # The enemy witnesses a step only if it sees both squares, so it learns no hidden square.
    if was_seen and not is_seen:
        ref.emit(LostSight(unit_id))
    ref.emit(Stepped(unit_id, to, cost))
    if is_seen and not was_seen:
        ref.emit(_sighting(ref, unit_id))
    if not is_seen and not unit.has(Perk.MOVES_UNHEARD):
        hear(ref, OTHER[unit.side], "steps", to)
    if unit.on_guard:
        look(ref)
    else:
        _update_sightings(ref, unit, enemies)
    survey(ref, ref.units[unit_id])
    _check_aims(ref)
    _clear_nearby_markers(ref, ref.units[unit_id])


def _update_sightings(ref: Referee, mover: Unit, enemies: list[tuple[Unit, bool]]) -> None:
    """`mover` is as it was before its step. `enemies` tells which of them it sees now."""
    state = ref.state
    known = state.known[mover.side]
    for enemy, in_sight in enemies:
        if in_sight and enemy.id not in known:
            ref.emit(_sighting(ref, enemy.id))
        elif (
            not in_sight
            and enemy.standing
            and enemy.id in known
            and sees(state.board, mover.at, enemy.at)
            and not state.in_sight(mover.side, enemy.at)
        ):
            ref.emit(LostSight(enemy.id))


def _sighting(ref: Referee, unit_id: int) -> Sighted:
    unit = ref.units[unit_id]
    marker = ref.state.markers[OTHER[unit.side]].get(unit_id)
    expected = marker is not None and (
        feet(marker.unit.at, unit.at) <= _ABOUT_THERE_FEET
        or (ref.state.clocked and ref.state.time - marker.time <= _JUST_NOW_TICKS)
    )
    return Sighted(unit_id, news=unit.standing and not expected)


def _clear_nearby_markers(ref: Referee, unit: Unit) -> None:
    state = ref.state
    for unit_id, marker in list(state.markers[unit.side].items()):
        if within_reach(state, unit, marker.unit.at):
            ref.emit(Searched(unit_id))


def _check_aims(ref: Referee) -> None:
    for unit in ref.units.values():
        if (
            unit.aim_at is not None
            and unit.standing
            and target_refusal(ref.state, unit, unit.aim_at)
        ):
            ref.emit(AimLost(unit.id))
