"""Whether the parts of a save fit together, so that one that loads can't stop the game later.

It checks that whatever is named is there, and that text and numbers are fit to show. It never asks
whether the rules would have allowed what happened, since the rules may have changed.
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
from skirmish.match.game import HUMAN
from skirmish.match.match import Match, Step, state_after
from skirmish.rules.model.actions import ACTIONS, GiveUp, Move
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.rules.model.dice import parse_dice
from skirmish.rules.model.events import Intelligence, Joined, Record, Rolled, UnitEvent
from skirmish.rules.model.ground_events import TerrainChanged
from skirmish.rules.model.mission_events import Settled
from skirmish.rules.model.plans import Decision, PlanChange
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.state import State
from skirmish.rules.model.units import MOST_UNITS, SIDES, Side, Unit
from skirmish.rules.resolve.referee import RESOLVERS
from skirmish.saves.encoding import Summary, field_names
from skirmish.saves.errors import Damaged, require

_LARGEST_NUMBER = 10**12
# What a number stands for, by the name of its field.
_UNITS = {"unit", "target", "by", "others", "in_sight", "suppressed"}
_SLOTS = {"slot", "slots", "hands", "hooked"}
_SQUARES = {"at", "to", "path", "squares", "undrawn_starts"}
_PROSE = {"description", "briefing", "ending", "say"}


def check_summary(summary: Summary) -> None:
    _check_values((summary.map_name, summary.time, *summary.players.values()), "summary")
    require(summary.players.keys() == set(SIDES), "summary", "a side has no player")
    for player in summary.players.values():
        # A finished battle may have been played by anyone's bot.
        can_play = summary.finished or player == HUMAN or player in LEVELS
        require(can_play, "summary", f"there is no AI level {quoted(player)} to play on with")


def check_setup(setup: Setup) -> None:
    field = setup.field
    problems = list[Problem]()
    glyphs = [*TERRAIN, *(glyph for glyph, _ in field.legend)]
    sound = not any(map(glyph_fault, glyphs))
    placed = [side for side, at in zip(SIDES, field.undrawn_starts, strict=True) if at]
    drawn = sound and grid_rows("\n".join(field.rows), glyphs, problems, placed) == field.rows
    for problem in problems:
        raise Damaged(f"setup, map, {problem.place}", problem.cause)
    require(drawn, "setup, map", "its rows are ragged, or its legend is bad")
    require(field.marked or field.objective not in NEED_MARKS, "setup", "no squares are marked")
    require(RESOLVERS[setup.rules].CLOCKED or not setup.stretch, "setup", "rounds have no stretch")
    require(len(setup.units) == len(setup.placements), "setup", "two units have one id")
    require(field.attacker != "neutral", "setup", "the attacker is not a side")
    state = setup.first_state()
    _check_values(setup, "setup", state)
    _check_mission(setup)
    for unit in setup.units.values():
        require(unit.hp >= 0, f"setup, unit {unit.id}", "it has lost more hit points than it has")
        for arm in unit.arms:
            if why := contradiction(arm.weapon):
                raise Damaged(f"setup, unit {unit.id}", why)
    for side in SIDES:
        units = state.standing(side)
        require(0 < len(units) <= MOST_UNITS, "setup", f"{side} has {len(units)} units")
        hunted = field.objective == "leader" and side != field.attacker
        require(
            not hunted or any(it.sheet.leader and it.side == side for it in setup.placements),
            "setup",
            "a leader is missing",
        )


def _check_mission(setup: Setup) -> None:
    objectives = setup.objectives
    place = "setup, mission"
    require(
        all(it.id == n and it.side in SIDES for n, it in enumerate(objectives)),
        place,
        "an objective is damaged",
    )
    for name, leaf in _leaves("", setup.mission):
        require(
            name != "units" or leaf in setup.units, place, "it names a unit that the battle lacks"
        )
        require(name != "glyph" or leaf in setup.field.board.kinds, place, "it names no terrain")
        require(name != "tell" or leaf in SIDES, place, "it tells no side")
        require(
            name not in ("meet", "fail", "after") or 0 <= leaf < len(objectives),
            place,
            "it names no objective",
        )


def check_steps(setup: Setup, steps: Sequence[Step]) -> None:
    state = setup.first_state()
    # Play can go on from the end, and from before any moves or plans there that could be undone.
    settled = max(
        n
        for n, step in enumerate(steps, 1)
        if n == 1 or not isinstance(step.action, Move | PlanChange)
    )
    for number, step in enumerate(steps, 1):
        place = f"step {number}"
        actor = None if state.actor is None else state.units[state.actor]
        require(not state.outcome, place, "the battle is already over")
        gives_up = step.side is not None and isinstance(step.action, GiveUp)
        in_turn = step.side == (actor and actor.side)
        require(in_turn or gives_up, place, "it is not that side's decision")
        require((step.action is None) == (number == 1), place, "only the opening has no action")
        require(0 <= step.rolls <= _LARGEST_NUMBER, place, "its count of rolls is out of range")
        owner = state.units.get(step.action.unit) if isinstance(step.action, PlanChange) else actor
        _check_values(step.action, f"{place}, action", state, owner)
        for count, record in enumerate(step.records, 1):
            _apply(record, state, f"{place}, event {count} ({type(record.event).__name__})")
        if number >= settled and not state.outcome:
            _check_resumable(state, place)


def check_drafts(match: Match, drafts: dict[Side, list[Decision]]) -> None:
    require(not match.outcome, "drafts", "the battle is already over")
    state = state_after(match.setup, match.steps)
    for side, draft in drafts.items():
        for number, decision in enumerate(draft, 1):
            place = f"drafts, {side}, order {number}"
            require(side in (match.side, *match.unasked), place, "that side has had its say")
            if isinstance(decision, PlanChange):
                owner = state.units.get(decision.unit)
                require(owner and owner.side == side, place, "it is for no unit of that side")
            else:
                require(number == len(draft), place, "more orders follow the end of the say")
                view = match.view(side)
                owner = view.me if side == match.side else view.first_to_plan(side)
            _check_values(decision, place, state, owner)


def _apply(record: Record, state: State, place: str) -> None:
    event, witnesses = record
    _check_values(event, place, state, state.units.get(getattr(event, "unit", -1)))
    # The log and the map look up each unit that an event names in its witness's view.
    named = {event.unit} if isinstance(event, UnitEvent) else set()
    if isinstance(event, Rolled) and event.chance.target is not None:
        named.add(event.chance.target)
    unseen = any(not named <= state.known[side] for side in witnesses)
    own = isinstance(event, Intelligence) and state.units[event.unit].side in witnesses
    if isinstance(event, Joined):
        due = state.reserves.get(event.placement.id)
        require(
            due and replace(due, at=event.placement.at) == event.placement,
            place,
            "no such unit is due",
        )
        unseen = not set(witnesses) <= set(state.told_of(event.placement.side))
    if isinstance(event, Settled):
        require(0 <= event.objective < len(state.objectives), place, "it names no objective")
        unseen = not all(event.seen_by(state, side) for side in witnesses)
    if isinstance(event, TerrainChanged):
        require(event.glyph in state.board.kinds, place, "it names no terrain")
    require(not (unseen or own), place, "a side saw it that could not have")
    before = state.time
    try:
        event.apply(state)
    except LookupError:
        require(False, place, "what it changes is not there")
    require(state.time >= before, place, "it turns time back")


def _check_resumable(state: State, place: str) -> None:
    for unit in state.everyone():
        whose = f"{place}, unit {unit.id}"
        require(0 < unit.hp <= unit.max_hp > unit.shock >= 0, whose, "its wounds are out of range")
        require(all(it.loaded >= 0 and it.spare >= 0 for it in unit.arms), whose, "it owes rounds")
    actor = None if state.actor is None else state.units[state.actor]
    opposed = all(map(state.fighting, SIDES))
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
        elif name in _UNITS:
            require(state and leaf in state.units, place, "it names a unit that the battle lacks")
        elif name in _SLOTS:
            require(owner and 0 <= leaf < len(owner.arms), place, "the unit has no such weapon")
        elif name != "seed":
            require(abs(leaf) <= _LARGEST_NUMBER, place, f"its {name} is out of range")


def _check_text(name: str, text: str, place: str) -> None:
    line = text.replace("\n", " ") if name in _PROSE else text
    fit = len(line) <= LONGEST_PROSE and not UNSAFE.search(line)
    require(fit, place, f"its {name or 'text'} is too long or holds a control character")
    if name == "condition":
        require(text in CONDITIONS, place, f"{quoted(text)} is not a condition")
    if name == "task":
        require(text in (*ACTIONS, "", "walk", "watching"), place, f"{quoted(text)} is not a task")
    if name == "damage":
        try:
            parse_dice(text)
        except ValueError as error:
            raise Damaged(f"{place}, damage", f"{error}.") from None


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Each number, text and square in a value, with the name of its field."""
    if isinstance(value, int | str) or (name in _SQUARES and value and type(value[0]) is int):
        yield name, value
    elif type(value) is tuple:
        for item in value:
            yield from _leaves(name, item)
    else:
        for field in field_names(value.__class__):
            yield from _leaves(field, getattr(value, field))
