"""What the map and loadout schemas share: strict tables, safe text, and errors in plain words."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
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

from skirmish.content.problems import (
    MOST_PROBLEMS,
    UNSAFE,
    Keys,
    Problem,
    did_you_mean,
    near_misses,
    printable,
    quoted,
    suggestion,
)
from skirmish.wording import listed

LONGEST_NAME = 60
LONGEST_PROSE = 2000

Entry = dict[str, Any]
"""A unit, a weapon or a map as a file writes it, before it is validated."""


def safe_text(text: str) -> str:
    """Refuse control and bidirectional-override characters, which would reach the terminal."""
    if found := UNSAFE.search(text):
        raise ValueError(f"holds the control character U+{ord(found[0]):04X}. Remove it")
    return text


def composed(text: str) -> str:
    """Text with each accent joined to its letter, as most systems store it but not all."""
    return unicodedata.normalize("NFC", text) if len(text) <= 2 * LONGEST_PROSE else text


def key_of(name: str) -> str:
    """A name's form for comparison, which ignores letter case and Unicode normalization."""
    return unicodedata.normalize("NFKC", name[:LONGEST_PROSE]).strip().casefold()


def _tidy(value: object) -> object:
    return composed(value).strip() if isinstance(value, str) else value


def _prose(text: str) -> str:
    return "\n".join(safe_text(line.strip()) for line in text.split("\n"))


def _fold(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


Tidy = BeforeValidator(_tidy)
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(safe_text), Tidy]
Prose = Annotated[str, Field(max_length=LONGEST_PROSE), AfterValidator(_prose), Tidy]
AnyCase = BeforeValidator(_fold)


def named_for(path: Path, data: dict[str, Any]) -> dict[str, Any]:
    """A file's tables, with the file's own name unless they give one."""
    name = composed(printable(path.stem)).strip()[:LONGEST_NAME]
    return {"name": name or "unnamed"} | data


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

_OTHER_WORDS = {
    "hp health life hits": "hit_points",
    "ac": "armor_class d20_bonus",
    "lvl rank": "level",
    "hd": "hit_dice",
    "att attack": "attacks",
    "ml": "morale",
    "move movement mv": "speed_feet",
    "range range_increment": "d20_increment",
    "dmg": "damage",
    "magazine clip shots": "capacity",
    "round rounds bullets loaded": "spare capacity rounds round",
    "quantity qty amount": "count",
    "ammunition": "ammo",
    "attachments": "accessories",
    "reload reload_ticks": "load_ticks",
    "penetration": "pen",
    "base based_on": "like",
    "gun guns gear": "weapons",
    "title": "name",
    "briefing": "description",
    "ruleset": "rules",
    "goal": "objective",
    "objective": "goal",
    "kind type": "goal when",
    "trigger": "when",
    "pos position square start": "at",
    "reinforce reinforcements": "arrive",
    "message text": "say",
    "damage hurt": "wounds",
    "turn turns": "round rounds",
    "time_limit": "rounds ticks",
    "visibility": "sight_feet",
    "landscape biome theme": "setting",
    "map": "grid",
    # These look like a key but are not meant as one, so they get no hint.
    "ammo class hit points": "",
}
"""Words that people type for a key, and the keys that they may mean."""


def validate(
    table: type[T],
    data: object,
    problems: list[Problem],
    within: Keys = (),
    context: object = None,
    whole: type[Table] | None = None,
) -> T | None:
    """The table, or None with all that is wrong added to `problems`.

    `whole` is the file's own table, if this one is only a part of it.
    """
    try:
        return table.model_validate(data, context=context)
    except ValidationError as error:
        room = max(0, MOST_PROBLEMS + 1 - len(problems))
        errors = error.errors(include_url=False)[:room]
    for keys, cause in _causes(errors, table, whole).items():
        place = listed(heading(within), _place(keys, data))
        problems.append(Problem(place, cause, (*within, *keys)))
    return None


def _causes(
    errors: list[ErrorDetails], table: type[Table], whole: type[Table] | None
) -> dict[Keys, str]:
    """The cause of each error, by its keys. Errors that only follow from a typo are left out."""
    causes: dict[Keys, str] = {}
    misspelled: set[Keys] = set()
    for error in errors:
        keys = error["loc"]
        if error["type"] == "extra_forbidden":
            known = _keys(table, keys[:-1])
            under_a_heading = whole or len(keys) > 1
            above = (whole or table).model_fields if under_a_heading else ()
            causes[keys] = unknown_key(str(keys[-1]), known, above)
            misspelled |= {(*keys[:-1], it) for it in keys_meant(str(keys[-1]), known)}
        else:
            causes[keys] = _cause(error)
    for error in errors:
        keys = error["loc"]
        missing = error["type"] == "missing" and keys in misspelled
        empty_handed = keys[-1:] == ("ready",) and (*keys[:-1], "weapons") in misspelled
        if missing or empty_handed:
            causes.pop(keys, None)
    return causes


def heading(keys: Keys) -> str:
    """Keys as a dotted heading, such as: weapons.buntline."""
    return ".".join(quoted(key)[1:-1] for key in keys)


def _place(path: Keys, data: Any) -> str:
    """A value's place in words, such as: unit 2 ("Doc"), weapon 1, ammo."""
    parts: list[str] = []
    for key in path:
        in_table = isinstance(data, dict) and key in data
        in_list = isinstance(data, list) and isinstance(key, int)
        bare_id = key == "id" and isinstance(data, str)  # A weapon that is given by its id alone.
        data = data[key] if in_table or in_list else None
        if isinstance(key, int) and parts:
            name = data.get("name") if isinstance(data, dict) else None
            singular = re.sub("ies$", "y", parts.pop()).removesuffix("s")
            entry = f"{singular} {key + 1}"
            parts.append(f"{entry} ({quoted(name)})" if name else entry)
        elif key != "[key]" and not bare_id:  # pydantic adds "[key]" when a key itself is wrong.
            parts.append(quoted(key)[1:-1])
    return ", ".join(parts)


def _cause(error: ErrorDetails) -> str:
    kind = error["type"]
    value = error["input"]
    limits = error.get("ctx", {})
    if kind == "missing":
        return "is missing."
    if kind == "string_unicode":
        return "holds a character that is not Unicode."
    if kind == "value_error":
        cause = str(limits["error"])
        return cause if cause.endswith(("?", ".")) else f"{cause}."
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", limits["expected"])
        allowed = ", ".join(map(quoted, choices)) or limits["expected"]
        likely = suggestion(value, choices) or f" Use {allowed}."
        return f"can't be {quoted(value)}.{likely}"
    if kind.endswith("_type"):
        return _wrong_kind(kind.removesuffix("_type"), value, error["loc"])
    return _out_of_bounds(limits, value) or f"{error['msg']}."


def _wrong_kind(kind: str, value: object, keys: Keys) -> str:
    if kind == "list" and isinstance(value, dict) and len(keys) == 1:
        return f"should be a list. Begin each entry with [[{keys[0]}]], in double brackets."
    wanted = _KINDS.get(kind, "another kind of value")
    if kind in ("int", "bool") and isinstance(value, str):
        return f"should be {wanted}, with no quotes."
    return f"should be {wanted}."


def _out_of_bounds(limits: dict[str, Any], value: Any) -> str | None:
    if "ge" in limits:
        return f"should be at least {limits['ge']}, not {value}."
    if "le" in limits:
        return f"should be at most {limits['le']}, not {value}."
    unit = "characters" if isinstance(value, str) else "entries"
    if "max_length" in limits:
        return f"has {len(value)} {unit}; the limit is {limits['max_length']}."
    if "min_length" in limits:
        return too_short(len(value), limits["min_length"])
    return None


def too_short(length: int, least: int) -> str:
    return "is empty." if least == 1 else f"has {length}, and needs at least {least}."


def unknown_key(typed: str, known: Collection[str], above: Collection[str] = ()) -> str:
    """`above` is the keys that belong at the top of the file, if this one is under a heading."""
    cause = "is not a known key." + did_you_mean(keys_meant(typed, known))
    if key_of(typed) in above and key_of(typed) not in map(key_of, known):
        cause += " If it is for the whole file, move it above the first [heading]."
    return cause


def keys_meant(typed: str, known: Collection[str]) -> list[str]:
    typed = key_of(typed)
    for words, meant in _OTHER_WORDS.items():
        if typed in words.split() and typed not in known:
            return [key for key in meant.split() if key in known]
    return near_misses(typed, known)


def table_under(data: Entry, key: str) -> Any:
    """The table under a key, even if the key is misspelled, so that a typo is only one error."""
    if key in data:
        return data[key]
    tables = [name for name, value in data.items() if isinstance(value, dict)][:MOST_PROBLEMS]
    for name in tables:
        if keys_meant(name, [key]):
            return data[name]
    return {}


def _keys(table: type[Table], path: Keys) -> list[str]:
    """The keys of the table that lies at a path."""
    for key in path:
        if isinstance(key, str) and key in table.model_fields:
            table = _table_in(table.model_fields[key].annotation) or table
    return [field.alias or name for name, field in table.model_fields.items()]


def _table_in(annotation: Any) -> type[Table] | None:
    """The kind of table that a type such as list[UnitEntry] holds."""
    if isinstance(annotation, type) and issubclass(annotation, Table):
        return annotation
    for inner in getattr(annotation, "__args__", ()):
        if table := _table_in(inner):
            return table
    return None
