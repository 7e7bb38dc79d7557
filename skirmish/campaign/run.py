"""A run: all that is kept of a campaign from one battle to the next.

Saves hold these by their fields' names, so renaming one needs a migration, and a new one a default.
"""

from operator import not_
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from skirmish.content.campaign_tables import MOST_HOPE
from skirmish.content.generate.rng import Rng
from skirmish.content.validation import Entry, Name, Table, safe_text
from skirmish.rules.model.traits import TraitId

Difficulty = Literal["easy", "normal", "hard"]
Deed = Literal["saved", "carried", "avenged", "felled", "fell to", "died"]
Service = Literal["", "doctor", "training"]
ThreatLevel = Literal["light", "fair", "heavy"]

_Count = Annotated[int, Field(ge=0, le=10**9)]
_Line = Annotated[str, AfterValidator(lambda text: "\n".join(map(safe_text, text.split("\n"))))]


class RunPart(BaseModel):
    model_config = Table.model_config


class Opposition(NamedTuple):
    level: str
    share: float
    """What the enemy's points in each battle are multiplied by."""
    about: str


DIFFICULTIES: dict[Difficulty, Opposition] = {
    "easy": Opposition("veteran", 0.8, "A weaker enemy, played by the veteran."),
    "normal": Opposition("veteran", 1.0, "The enemy at its usual strength, played by the veteran."),
    "hard": Opposition("elite", 1.15, "A stronger enemy, played by the elite."),
}


def terms_of(difficulty: Difficulty, as_written: bool) -> str:
    """What was chosen as a run began, such as: hard; normal, as written."""
    return f"{difficulty}, as written" if as_written else difficulty


class Moment(RunPart):
    """Something that a soldier did for another, or to the named enemy, or that befell them."""

    what: Deed
    other: _Line
    """A soldier's role, or an enemy's name. It is empty if nobody is to blame."""
    where: _Line
    """The battle's title."""
    chapter: _Count = 0
    """How many battles had been fought before it."""


class Soldier(RunPart):
    unit: Entry
    role: _Line = ""
    """The name that it joined under. The campaign's file and the run go by this, not by `name`."""
    origin: _Count | None = None
    """For a recruit, its place in the campaign's list."""
    going: bool = False
    """Whether it is in the squad for the next battle."""
    experience: _Count = 0
    choices: list[Annotated[list[TraitId], Field(min_length=1)]] = []
    """For each new level whose trait has not been picked yet, the traits to pick from."""
    mending: _Count = 0
    """The battles that it must still miss."""
    scars: list[Name] = []
    battles: _Count = 0
    felled: _Count = 0
    record: list[_Line] = []
    moments: list[Moment] = []
    friend: str = ""
    """The role of its one close friend, whom nobody replaces."""
    said: list[Name] = []
    """The lines of its voice that it has used."""

    @model_validator(mode="after")
    def _has_a_role(self) -> Self:
        self.role = self.role or str(self.unit.get("name", ""))
        return self

    @property
    def name(self) -> str:
        return str(self.unit["name"])


class Offer(RunPart):
    """A mission that can be fought next."""

    mission: _Count
    """Its place in the campaign's list."""
    seed: _Count
    odds: ThreatLevel
    enemies: list[Entry]
    pay: _Count


class Ware(RunPart):
    """A weapon or armor by its id, a recruit, or a service for one soldier."""

    price: _Count
    item: str = ""
    recruit: Entry | None = None
    origin: _Count | None = None
    """The recruit's place in the campaign's list."""
    service: Service = ""


class Chapter(RunPart):
    """One battle, as the run's story tells it."""

    title: _Line
    won: bool
    lines: list[_Line]


class SceneAnswer(RunPart):
    """A scene that has been shown in camp, and the option that was chosen in it, if any."""

    scene: _Count
    option: _Count | None
    chapter: _Count
    """How many battles had been fought by then."""


class Run(RunPart):
    seed: Annotated[int, Field(ge=0)]
    difficulty: Difficulty
    as_written: Annotated[bool, Field(exclude_if=not_)] = False
    """It is saved only when true, so that other runs keep the keys that they have always had."""
    battle: Annotated[int, Field(ge=1)] = 1
    """The number of the next battle. A finale that is lost is fought again."""
    hope: Annotated[int, Field(ge=0, le=MOST_HOPE)] = 3
    """Each defeat costs one, and the run is lost when none is left."""
    money: _Count = 0
    roster: list[Soldier] = []
    fallen: list[Soldier] = []
    departed: list[Soldier] = []
    """Those whom a flag has taken off the roster."""
    offers: list[Offer] = []
    wares: list[Ware] = []
    villain: _Count = 0
    """The place of the current named enemy in the campaign's list."""
    comebacks: list[_Count] = []
    """Each way in which it has come back changed, by its place in that enemy's `returns`."""
    rival: str = ""
    """The role of the soldier who last hurt it."""
    flags: list[_Line] = []
    scene: _Count | None = None
    """The scene that is waiting to be shown. No mission is on offer until there is none."""
    answers: list[SceneAnswer] = []
    kinds_met: list[Name] = []
    dead_enemies: list[Name] = []
    offered: list[_Count] = []
    """Each mission, once for every time that it has been on offer."""
    played: list[_Count] = []
    """The missions that have been fought, by their places in the campaign's list."""
    story: list[Chapter] = []
    ending: Literal["", "victory", "defeat"] = ""
    unread: bool = True
    """Whether the player has yet to be shown the last chapter, or the opening."""

    @property
    def terms(self) -> str:
        return terms_of(self.difficulty, self.as_written)

    @property
    def fit(self) -> list[Soldier]:
        return [each for each in self.roster if not each.mending]

    @property
    def squad(self) -> list[Soldier]:
        return [each for each in self.roster if each.going]

    @property
    def everyone(self) -> list[Soldier]:
        """All who have ever been on the roster."""
        return [*self.roster, *self.fallen, *self.departed]

    def soldier(self, role: str) -> Soldier | None:
        return next((each for each in self.everyone if each.role == role), None)

    def rng(self, purpose: str) -> Rng:
        """The same choices however often the run is loaded, and new ones after each battle."""
        return Rng(self.seed, f"{len(self.story)} {purpose}")
