"""From a battle to the text of its save: JSON with a line for each step."""

import json
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple

from skirmish.content.reading import MEGABYTE
from skirmish.match.game import Game
from skirmish.match.match import Step
from skirmish.rules.model.plans import Decision
from skirmish.rules.model.scene import Outcome, RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.saves.errors import SaveError

FORMAT = 2
MOST_MEGABYTES = 50
MOST_VALUES, MOST_LISTS = 9_000_000, 3_000_000
"""More than any real save of the largest size holds. Denser text takes gigabytes to parse."""

WITNESSES: dict[str, tuple[Side, ...]] = {
    "": (),
    "b": ("blue",),
    "r": ("red",),
    "br": ("blue", "red"),
}
_INITIALS = {sides: initials for initials, sides in WITNESSES.items()}


@dataclass(frozen=True)
class Summary:
    map_name: str
    rules: RulesId
    players: dict[Side, str]
    time: int
    """The round, or the tick."""
    outcome: Outcome | None

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def sides(self) -> str:
        """Such as: human v veteran."""
        return " v ".join(self.players[side] for side in SIDES)

    @property
    def progress(self) -> str:
        """Such as: round 3; 12.5 s; blue won."""
        if self.outcome:
            return f"{self.outcome.winner} won" if self.outcome.winner else "drawn"
        return f"{self.time / 10:.1f} s" if RULESETS[self.rules].CLOCKED else f"round {self.time}"


def summarize(game: Game) -> Summary:
    match = game.match
    setup = game.match.setup
    return Summary(setup.field.name, setup.rules, dict(game.players), match.time, match.outcome)


class Snapshot(NamedTuple):
    """The parts of a game that play changes, copied so that another thread can encode them."""

    summary: Summary
    steps: list[Step]
    drafts: dict[Side, list[Decision]]


def snapshot_of(game: Game) -> Snapshot:
    drafts = {side: draft[:] for side, draft in game.drafts.items() if draft}
    return Snapshot(summarize(game), game.match.steps[:], {} if game.match.outcome else drafts)


def encode(game: Game) -> str:
    """Raises SaveError."""
    return Encoder(game.match.setup).encode(snapshot_of(game))


class Encoder:
    """Encodes one battle again and again as it grows, and each part of it only once."""

    def __init__(self, setup: Setup) -> None:
        self._setup = _json(setup)
        self._steps: list[Step] = []
        self._lines: list[bytes] = []

    def encode(self, snapshot: Snapshot) -> str:
        steps = snapshot.steps
        kept = min(len(steps), len(self._steps))
        while kept and steps[kept - 1] is not self._steps[kept - 1]:  # Undone since.
            kept -= 1
        self._lines[kept:] = [_line(step) for step in steps[kept:]]
        self._steps[kept:] = steps[kept:]
        drafts = b'"drafts":%b,\n' % _json(snapshot.drafts) if snapshot.drafts else b""
        parts = FORMAT, _json(snapshot.summary), self._setup, drafts, b",\n".join(self._lines)
        data = b'{"format":%d,\n"summary":%b,\n"setup":%b,\n%b"steps":[\n%b\n]}\n' % parts
        if len(data) > MOST_MEGABYTES * MEGABYTE:
            raise SaveError(f"The battle has outgrown the {MOST_MEGABYTES} MB limit of a save.")
        if limit := limit_passed(data):
            raise SaveError(f"The battle has outgrown a save's limit of {limit}.")
        return data.decode()


def limit_passed(data: bytes) -> str | None:
    """The limit that the JSON exceeds, if any. Counts punctuation, to avoid parsing it."""
    if len(data) <= MOST_LISTS:
        return None
    if data.count(b"[") + data.count(b"{") > MOST_LISTS:
        return f"{MOST_LISTS:,} lists and objects"
    return f"{MOST_VALUES:,} values" if data.count(b",") > MOST_VALUES else None


def _line(step: Step) -> bytes:
    events = [(type(event).__name__, _INITIALS[seen], event) for event, seen in step.records]
    return _json({"side": step.side, "action": step.action, "rolls": step.rolls, "events": events})


@cache
def field_names(kind: Any) -> tuple[str, ...]:
    """The field names of a dataclass or a named tuple. Any other type has none."""
    if is_dataclass(kind):
        return tuple(each.name for each in fields(kind))
    return getattr(kind, "_fields", ())


def _plain(value: Any) -> object:
    """Every field goes by its name, so that fields can be added or put in another order."""
    if (names := field_names(value.__class__)) or is_dataclass(value):
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value


def _json(value: object) -> bytes:
    return json.dumps(_plain(value), separators=(",", ":"), ensure_ascii=False).encode()
