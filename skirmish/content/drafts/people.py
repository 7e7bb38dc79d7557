"""Editing the people of a map: where they stand, what they are called and when they come."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from skirmish.board.paths import route
from skirmish.board.squares import Square
from skirmish.content import library
from skirmish.content.battle_setup import people_in
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import refusal, renamed, uses_of
from skirmish.content.drafts.squad_edits import loadout_in, spare_name, with_unit
from skirmish.content.loadouts import read_loadout
from skirmish.content.missions import EFFECTS
from skirmish.content.packing import side_table
from skirmish.content.problems import BadFile, Keys
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import Entry, key_of
from skirmish.rules.model.units import SIDES, Side

_LISTS: dict[Side, Keys] = {
    "blue": ("blue", "units"),
    "red": ("red", "units"),
    "neutral": ("bystanders",),
}
"""Where a map file lists the people of each side."""


class Member(NamedTuple):
    """One person of a map, and where in the files that person is written."""

    side: Side
    number: int
    """Its index in its side's list."""
    person: Person
    arrival: int | None = None
    """The index of the event at which it arrives, if it arrives late."""
    loadout: str = ""
    """The name of the loadout that it is in, if it is not written in the map."""

    @property
    def keys(self) -> Keys:
        return *_LISTS[self.side], self.number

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
    """The people who are written in the map file itself."""
    map_ = draft.unfinished
    lists = {side: cast.people for side, cast in map_.sides.items()}
    lists["neutral"] = map_.bystanders
    arriving = [{key_of(name) for name in event.arrive or ()} for event in map_.table.events]
    found = []
    for side, people in lists.items():
        for number, person in enumerate(people):
            events = [n for n, names in enumerate(arriving) if names & person.labels]
            found.append(Member(side, number, person, min(events, default=None)))
    return found


def everyone(draft: MapDraft) -> list[Member]:
    """The people in the map file, and then those in the sides' loadouts."""
    return [*members(draft), *_in_loadout(draft, "blue"), *_in_loadout(draft, "red")]


def _in_loadout(draft: MapDraft, side: Side) -> list[Member]:
    try:
        path = library.loadout_path(draft.unfinished, side)
        if path is None:
            return []
        people = people_in(read_loadout(path))
    except BadFile:  # The status line reports a bad loadout.
        return []
    return [Member(side, number, it, loadout=path.stem) for number, it in enumerate(people)]


def add(draft: MapDraft, side: Side, at: Square, like: Entry | None = None) -> Keys:
    """Put a new person on a square, as a copy of `like` if that is given. Returns its keys."""
    check_square(draft, at)
    entry = dict(like or {})
    entry.pop("leader", None)
    entry.pop("count", None)
    entry["name"] = spare_name([each.name for each in everyone(draft)])
    entry["at"] = list(at)
    keys = _LISTS[side]
    number = len(draft.validated(keys))
    draft.rewrite(with_unit(draft.source_for(keys), keys, number, entry))
    return *keys, number


def place(draft: MapDraft, member: Member, at: Square) -> None:
    """Put a person on a square. A loadout can't hold squares, so it is copied into the map."""
    check_square(draft, at, member.late)
    source = _with_loadout_copied_in(draft, member.side) if member.loadout else draft.source
    draft.rewrite(toml_edits.put(source, (*member.keys, "at"), list(at)))


def set_patrol(draft: MapDraft, member: Member, corners: Sequence[Square]) -> None:
    """A round takes the place of a post. With no corners, the person has no round."""
    source = draft.source
    if corners:
        source = toml_edits.put(source, (*member.keys, "facing"), None)
    patrol = [list(corner) for corner in corners]
    draft.rewrite(toml_edits.put(source, (*member.keys, "patrol"), patrol or None))


def extend_patrol(draft: MapDraft, member: Member, corner: Square) -> None:
    board = draft.field.board
    corners = member.person.part.patrol
    start = member.at
    if not (start and board.grid.holds(start) and route(board, start, board.grid.bit(corner))):
        raise refusal(draft, f"{member.name} can't walk there.", "")
    if corners[-1:] != (corner,):
        set_patrol(draft, member, [*corners, corner])


def check_square(draft: MapDraft, at: Square, late: bool = False) -> None:
    """Raises BadFile if nobody can be put there. A late arrival may share a square."""
    board = draft.field.board
    if not board.grid.has(board.passable, at):
        raise refusal(draft, f"Nobody can stand there: it is {board.terrain(at).name}.", "")
    for other in members(draft):
        if other.at == at and not (late or other.late):
            raise refusal(draft, f"{other.name} is on that square already.", "")


def _with_loadout_copied_in(draft: MapDraft, side: Side) -> str:
    """The text with the units, weapons and armor of a side's loadout in place of its name."""
    keys = _LISTS[side]
    copied = _in_loadout(draft, side)
    table = side_table(replace(draft.unfinished, text=draft.source), side)
    source = toml_edits.put(draft.source_for(keys), (side, "name"), table["name"])
    source = toml_edits.put(source, (side, "description"), table.get("description"))
    source = toml_edits.put(source, (side, "loadout"), None)
    for number, unit in enumerate(table["units"][: len(copied)]):
        source = with_unit(source, keys, number, unit)
    for kind in "weapons", "armor":
        for own_id, columns in table.get(kind, {}).items():
            for column, value in columns.items():
                source = toml_edits.put(source, (side, kind, own_id, column), value)
    people = [each.person for each in copied]
    people += draft.unfinished.sides[side].people
    before = tuple((person.part.sheet, person.copies) for person in people)
    if loadout_in(source, keys, draft.place).entries != before:
        raise refusal(draft, "has a weapon or armor with the same id as one in its loadout.", side)
    return source


def remove(draft: MapDraft, member: Member) -> None:
    """Remove a person, and any event whose only effect is that person's arrival."""
    source = _without_arrival(draft, member) if arrives_alone(draft, member) else draft.source
    draft.rewrite(toml_edits.remove(source, member.keys))


def rename(draft: MapDraft, member: Member, name: str) -> None:
    source = toml_edits.put(draft.source, (*member.keys, "name"), name)
    in_use = {key_of(member.person.group)}
    for each in everyone(draft):
        if each != member:
            in_use |= each.person.labels
    draft.rewrite(_renamed_in_mission(draft, source, member.name, name, in_use))


def rename_group(draft: MapDraft, old: str, new: str) -> None:
    source = draft.source
    in_use: set[str] = set()
    for each in everyone(draft):
        if key_of(each.person.group) == key_of(old):
            source = toml_edits.put(source, (*each.keys, "group"), new)
            in_use.add(key_of(each.name))
        else:
            in_use |= each.person.labels
    draft.rewrite(_renamed_in_mission(draft, source, old, new, in_use))


def _renamed_in_mission(draft: MapDraft, source: str, old: str, new: str, in_use: set[str]) -> str:
    """Put the new name in objectives and events, unless somebody else still has the old one."""
    in_use = in_use.union(SIDES) - {""}
    if key_of(old) in in_use or not uses_of(source, "who", old):
        return source
    if key_of(new) in in_use:
        raise refusal(
            draft, "is already in use, so objectives and events could not tell the two apart."
        )
    return renamed(source, "who", old, new)


def arrives_alone(draft: MapDraft, member: Member) -> bool:
    """Whether this person arrives late, by an event at which nobody else arrives."""
    if member.arrival is None:
        return False
    named = set(map(key_of, draft.validated(("events", member.arrival, "arrive"))))
    namesakes = [each for each in members(draft) if each.person.labels & named]
    return named == {key_of(member.name)} and namesakes == [member]


def set_arrival(draft: MapDraft, member: Member, rounds: int) -> None:
    """Make a person arrive after this many rounds. With 0, it is there from the start."""
    if member.arrival is None and rounds > 0:
        draft.append("events", {"when": "time", "round": rounds, "arrive": member.name})
    elif member.arrival is not None and rounds > 0:
        draft.put(("events", member.arrival, "round"), rounds)
    elif member.arrival is not None:
        draft.rewrite(_without_arrival(draft, member))


def _without_arrival(draft: MapDraft, member: Member) -> str:
    assert member.arrival is not None
    keys: Keys = "events", member.arrival
    event = toml_edits.found_in(draft.data, keys)
    if any(effect in event for effect in EFFECTS if effect != "arrive"):
        return toml_edits.remove(draft.source, (*keys, "arrive"))
    return toml_edits.remove(draft.source, keys)
