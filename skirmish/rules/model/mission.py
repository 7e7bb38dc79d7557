"""A mission as data: what each side must do, and the cues that turn the story."""

from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval

from skirmish.board.squares import Square
from skirmish.rules.model.battlefield import MARKS, Area
from skirmish.rules.model.units import Side, Unit

Goal = Literal[
    "defeat", "protect", "survive", "hold", "reach", "get-out", "rescue", "use", "destroy", "story"
]
GOALS_WITH_AN_AREA: tuple[Goal, ...] = "hold", "reach", "get-out", "use", "destroy"
Wanted = Literal["dead", "alive", "gone"]
Trigger = Literal[
    "time", "down", "hurt", "dead", "in", "out", "seen", "used", "destroyed", "met", "alarm"
]  # fmt: skip
Status = Literal["open", "met", "failed"]
_Count = Annotated[int, Interval(ge=0)]


class Who(NamedTuple):
    """Some units by id, or else whoever is on a side, or else anyone on either side."""

    words: str = "anyone"
    side: Side | None = None
    units: tuple[int, ...] = ()

    def includes(self, unit: Unit) -> bool:
        if self.units:
            return unit.id in self.units
        return unit.side == self.side if self.side else unit.side != "neutral"


class Terms(NamedTuple):
    """The details of a goal or a trigger. Each kind reads only those that it needs."""

    who: Who = Who()
    area: Area = MARKS
    number: _Count = 0
    """How many units, squares or points. 0 is all of them."""
    round: _Count = 0
    ticks: _Count = 0
    work: _Count = 0
    """The rounds of work that using or destroying takes. With 0 it is one action."""
    loot: tuple[int, ...] = ()
    """What must be brought out, by its place in the mission's loot."""
    led: bool = False
    """Whether those who are rescued stay civilians, and must be led."""
    wanted: Wanted | None = None


class Loot(NamedTuple):
    """A thing to be carried off. Both sides always know where it is."""

    name: str
    at: Square
    keeper: Side | None = None
    """The side that last picked it up."""
    place: Literal["ground", "carried", "out"] = "ground"


class Objective(NamedTuple):
    id: int
    side: Side
    goal: Goal
    terms: Terms
    text: str = ""
    """The author's words for it, if any."""
    optional: bool = False
    secret: bool = False
    after: int | None = None
    """The objective that must be met before this one can be."""
    status: Status = "open"
    done: _Count = 0
    """The rounds or ticks of its work that have been done."""

    @property
    def achieved(self) -> bool:
        """Protecting is never finished, so it counts for as long as it has not failed."""
        return self.status == "met" or (self.goal == "protect" and self.status == "open")


class SideChange(NamedTuple):
    who: Who
    side: Side


class TerrainChange(NamedTuple):
    area: Area
    glyph: str


class Posting(NamedTuple):
    """An order for the AI: to guard an area or, with none, to attack."""

    who: Who
    area: Area | None


class Cue(NamedTuple):
    """What a file calls an event: a trigger, and what happens the first time that it holds."""

    when: Trigger
    terms: Terms
    objective: int | None = None
    """The one that a `met` trigger waits for."""
    say: str = ""
    tell: Side | None = None
    arrive: Who | None = None
    change_side: SideChange | None = None
    change_terrain: TerrainChange | None = None
    wake: Who | None = None
    flee: Who | None = None
    order: Posting | None = None
    meet: int | None = None
    fail: int | None = None


class Story(NamedTuple):
    """One side's words: what it alone is told at the start, and what is told if it wins."""

    briefing: str = ""
    ending: str = ""


class Mission(NamedTuple):
    objectives: tuple[Objective, ...] = ()
    cues: tuple[Cue, ...] = ()
    blue: Story = Story()
    red: Story = Story()
    loot: tuple[Loot, ...] = ()

    def story(self, side: Side) -> Story:
        return self.blue if side == "blue" else self.red

    @property
    def has_secrets(self) -> bool:
        """Whether one side is shown anything that the other must not see, even without fog."""
        private = any(
            cue.tell or (cue.when == "used" and cue.terms.who != Who()) for cue in self.cues
        )
        secret = any(objective.secret for objective in self.objectives)
        return bool(self.blue.briefing or self.red.briefing or private or secret)
