"""The events by which a mission's story goes on."""

from skirmish.board.squares import Square
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.events import Event, Noticed, Private, UnitEvent
from skirmish.rules.model.mission import Objective, Status
from skirmish.rules.model.state import State
from skirmish.rules.model.units import SIDES, Side, Unit


class Cued(Event):
    """One of the mission's cues fired. A side learns of it only by its effects."""

    cue: int

    def seen_by(self, state: State, side: Side) -> bool:
        return False

    def apply(self, state: State) -> None:
        state.await_cues({n: cue for n, cue in state.cues.items() if n != self.cue})


class Said(Noticed):
    """A line of the story."""

    say: str


class ObjectiveEvent(Event, family=True):
    """Something that befalls one objective. A secret one's is told only to its own side."""

    objective: int

    def seen_by(self, state: State, side: Side) -> bool:
        objective = state.objective(self.objective)
        return objective.side == side or not objective.secret

    def apply(self, state: State) -> None:
        changed = self.after(state.objective(self.objective))
        state.objectives = tuple(changed if it.id == changed.id else it for it in state.objectives)

    def after(self, objective: Objective) -> Objective:
        return objective


class Settled(ObjectiveEvent):
    """An objective was met, or failed."""

    status: Status

    def after(self, objective: Objective) -> Objective:
        return objective._replace(status=self.status)


class Used(UnitEvent):
    """A unit used a square: worked a lever, opened a safe, set a wagon alight."""

    at: Square


class Woke(UnitEvent):
    """A guard took alarm. It is too surprised to act this round, or before the tick `free`."""

    free: int

    def after(self, unit: Unit) -> Unit:
        return unit._replace(unaware=False, acted=True, due=max(self.free, unit.due))


class Posted(Private):
    """The mission told a unit to guard an area or, with none, to attack."""

    area: Area | None

    def apply(self, state: State) -> None:
        state.postings[self.unit] = self.area


class ChangedSide(Event):
    """A unit went over to another side, or stood aside. Both sides see where it is as it does."""

    unit: int
    side: Side

    def apply(self, state: State) -> None:
        state.drop_orders(self.unit)
        state.postings.pop(self.unit, None)
        unit = state.units[self.unit].without_aim()
        unit = unit._replace(side=self.side, fleeing=False, unaware=False, warning=None)
        state.put(unit._replace(acted=True, walked=0, due=state.time))
        state.turned |= {self.unit}
        state.as_entered[self.unit] = state.units[self.unit]
        for side in SIDES:
            state.known[side].add(self.unit)
            for memory in state.markers, state.bodies, state.rosters:
                memory[side].pop(self.unit, None)
        state.announce(state.units[self.unit])
        if state.actor == self.unit:
            state.actor = state.volley = None
