"""The turn controller: it takes the deciding side's action and plays on to the next decision."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

from skirmish.match.roller import Roller
from skirmish.rules import choices
from skirmish.rules.check.refusals import Refusal, Refused
from skirmish.rules.model.actions import Concede, GiveUp, Move
from skirmish.rules.model.events import Joined, Located, Planned, Record
from skirmish.rules.model.fate_events import Panicked
from skirmish.rules.model.ground_events import TerrainChanged
from skirmish.rules.model.mission_events import ChangedSide, Said, Settled, Woke
from skirmish.rules.model.plans import Decision, Go, PlanChange
from skirmish.rules.model.scene import Outcome
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import AlarmRose
from skirmish.rules.planning import changed, overruled
from skirmish.rules.resolve import spotting
from skirmish.rules.resolve.ending import concede, quit_field
from skirmish.rules.resolve.referee import RESOLVERS, Referee, Resolver

_STORY = Said, Settled, Joined, ChangedSide, TerrainChanged, Woke, Panicked, AlarmRose, Located


class Step(NamedTuple):
    """One decision, and all that happened before the next."""

    action: Decision | None
    """None for the opening of the battle."""
    side: Side | None
    records: tuple[Record, ...]
    rolls: int
    """How many dice had been rolled by its end."""
    commanders: tuple[Side, ...] = ()
    """The sides for which the clock would have stopped to ask about the whole squad."""


class Match:
    def __init__(
        self, setup: Setup, steps: Iterable[Step] = (), roller: Roller | None = None
    ) -> None:
        """Begin a battle or, given its steps so far, resume one. Tests may bring their own dice."""
        if not isinstance(setup, Setup):
            raise TypeError(f"A Match is made from a Setup, not {setup!r}: use new_battle().")
        self.setup = setup
        self.steps = list(steps)
        self._roller = roller or Roller(setup.seed, reseeds=setup.reseeds)
        self._views: dict[Side, View] = {}
        self._state = state_after(setup, self.steps)
        if self.steps:
            self._roller.rolls = self.steps[-1].rolls
        else:
            ref = self._referee()
            spotting.look(ref)
            self._play_on(ref, None, None)

    def __reduce__(self) -> tuple[type[Self], tuple[Setup, list[Step], Roller]]:
        """A copy or a pickle gets its own roller, which goes on to give the same rolls."""
        return type(self), (self.setup, self.steps, copy(self._roller))

    def __deepcopy__(self, memo: object) -> Self:
        return copy(self)  # Everything that the copies share is immutable.

    @property
    def seed(self) -> int:
        return self.setup.seed

    @property
    def outcome(self) -> Outcome | None:
        return self._state.outcome

    @property
    def time(self) -> int:
        return self._state.time

    @property
    def side(self) -> Side:
        """The side that must decide. Raises Refused once the battle is over."""
        if self._state.actor is None:
            raise Refused(Refusal.OVER)
        return self._state.units[self._state.actor].side

    @property
    def unasked(self) -> tuple[Side, ...]:
        """In stretches, the side that plans next at this stop, if one has yet to."""
        return self._state.unasked

    def view(self, side: Side | None = None) -> View:
        """A side's view; by default that of the side that must decide."""
        side = self.side if side is None else side
        if side not in SIDES:
            raise ValueError(f"side should be 'blue' or 'red', not {side!r}.")
        if side not in self._views:
            self._views[side] = self._state.view(side)
        return self._views[side]

    def play(self, action: Decision, commanders: tuple[Side, ...] = ()) -> None:
        """Raises Refused, and changes nothing, if the action is not allowed.

        `commanders` is the sides that people play. When something happens on the clock, such a
        side is asked at once about its whole squad. Any other is asked only about a free unit.
        """
        view = self._state.view(self.side)  # A new view: a bot may have changed its copy.
        if refusal := choices.refusal(view, action):
            raise Refused(refusal)
        if isinstance(action, GiveUp):
            self.give_up(view.side, action)
            return
        ref = self._referee()
        unit = view.me
        if isinstance(action, PlanChange):
            ref.emit(Planned(action.unit, changed(view, action)))
        elif isinstance(action, Go):
            self._ruleset.go(ref, unit)
        else:
            if (plan := overruled(view.plan(unit), action)) != view.plan(unit):
                ref.emit(Planned(unit.id, plan))
            self._ruleset.resolve(ref, unit, action)
        self._play_on(ref, action, view.side, commanders)

    def give_up(self, side: Side, action: GiveUp) -> None:
        """A side may concede at any time. It may withdraw when it is asked, or at any stop between
        two stretches. Raises Refused otherwise."""
        if self.outcome:
            raise Refused(Refusal.OVER)
        if not (isinstance(action, Concede) or side == self.side or self.setup.stretch):
            raise Refused(Refusal.WAITING)
        if not isinstance(action, Concede) and side in self.setup.field.to_the_last:
            raise Refused(Refusal.TO_THE_LAST)
        ref = self._referee()
        asked = self._state.view(self.side).me
        if isinstance(action, Concede):
            concede(ref, side)
        else:
            quit_field(ref, {side}, "withdrawal")
        whole_squad = self.setup.stretch or ref.state.plan(asked).alarms
        if whole_squad and not self.outcome:  # Help has come, and the battle goes on.
            if asked.side == side:
                self._ruleset.go(ref, asked)
            elif ref.state.actor == asked.id and ref.units[asked.id].fighting:
                self._record(ref, action, side)  # The other side is still planning.
                return
        self._play_on(ref, action, side)

    def undo(self) -> None:
        """Take back a change of plan, or a move that showed nothing. Raises Refused otherwise."""
        side = None if self.outcome else self.side
        last = next((step for step in reversed(self.steps) if step.side == side), None)
        if not (side and last and isinstance(last.action, Move | PlanChange)):
            raise Refused(Refusal.NOTHING_TO_UNDO)
        if last is not self.steps[-1] or last.rolls != self.steps[-2].rolls:
            raise Refused(Refusal.CAST)
        before = state_after(self.setup, self.steps[:-1])
        if before.time != self.time or self._unseen_enemy_had_a_chance(before.view(side).me):
            raise Refused(Refusal.CAST)
        if any(isinstance(it, _STORY) and side in seen for it, seen in last.records):
            raise Refused(Refusal.TOLD)
        if self.setup.fog and _showed_new_ground(
            state_after(self.setup, self.steps[:-1]), last, side
        ):
            raise Refused(Refusal.SCOUTED)
        self.steps.pop()
        self._state = before
        self._views.clear()

    def committed_steps(self) -> int:
        """How many of the steps no undo could take back."""
        steps = self.steps
        count = len(self.steps)
        while not self.outcome and (step := steps[count - 1]).side == self.side:
            if (
                not isinstance(step.action, Move | PlanChange)
                or step.rolls > steps[count - 2].rolls
            ):
                break
            count -= 1
        return count

    def _unseen_enemy_had_a_chance(self, mover: Unit) -> bool:
        """Whether an unseen enemy could have decided since the move. Whether one did is secret."""
        view = self._state.view(mover.side)
        if view.me.id == mover.id or view.roster.keys() <= view.units.keys():
            return False
        # Within a tick, a side's units of one dexterity are asked one after another.
        return not (self._ruleset.CLOCKED and view.me.sheet.dexterity == mover.sheet.dexterity)

    @property
    def _ruleset(self) -> Resolver:
        return RESOLVERS[self.setup.rules]

    def _referee(self) -> Referee:
        return Referee(self._state, self._roller.roll, self._ruleset)

    def _play_on(
        self,
        ref: Referee,
        action: Decision | None,
        side: Side | None,
        commanders: tuple[Side, ...] = (),
    ) -> None:
        plans_only = isinstance(action, PlanChange)
        if plans_only or not self._ruleset.CLOCKED or self.setup.stretch:
            commanders = ()  # They make no difference here, so the step need not record them.
        if not plans_only:
            self._ruleset.advance(ref, commanders)
        self._record(ref, action, side, commanders)

    def _record(
        self,
        ref: Referee,
        action: Decision | None,
        side: Side | None,
        commanders: tuple[Side, ...] = (),
    ) -> None:
        self.steps.append(Step(action, side, tuple(ref.records), self._roller.rolls, commanders))
        self._views.clear()


def state_after(setup: Setup, steps: Iterable[Step]) -> State:
    """Apply the recorded events. No rule is consulted, so new rules can't alter a saved battle."""
    state = setup.first_state()
    for step in steps:
        for record in step.records:
            record.event.apply(state)
    return state


def _showed_new_ground(state: State, step: Step, side: Side) -> bool:
    """Play a step on the state before it. True if it shows the side a square that it didn't see."""
    unseen = ~state.view(side).visible()
    for event, _ in step.records:
        event.apply(state)
        if state.view(side).visible() & unseen:
            return True
    return False
