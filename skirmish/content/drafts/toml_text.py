"""Values as TOML, laid out as an author would type them."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import tomlkit


def map_text(tables: Mapping[str, Any], comment: str = "") -> str:
    """A new map file. `grid` is the rows, or one text. Keys that are None are left out."""
    grid = tables["grid"]
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    settings, sections = _parted({key: it for key, it in tables.items() if key != "grid"})
    lines = [f"# {line}".rstrip() for line in comment.splitlines()] + pairs(settings)
    lines.append("grid = " + grid_text("".join(f"{row}\n" for row in rows)))
    for key, section in sections.items():
        lines += _section([key], section) if section else []
    return "".join(f"{line}\n" for line in lines)


def _parted(
    table: Mapping[str, Any], headed: Container[str] | None = None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A table's plain values, and those that get headers: all tables, or those in `headed`."""
    sections = {
        key: it
        for key, it in table.items()
        if isinstance(it, Mapping | list) and (headed is None or key in headed)
    }
    return {key: it for key, it in table.items() if key not in sections}, sections


def _section(keys: list[str], section: Mapping[str, Any] | list[Mapping[str, Any]]) -> list[str]:
    if isinstance(section, list):
        return [line for entry in section for line in ("", f"[[{dotted(keys)}]]", *pairs(entry))]
    values, inner = _parted(
        section,
        ("units", "weapons", "armor") if keys[0] in ("blue", "red") and not keys[1:] else (),
    )
    lines = ["", f"[{dotted(keys)}]", *pairs(values)] if values else []
    return lines + [line for key, it in inner.items() for line in _section([*keys, key], it)]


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
    return [f"{dotted([key])} = {written(it)}" for key, it in table.items() if it is not None]


def dotted(keys: Iterable[int | str]) -> str:
    """Keys joined with dots, as in a header. List indexes are left out."""
    return ".".join(tomlkit.key(key).as_string() for key in keys if isinstance(key, str))
