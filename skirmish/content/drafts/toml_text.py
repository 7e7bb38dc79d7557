"""Values as TOML, laid out as an author would type them."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit


def map_text(tables: Mapping[str, Any], comment: str = "") -> str:
    """A new map file. `grid` is the rows, or one text. Keys that are None are left out."""
    grid, legend = tables["grid"], tables.get("legend")
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    settings = {key: value for key, value in tables.items() if key not in ("grid", "legend")}
    lines = [f"# {line}".rstrip() for line in comment.splitlines()] + pairs(settings)
    lines.append("grid = " + grid_text("".join(f"{row}\n" for row in rows)))
    if legend:
        lines += ["", "[legend]", *pairs(legend)]
    return "".join(f"{line}\n" for line in lines)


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
