"""The player's settings, kept in `settings.toml` in the home folder."""

from collections.abc import Mapping
from os.path import isfile
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
from skirmish.atomic_write import write
from skirmish.content.problems import BadFile, Problem, quoted, suggestion
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.validation import AnyCase, Table, heading, validate
from skirmish.home import home
from skirmish.tui.kit.colors import ThemeId
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.key_names import key_named, shown
from skirmish.tui.kit.keys import BATTLE, Keymap, why_reserved

AnimationSpeed = Literal["slow", "normal", "fast", "instant"]
PAUSES: dict[AnimationSpeed, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
HOT_SEAT = "hot-seat"


def _opponent(name: str) -> str:
    known = [*LEVELS, HOT_SEAT]
    if name.lower() not in known:
        raise ValueError(f"should be one of {', '.join(known)}, not {quoted(name)}.")
    return name.lower()


class Settings(Table):
    theme: Annotated[ThemeId, AnyCase] = "dark"
    ascii: bool = False
    speed: Annotated[AnimationSpeed, AnyCase] = "normal"
    opponent: Annotated[str, AfterValidator(_opponent)] = DEFAULT_LEVEL
    """The one last chosen for a new battle."""
    keys: dict[str, Any] = Field(default_factory=dict)
    """The rebound keys, by command."""


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> tuple[Settings, BadFile | None]:
    """The valid settings, and an error that lists the invalid ones."""
    path = settings_path()
    problems = list[Problem]()
    try:
        data = parse_toml(read_text(path), path) if isfile(path) else {}  # noqa: PTH113
    except BadFile as error:
        return Settings(), error
    valid = {}
    for name, value in data.items():  # One at a time, so that a bad one spoils no other.
        if validate(Settings, {name: value}, problems):
            valid[name] = value
    settings = Settings.model_validate(valid)
    settings.keys = _valid_keys(settings.keys, problems)
    if problems:
        return settings, BadFile(path, *problems)
    return settings, None


def _valid_keys(typed: Mapping[str, object], problems: list[Problem]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for name, spelling in typed.items():
        try:
            keys[name] = _key_for(name, spelling, keys)
        except ValueError as error:
            problems.append(Problem(heading(("keys", name)), str(error)))
    for command, key in Keymap(BATTLE, keys).displaced.items():
        cause = f"has lost its key to another command, and is on {quoted(shown(key))} instead."
        problems.append(Problem(f"keys.{command.value}", cause))
    return keys


def _key_for(name: str, spelling: object, others: Mapping[str, str]) -> str:
    """The key that a setting binds to a command. Raises ValueError with the cause."""
    known = [each.value for each in BATTLE]
    if name not in known:
        raise ValueError(f"is not a command.{suggestion(name, known)}")
    key = key_named(spelling) if isinstance(spelling, str) else None
    if key is None:
        raise ValueError(f'{quoted(spelling)} is not a key, such as "p", "F5" or "Ctrl+F".')
    if cause := why_reserved(key, Do(name)):
        raise ValueError(cause)
    for other, its_key in others.items():
        if its_key == key:
            raise ValueError(f"{quoted(spelling)} is the key for {other} already.")
    return key


def write_changes(old: Settings, new: Settings) -> None:
    """Write just the values that differ, so all else in the file stays as it now is.

    Raises OSError, or BadFile rather than replace a file that is not TOML.
    """
    from skirmish.content.drafts.toml_edits import encoded_like, put  # tomlkit is slow to load.

    if new == old:
        return
    path = settings_path()
    text = ""
    original = b""
    if isfile(path):  # noqa: PTH113 - unlike Path.is_file, this never raises
        text = read_text(path)
        original = path.read_bytes()
    if not isinstance(parse_toml(text, path).get("keys", {}), dict):
        raise BadFile(path, Problem("keys", "should be a table."))
    if text and not text.endswith("\n"):
        text += "\n"
    before = _by_place(old)
    after = _by_place(new)
    for place in before | after:
        if before.get(place) != after.get(place):
            text = put(text, place, after.get(place))
    write(path, encoded_like(original, text))


def _by_place(settings: Settings) -> dict[tuple[str, ...], object]:
    """Each value by its place in the file, such as ("theme",) or ("keys", "fire")."""
    values = {(name,): value for name, value in settings.model_dump(exclude={"keys"}).items()}
    return values | {("keys", name): key for name, key in settings.keys.items()}
