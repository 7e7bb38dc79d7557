"""What `skirmish check` finds in a file of any kind."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from skirmish.board.paths import route, walk_feet
from skirmish.campaign.checks import campaign_flaws
from skirmish.campaign.progress import progress_of
from skirmish.content import library
from skirmish.content.campaign_files import with_its_files
from skirmish.content.campaigns import patched_campaign
from skirmish.content.flaws import flaws
from skirmish.content.idle_keys import spare_leaders
from skirmish.content.loadouts import Loadout, read_loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.missions import labels_used
from skirmish.content.points import LOADOUT_RULES, squad_points
from skirmish.content.problems import BadFile, BadFiles, Problem, collecting
from skirmish.content.reading import parse_toml, read_text
from skirmish.content.rules_names import rules_name
from skirmish.content.stat_blocks import descending_armor
from skirmish.content.validation import key_of
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import SIDES, Side
from skirmish.saves.encoding import summarize
from skirmish.saves.runs import read_run, run_paths
from skirmish.saves.store import read_save
from skirmish.wording import count


class FileReport(NamedTuple):
    facts: dict[str, object]
    """What --json prints."""
    words: list[str]
    """The lines that are printed otherwise."""


def examine(name: str) -> FileReport:
    """Find and check a map, loadout, campaign, save or run. Raises BadFile."""
    path = _find(name)
    match library.likeliest_kind(path):
        case "map":
            return _map(read_map(path))
        case "loadout":
            return _loadout(read_loadout(path))
        case "campaign":
            return _campaign(path)
        case "save":
            return _save(path)
        case "run":
            return _run(path)


def _find(name: str) -> Path:
    for shelf in library.SHELVES:
        if path := library.locate(shelf, name):
            return path
    for path in run_paths():
        if key_of(path.stem) == key_of(name):
            return path
    known = [key for shelf in library.SHELVES for key in library.on_hand(shelf)]
    raise library.not_found("map, loadout, campaign or save", name, known)


def _map(map_: Map) -> FileReport:
    field = map_.field
    width, height = map_.field.board.grid
    squads = _named_squads(map_)
    walk = _feet_between_starts(field)
    way = "no way from start to start" if walk is None else f"{walk}' from start to start"
    words = [f'map "{field.name}", {width}x{height}, {map_.kind}, {way}']
    if map_.table.as_written:
        words[0] += ", as written"
    for side, squad in squads.items():
        line = f"{side}: {_squad(squad, map_.table.rules)}, {library.origin(map_, squad)}"
        late = sum(it.copies for it in map_.sides[side].people if it.labels & map_.table.awaited)
        if late:
            line += f"; {late} more to come later"
        words.append(line)
    if alarm := field.alarm:
        bell = "a bell" if alarm.bell else "no bell"
        words.append(f"alarm: {alarm.side}'s, full at {alarm.full}, with {bell}")
    facts: dict[str, object] = {
        "kind": "map",
        "name": field.name,
        "width": width,
        "height": height,
        "walk_feet": walk,
        "points": {
            side: squad_points(squad.sheets, map_.table.rules) for side, squad in squads.items()
        },
        "squad_files": {side: list(map(str, squad.files)) for side, squad in squads.items()},
    }
    files = [map_.path, *(path for squad in squads.values() for path in squad.files)]
    return _with_flaws(facts, words, flaws(map_) + _armor_flaws(files))


def _named_squads(map_: Map) -> dict[Side, Loadout]:
    """The loadouts that the map names. They must be valid, and have room to deploy."""
    errors: list[BadFile] = []
    squads = {}
    for side, (table, people) in map_.sides.items():
        with collecting(errors):
            if table.loadout or people:
                squads[side] = library.open_loadout(map_, side)
    if errors:
        raise BadFiles(*errors)
    nobody = Loadout("", "", ())
    # With a squad missing, a mission that names units can't be set up.
    if len(squads) == len(SIDES) or not labels_used(map_):
        library.make_setup(map_, squads.get("blue", nobody), squads.get("red", nobody))
    return squads


def _feet_between_starts(field: Battlefield) -> int | None:
    blue, red = (next(field.board.grid.squares(field.starts[side])) for side in SIDES)
    way = route(field.board, blue, field.board.grid.bit(red))
    return walk_feet(way.cost) if way else None


def _loadout(loadout: Loadout) -> FileReport:
    figures = {"units": len(loadout.sheets), "points": squad_points(loadout.sheets, LOADOUT_RULES)}
    facts = {"kind": "loadout", "name": loadout.name, **figures}
    words = [f"loadout {_squad(loadout, LOADOUT_RULES)}"]
    return _with_flaws(facts, words, [*spare_leaders(loadout.sheets), *_armor_flaws(loadout.files)])


def _armor_flaws(files: Iterable[Path]) -> list[str]:
    """Only a file's own text tells a bare armor class from one that is written both ways."""
    tables = [
        parse_toml(read_text(it), it) for it in dict.fromkeys(files) if it.suffix.lower() != ".txt"
    ]
    return list(descending_armor(tables))


def _with_flaws(facts: dict[str, object], words: list[str], found: list[str]) -> FileReport:
    if found:
        facts = facts | {"flaws": found}
    return FileReport(facts, words + [f"! {flaw}" for flaw in found])


def _squad(loadout: Loadout, rules: RulesId) -> str:
    units = count(len(loadout.sheets), "unit")
    kinds = Counter(sheet.kind for sheet in loadout.sheets if sheet.kind)
    if kinds:
        units += f" ({', '.join(f'{kind} x{many}' for kind, many in kinds.items())})"
    return f'"{loadout.name}", {units}, {squad_points(loadout.sheets, rules)} points under {rules}'


def _campaign(path: Path) -> FileReport:
    problems: list[Problem] = []
    text = with_its_files(path)
    campaign = patched_campaign(text, path, problems)
    found = [*campaign_flaws(campaign, problems), *descending_armor(parse_toml(text, path))]
    table = campaign.table
    facts = {
        "kind": "campaign",
        "name": table.name,
        "battles": campaign.battles,
        "missions": len(table.missions),
    }
    size = f"{campaign.length_in_words}, {count(len(table.missions), 'mission')}"
    words = f'campaign "{table.name}", {rules_name(table)}, {size}'
    return _with_flaws(facts, [words], found)


def _run(path: Path) -> FileReport:
    file = read_run(path)
    for chapter in range(len(file.run.story)):
        file.replay(chapter)  # Raises BadFile if that battle's record is damaged.
    name = file.campaign.table.name
    progress = progress_of(file.campaign, file.run)
    facts = {"kind": "run", "name": path.stem, "campaign": name, "finished": bool(file.run.ending)}
    return FileReport(facts, [f'run of "{name}", {file.run.terms}, {progress}'])


def _save(path: Path) -> FileReport:
    summary = summarize(read_save(path))
    facts = {"kind": "save", "name": path.stem, "map": summary.map_name, "rules": summary.rules}
    rules = rules_name(summary)
    words = f'save on "{summary.map_name}", {rules}, {summary.sides}, {summary.progress}'
    return FileReport(
        {**facts, "as_written": summary.as_written, "finished": summary.finished}, [words]
    )
