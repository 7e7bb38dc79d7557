"""From the text of a save to typed values. `consistency` checks that they fit together."""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from skirmish.content.problems import quoted
from skirmish.match.match import Step
from skirmish.rules.model import clock_events, fate_events, ground_events, round_events  # noqa: F401
from skirmish.rules.model.actions import ACTIONS
from skirmish.rules.model.events import EVENTS, Record
from skirmish.rules.model.plans import Decision, Go, PlanChange
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import Side
from skirmish.saves import format_1
from skirmish.saves.consistency import check_summary
from skirmish.saves.encoding import FORMAT, WITNESSES, Summary, limit_passed
from skirmish.saves.errors import Damaged

Document = dict[str, Any]

MIGRATIONS: dict[int, Callable[[Document], Document]] = {1: format_1.upgrade}
"""For each format before the present one, what turns its document into the next format's."""

T = TypeVar("T")

_DECISION: Any = Annotated[
    reduce(or_, ACTIONS.values()) | PlanChange | Go, Field(discriminator="kind")
]
_ACTION: Any = _DECISION | None
_DRAFTS: Any = dict[Side, list[_DECISION]]
_SIDE: Any = Side | None
_EVENTS: Any = Annotated[list[tuple[str, str, Any]], Field(fail_fast=True)]


def parse(text: str) -> Document:
    """A save's document, in the present format."""
    return upgraded(parse_json(text))


def parse_json(text: str) -> Any:
    if not text.strip():
        raise Damaged("", "is empty.")
    data = text.encode()
    if limit := limit_passed(data):
        raise Damaged("", f"holds more than the limit of {limit}.")
    try:
        return from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Damaged("", f"is cut off or damaged: {error}.") from None


def upgraded(document: Any) -> Document:
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise Damaged("", "is not a skirmish save.")
    if version > FORMAT:
        raise Damaged("", "was saved by a newer version of skirmish. Upgrade to load it.")
    current: Document = document
    required = {key: value for key, value in current.items() if key != "drafts"}
    keyed(required, "", "format", "summary", "setup", "steps")
    for older in range(version, FORMAT):
        current = MIGRATIONS[older](current)
    return current


def summary_of(document: Document) -> Summary:
    summary = typed(Summary, document["summary"], "summary")
    check_summary(summary)
    return summary


def setup_of(document: Document) -> Setup:
    return typed(Setup, document["setup"], "setup")


def drafts_of(document: Document) -> dict[Side, list[Decision]]:
    drafts: dict[Side, list[Decision]] = typed(_DRAFTS, document.get("drafts", {}), "drafts")
    return drafts


def steps_of(document: Document) -> Iterator[Step]:
    if not isinstance(document["steps"], list) or not document["steps"]:
        raise Damaged("steps", "should be a list that begins with the battle's opening.")
    for number, step in enumerate(document["steps"], 1):
        place = f"step {number}"
        keyed(step, place, "side", "action", "rolls", "events")
        events = enumerate(typed(_EVENTS, step["events"], f"{place}, events"), 1)
        yield Step(
            typed(_ACTION, step["action"], f"{place}, action"),
            typed(_SIDE, step["side"], f"{place}, side"),
            tuple(_record(f"{place}, event {n}", *event) for n, event in events),
            typed(int, step["rolls"], f"{place}, rolls"),
        )


def _record(place: str, name: str, initials: str, fields: object) -> Record:
    if name not in EVENTS:
        raise Damaged(place, f"{quoted(name)} is not an event.")
    if initials not in WITNESSES:
        raise Damaged(place, f"{quoted(initials)} does not name the sides that saw it.")
    return Record(typed(EVENTS[name], fields, place), WITNESSES[initials])


def keyed(value: object, place: str, *keys: str) -> Document:
    if not isinstance(value, dict) or value.keys() != set(keys):
        raise Damaged(place, f"should have just the keys {', '.join(keys)}.")
    return value


def typed(kind: type[T], value: object, place: str) -> T:
    # It goes back through JSON, since only from JSON will strict pydantic make a tuple of a list.
    try:
        result: T = _adapter(kind).validate_json(to_json(value), strict=True, extra="forbid")
    except ValidationError as error:
        first = error.errors()[0]
        within = (quoted(key)[1:-1] for key in first["loc"])
        raise Damaged(", ".join([place, *within]), f"is damaged. {first['msg']}.") from None
    return result


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
