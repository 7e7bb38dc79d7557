"""Tables as TOML, laid out as an author would type them."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import Item


def map_text(tables: Mapping[str, Any], comment: str = "") -> str:
    """A new map file. `grid` is the rows, or one text. Keys that are None are left out."""
    document = tomlkit.document()
    for line in comment.splitlines():
        document.add(tomlkit.comment(line))
    for key, value in tables.items():
        if key not in ("grid", "legend") and value is not None:
            document[key] = value
    grid = tables["grid"]
    rows = grid.strip("\n").split("\n") if isinstance(grid, str) else grid
    document["grid"] = grid_item("".join(f"{row}\n" for row in rows))
    if legend := tables.get("legend"):
        document["legend"] = tomlkit.table()
        for glyph, terrain in legend.items():
            document["legend"][glyph] = inline(terrain)
    return document.as_string()


def grid_item(text: str) -> Item:
    """Between single quotes nothing is escaped, so the grid reads as it is drawn."""
    if "'''" not in text:
        return tomlkit.value(f"'''\n{text}'''")
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return tomlkit.value(f'"""\n{escaped}"""')


def inline(table: Mapping[str, Any]) -> Item:
    """A table on one line, with a space inside each brace."""
    entries = ", ".join(tomlkit.dumps({key: value}).strip() for key, value in table.items())
    return tomlkit.value(f"{{ {entries} }}" if entries else "{}")
