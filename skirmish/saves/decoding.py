"""Turning the text of a save into typed values. Each function raises Damaged if it can't.

`consistency` then checks that the values fit together.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from skirmish.content.problems import quoted
from skirmish.match.match import Step
from skirmish.match.series import Series

# Importing these modules adds their events to EVENTS.
from skirmish.rules.model import clock_events, fate_events, ground_events, round_events  # noqa: F401
from skirmish.rules.model.actions import ACTIONS
from skirmish.rules.model.events import EVENTS, Record
from skirmish.rules.model.plans import Decision, Go, PlanChange
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side
from skirmish.saves import format_1
from skirmish.saves.consistency import check_summary
from skirmish.saves.encoding import FORMAT, WITNESSES, Summary, exceeded_limit
from skirmish.saves.errors import Damaged

Document = dict[str, Any]
"""A save or a run as parsed from JSON."""

MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: format_1.upgrade}
"""For each older format, the function that turns its document into one of the next format."""

T = TypeVar("T")

_ANY_ACTION: Any = reduce(or_, ACTIONS.values())  # Move | Fire | ...
_DECISION: Any = Annotated[_ANY_ACTION | PlanChange | Go, Field(discriminator="kind")]
_STEP_ACTION: Any = _DECISION | None
_DRAFTS: Any = dict[Side, list[_DECISION]]
_SIDE: Any = Side | None
_SIDES: Any = tuple[Side, ...]
_EVENTS: Any = Annotated[list[tuple[str, str, Any]], Field(fail_fast=True)]


def parse(text: str) -> Document:
    """A save's document, in the present format."""
    return upgraded(parse_json(text))


def parse_json(text: str) -> Any:
    if not text.strip():
        raise Damaged("", "is empty.")
    data = text.encode()
    if limit := exceeded_limit(data):
        raise Damaged("", f"holds more than the limit of {limit}.")
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Damaged("", f"is cut off or damaged: {error}.") from None


def upgraded(document: Any) -> Document:
    """A save's document, migrated to the present format."""
    version = format_of(document, "format", FORMAT, "a skirmish save")
    required = {key: value for key, value in document.items() if key not in ("drafts", "series")}
    require_keys(required, "", "format", "summary", "setup", "steps")
    current: Document = document
    for older in range(version, FORMAT):
        current = MIGRATIONS[older](current)
    return current


def format_of(document: Any, key: str, newest: int, expected: str) -> int:
    """The format number under `key`. `expected` says what the file should be, for the error."""
    version = document.get(key) if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise Damaged("", f"is not {expected}.")
    if version > newest:
        raise Damaged("", "was saved by a newer version of skirmish. Upgrade to load it.")
    return version


def summary_of(document: Document) -> Summary:
    summary = typed(Summary, document["summary"], "summary")
    check_summary(summary)
    return summary


def setup_of(document: Document) -> Setup:
    return typed(Setup, document["setup"], "setup")


def series_of(document: Document) -> Series | None:
    return typed(Series, document["series"], "series") if "series" in document else None


def drafts_of(document: Document) -> dict[Side, list[Decision]]:
    drafts: dict[Side, list[Decision]] = typed(_DRAFTS, document.get("drafts", {}), "drafts")
    return drafts


def steps_of(document: Document) -> Iterator[Step]:
    if not isinstance(document["steps"], list) or not document["steps"]:
        raise Damaged("steps", "should be a list that begins with the battle's opening.")
    for number, step in enumerate(document["steps"], 1):
        place = f"step {number}"
        optional = ["commanders"] if isinstance(step, dict) and "commanders" in step else []
        require_keys(step, place, "side", "action", "rolls", "events", *optional)
        events = typed(_EVENTS, step["events"], f"{place}, events")
        yield Step(
            typed(_STEP_ACTION, step["action"], f"{place}, action"),
            typed(_SIDE, step["side"], f"{place}, side"),
            tuple(_record(f"{place}, event {n}", *event) for n, event in enumerate(events, 1)),
            typed(int, step["rolls"], f"{place}, rolls"),
            typed(_SIDES, step.get("commanders", []), f"{place}, commanders"),
        )


def _record(place: str, name: str, initials: str, fields: object) -> Record:
    if name not in EVENTS:
        raise Damaged(place, f"{quoted(name)} is not an event.")
    if initials not in WITNESSES:
        raise Damaged(place, f"{quoted(initials)} does not name the sides that saw it.")
    return Record(typed(EVENTS[name], fields, place), WITNESSES[initials])


def require_keys(value: object, place: str, *keys: str) -> Document:
    if not isinstance(value, dict) or value.keys() != set(keys):
        raise Damaged(place, f"should have just the keys {', '.join(keys)}.")
    return value


def typed(kind: type[T], value: object, place: str) -> T:
    """Validate a part of a document, and return it as the given type."""
    # Strict pydantic turns a list into a tuple only when it reads JSON, so the value is re-encoded.
    try:
        result: T = _adapter(kind).validate_json(to_json(value), strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        within = [quoted(key)[1:-1] for key in first["loc"]]  # Made safe, but without the quotes.
        raise Damaged(", ".join([place, *within]), f"is damaged. {first['msg']}.") from None
    return result


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
