"""Turning a battle into the text of its save, which is JSON with a line for each step."""

import json
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple

from skirmish.content.reading import MEGABYTE
from skirmish.match.game import Game
from skirmish.match.match import Step
from skirmish.match.series import Series, score_in_words
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.scene import Outcome, RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.errors import SaveError

FORMAT = 2
MOST_MEGABYTES = 50
# No real save comes near these two limits. Denser text would take gigabytes to parse.
MOST_VALUES = 9_000_000
MOST_LISTS = 3_000_000

WITNESSES: dict[str, tuple[Side, ...]] = {
    "": (),
    "b": ("blue",),
    "r": ("red",),
    "br": ("blue", "red"),
}
"""The sides that saw an event, by the initials that a save gives for them."""
_INITIALS = {sides: initials for initials, sides in WITNESSES.items()}


@dataclass(frozen=True)
class Summary:
    """The top of a save, which lets saves be listed without being replayed."""

    map_name: str
    rules: RulesId
    players: dict[Side, str]
    time: int
    """The round, or the tick."""
    outcome: Outcome | None
    as_written: bool = False
    score: dict[str, int] = field(default_factory=dict)
    """In a match, each player's wins so far."""

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def sides(self) -> str:
        """Such as: human against veteran; Ann 2, Bob 1."""
        if self.score:
            return score_in_words(self.score)
        return " against ".join(self.players[side] for side in SIDES)

    @property
    def progress(self) -> str:
        """Such as: round 3; 12.5 s; blue won."""
        if self.outcome:
            return f"{self.outcome.winner} won" if self.outcome.winner else "drawn"
        if RULESETS[self.rules].CLOCKED:
            return f"{self.time / 10:.1f} s"
        return f"round {self.time}"


def summarize(game: Game) -> Summary:
    match = game.match
    setup = game.match.setup
    return Summary(
        setup.field.name,
        setup.rules,
        dict(game.players),
        match.time,
        match.outcome,
        setup.as_written,
        game.score if game.series else {},
    )


class Snapshot(NamedTuple):
    """The parts of a game that play changes, copied so that another thread can encode them."""

    summary: Summary
    steps: list[Step]
    drafts: dict[Side, list[Decision]]
    series: Series | None


def snapshot_of(game: Game) -> Snapshot:
    drafts = {}
    if not game.match.outcome:
        drafts = {side: list(draft) for side, draft in game.drafts.items() if draft}
    return Snapshot(summarize(game), list(game.match.steps), drafts, game.series)


def encode(game: Game) -> str:
    """Raises SaveError."""
    return Encoder(game.match.setup).encode(snapshot_of(game))


class Encoder:
    """Encodes one battle many times as it grows. It keeps each step's line, to reuse next time."""

    def __init__(self, setup: Setup) -> None:
        self._setup = _setup_json(setup)
        self._steps: list[Step] = []
        self._lines: list[bytes] = []

    def encode(self, snapshot: Snapshot) -> str:
        """Raises SaveError if the save would be too large to load."""
        self._update_lines(snapshot.steps)
        parts = [
            b'{"format":%d' % FORMAT,
            b'"summary":%b' % _summary_json(snapshot.summary),
            b'"setup":%b' % self._setup,
        ]
        if snapshot.series:
            parts.append(b'"series":%b' % _json(snapshot.series))
        if snapshot.drafts:
            parts.append(b'"drafts":%b' % _json(snapshot.drafts))
        parts.append(b'"steps":[\n%b\n]}\n' % b",\n".join(self._lines))
        data = b",\n".join(parts)
        if len(data) > MOST_MEGABYTES * MEGABYTE:
            raise SaveError(f"The battle has outgrown the {MOST_MEGABYTES} MB limit of a save.")
        if limit := exceeded_limit(data):
            raise SaveError(f"The battle has outgrown a save's limit of {limit}.")
        return data.decode()

    def _update_lines(self, steps: list[Step]) -> None:
        """Drop the lines of steps that have been undone, and add those of new steps."""
        kept = min(len(steps), len(self._steps))
        while kept > 0 and steps[kept - 1] is not self._steps[kept - 1]:
            kept -= 1
        self._lines[kept:] = [_step_line(step) for step in steps[kept:]]
        self._steps[kept:] = steps[kept:]


def exceeded_limit(data: bytes) -> str | None:
    """The limit that the JSON exceeds, if any. It counts punctuation, to avoid parsing the text."""
    if len(data) <= MOST_LISTS:  # Too short to exceed either limit.
        return None
    if data.count(b"[") + data.count(b"{") > MOST_LISTS:
        return f"{MOST_LISTS:,} lists and objects"
    if data.count(b",") > MOST_VALUES:
        return f"{MOST_VALUES:,} values"
    return None


def _summary_json(summary: Summary) -> bytes:
    plain: Any = _plain(summary)
    if not summary.score:
        del plain["score"]
    return _json(plain)


def _setup_json(setup: Setup) -> bytes:
    plain: Any = _plain(setup)
    if setup.field.setting is None:  # Earlier versions refuse a key that they don't know.
        del plain["field"]["setting"]
    return _json(plain)


def _step_line(step: Step) -> bytes:
    events = [(type(event).__name__, _INITIALS[seen], event) for event, seen in step.records]
    line = {"side": step.side, "action": step.action, "rolls": step.rolls, "events": events}
    return _json(line | {"commanders": step.commanders} if step.commanders else line)


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    """The field names of a dataclass or a named tuple. Any other type has none."""
    if is_dataclass(kind):
        return tuple(each.name for each in fields(kind))
    return getattr(kind, "_fields", ())


def _plain(value: Any) -> object:
    """A value as dicts and lists. Fields go by name, so that they can be added or reordered."""
    names = field_names(value.__class__)
    if names or is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return value


def _json(value: object) -> bytes:
    return json.dumps(_plain(value), separators=(",", ":"), ensure_ascii=False).encode()
