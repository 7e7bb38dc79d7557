"""Finding maps and loadouts by name, and making a battle's setup from them."""

from collections.abc import Sequence
from os.path import isfile
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from skirmish.content.loadouts import Loadout, read_loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.problems import BadFile, Problem, suggestion
from skirmish.home import home, shipped
from skirmish.rules.deployment import NoRoom, deploy
from skirmish.rules.scene import RulesId
from skirmish.rules.setup import Setup
from skirmish.rules.units import Side

Shelf = Literal["maps", "loadouts", "saves"]

DEFAULT_MAP = "warehouse"
DEFAULT_LOADOUTS: dict[Side, str] = {"blue": "g-men", "red": "bootleggers"}

_SUFFIXES: dict[Shelf, tuple[str, ...]] = {
    "maps": (".toml", ".txt"),
    "loadouts": (".toml",),
    "saves": (".json",),
}


def key_of(name: str) -> str:
    """Names that differ only in letter case, or in how their accents are stored, are one."""
    return normalize("NFC", name).casefold()


def on_hand(shelf: Shelf, first: Sequence[Path] = ()) -> dict[str, Path]:
    """A shelf's files by bare name. Those in `first` hide the home's, which hide the shipped."""
    folders = [*first, home() / shelf] + [shipped() / shelf] * (shelf != "saves")
    found: dict[str, Path] = {}
    for folder in folders:
        for path in sorted(folder.glob("*")):
            if path.suffix.lower() in _SUFFIXES[shelf] and not path.name.startswith("."):
                found.setdefault(key_of(path.stem), path)
    return dict(sorted(found.items()))


def find(shelf: Shelf, name: str | Path, first: Sequence[Path] = ()) -> Path:
    """A file by its path or its bare name. Raises BadFile if there is none."""
    path, known = Path(name), on_hand(shelf, first)
    has_suffix = path.suffix.lower() in _SUFFIXES[shelf]
    bare = path.name == str(name)
    if has_suffix or not bare:
        for candidate in [*(folder / path for folder in first), path]:
            if isfile(candidate):  # noqa: PTH113 - unlike Path.is_file, it never raises
                return candidate
    key = key_of(path.stem if has_suffix else path.name)
    if bare and key in known:
        return known[key]
    likely = suggestion(key, known) or " `skirmish list` shows those on hand."
    raise BadFile(name, Problem("", f"there is no such {shelf.removesuffix('s')}.{likely}"))


def open_map(name: str | Path = DEFAULT_MAP) -> Map:
    return read_map(find("maps", name))


def loadout_path(map_: Map, side: Side) -> Path:
    """The loadout that a map names for a side, or else the default one."""
    name, folder = map_.blue if side == "blue" else map_.red, map_.path.parent
    if name is None:
        return find("loadouts", DEFAULT_LOADOUTS[side])
    try:
        path = find("loadouts", name, [folder, folder / ".." / "loadouts"])
        # A map and its loadout may well share a name.
        return path if path != map_.path else find("loadouts", name, [folder / ".." / "loadouts"])
    except BadFile as error:
        raise BadFile(map_.path, Problem(side, f'"{name}": {error.problems[0].cause}')) from None


def open_loadout(map_: Map, side: Side, name: str | Path | None = None) -> Loadout:
    return read_loadout(find("loadouts", name) if name else loadout_path(map_, side))


def muster(
    map_: Map,
    blue: Loadout,
    red: Loadout,
    rules: RulesId | None = None,
    fog: bool = True,
    seed: int = 0,
) -> Setup:
    try:
        return deploy(map_.field, blue.sheets, red.sheets, rules or map_.rules, fog, seed)
    except NoRoom as error:
        raise BadFile(map_.path, Problem("grid", f"{error}.")) from None


def prepare(
    map_name: str | Path = DEFAULT_MAP,
    blue: str | Path | None = None,
    red: str | Path | None = None,
    rules: RulesId | None = None,
    fog: bool = True,
    seed: int = 0,
) -> Setup:
    """A battle's setup from names or paths. What is left out comes from the map."""
    map_ = open_map(map_name)
    squads = open_loadout(map_, "blue", blue), open_loadout(map_, "red", red)
    return muster(map_, *squads, rules, fog, seed)
