"""The default mode: a cursor on the map, with the route to it and the odds from there."""

from functools import cached_property, partial

from skirmish import wording
from skirmish.board.paths import Route, walk_feet
from skirmish.board.squares import Mask, Square, compass, feet
from skirmish.narration import labels
from skirmish.rules.abilities import offered_abilities
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.reload import reload_refusal
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import way_to
from skirmish.rules.choices import arrived, legal_attacks, refusal
from skirmish.rules.model.actions import Move
from skirmish.rules.model.battlefield import MARKS
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.planning import bound_for, firm_agenda
from skirmish.tui.battle import outlook, panels, specials
from skirmish.tui.battle.cover_squares import cover_squares
from skirmish.tui.battle.enemy_attacks import Threat
from skirmish.tui.battle.guard_duty import alarm_rows, knock_out_from, noticed_on
from skirmish.tui.battle.incoming import Incoming, attack_text, escape_text, incoming
from skirmish.tui.battle.map_picture import draw_line_of_fire, mission_places
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.on_the_way import cornered_text, watchers_text
from skirmish.tui.battle.outlook_panel import SquareOutlook, outlook_rows
from skirmish.tui.battle.perils import Perils
from skirmish.tui.battle.reach import Reach
from skirmish.tui.battle.spent_turns import slots_to_reload
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.battle.warned_attacks import threatened_rows
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Row, Span, at_most, row, rule, wrap
from skirmish.tui.map.picture import Caption, Picture, Tint, danger

JOBS = {
    "knock": "Knock out", "ring": "Ring", "use": "Use", "work": "Work", "loot": "Pick up",
    "lead": "Lead", "seize": "Seize",
}  # fmt: skip
"""What the mission's key is called for each kind of action that it stands for."""
_FAR_FEET = 100
"""An objective further off than this gets a line that points the way."""
_GRAVE_CHANCE = 0.25
_ROOMY_ROWS = 20
"""A panel this high can spare a blank row, and need not choose between warnings and pace."""
_KEPT_FOR_THE_SQUARE = 6
"""The rows that warnings leave to the danger on the cursor's square."""


class Moving(Mode):
    cursor: Square

    def __init__(self, view: View, cursor: Square | None = None) -> None:
        super().__init__(view, cursor or view.me.at)
        self._first_cursor = self.cursor
        self._pace = self.rules.pace(view.me)
        self._ways: dict[Square, Route | Refusal] = {}
        self._warnings: dict[int, list[Row]] = {}
        self._last_cover: Square | None = None
        self._last_outlook: SquareOutlook | None = None

    def handle_command(self, command: Command) -> Answer | None:
        if command is Do.COVER:
            if not self._cover:
                return "No square with cover is within reach."
            # The best comes first, even if the cursor happens to be on a later one.
            goes_on = self.cursor in (self._last_cover, self._cover[0])
            self.cursor = cycled(self._cover, self.cursor, 1) if goes_on else self._cover[0]
            self._last_cover = self.cursor
            return self
        if command is not Do.CONFIRM:
            return super().handle_command(command)
        if self.view.unit_at(self.cursor) and isinstance(self._way, Refusal):
            return None  # Enter on a unit is for attacking it or listing its actions.
        return Move(self.cursor)

    @cached_property
    def _cover(self) -> list[Square]:
        """The best flank on each enemy, and then the squares with cover."""
        return list(dict.fromkeys([*self._reach.best_flanks, *cover_squares(self.view)]))

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self.view)

    @cached_property
    def _perils(self) -> Perils:
        return Perils(self.view, self.names)

    @cached_property
    def _incoming(self) -> list[Incoming]:
        return incoming(self.shown)

    @cached_property
    def _watched(self) -> Mask:
        return outlook.watched(self.view)

    @property
    def _way(self) -> Route | Refusal:
        if self.cursor not in self._ways:
            view = self.view
            budget = None if self.view.clocked else self._pace.run
            self._ways[self.cursor] = refusal(view, Move(self.cursor)) or way_to(
                view, view.me, self.cursor, budget
            )
        return self._ways[self.cursor]

    @cached_property
    def _can_reload(self) -> bool:
        return any(not reload_refusal(self.view.me, slot) for slot in self.view.me.hands)

    def _runs(self, way: Route) -> bool:
        return not self.view.clocked and way.cost > self._pace.walk

    def follow(self) -> list[Square]:
        """Until the cursor moves, new markers and the nearest enemy stay in view if they fit."""
        if self.cursor != self._first_cursor:
            return [self.cursor]
        here = self.view.me.at
        away = partial(feet, here)
        new = [unit.at for unit, time in self.view.markers.values() if time == self.view.time]
        nearest = sorted((enemy.at for enemy in self.view.enemies), key=away)[:1]
        return [*sorted(new, key=away, reverse=True), *nearest, here, self.cursor]

    def ground(self) -> list[Tint]:
        return self._reach.tints_for(self.cursor)

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        way = self._way
        unit = self.view.unit_at(self.cursor)
        if isinstance(way, Route):
            path = self.view.board.grid.mask(way.squares)
            picture.tints += [Tint(path, "path", "•"), danger(path & self._watched)]
        elif unit and unit.opposes(self.view.me):
            draw_line_of_fire(picture, self.view.me.at, unit.at)
        if gravest := self._outlook.gravest:
            self._point_out(picture, *gravest)

    def _point_out(self, picture: Picture, enemy: Unit, threat: Threat) -> None:
        """Say on the map which enemy is the worst danger to the square, if it is a grave one."""
        if threat.risk.drop >= _GRAVE_CHANCE:
            chance = wording.percent(threat.risk.drop)
            words = f"{chance} to drop {panels.short_name(self.names, self.view.me, 10)}"
            picture.captions.insert(0, Caption(enemy.at, words, "peril", brief=chance))

    def panel(self, width: int, height: int) -> list[Row]:
        view = self.view
        me = self.view.me
        way = self._way
        rows = panels.unit_rows(view, self.names, me, width)
        route = way if isinstance(way, Route) else None
        rows += self._incoming_rows(route, width, most=4 if height >= _ROOMY_ROWS else 2)
        warnings = self._warning_rows(width) + self._peril_rows(route, width)
        if height >= _ROOMY_ROWS or not warnings:
            lines = self._pace_text(), self._bearing(), self._halted_text()
            rows += [row(Span(line, "dim")) for line in lines if line]
        rows += at_most(warnings, max(2, height - len(rows) - _KEPT_FOR_THE_SQUARE))
        if height >= _ROOMY_ROWS:
            rows.append(())
        there = view.unit_at(self.cursor)
        if there and there.id != me.id:
            rows += [rule(width, f"{feet(me.at, there.at)}' away")]
            rows += panels.unit_rows(view, self.names, there, width)
            if there.opposes(me):
                rows += panels.kind_rows(there, width)
        else:
            rows += [rule(width, self._place())]
        for unit in view.units.values():
            if unit.at == self.cursor and not (unit.standing or unit.gone):
                rows += wrap(
                    f"{self.names.full[unit.id]}: {labels.fate(view, unit)}", width, unit.side
                )
        return rows + outlook_rows(self._outlook, width, height - len(rows))

    @property
    def _outlook(self) -> SquareOutlook:
        way = self._way if isinstance(self._way, Route) else None
        if self._last_outlook is None or self._last_outlook.way != way:
            self._last_outlook = SquareOutlook(self.view, way, way is not None and self._runs(way))
        return self._last_outlook

    def _incoming_rows(self, way: Route | None, width: int, most: int) -> list[Row]:
        rows = []
        for attack in self._incoming[:most]:
            rows += wrap(attack_text(self.shown, self.names, attack), width, "bad", indent=1)
            # A walk that follows other orders would not begin now.
            is_free = not firm_agenda(self.shown, self.shown.me)
            if way and is_free and attack.risk.unit.id == self.view.actor:
                rows += wrap(escape_text(self.shown, attack, way), width, "title")
        if more := self._incoming[most:]:
            rows.append(row(Span(f"…and {wording.count(len(more), 'more attack')}", "bad")))
        return rows

    def _warning_rows(self, width: int) -> list[Row]:
        if width not in self._warnings:
            rows = threatened_rows(self.view, self.names, width)
            self._warnings[width] = rows + alarm_rows(self.view, self.names, width)
        return self._warnings[width]

    def _halted_text(self) -> str:
        for unit in self.shown.friends:
            plan = self.shown.plan(unit)
            if plan.paused and any(isinstance(action, Move) for action in plan.actions):
                return "The dots show a halted walk"
        return ""

    def _peril_rows(self, way: Route | None, width: int) -> list[Row]:
        me = self.view.me
        if way:
            me = arrived(self.view, me, self.cursor, way.cost)
        warnings = self._perils.with_unit_as(me)
        return [each for text in warnings for each in wrap(text, width, "bad", indent=1)]

    def _pace_text(self) -> str:
        walk = walk_feet(self._pace.walk)
        run = walk_feet(self._pace.run)
        if self.view.clocked or not run:
            return ""
        if refusal(self.view, Watch()) is Refusal.RAN:
            return f"Run {run}' more"
        if not walk:
            return f"Stay and act, or run {run}'"
        return f"Walk {walk}', or run {run}'" if run > walk else f"Walk {walk}'"

    @cached_property
    def _nearest_mark(self) -> Square | None:
        field = self.view.field
        places = mission_places(self.view)
        place = places[0] if places else MARKS
        marks = field.board.grid.squares(field.squares_of(place))
        return min(marks, key=lambda at: feet(self.view.me.at, at), default=None)

    def _bearing(self) -> str:
        """The distance and direction to the objective, if it may be off the screen."""
        here = self.view.me.at
        mark = self._nearest_mark
        if mark is None or feet(here, mark) <= _FAR_FEET:
            return ""
        return f"◇ {feet(here, mark)}' to the {compass(here, mark)}"

    def _place(self) -> str:
        """A title for the square under the cursor."""
        view = self.view
        for unit, time in view.markers.values():
            if unit.at == self.cursor:
                return f"{self.names.full[unit.id]}, as of {labels.moment(view.rules, time)}"
        for noise in view.noises:
            if noise.at == self.cursor:
                return f"{noise.sound} heard about here"
        terrain = view.board.terrain(self.cursor)
        name = terrain.name
        for place in (*mission_places(view), *view.field.labels):
            if place.at and view.board.grid.has(view.field.squares_of(place), self.cursor):
                name = place_name(view.field, place)
                break
        return wording.listed(name, *labels.traits(terrain))

    def plan(self) -> PlannedAction | None:
        if isinstance(self._way, Refusal):
            return None
        return self.plan_for(Move(self.cursor), "you arrive")

    def prompt(self) -> Span:
        way = self._way
        there = self.view.unit_at(self.cursor)
        name = self.names.full[self.view.me.id]
        coming = bound_for(self.shown, self.cursor, self.view.me)
        if there and there.opposes(self.view.me):
            enemy = self.names.full[there.id]
            if legal_attacks(self.view, self.view.me, there):
                return Span(f"Attack {enemy}?")
            return Span(f"{name} has no shot at {enemy} from here.", "dim")
        if coming and there == self.view.me:
            return Span(f"{self.names.full[coming[0].id]} is heading for this square.", "bad")
        if there == self.view.me:
            return Span(f"{name}: move the cursor to a square, or choose an action.", "dim")
        if there and isinstance(way, Refusal):
            doing = "stands" if self.shown.units[there.id].at == there.at else "is going"
            return Span(f"{self.names.full[there.id]} {doing} there.", "dim")
        if isinstance(way, Refusal):
            return Span(way.value, "dim")
        return self._walk_prompt(way, coming)

    def _walk_prompt(self, way: Route, coming: list[Unit]) -> Span:
        timing = self.rules.timing(self.view, self.view.me, Move(self.cursor))
        verb = "Run" if self._runs(way) else "Walk"
        text = f"{verb} {walk_feet(way.cost)}'"
        text += f" in {wording.seconds(timing.lands)}." if timing else "."
        is_watched = self.view.board.grid.mask(way.squares) & self._watched
        if self._runs(way):
            reloads = slots_to_reload(self.view.me)
            text += " Only a reload can follow." if reloads else " That ends the turn."
        elif 0 <= self._pace.steady < way.cost and not is_watched:
            text += " One attack only."
        if is_watched:
            return Span(f"{text} {watchers_text(self.view, self.names, way)}", "bad")
        if noticed := noticed_on(self.view, self.names, way):
            return Span(f"{text} {noticed}", "bad")
        if not self._runs(way) and (knock := knock_out_from(self.view, self.names, self.cursor)):
            return Span(f"{text} {knock}", "good")
        if cornered := cornered_text(self.view, self.names, way):
            return Span(f"{text} {cornered}", "title")
        if coming:
            return Span(f"{text} {self.names.full[coming[0].id]} is going there too.", "bad")
        if flank := self._reach.flank_from(self.cursor):
            name = self.names.full[flank.attack.target]
            return Span(
                f"{text} Flanks {name}: {wording.percent(flank.risk.drop)} to drop.", "good"
            )
        return Span(text)

    @cached_property
    def _special_offers(self) -> Offers:
        """The keys that only some units, or some squares, have a use for."""
        view = self.view
        allowed = {it.kind for it in offered_abilities(view, view.me) if not refusal(view, it)}
        offers = [specials.offer(view)]
        if escapes(view, view.me):
            offers.append((Do.USE, "Get out"))
        elif job := next((words for kind, words in JOBS.items() if kind in allowed), None):
            offers.append((Do.USE, job))
        if "aid" in allowed:
            offers.append((Do.AID, "Aid"))
        elif "free" in allowed:
            offers.append((Do.AID, "Free"))
        if "drop" in allowed:
            offers.append((Do.CARRY, "Put down"))
        elif "carry" in allowed:
            offers.append((Do.CARRY, "Carry"))
        if "open" in allowed or "close" in allowed:
            offers.append((Do.DOOR, "Door"))
        if not refusal(view, Suppress(view.me.at)):
            offers.append((Do.SUPPRESS, "Suppress"))
        return offers

    @cached_property
    def _can_wait_for_a_friend(self) -> bool:
        """It is offered only in a fight, where the order matters."""
        view = self.view
        waits = Defer.offers(view, view.me) if view.enemies else []
        return any(not refusal(view, each) for each in waits)

    def offers(self) -> Offers:
        clocked = self.view.clocked
        return [
            (Do.CONFIRM, "Move") if isinstance(self._way, Route) else None,
            (Do.FIRE, "Fire"),
            *self._special_offers,
            (Do.COVER, "Flank" if self._reach.flanks else "Cover"),
            (Do.RELOAD, "Reload") if self._can_reload else None,
            (Do.WATCH, "Watch") if self.view.me.main else None,
            (Do.END, "Wait" if clocked else "End"),
            (Do.ACTIONS, "More"),
            (Do.AFTER, "After") if self._can_wait_for_a_friend else None,
            (Do.WAIT, "Idle") if clocked else None,
            (Do.THROW, "Grenade") if any(arm.loaded for arm in grenades(self.view.me)) else None,
            (Do.AMBUSH, "Ambush"),
            (Do.UNDO, "Undo"),
            (Do.HINT, "Tip"),
            (Do.OVERLAY, "Overlay"),
            (Do.INSPECT, "Inspect"),
            (Do.LOG, "Log"),
            (Do.OVERVIEW, "Map"),
            (Do.ZOOM, "Zoom"),
        ]
