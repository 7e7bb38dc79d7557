"""Editing the people of a map: where they stand, what they are called and when they come."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.content import library
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import naming, refusal, renamed
from skirmish.content.drafts.squad_edits import loadout_in, spare_name, with_unit
from skirmish.content.loadouts import read_loadout
from skirmish.content.missions import EFFECTS
from skirmish.content.packing import side_table
from skirmish.content.problems import BadFile, Keys
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import Entry, key_of
from skirmish.rules.deployment import Part
from skirmish.rules.model.units import SIDES, Side

LISTS: dict[Side, Keys] = {
    "blue": ("blue", "units"),
    "red": ("red", "units"),
    "neutral": ("bystanders",),
}


class Member(NamedTuple):
    side: Side
    number: int
    person: Person
    arrival: int | None = None
    """The number of the event that brings it on."""
    loadout: str = ""
    """The name of the file that it is in, if it is not written in the map."""

    @property
    def keys(self) -> Keys:
        return *LISTS[self.side], self.number

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def at(self) -> Square | None:
        return self.person.part.at

    @property
    def late(self) -> bool:
        return self.arrival is not None


def members(draft: MapDraft) -> list[Member]:
    """Those who are written in the map."""
    map_ = draft.unfinished
    lists = {side: cast.people for side, cast in map_.sides.items()}
    lists["neutral"] = map_.bystanders
    awaited = [set(map(key_of, event.arrive or ())) for event in map_.table.events]
    return [
        Member(
            side, number, it, next((n for n, due in enumerate(awaited) if due & it.labels), None)
        )
        for side, people in lists.items()
        for number, it in enumerate(people)
    ]


def everyone(draft: MapDraft) -> list[Member]:
    """Those of the sides' loadouts too."""
    return [*members(draft), *(member for side in SIDES for member in _filed(draft, side))]


def _filed(draft: MapDraft, side: Side) -> list[Member]:
    with suppress(BadFile):  # The status line reports a bad loadout.
        if path := library.loadout_path(draft.unfinished, side):
            people = (Person(Part(sheet), sheet.name) for sheet in read_loadout(path).sheets)
            return [Member(side, n, it, loadout=path.stem) for n, it in enumerate(people)]
    return []


def add(draft: MapDraft, side: Side, at: Square, like: Entry | None = None) -> Keys:
    """Put a new person on a square, and give its keys."""
    check_square(draft, at)
    keys = LISTS[side]
    name = spare_name([each.name for each in everyone(draft)])
    entry = {key: it for key, it in (like or {}).items() if key != "leader"}
    number = len(draft.checked(keys))
    entry = entry | {"name": name, "at": list(at)}
    draft.rewrite(with_unit(draft.source_for(keys), keys, number, entry))
    return *keys, number


def place(draft: MapDraft, member: Member, at: Square) -> None:
    """A loadout has no squares, so to place one of its units is to write them all into the map."""
    check_square(draft, at, member.late)
    source = _written_out(draft, member.side) if member.loadout else draft.source
    draft.rewrite(toml_edits.put(source, (*member.keys, "at"), list(at)))


def check_square(draft: MapDraft, at: Square, late: bool = False) -> None:
    board = draft.field.board
    if not board.grid.has(board.passable, at):
        raise refusal(draft, f"Nobody can stand there: it is {board.terrain(at).name}.", "")
    for other in members(draft):
        if other.at == at and not (late or other.late):
            raise refusal(draft, f"{other.name} is on that square already.", "")


def _written_out(draft: MapDraft, side: Side) -> str:
    keys = LISTS[side]
    filed = _filed(draft, side)
    table = side_table(replace(draft.unfinished, text=draft.source), side)
    source = toml_edits.put(draft.source_for(keys), (side, "name"), table["name"])
    source = toml_edits.put(source, (side, "description"), table.get("description"))
    source = toml_edits.put(source, (side, "loadout"), None)
    for number, unit in enumerate(table["units"][: len(filed)]):
        source = with_unit(source, keys, number, unit)
    for kind in "weapons", "armor":
        for own, columns in table.get(kind, {}).items():
            for column, value in columns.items():
                source = toml_edits.put(source, (side, kind, own, column), value)
    people = [*(each.person for each in filed), *draft.unfinished.sides[side].people]
    if loadout_in(source, keys, draft.place).sheets != tuple(it.part.sheet for it in people):
        raise refusal(draft, "has a weapon or armor with the id of one in its loadout.", side)
    return source


def remove(draft: MapDraft, member: Member) -> None:
    """An event that does nothing but bring it on goes too."""
    source = _without_arrival(draft, member) if comes_alone(draft, member) else draft.source
    draft.rewrite(toml_edits.remove(source, member.keys))


def rename(draft: MapDraft, member: Member, name: str) -> None:
    source = toml_edits.put(draft.source, (*member.keys, "name"), name)
    others = [each.person.labels for each in everyone(draft) if each != member]
    in_use = {key_of(member.person.group)}.union(*others)
    draft.rewrite(_carried(draft, source, member.name, name, in_use))


def rename_group(draft: MapDraft, old: str, new: str) -> None:
    source = draft.source
    in_use = set[str]()
    for each in everyone(draft):
        if key_of(each.person.group) == key_of(old):
            source = toml_edits.put(source, (*each.keys, "group"), new)
            in_use.add(key_of(each.name))
        else:
            in_use |= each.person.labels
    draft.rewrite(_carried(draft, source, old, new, in_use))


def _carried(draft: MapDraft, source: str, old: str, new: str, in_use: set[str]) -> str:
    """The mission follows a new name, unless somebody else still answers to the old one."""
    in_use = in_use.union(SIDES) - {""}
    if key_of(old) in in_use or not naming(source, "who", old):
        return source
    if key_of(new) in in_use:
        raise refusal(draft, "is in use, and the mission could not tell the two apart.")
    return renamed(source, "who", old, new)


def comes_alone(draft: MapDraft, member: Member) -> bool:
    """Whether an event brings on this one and nobody else."""
    if member.arrival is None:
        return False
    named = set(map(key_of, draft.checked(("events", member.arrival, "arrive"))))
    namesakes = [each for each in members(draft) if each.person.labels & named]
    return named == {key_of(member.name)} and namesakes == [member]


def delay(draft: MapDraft, member: Member, rounds: int) -> None:
    """Have it come after so many rounds, or with 0 be there from the start."""
    if member.arrival is None and rounds > 0:
        draft.append("events", {"when": "time", "round": rounds, "arrive": member.name})
    elif member.arrival is not None and rounds > 0:
        draft.put(("events", member.arrival, "round"), rounds)
    elif member.arrival is not None:
        draft.rewrite(_without_arrival(draft, member))


def _without_arrival(draft: MapDraft, member: Member) -> str:
    assert member.arrival is not None
    keys: Keys = "events", member.arrival
    does_more = toml_edits.found_in(draft.data, keys).keys() & set(EFFECTS) - {"arrive"}
    return toml_edits.remove(draft.source, (*keys, "arrive") if does_more else keys)
