"""The player's settings, kept in `settings.toml` in the home folder."""

from os.path import isfile
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from skirmish.content.problems import BadFile, Problem, quoted, suggestion
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.schema import AnyCase, Table, validate
from skirmish.home import home, write
from skirmish.tui.keys import BATTLE, RESERVED
from skirmish.tui.palettes import ThemeId

Speed = Literal["slow", "normal", "fast", "instant"]

PAUSES: dict[Speed, float] = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}


def _command(name: str) -> str:
    if name not in BATTLE:
        raise ValueError(f"{quoted(name)} is not a command.{suggestion(name, BATTLE)}")
    return name


def _key(key: str) -> str:
    if key in RESERVED:
        raise ValueError(f"{quoted(key)} is kept for lists and for the hand-over")
    if not (key.isprintable() and 0 < len(key) < 30):
        raise ValueError('should be a key\'s name, such as "p" or "f5"')
    return key


class Settings(Table):
    theme: Annotated[ThemeId, AnyCase] = "dark"
    ascii: bool = False
    speed: Annotated[Speed, AnyCase] = "normal"
    keys: dict[Annotated[str, AfterValidator(_command)], Annotated[str, AfterValidator(_key)]] = (
        Field(default_factory=dict)
    )


def settings_path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    """Raises BadFile."""
    path, problems = settings_path(), list[Problem]()
    settings = validate(Settings, parse_toml(_text(path), path), problems)
    if settings is None:
        raise BadFile(path, *problems)
    return settings


def write_settings(settings: Settings) -> None:
    """Keeps the player's comments. Raises OSError, or BadFile rather than replace a faulty file."""
    import tomlkit

    read_settings()
    document = tomlkit.parse(_text(settings_path()))
    document.update(settings.model_dump())
    write(settings_path(), tomlkit.dumps(document))


def _text(path: Path) -> str:
    return read_text(path) if isfile(path) else ""  # noqa: PTH113 - it never raises
