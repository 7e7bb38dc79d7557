"""A map's `[[objectives]]` and `[[events]]` as a mission, with every name in them looked up."""

from collections.abc import Iterator, Sequence
from math import ceil

from skirmish.board.squares import Square
from skirmish.board.terrain import MARKED
from skirmish.content.maps import TICKS_A_ROUND_OF_LIMIT, Map, area_of
from skirmish.content.problems import Keys, Problem, quoted, suggestion
from skirmish.content.scenario_tables import (
    LONGEST_TEXT,
    EventEntry,
    ObjectiveEntry,
    Person,
    PostingEntry,
    SideChangeEntry,
    TermsEntry,
    TerrainChangeEntry,
)
from skirmish.content.validation import composed, key_of
from skirmish.rules.model.battlefield import MARKS, START_GLYPHS, Area, Battlefield
from skirmish.rules.model.mission import (
    Cue,
    Loot,
    Mission,
    Objective,
    Posting,
    SideChange,
    Story,
    Terms,
    TerrainChange,
    Who,
)
from skirmish.rules.model.units import OTHER, SIDES, Placement
from skirmish.wording import in_a_list

TERMS: dict[str, tuple[str, ...]] = {
    "defeat": ("who", "count", "wanted"),
    "protect": ("who", "count"),
    "survive": ("round", "ticks"),
    "hold": ("area", "count"),
    "reach": ("who", "area", "count"),
    "get-out": ("who", "area", "count", "loot"),
    "rescue": ("who", "count", "led"),
    "use": ("who", "area", "work"),
    "destroy": ("area", "count", "work"),
    "story": (),
    "time": ("round", "ticks"),
    "down": ("who", "count"),
    "hurt": ("who", "count"),
    "dead": ("who", "count"),
    "in": ("who", "area", "count"),
    "out": ("who", "area", "count"),
    "seen": ("who", "count"),
    "used": ("who", "area"),
    "destroyed": ("area", "count"),
    "met": ("objective",),
    "alarm": ("count",),
}
"""The keys that each goal and each trigger takes."""
EFFECTS = "say", "arrive", "change_side", "change_terrain", "wake", "flee", "order", "meet", "fail"
_TERM_KEYS = "who", "area", "count", "round", "ticks", "objective", "work", "loot", "led", "wanted"
_NEED_WHO = "rescue", "down", "hurt", "dead", "seen"


def read_mission(
    map_: Map, people: Sequence[tuple[Person, Placement]], problems: list[Problem]
) -> Mission:
    """`people` pairs each of the map's people with its place in the setup."""
    reader = _Reader(map_, people, problems)
    loot = tuple(reader.loot(n) for n in range(len(map_.table.loot)))
    objectives = [reader.objective(n, entry) for n, entry in enumerate(map_.table.objectives)]
    late = {(unit.id, unit.side) for _, unit in people if unit.late}
    for each in objectives:
        # An objective that would give a secret away is kept secret too. A hold can't be, since
        # both sides see its score.
        names_a_late_unit = any((unit, each.side) in late for unit in each.terms.who.units)
        follows_a_secret = each.after is not None and objectives[each.after].secret
        if (names_a_late_unit or follows_a_secret) and each.goal != "hold":
            objectives[each.id] = each._replace(secret=True)
    cues = [reader.cue(n, entry) for n, entry in enumerate(map_.table.events)]
    blue, red = (Story(it.table.briefing, it.table.ending) for it in map_.sides.values())
    return Mission(tuple(objectives), tuple(cues), blue, red, loot=loot)


def labels_used(map_: Map) -> set[str]:
    """The names and groups that the objectives and events mention."""
    lists = [each.who for each in map_.table.objectives]
    for it in map_.table.events:
        lists += [it.who, it.arrive, it.wake, it.flee]
        lists += [each.who for each in (it.change_side, it.order) if each]
    return {key_of(name) for names in lists for name in names or ()} - set(SIDES)


class _Reader:
    """Turns a map's entries into the rules' values, and adds what is wrong to `problems`."""

    def __init__(
        self, map_: Map, people: Sequence[tuple[Person, Placement]], problems: list[Problem]
    ) -> None:
        self._table = map_.table
        self._field = map_.field
        self._people = people
        self._problems = problems
        self._entry: Keys = ()
        """The entry that is being read, such as ("events", 2)."""
        self._areas: dict[str, Area] = {}
        for title in "labels", "areas":
            for name, corners in getattr(map_.table, title).items():
                self._entry = title, name
                if key_of(name) in self._areas:
                    self._report("", "has the name of another area or label.")
                self._areas[key_of(name)] = self._on_the_map("", area_of(name, corners))

    def _report(self, key: str, cause: str) -> None:
        title, which = self._entry
        name = which + 1 if isinstance(which, int) else quoted(which)
        entry = f"{str(title).removesuffix('s')} {name}"
        keys = key.split(".") if key else []
        self._problems.append(Problem(", ".join([entry, *keys]), cause, (*self._entry, *keys)))

    def loot(self, number: int) -> Loot:
        self._entry = "loot", number
        *earlier, entry = self._table.loot[: number + 1]
        at = entry.at[0], entry.at[1]
        if not self._field.board.grid.holds(at):
            self._report("at", off_the_map(self._field, at))
        if key_of(entry.name) in [key_of(each.name) for each in earlier]:
            self._report("name", "is used by other loot.")
        return Loot(entry.name, at)

    def _loot_named(self, names: list[str]) -> tuple[int, ...]:
        known = [each.name for each in self._table.loot]
        numbers = {key_of(name): number for number, name in enumerate(known)}
        for name in names:
            if key_of(name) not in numbers:
                likely = suggestion(name, known)
                self._report("loot", f"{quoted(name)} is not the name of any [[loot]].{likely}")
        return tuple(dict.fromkeys(numbers[key_of(it)] for it in names if key_of(it) in numbers))

    def objective(self, number: int, entry: ObjectiveEntry) -> Objective:
        self._entry = ("objectives", number)
        side = entry.side
        whose = OTHER[side] if entry.goal == "defeat" else side
        terms = self._terms(entry, entry.goal, Who(whose, whose))
        loot = self._loot_named(entry.loot or [])
        terms = terms._replace(work=entry.work or 0, loot=loot, led=entry.led, wanted=entry.wanted)
        if entry.goal == "hold":
            terms = terms._replace(number=terms.number or self._field.points)
        for key, cause in self._objective_faults(number, entry, terms.who):
            self._report(key, cause)
        return Objective(
            number,
            side,
            entry.goal,
            terms,
            entry.text or "",
            entry.optional,
            entry.secret,
            self._objective_named("after", entry.after),
        )

    def _objective_faults(
        self, number: int, entry: ObjectiveEntry, who: Who
    ) -> Iterator[tuple[str, str]]:
        earlier = self._table.objectives[:number]
        if entry.name and key_of(entry.name) in [key_of(it.name or "") for it in earlier]:
            yield "name", "is used by another objective."
        later = self._table.objectives[number:]
        if entry.after and key_of(entry.after) in [key_of(it.name or "") for it in later]:
            yield "after", "should name an objective that is written before this one."
        if entry.loot and entry.who:
            yield "who", "does not go with `loot`, which anyone may carry out."
        if entry.goal == "story" and not entry.text:
            yield "text", "is missing. A story objective needs a description."
        if entry.goal == "rescue" and entry.who and who.side and not who.units:
            yield "who", "should name bystanders, not a side."
        if entry.goal == "hold":
            held = any((it.goal, it.side) == ("hold", entry.side) for it in earlier)
            if held or self._field.objective == "hold":
                yield (
                    "goal",
                    f"{entry.side} has ground to hold already, and can have only one hold.",
                )
            if entry.secret:
                yield "secret", "can't be true for a hold, since both sides see the score."

    def cue(self, number: int, entry: EventEntry) -> Cue:
        self._entry = "events", number
        if not any(getattr(entry, effect) for effect in EFFECTS):
            self._report("", f"does nothing. Give it one of {', '.join(EFFECTS)}.")
        if entry.tell and not entry.say:
            self._report("tell", "says who hears `say`, which is missing.")
        alarm = self._field.alarm
        if entry.when == "alarm" and alarm is None:
            self._report("when", "needs an [alarm] table in the map.")
        elif entry.when == "alarm" and alarm and (entry.count or 0) > alarm.full:
            self._report("count", f"is never reached, since the alarm is full at {alarm.full}.")
        arrive = self._who("arrive", entry.arrive)
        if arrive and arrive.side and not arrive.units:
            self._report("arrive", "should name units or a group, not a side.")
        return Cue(
            entry.when,
            self._terms(entry, entry.when, Who()),
            self._objective_named("objective", entry.objective),
            entry.say,
            entry.tell,
            arrive,
            self._side_change(entry.change_side) if entry.change_side else None,
            self._terrain_change(entry.change_terrain) if entry.change_terrain else None,
            self._who("wake", entry.wake),
            self._who("flee", entry.flee),
            self._posting(entry.order) if entry.order else None,
            self._objective_named("meet", entry.meet),
            self._objective_named("fail", entry.fail),
        )

    def _terms(self, entry: TermsEntry, kind: str, usual: Who) -> Terms:
        takes = TERMS[kind]
        given = entry.model_fields_set
        for key in _TERM_KEYS:
            if key in given and key not in takes:
                instead = f" It takes {in_a_list(list(takes))}." if takes else ""
                self._report(key, f"does not go with {quoted(kind)}.{instead}")
        for key, needed in (
            ("who", kind in _NEED_WHO),
            ("objective", kind == "met"),
            ("round", "round" in takes and "ticks" not in given),
        ):
            if needed and key not in given:
                self._report(key, f"is missing, and {quoted(kind)} needs it.")
        rounds = entry.round
        if rounds is None:
            rounds = ceil((entry.ticks or 0) / TICKS_A_ROUND_OF_LIMIT)
        ticks = entry.ticks
        if ticks is None:
            ticks = int(rounds * TICKS_A_ROUND_OF_LIMIT)
        return Terms(
            self._who("who", entry.who) or usual,
            self._area("area", entry.area) if "area" in takes else MARKS,
            entry.count or 0,
            rounds,
            ticks,
        )

    def _who(self, key: str, names: list[str] | None) -> Who | None:
        if not names:
            return None
        for side in SIDES:
            if len(names) == 1 and key_of(names[0]) == side:
                return Who(side, side)
        words = []
        units = []
        for name in names:
            found = [(it, unit) for it, unit in self._people if key_of(name) in it.labels]
            if not found and key_of(name) in SIDES:
                self._report(key, f"{quoted(name)} is a side, which can't be listed with others.")
            elif not found:
                known = [
                    label
                    for it, _ in self._people
                    for label in (it.name, it.group, it.role)
                    if label
                ]
                likely = suggestion(name, [*known, *SIDES])
                self._report(key, f"{quoted(name)} is not a unit or group in this map.{likely}")
            elif len({unit.side for it, unit in found if key_of(it.name) == key_of(name)}) > 1:
                self._report(key, f"{quoted(name)} is on more than one side. Give one a group.")
            words.append(found[0][1].sheet.name if len(found) == 1 else name)
            units += [unit.id for _, unit in found]
        return Who(in_a_list(words)[:LONGEST_TEXT], None, tuple(dict.fromkeys(units)))

    def _area(self, key: str, value: str | list[int] | None) -> Area:
        if isinstance(value, list):
            area = area_of("", value)
            corners = [f"{at[0]},{at[1]}" for at in area[1:] if at]
            name = corners[0] if corners[0] == corners[-1] else " to ".join(corners)
            return self._on_the_map(key, area._replace(name=name))
        if value is None or value.strip() == MARKED:
            if not self._field.marked:
                self._report(key, f"is missing, and the grid has no {MARKED} to stand for it.")
        elif key_of(value) in self._areas:
            return self._areas[key_of(value)]
        else:
            likely = suggestion(value, [area.name for area in self._areas.values()])
            self._report(key, f"{quoted(value)} is not in [areas] or [labels].{likely}")
        return MARKS

    def _on_the_map(self, key: str, area: Area) -> Area:
        if area.to and not self._field.board.grid.holds(area.to):
            self._report(key, off_the_map(self._field, area.to))
        return area

    def _objective_named(self, key: str, name: str | None) -> int | None:
        if not name:
            return None
        names = [key_of(each.name or "") for each in self._table.objectives]
        if key_of(name) not in names:
            known = [each for each in names if each]
            likely = suggestion(name, known) or " Give the objective that `name`."
            self._report(key, f"{quoted(name)} is not the name of an objective.{likely}")
            return None
        return names.index(key_of(name))

    def _side_change(self, entry: SideChangeEntry) -> SideChange:
        return SideChange(self._who("change_side.who", entry.who) or Who(), entry.to)

    def _terrain_change(self, entry: TerrainChangeEntry) -> TerrainChange:
        glyph = composed(entry.to)
        kinds = self._field.board.kinds
        allowed = [each for each in kinds if each not in (MARKED, *START_GLYPHS.values())]
        if glyph not in allowed:
            self._report("change_terrain.to", f"should be one of {' '.join(allowed)}")
        return TerrainChange(self._area("change_terrain.area", entry.area), glyph)

    def _posting(self, entry: PostingEntry) -> Posting:
        if entry.to == "attack" and entry.area is not None:
            self._report("order.area", 'goes only with "guard".')
        area = self._area("order.area", entry.area) if entry.to == "guard" else None
        return Posting(self._who("order.who", entry.who) or Who(), area)


def off_the_map(field: Battlefield, square: Square) -> str:
    x, y = square
    width, height = field.board.grid
    return f"{x},{y} is off the map, which runs from 0,0 to {width - 1},{height - 1}."
