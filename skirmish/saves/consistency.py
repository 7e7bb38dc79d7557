"""Checking that the parts of a save fit together, so that a loaded save can't crash the game later.

Every unit, weapon and square that a save names must exist, and its text and numbers must be safe to
show. Nothing here asks whether the rules allow what happened, since the rules may have changed.
Each check raises Damaged.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from skirmish.ai.levels import LEVELS
from skirmish.board.terrain import TERRAIN
from skirmish.content.grids import glyph_fault, grid_rows
from skirmish.content.maps import NEED_MARKS
from skirmish.content.own_equipment import contradiction
from skirmish.content.problems import UNSAFE, Problem, quoted
from skirmish.content.validation import LONGEST_PROSE
from skirmish.match.game import HUMAN, Game
from skirmish.match.match import Match, Step, state_after
from skirmish.match.series import LONGEST_PLAYER_NAME
from skirmish.rules.abilities import SPECIALS
from skirmish.rules.abilities.carry import LaidDown, PickedUp
from skirmish.rules.model.actions import ACTIONS, GiveUp, Move
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.events import Intelligence, Joined, Record, Rolled, UnitEvent
from skirmish.rules.model.fate_events import CarriedOff, Dragged
from skirmish.rules.model.ground_events import TerrainChanged
from skirmish.rules.model.job_events import Burdened, WorkBegan, Worked
from skirmish.rules.model.mission_events import Settled
from skirmish.rules.model.plans import Decision, PlanChange
from skirmish.rules.model.round_events import Follows
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.state import State
from skirmish.rules.model.units import MOST_UNITS, SIDES, Side, Unit
from skirmish.rules.model.warning_events import AlarmRose, Warned
from skirmish.rules.resolve.referee import RESOLVERS
from skirmish.saves.encoding import Summary, field_names
from skirmish.saves.errors import Damaged, require

_LARGEST_NUMBER = 10**12
# The names of the fields that hold unit ids, weapon slots, squares and text of several lines.
_UNIT_FIELDS = {"unit", "target", "by", "others", "in_sight", "suppressed", "leading"}
_SLOT_FIELDS = {"slot", "slots", "hands", "hooked"}
_SQUARE_FIELDS = {"at", "to", "path", "squares", "undrawn_starts", "patrol"}
_PROSE_FIELDS = {"description", "briefing", "ending", "say"}


_TASKS = {*ACTIONS, "", "walk", "watching"} - {"move", "concede", "withdraw"}
_SPECIAL_KINDS = {special.kind for special in SPECIALS}


def check_summary(summary: Summary) -> None:
    _check_values((summary.map_name, summary.time, *summary.players.values()), "summary")
    _check_values((*summary.score, *summary.score.values()), "summary")
    require(summary.players.keys() == set(SIDES), "summary", "a side has no player")
    for player in summary.players.values():
        # A finished battle may have been played by anyone's bot.
        can_play = summary.finished or player == HUMAN or player in LEVELS
        require(can_play, "summary", f"there is no AI level {quoted(player)} to play on with")


def check_series(game: Game) -> None:
    series = game.series
    if series is None:
        return
    require(game.humans == list(SIDES), "series", "a match is between two people")
    require(series.names.keys() == series.wins.keys() == set(SIDES), "series", "a side is missing")
    names = set(series.names.values())
    fit = all(0 < len(name) <= LONGEST_PLAYER_NAME for name in names)
    require(fit and len(names) == len(SIDES), "series", "it needs two short names")
    require(min(series.wins.values()) >= 0, "series", "a player has fewer than no wins")
    _check_values((series.map, series.budget or 0), "series")
    require(series.budget is None or series.budget > 0, "series", "its budget is not above 0")


def check_setup(setup: Setup) -> None:
    field = setup.field
    _check_grid(setup)
    require(field.marked or field.objective not in NEED_MARKS, "setup", "no squares are marked")
    require(RESOLVERS[setup.rules].CLOCKED or not setup.stretch, "setup", "rounds have no stretch")
    require(len(setup.units) == len(setup.placements), "setup", "two units have one id")
    require(field.attacker != "neutral", "setup", "the attacker is not a side")
    require(not field.alarm or field.alarm.side in SIDES, "setup", "the alarm is no side's")
    state = setup.first_state()
    _check_values(setup, "setup", state)
    _check_mission(setup)
    for unit in setup.units.values():
        place = f"setup, unit {unit.id}"
        require(unit.hp >= 0, place, "it has lost more hit points than it has")
        for carried in unit.arms:
            if why := contradiction(carried.weapon):
                raise Damaged(place, why)
    for side in SIDES:
        units = state.standing(side)
        require(0 < len(units) <= MOST_UNITS, "setup", f"{side} has {len(units)} units")
        if field.objective == "leader" and side != field.attacker:
            sheets = [each.sheet for each in setup.placements if each.side == side]
            require(any(sheet.leader for sheet in sheets), "setup", "a leader is missing")


def _check_grid(setup: Setup) -> None:
    field = setup.field
    cause = "its rows are ragged, or its legend is bad"
    glyphs = [*TERRAIN, *(glyph for glyph, _ in field.legend)]
    require(not any(glyph_fault(glyph) for glyph in glyphs), "setup, map", cause)
    placed = [side for side, at in zip(SIDES, field.undrawn_starts, strict=True) if at]
    problems: list[Problem] = []
    rows = grid_rows("\n".join(field.rows), glyphs, problems, placed)
    if problems:
        raise Damaged(f"setup, map, {problems[0].place}", problems[0].cause)
    require(rows == field.rows, "setup, map", cause)


def _check_mission(setup: Setup) -> None:
    place = "setup, mission"
    for number, objective in enumerate(setup.objectives):
        sound = objective.id == number and objective.side in SIDES
        require(sound, place, "an objective is damaged")
    for name, value in _leaves("", setup.mission):
        if name == "units":
            require(value in setup.units, place, "it names a unit that the battle lacks")
        elif name == "glyph":
            require(value in setup.field.board.kinds, place, "it names no terrain")
        elif name == "tell":
            require(value in SIDES, place, "it tells no side")
        elif name in ("meet", "fail", "after"):
            require(0 <= value < len(setup.objectives), place, "it names no objective")


def check_steps(setup: Setup, steps: Sequence[Step]) -> None:
    state = setup.first_state()
    first_resumable = _steps_left_after_undoing(steps)
    for number, step in enumerate(steps, 1):
        place = f"step {number}"
        actor = _actor(state)
        deciding_side = actor.side if actor else None
        require(not state.outcome, place, "the battle is already over")
        gives_up = step.side is not None and isinstance(step.action, GiveUp)
        require(step.side == deciding_side or gives_up, place, "it is not that side's decision")
        require((step.action is None) == (number == 1), place, "only the opening has no action")
        require(0 <= step.rolls <= _LARGEST_NUMBER, place, "its count of rolls is out of range")
        owner = actor
        if isinstance(step.action, PlanChange):
            owner = state.units.get(step.action.unit)
        _check_values(step.action, f"{place}, action", state, owner)
        for count, record in enumerate(step.records, 1):
            event_name = type(record.event).__name__
            _check_and_apply(record, state, f"{place}, event {count} ({event_name})")
        if number >= first_resumable and not state.outcome:
            _check_resumable(state, place)


def _steps_left_after_undoing(steps: Sequence[Step]) -> int:
    """How many steps would be left if every move and change of plan at the end were undone."""
    count = len(steps)
    while count > 1 and isinstance(steps[count - 1].action, Move | PlanChange):
        count -= 1
    return count


def _actor(state: State) -> Unit | None:
    """The unit that must decide, if there is one."""
    if state.actor is None:
        return None
    return state.units[state.actor]


def check_drafts(match: Match, drafts: dict[Side, list[Decision]]) -> None:
    """Check the orders that the players of a hosted battle had given but not yet played."""
    require(not match.outcome, "drafts", "the battle is already over")
    state = state_after(match.setup, match.steps)
    for side, draft in drafts.items():
        for number, decision in enumerate(draft, 1):
            place = f"drafts, {side}, order {number}"
            require(
                side in (match.side, *match.unasked),
                place,
                "that side has already given its orders",
            )
            if isinstance(decision, PlanChange):
                owner = state.units.get(decision.unit)
                require(owner and owner.side == side, place, "it is for no unit of that side")
            else:
                require(number == len(draft), place, "more orders follow the last one")
                view = match.view(side)
                owner = view.me if side == match.side else view.first_to_plan(side)
            _check_values(decision, place, state, owner)


def _check_and_apply(record: Record, state: State, place: str) -> None:
    event = record.event
    owner = None
    if hasattr(event, "unit"):
        owner = state.units.get(event.unit)
    _check_values(event, place, state, owner)
    if isinstance(event, Joined):
        due = state.reserves.get(event.placement.id)
        is_due = due and replace(due, at=event.placement.at) == event.placement
        require(is_due, place, "no such unit is due")
    elif isinstance(event, Settled | Worked | WorkBegan):
        require(0 <= event.objective < len(state.objectives), place, "it names no objective")
    elif isinstance(event, Burdened):
        captives = (state.units[it].side == "neutral" or it in state.turned for it in event.leading)
        require(all(captives), place, "it leads a unit that is no captive")
    elif isinstance(event, AlarmRose):
        alarm = state.field.alarm
        require(alarm, place, "the map has no alarm")
        require(alarm and 0 < event.level <= alarm.full, place, "its level is out of range")
    elif isinstance(event, Warned):
        unit = state.units[event.unit]
        is_aimed = event.of == "shout" or (event.at != unit.at and event.target != unit.id)
        require(is_aimed, place, "the unit aims at itself")
    elif isinstance(event, TerrainChanged):
        require(event.glyph in state.board.kinds, place, "it names no terrain")
    elif isinstance(event, PickedUp | LaidDown | Follows | Dragged | CarriedOff):
        require(_suits_its_units(event, state), place, "it names a unit that it can't be about")
    for side in record.witnesses:
        require(_could_see(side, record, state), place, "a side saw it that could not have")
    time_before = state.time
    try:
        event.apply(state)
    except LookupError:
        raise Damaged(place, "is damaged: what it changes is not there.") from None
    require(state.time >= time_before, place, "it turns time back")


def _suits_its_units(
    event: PickedUp | LaidDown | Follows | Dragged | CarriedOff, state: State
) -> bool:
    """Only the fallen are carried, and a unit carries or follows only a friend."""
    unit = state.units[event.unit]
    if isinstance(event, Dragged | CarriedOff):
        return not unit.standing
    friend = state.units[event.target]
    if isinstance(event, LaidDown):
        return unit.carrying == friend.id
    if friend.id == unit.id or friend.side != unit.side:
        return False
    return isinstance(event, Follows) or (unit.standing and friend.lies_wounded)


def _could_see(side: Side, record: Record, state: State) -> bool:
    """The log and the map look up an event's units in the side's view, so they must be in it."""
    event = record.event
    if isinstance(event, Joined):
        return side in state.told_of(event.placement.side)
    if isinstance(event, Settled | Worked | WorkBegan):
        return event.seen_by(state, side)
    if isinstance(event, Intelligence) and state.units[event.unit].side == side:
        return False  # Such an event is always about another side's unit.
    named = set()
    if isinstance(event, UnitEvent):
        named.add(event.unit)
    if isinstance(event, Rolled) and event.chance.target is not None:
        named.add(event.chance.target)
    if isinstance(event, PickedUp | LaidDown):
        named.add(event.target)
    return named <= state.known[side]


def _check_resumable(state: State, place: str) -> None:
    """Check that play could go on from this state."""
    for unit in state.everyone():
        unit_place = f"{place}, unit {unit.id}"
        in_range = 0 < unit.hp <= unit.max_hp and 0 <= unit.shock < unit.max_hp
        require(in_range, unit_place, "its wounds are out of range")
        for carried in unit.arms:
            require(carried.loaded >= 0 and carried.spare >= 0, unit_place, "it owes rounds")
    actor = _actor(state)
    # A side may have a job to finish after its enemy is beaten.
    opposed = state.objectives or all(state.fighting(side) for side in SIDES)
    require(actor and actor.fighting and opposed, place, "nobody is there to decide, or to fight")
    require(RESOLVERS[state.rules].can_resume(state), place, "an action under way can't go on")


def _check_values(
    value: object, place: str, state: State | None = None, owner: Unit | None = None
) -> None:
    """Check each number, text and square in a value. Weapon slots in it belong to `owner`."""
    for name, leaf in _leaves("", value):
        if isinstance(leaf, str):
            _check_text(name, leaf, place)
        elif isinstance(leaf, tuple):
            require(state and state.board.grid.holds(leaf), place, "a square is off the map")
        elif name in _UNIT_FIELDS:
            require(state and leaf in state.units, place, "it names a unit that the battle lacks")
        elif name == "loot":
            require(state and 0 <= leaf < len(state.loot), place, "it names no loot")
        elif name in _SLOT_FIELDS:
            require(owner and 0 <= leaf < len(owner.arms), place, "the unit has no such weapon")
        elif name != "seed":
            require(abs(leaf) <= _LARGEST_NUMBER, place, f"its {name} is out of range")


def _check_text(name: str, text: str, place: str) -> None:
    line = text
    if name in _PROSE_FIELDS:
        line = text.replace("\n", " ")
    safe = len(line) <= LONGEST_PROSE and not UNSAFE.search(line)
    require(safe, place, f"its {name or 'text'} is too long or holds a control character")
    if name == "condition":
        require(text in CONDITIONS, place, f"{quoted(text)} is not a condition")
    if name == "special":
        require(text in _SPECIAL_KINDS, place, f"{quoted(text)} is not a special move")
    if name == "task":
        require(text in _TASKS, place, f"{quoted(text)} is not a task")
    if name == "damage":
        try:
            parse_dice(text)
        except ValueError as error:
            raise Damaged(f"{place}, damage", f"{error}.") from None


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each number, text and square in a value, with the name of its field."""
    if isinstance(value, int | str) or _is_square(name, value):
        yield name, value
    elif type(value) is tuple:  # Not a named tuple, whose fields have names of their own.
        for item in value:
            yield from _leaves(name, item)
    else:
        for field in field_names(value.__class__):
            yield from _leaves(field, getattr(value, field))


def _is_square(name: str, value: Any) -> bool:
    """A field for squares may hold one square, a tuple of them, or nothing."""
    return name in _SQUARE_FIELDS and bool(value) and type(value[0]) is int
