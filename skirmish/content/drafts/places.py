"""Editing a map's places, which are its areas and its labels."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.board.squares import Square
from skirmish.board.terrain import MARKED
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import entry_name, mentions, refusal, renamed
from skirmish.content.drafts.people import members
from skirmish.content.problems import Keys
from skirmish.content.validation import key_of

TABLES = "areas", "labels"
BELL = "alarm", "bell"


class Place(NamedTuple):
    table: str
    """One of `TABLES`."""
    name: str
    """As the file spells it."""
    corners: list[int]

    @property
    def keys(self) -> Keys:
        return self.table, self.name


def corner_squares(corners: list[int]) -> list[Square]:
    """The square in `[x, y]`, or the two in `[x, y, x, y]`."""
    return list(zip(corners[::2], corners[1::2], strict=True))


def places(draft: MapDraft) -> list[Place]:
    return [
        Place(table, name, corners)
        for table in TABLES
        for name, corners in draft.data.get(table, {}).items()
    ]


def add(draft: MapDraft, table: str, corners: list[int], name: str) -> None:
    _check_name(draft, name)
    draft.put((table, name.strip()), corners)


def rename(draft: MapDraft, place: Place, name: str) -> None:
    _check_name(draft, name, but=place)
    name = name.strip()
    source = toml_edits.rename(draft.source, place.keys, name)
    draft.rewrite(renamed(source, "area", place.name, name))


def change_kind(draft: MapDraft, place: Place, table: str) -> None:
    """Make an area a label, or a label an area."""
    _check_name(draft, place.name, but=place)
    source = toml_edits.put(draft.source, place.keys, None)
    draft.rewrite(toml_edits.put(source, (table, place.name), place.corners))


def _check_name(draft: MapDraft, name: str, but: Place | None = None) -> None:
    """Raises BadFile if the name is taken by any place other than `but`."""
    if key_of(name) == MARKED:
        raise refusal(draft, f"can't be {MARKED}, which stands for the marked ground.")
    if key_of(name) in [key_of(each.name) for each in places(draft) if each != but]:
        raise refusal(draft, "is already used by another area or label.")


def coordinates(draft: MapDraft) -> Iterator[tuple[str, Keys, list[int]]]:
    """For everything in the file that has coordinates, its name, its keys and the numbers."""
    for member in members(draft):
        if member.at:
            yield member.name, (*member.keys, "at"), list(member.at)
        for number, corner in enumerate(member.person.part.patrol):
            yield f"the round of {member.name}", (*member.keys, "patrol", number), list(corner)
    if bell := draft.validated(BELL):
        yield "the bell", BELL, bell
    for number, loot in enumerate(draft.validated(("loot",))):
        yield loot.name, ("loot", number, "at"), loot.at
    for place in places(draft):
        yield place.name, place.keys, place.corners
    for keys, value in mentions(draft.source, "area"):
        if isinstance(value, list):
            yield f"the area of {entry_name(keys)}", keys, value
