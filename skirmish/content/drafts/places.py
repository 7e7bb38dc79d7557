"""Editing a map's areas and labels, and moving all that has a square when the map is resized."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.board.terrain import MARKED
from skirmish.content.drafts import toml_edits
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import mentions, refusal, renamed
from skirmish.content.drafts.people import members
from skirmish.content.maps import area_of
from skirmish.content.problems import Keys
from skirmish.content.validation import key_of
from skirmish.rules.model.battlefield import Area

TABLES = "areas", "labels"


class Place(NamedTuple):
    table: str
    name: str
    """As the file spells it."""
    corners: list[int]

    @property
    def keys(self) -> Keys:
        return self.table, self.name

    @property
    def area(self) -> Area:
        return area_of(self.name, self.corners)


def places(draft: MapDraft) -> list[Place]:
    data = draft.data
    return [Place(table, *pair) for table in TABLES for pair in data.get(table, {}).items()]


def add(draft: MapDraft, table: str, corners: list[int], name: str) -> None:
    draft.put((table, _unused(draft, name)), corners)


def rename(draft: MapDraft, place: Place, name: str) -> None:
    name = _unused(draft, name, but=place)
    source = toml_edits.rename(draft.source, place.keys, name)
    draft.rewrite(renamed(source, "area", place.name, name))


def refile(draft: MapDraft, place: Place, table: str) -> None:
    """Make an area a label, or a label an area."""
    _unused(draft, place.name, but=place)
    source = toml_edits.put(draft.source, place.keys, None)
    draft.rewrite(toml_edits.put(source, (table, place.name), place.corners))


def _unused(draft: MapDraft, name: str, but: Place | None = None) -> str:
    if key_of(name) == MARKED:
        raise refusal(draft, f"can't be {MARKED}, which stands for the marked ground.")
    if key_of(name) in [key_of(each.name) for each in places(draft) if each != but]:
        raise refusal(draft, "is that of another area or label.")
    return name.strip()


def pinned(draft: MapDraft) -> Iterator[tuple[str, Keys, list[int]]]:
    """All that has coordinates: what to call it, its keys, and the numbers."""
    for member in members(draft):
        if member.at:
            yield member.name, (*member.keys, "at"), list(member.at)
    yield from ((place.name, place.keys, place.corners) for place in places(draft))
    for keys, value in mentions(draft.source, "area"):
        if isinstance(value, list):
            yield f"the area of {str(keys[0])[:-1]} {int(keys[1]) + 1}", keys, value
