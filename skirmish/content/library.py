"""Finding maps and loadouts by name, and making a battle's setup from them."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Literal

from skirmish.arguments import expect, one_of
from skirmish.content.battle_setup import build_setup, people_in, people_of, with_other_squad
from skirmish.content.file_kinds import FileKind, kind_of, require_kind, wrong_kind
from skirmish.content.loadouts import Loadout, LoadoutTable, Stock, read_loadout, stock_of
from skirmish.content.maps import Map, MapTable, read_map
from skirmish.content.missions import labels_used
from skirmish.content.problems import (
    MOST_PROBLEMS,
    UNSAFE,
    BadFile,
    BadFiles,
    Problem,
    collecting,
    printable,
    quoted,
    suggestion,
)
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import LONGEST_NAME, key_of
from skirmish.home import home, shipped
from skirmish.rules.deployment import NoRoom
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS

Shelf = Literal["maps", "loadouts", "campaigns", "saves"]
"""A kind of file, by the name of the folder that holds it."""

DEFAULT_MAP = "warehouse"
DEFAULT_LOADOUTS: dict[Side, str] = {"blue": "g-men", "red": "bootleggers"}

SHELVES: dict[Shelf, tuple[str, ...]] = {
    "maps": (".toml", ".txt"),
    "loadouts": (".toml",),
    "campaigns": (".toml",),
    "saves": (".json",),
}
"""The suffixes of each shelf's files."""
KINDS: dict[Shelf, FileKind] = {
    "maps": "map",
    "loadouts": "loadout",
    "campaigns": "campaign",
    "saves": "save",
}

_NOT_IN_NAMES = r'/\:*?"<>|'
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)

# Unlike Path.is_file and Path.is_dir, these never raise.
_is_file = os.path.isfile
_is_folder = os.path.isdir


class Crowded(BadFile):
    """A squad has no room to deploy."""


def files_in(folder: Path, shelf: Shelf, named: str | None = None) -> list[Path]:
    """A folder's files of one kind: all, or those that can be looked up by a name."""
    names = []
    with suppress(OSError):  # A missing or unreadable folder counts as empty.
        names = sorted(os.listdir(folder))  # noqa: PTH208 - a Path for each would be slow
    names = [it for it in names if it.lower().endswith(SHELVES[shelf]) and not it.startswith(".")]
    if named is not None:
        key = key_of(named)
        names = [it for it in names if key in _names(it)]
    paths = [folder / name for name in names]
    return [path for path in paths if _is_file(path)]


def on_hand(shelf: Shelf, first: Sequence[Path] = ()) -> dict[str, Path]:
    """A shelf's files by bare name. The folders in `first` win, then the home, then the game's."""
    found = {key_of(path.stem): path for path in reversed(_shelf_files(shelf, first))}
    return dict(sorted(found.items()))


def find(shelf: Shelf, name: str | Path, first: Sequence[Path] = ()) -> Path:
    """A file by its path or its bare name. Raises BadFile if there is none, or it is another kind.

    A path is taken from each folder in `first`, or else from the current folder.
    """
    kind = KINDS[shelf]
    if path := locate(shelf, name, first):
        require_kind(path, kind)
        return path
    other = kind_named(name)
    if other and other != kind:
        raise wrong_kind(name, other, kind)
    raise not_found(kind, name, [each.stem for each in _shelf_files(shelf, first)])


def locate(shelf: Shelf, name: str | Path, first: Sequence[Path] = ()) -> Path | None:
    """Like `find`, but it gives None if there is no such file, and does not check the kind."""
    path = Path(name)
    by_path = [folder / path for folder in first] or [path]
    by_name = _shelf_files(shelf, first, str(name))
    places = by_path + by_name if path.suffix.lower() in SHELVES[shelf] else by_name + by_path
    for place in places:
        if _is_file(place):
            return place
    return None


def kind_named(name: str | Path) -> FileKind | None:
    """The kind of file that is on hand under a bare name."""
    for shelf, kind in KINDS.items():
        if _shelf_files(shelf, (), str(name)):
            return kind
    return "run" if files_in(home() / "runs", "saves", str(name)) else None


def not_found(what: str, name: str | Path, known: Iterable[str]) -> BadFile:
    path = Path(name)
    if _is_folder(name):
        return BadFile(name, Problem("", f"is a folder, not a {what}."))
    likely = suggestion(path.stem, known) or " `skirmish list` shows what there is."
    if len(path.parts) > 1 and not path.suffix:
        likely += " A path must have the file's ending too."
    return BadFile(name, Problem("", f"there is no such {what}.{likely}"))


def _shelf_files(shelf: Shelf, first: Sequence[Path], named: str | None = None) -> list[Path]:
    folders = [*first, home() / shelf]
    if shelf != "saves":
        folders.append(shipped() / shelf)
    return [path for folder in folders for path in files_in(folder, shelf, named)]


def _names(file_name: str) -> set[str]:
    """The names by which a file can be looked up."""
    return {key_of(file_name.rpartition(".")[0] or file_name), key_of(file_name)}


def home_path(shelf: Shelf, name: str, suffix: str) -> Path:
    """Where a bare name is written: the home's file with that name in any case, or a new one."""
    path = home() / shelf / f"{name}{suffix}"
    if not _is_file(path):
        for other in files_in(path.parent, shelf):
            if key_of(other.name) == key_of(path.name):
                return other
    return path


def namesake(path: Path) -> Path | None:
    """The file on hand that a new one at this path would hide, or be hidden by."""
    if _is_file(path):
        return None
    names = _names(path.name)
    for shelf in SHELVES:
        if os.path.realpath(path.parent) == os.path.realpath(home() / shelf):
            for other in _shelf_files(shelf, ()):
                if _names(other.name) & names:
                    return other
    return None


def typed_path(typed: str) -> str:
    """A path as it is typed, or dragged into a terminal."""
    return os.path.expanduser(typed.strip().strip("'\""))  # noqa: PTH111 - Path's raises


def name_fault(name: str) -> str | None:
    """Why a typed name is not a safe file name on every system; None if it is."""
    if not name.strip() or len(name) > LONGEST_NAME:
        return f"A name takes 1 to {LONGEST_NAME} characters."
    if UNSAFE.search(name):
        return "A name can't hold a control character."
    if name.startswith(".") or set(name) & set(_NOT_IN_NAMES):
        return f"A name can't begin with a dot or hold any of {' '.join(_NOT_IN_NAMES)}"
    return device_fault(name)


def device_fault(name: str) -> str | None:
    if _DEVICE.fullmatch(name):
        return "Windows keeps that name for a device. Choose another."
    return None


def likeliest_kind(path: Path) -> FileKind:
    """What to read a file as, even a faulty one. Raises BadFile for TOML that can't be read."""
    if kind := kind_of(path):
        return kind
    if path.suffix.lower() == ".json":
        return "save"
    data = parse_toml(read_text(path), path)
    # Go by which kind's keys it has more of, so that a misspelled `grid` or `units` is reported.
    map_keys = len(data.keys() & MapTable.model_fields)
    loadout_keys = len(data.keys() & LoadoutTable.model_fields)
    if loadout_keys == map_keys and suggestion("units", list(data)[:MOST_PROBLEMS]):
        return "loadout"
    return "loadout" if loadout_keys > map_keys else "map"


def open_map(name: str | Path = DEFAULT_MAP) -> Map:
    return read_map(find("maps", name))


def loadout_path(map_: Map, side: Side) -> Path | None:
    """The loadout that a map names for a side, or else the default one. None if it needs none."""
    name = map_.sides[side].table.loadout
    folder = map_.path.parent
    if name is None:
        return None if map_.sides[side].people else find("loadouts", DEFAULT_LOADOUTS[side])
    near = Path(os.path.realpath(folder)).parent / "loadouts"
    path = locate("loadouts", name, [folder, near])
    # This map, or another beside it, may well share the loadout's name.
    hidden = path and (path == map_.path or (path.parent == folder and kind_of(path) == "map"))
    try:
        return find("loadouts", name, [near] if hidden else [folder, near])
    except BadFile as error:
        cause = f"{quoted(name)}: {error.problems[0].cause}"
        raise BadFile(map_.path, Problem(side, cause)) from None


def open_loadout(map_: Map, side: Side, name: str | Path | None = None) -> Loadout:
    """The named loadout, or else the map's own squad without those who come late."""
    if name:
        return read_loadout(find("loadouts", name))
    squad, _ = _own_squad(map_, side)
    return squad


def _own_squad(map_: Map, side: Side) -> tuple[Loadout, list[Person]]:
    path = loadout_path(map_, side)
    table, in_the_map = map_.sides[side]
    loadout = read_loadout(path) if path else Loadout(side.title(), "", ())
    people = people_of(map_, side, people_in(loadout))
    files = loadout.files
    if in_the_map:
        files += (map_.path,)
    squad = Loadout(
        table.name or loadout.name,
        table.description or loadout.description,
        tuple(each.part.sheet for each in people if not each.part.late),
        files,
    )
    return squad, people


def origin(map_: Map, squad: Loadout) -> str:
    """Which files a squad comes from, in words."""
    files = [
        "the map itself" if path == map_.path else printable(str(path)) for path in squad.files
    ]
    return f"from {' and '.join(files)}" if files else "made for this battle"


def _people_for(
    map_: Map, side: Side, squad: Loadout, keep_late: bool
) -> tuple[list[Person], bool]:
    """A side's people when it fields this squad, and whether that is the map's own squad."""
    try:
        own, people = _own_squad(map_, side)
    except BadFile:
        if map_.sides[side].people or labels_used(map_):
            raise
        # The map's own loadout is bad, but it is being replaced and the mission does not need it.
        return with_other_squad(map_, side, [], squad.sheets), False
    if own.sheets == squad.sheets:
        return people, True
    kept = [person for person in people if keep_late and person.part.late]
    replaced = [person for person in people if person not in kept]
    return with_other_squad(map_, side, replaced, squad.sheets) + kept, False


def make_setup(
    map_: Map,
    blue: Loadout,
    red: Loadout,
    rules: RulesId | None = None,
    fog: bool = True,
    seed: int = 0,
    as_written: bool | None = None,
    keep_late: bool = False,
) -> Setup:
    """The map chooses `rules` and `as_written` if they are None. Raises BadFile.

    With `keep_late`, another squad replaces only those who are there at the start.
    """
    blues, own_blue = _people_for(map_, "blue", blue, keep_late)
    reds, own_red = _people_for(map_, "red", red, keep_late)
    try:
        setup = build_setup(map_, {"blue": blues, "red": reds}, rules or map_.rules, fog, seed)
    except NoRoom as error:
        raise Crowded(map_.path, Problem("grid", f"{error}.")) from None
    if as_written is not None and as_written != setup.as_written:
        # The map was not balanced for this, so it is not the scenario that records are kept for.
        return replace(setup, as_written=as_written)
    if own_blue and own_red and map_.text:  # It is the scenario as its author wrote it.
        return replace(setup, scenario=printable(map_.path.stem))
    return setup


def prepare(
    map_name: str | Path = DEFAULT_MAP,
    blue: str | Path | None = None,
    red: str | Path | None = None,
    rules: RulesId | None = None,
    fog: bool = True,
    seed: int = 0,
    as_written: bool | None = None,
) -> Setup:
    """A battle's setup from names or paths. What is left out comes from the map.

    Raises BadFile with all that is wrong in all three files.
    """
    expect("map_name", map_name, str | os.PathLike, "a file's name or path")
    for side, name in zip(SIDES, (blue, red), strict=True):
        expect(side, name, str | os.PathLike | None, "a file's name or path")
    expect("fog", fog, Integral, "True or False")
    expect("seed", seed, Integral, "a whole number")
    if as_written is not None:
        expect("as_written", as_written, Integral, "True or False")
        as_written = bool(as_written)
    if rules is not None:
        rules = one_of(RULESETS, rules, "rules")
    errors: list[BadFile] = []
    map_ = None
    squads = []
    with collecting(errors):
        map_ = open_map(map_name)
    for side, name in zip(SIDES, (blue, red), strict=True):
        with collecting(errors):
            if map_:
                squads.append(open_loadout(map_, side, name))
            elif name:
                read_loadout(find("loadouts", name))
    if errors or map_ is None:
        raise BadFiles(*errors)
    return make_setup(map_, squads[0], squads[1], rules, bool(fog), int(seed), as_written)


def stock_in(name: str) -> Stock:
    """The weapons that a loadout's units, or a map's, may carry. Raises BadFile."""
    path = locate("loadouts", name) or locate("maps", name) or find("loadouts", name)
    require_kind(path, "loadout", "map")
    if likeliest_kind(path) == "map":
        data = parse_toml(read_map(path).text, path)
        squads = [data[side] for side in SIDES if isinstance(data.get(side), dict)]
    else:
        read_loadout(path)  # This reports any errors in it.
        squads = [parse_toml(read_text(path), path)]
    weapons = {key: it for squad in squads for key, it in squad.get("weapons", {}).items()}
    return stock_of({"weapons": weapons}, [])
