"""The events of a mission's jobs: timed work, loot that is carried, and captives who are led."""

from typing import ClassVar, Literal

from skirmish.board.squares import Square
from skirmish.rules.model import events as ev
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.events import Event, UnitEvent
from skirmish.rules.model.fate_events import Fell, MetFate, Panicked, Pinned
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.mission_events import ObjectiveEvent
from skirmish.rules.model.state import State
from skirmish.rules.model.units import Side, Unit

AT_WORK = Condition(
    "at work",
    badge="%",
    ends="stops work",
    ends_on=(
        *(ev.Wounded, Pinned, Panicked, Fell, MetFate),
        *(ev.Stepped, ev.Fired, ev.Struck, ev.Aimed, ev.WatchSet, ev.Reloaded, ev.Drew),
    ),
    rounds=1,
)


class JobNews(Event, family=True):
    """A turn in a job, which a side should hear of before it goes on."""


class Worked(ObjectiveEvent):
    """An objective's work has come to `done` rounds or ticks."""

    done: int

    def after(self, objective: Objective) -> Objective:
        return objective._replace(done=self.done)


class WorkBegan(ObjectiveEvent, JobNews):
    """Someone began an objective's work, or took it up again."""


class Burdened(UnitEvent):
    """What a unit now carries and leads. Other events tell both sides of the loot and captives."""

    loot: int | None
    leading: tuple[int, ...]

    def after(self, unit: Unit) -> Unit:
        return unit._replace(loot=self.loot, leading=self.leading)


class LootMoved(Event):
    loot: int
    to: Square

    def apply(self, state: State) -> None:
        loot = list(state.loot)
        loot[self.loot] = loot[self.loot]._replace(at=self.to)
        state.loot = tuple(loot)


class LootHandled(JobNews):
    """One of a side picked loot up, dropped it or brought it out."""

    loot: int
    side: Side
    place: Literal["ground", "carried", "out"]

    def apply(self, state: State) -> None:
        loot = list(state.loot)
        loot[self.loot] = loot[self.loot]._replace(keeper=self.side, place=self.place)
        state.loot = tuple(loot)


class CaptiveHandled(JobNews):
    """One of a side began to lead a captive, or ceased to."""

    unit: int
    side: Side
    led: bool

    def apply(self, state: State) -> None:
        state.put(state.units[self.unit]._replace(keeper=self.side, led=self.led))


class Followed(UnitEvent):
    """A captive kept up with its leader."""

    to: Square

    def after(self, unit: Unit) -> Unit:
        return unit._replace(at=self.to)


class Seized(UnitEvent):
    told: ClassVar[str] = "{unit} seizes {target}."
    target: int


class MoppedUp(Event):
    """With the enemy gone for good, the rest of a side's job is taken as done."""

    side: Side
