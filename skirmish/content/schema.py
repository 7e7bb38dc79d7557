"""What the map and loadout schemas share: strict tables, safe text, and errors in plain words."""

import re
import unicodedata
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)
from pydantic_core import ErrorDetails

from skirmish.content.problems import Problem, quoted, suggestion

LONGEST_NAME = 60

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe_text(text: str) -> str:
    """Refuse control and bidirectional-override characters, which would reach the terminal."""
    if found := _UNSAFE.search(text):
        raise ValueError(f"holds the control character U+{ord(found[0]):04X}. Remove it")
    return unicodedata.normalize("NFC", text)


def _name(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return safe_text(text).strip()


def _prose(text: str) -> str:
    return "\n".join(safe_text(line.strip()) for line in re.split(r"\r?\n", text.strip()))


def _fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_name)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(_prose)]
AnyCase = BeforeValidator(_fold)


class Table(BaseModel):
    """A TOML table. A misspelled key is an error, and no value is converted to another type."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


T = TypeVar("T", bound=Table)

_KINDS = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "list": "a list in [ ]",
    "dict": "a table",
    "model": "a table",
}


def validate(
    table: type[T], data: object, problems: list[Problem], within: str = "", context: object = None
) -> T | None:
    """The table, or None with all that is wrong added to `problems`."""
    try:
        return table.model_validate(data, context=context)
    except ValidationError as error:
        for each in error.errors(include_url=False):
            place = ", ".join(filter(None, (within, _place(each["loc"], data))))
            problems.append(Problem(place, _cause(each, table)))
        return None


def _place(path: tuple[int | str, ...], data: Any) -> str:
    """Such as: unit 2 ("Doc"), weapon 1, ammo."""
    parts: list[str] = []
    for key in path:
        inside = (isinstance(data, dict) and key in data) or (
            isinstance(data, list) and isinstance(key, int)
        )
        data = data[key] if inside else None
        if isinstance(key, int) and parts:
            name = data.get("name") if isinstance(data, dict) else None
            one = re.sub("ies$", "y", parts.pop()).removesuffix("s")
            parts.append(f"{one} {key + 1}" + (f" ({quoted(name)})" if name else ""))
        elif key != "[key]":
            parts.append(quoted(key)[1:-1])
    return ", ".join(parts)


def _cause(error: ErrorDetails, table: type[Table]) -> str:
    kind, value, limits = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        return "is missing."
    if kind == "extra_forbidden":
        return "is not a known key." + suggestion(error["loc"][-1], _keys(table, error["loc"][:-1]))
    if kind == "value_error":
        cause = str(limits["error"])
        return cause if cause.endswith(("?", ".")) else f"{cause}."
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", limits["expected"])
        likely = suggestion(value, choices) or f" Use {', '.join(map(quoted, choices))}."
        return f"can't be {quoted(value)}.{likely}"
    if kind.endswith("_type"):
        return f"should be {_KINDS.get(kind.removesuffix('_type'), 'another kind of value')}."
    return _bound(limits, value) or f"{error['msg']}."


def _bound(limits: dict[str, Any], value: Any) -> str | None:
    if "ge" in limits:
        return f"should be at least {limits['ge']}, not {value}."
    if "le" in limits:
        return f"should be at most {limits['le']}."
    unit = "characters" if isinstance(value, str) else "entries"
    if "max_length" in limits:
        return f"has {len(value)} {unit}; the limit is {limits['max_length']}."
    return "is empty." if "min_length" in limits else None


def _keys(table: type[Table], path: tuple[int | str, ...]) -> list[str]:
    """The keys of the table that lies at a path."""
    for key in path:
        if isinstance(key, str) and key in table.model_fields:
            table = _table_in(table.model_fields[key].annotation) or table
    return [field.alias or name for name, field in table.model_fields.items()]


def _table_in(annotation: Any) -> type[Table] | None:
    if isinstance(annotation, type) and issubclass(annotation, Table):
        return annotation
    return next(filter(None, map(_table_in, getattr(annotation, "__args__", ()))), None)
