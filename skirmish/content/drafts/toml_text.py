"""Values as TOML, laid out as an author would type them."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import tomlkit


def map_text(tables: Mapping[str, Any], comment: str = "") -> str:
    """A new map file. `grid` is the rows, or one text. Keys that are None are left out."""
    grid = tables["grid"]
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    others = {key: value for key, value in tables.items() if key != "grid"}
    settings, sections = _split(others, may_have_headers=others)
    lines = [f"# {line}".rstrip() for line in comment.splitlines()]
    lines += pairs(settings)
    lines.append("grid = " + grid_text("".join(f"{row}\n" for row in rows)))
    for key, section in sections.items():
        lines += _section([key], section)
    return "".join(f"{line}\n" for line in lines)


def _split(
    table: Mapping[str, Any], may_have_headers: Container[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A table's values that are written as `key = value`, and those that get a header."""
    values = {}
    sections = {}
    for key, value in table.items():
        if key in may_have_headers and isinstance(value, Mapping | list):
            sections[key] = value
        else:
            values[key] = value
    return values, sections


def _section(keys: list[str], section: Mapping[str, Any] | list[Mapping[str, Any]]) -> list[str]:
    """The lines of a table, or of a list of tables, with headers."""
    lines = []
    if isinstance(section, list):
        for entry in section:
            lines += ["", f"[[{dotted(keys)}]]", *pairs(entry)]
        return lines
    is_side = keys in (["blue"], ["red"])
    values, inner_sections = _split(section, ("units", "weapons", "armor") if is_side else ())
    if values:
        lines += ["", f"[{dotted(keys)}]", *pairs(values)]
    for key, inner in inner_sections.items():
        lines += _section([*keys, key], inner)
    return lines


def grid_text(grid: str) -> str:
    """The grid as a TOML string. Single quotes are preferred, as they need no escapes."""
    if "'''" not in grid:
        return f"'''\n{grid}'''"
    escaped = grid.replace("\\", "\\\\").replace('"', '\\"')
    return f'"""\n{escaped}"""'


def written(value: Any) -> str:
    """A value as one line of TOML, with a space inside each brace."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(pairs(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    return str(tomlkit.item(value).as_string())


def pairs(table: Mapping[str, Any]) -> list[str]:
    """A `key = value` for each value that is not None."""
    return [f"{dotted([key])} = {written(it)}" for key, it in table.items() if it is not None]


def dotted(keys: Iterable[int | str]) -> str:
    """Keys joined with dots, as in a header. List indexes are left out."""
    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))
