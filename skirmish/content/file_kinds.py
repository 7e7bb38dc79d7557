"""Telling the game's own files apart by what they hold, whatever they are called."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from skirmish.content.exports import both_ends, export_kind
from skirmish.content.problems import BadFile, Problem
from skirmish.content.reading import parse_toml, read_text

FileKind = Literal["map", "loadout", "campaign", "save", "run"]

_HOW_TO_USE: dict[FileKind, str] = {
    "map": "Play it with `skirmish play`.",
    "loadout": "Give it to a side with `skirmish play --blue` or `--red`.",
    "campaign": "Play it with `skirmish campaign`, or try it with `skirmish sim --campaign`.",
    "save": "Resume it with `skirmish load`.",
    "run": "Resume it with `skirmish campaign`.",
}
_CAMPAIGN_KEYS = {"missions", "roster", "villains", "troops"}
_MAP_KEYS = {"grid", "blue", "red", "objective", "objectives", "legend"}


def kind_of(path: Path) -> FileKind | None:
    """None if it is not plainly of any kind. Whatever reads it then says what is wrong."""
    with suppress(OSError, BadFile):
        if not path.is_file() or export_kind(path):
            return None
        ends = both_ends(path)
        if ends.lstrip().startswith("{"):
            return _json_kind(ends)
        text = read_text(path)
        if path.suffix.lower() == ".txt" and not has_toml_keys(text):
            return "map"
        return _toml_kind({key.lower() for key in parse_toml(text, path)})
    return None


def has_toml_keys(text: str) -> bool:
    """A bare grid may hold an = too, but never a word before it and a quote or bracket after."""
    return bool(re.search(r"""\w\w[ \t]*+=[ \t]*+["'\[{]""", text))


def _json_kind(text: str) -> FileKind | None:
    if re.search(r'"run_format"\s*:', text):  # First, because a run holds saves.
        return "run"
    return "save" if re.search(r'"format"\s*:', text) else None


def _toml_kind(keys: set[str]) -> FileKind | None:
    # One of its keys is enough, unless it may be a stray one in a file of another kind.
    if len(keys & _CAMPAIGN_KEYS) > bool(keys & {"grid", "units", "blue", "red"}):
        return "campaign"
    if "grid" in keys and "units" not in keys:
        return "map"
    if "units" in keys and not keys & _MAP_KEYS:
        return "loadout"
    return None


def require_kind(path: Path, *wanted: FileKind) -> None:
    """Raises BadFile if the file is plainly of another kind."""
    kind = kind_of(path)
    if kind and kind not in wanted:
        raise wrong_kind(path, kind, *wanted)


def wrong_kind(name: Path | str, kind: FileKind, *wanted: FileKind) -> BadFile:
    return BadFile(
        name, Problem("", f"is a {kind}, not a {' or a '.join(wanted)}. {_HOW_TO_USE[kind]}")
    )
