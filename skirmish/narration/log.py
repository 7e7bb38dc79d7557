"""The log: witnessed events as short sentences, each with its arithmetic."""

from functools import singledispatchmethod

from skirmish import wording
from skirmish.board.paths import walk_feet
from skirmish.narration import labels
from skirmish.narration.log_lines import LogLine, RollsLine, Weight, WoundsLine
from skirmish.narration.names import names_in
from skirmish.rules.check.objectives import OBJECTIVES
from skirmish.rules.model import clock_events as clock
from skirmish.rules.model import events as ev
from skirmish.rules.model import round_events as d20
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.view import View

_CHECKS = {
    "morale": ("2d6", "holds steady", "loses nerve"),
    "reload": ("Dex check", "keeps the load going", "fumbles"),
    "dodge": ("Dex check", "ducks the worst of it", "can't duck"),
    "parry": ("d100", "parries", "fails to parry"),
}
_ARM_EVENTS: dict[type[ev.ArmEvent], str] = {
    ev.Jammed: "{name}'s {weapon} jams.",
    ev.JamCleared: "{name} clears the {weapon}.",
    ev.Unhooked: "{name} unhooks the {weapon}.",
    ev.Broke: "{name}'s {weapon} breaks.",
    d20.LoadBegun: "{name} half loads the {weapon}: one more turn will finish it.",
    d20.LoadFumbled: "{name} must start that load again.",
}


class Log:
    """Events that belong together, such as a shot, its roll and its wound, make one line."""

    def __init__(self, view: View) -> None:
        """`view` is the side's view before anything has happened."""
        self.lines: list[LogLine] = []
        self.news = 0
        """The index of the first line added since the player last decided."""
        self._view, self._unit_names = view, names_in(view)
        self._round = LogLine("")
        self._attack = ""
        """The opening of the sentence for the next roll."""
        self._turn_began = 0
        # The lines that later events may still add to.
        self._walks: dict[int, tuple[LogLine, int]] = {}
        self._roll_lines: dict[tuple[int, Chance], RollsLine] = {}
        self._d20_hit: RollsLine | None = None
        self._wounds: dict[int, WoundsLine] = {}
        self._steady: LogLine | None = None
        self._shaken: LogLine | None = None

        if view.field.description:
            self.note(view.field.description, "plain")
        self.note(OBJECTIVES[view.field.objective].goal(view.field, view.side), "strong")

    def add(self, event: ev.Event, view: View) -> None:
        """`view` is the side's view just after the event."""
        if (len(view.units), len(view.roster)) != (len(self._view.units), len(self._view.roster)):
            self._unit_names = names_in(view)
        self._view = view
        self._tell(event)

    def mark_read(self) -> None:
        self.news = len(self.lines)

    @property
    def _time(self) -> int:
        return self._view.time

    @property
    def _names(self) -> dict[int, str]:
        return self._unit_names.full

    def note(self, text: str, weight: Weight = "heading") -> None:
        self.lines.append(LogLine(text, weight=weight, time=self._time))

    def _say(self, unit: int, text: str, detail: str = "", weight: Weight = "plain") -> LogLine:
        self._walks.pop(unit, None)
        self.lines.append(LogLine(text, detail, self._unit_names.sides[unit], weight, self._time))
        return self.lines[-1]

    def _say_unit_did(
        self, event: ev.UnitEvent, predicate: str, detail: str = "", weight: Weight = "plain"
    ) -> LogLine:
        """A sentence whose subject is the event's unit."""
        return self._say(event.unit, f"{self._names[event.unit]} {predicate}.", detail, weight)

    def _weapon(self, unit: int, slot: int) -> Weapon:
        return self._unit_names.sheets[unit].gear[slot].weapon

    @singledispatchmethod
    def _tell(self, event: ev.Event) -> None:
        """Add the event to the log. An event with no handler below adds nothing."""

    @_tell.register
    def _(self, event: d20.RoundBegan) -> None:
        self._walks.clear()
        self.note(f"Round {event.number}")
        self._round = self.lines[-1]

    @_tell.register
    def _(self, event: d20.InitiativeRolled) -> None:
        heading = self._round
        roll = f"{event.face}{event.bonus:+}" if event.bonus else str(event.face)
        heading.detail += ", " if heading.detail else "initiative: "
        heading.detail += f"{self._names[event.unit]} {roll}"

    @_tell.register
    def _(self, event: d20.TurnBegan) -> None:
        self._turn_began = len(self.lines)

    @_tell.register
    def _(self, event: d20.TurnEnded) -> None:
        self._roll_lines.clear()
        if self._turn_began == len(self.lines):
            self._say_unit_did(event, "stays put", weight="quiet")

    @_tell.register
    def _(self, event: ev.Fell) -> None:
        unit = self._view.units[event.unit]
        why = f" from shock, {unit.shock} of {unit.max_hp}" if unit.hp else ""
        self._say_unit_did(event, f"is down{why}", weight="strong")

    @_tell.register
    def _(self, event: d20.DrewLate) -> None:
        self.lines[-1].detail = f"{event.change:+} initiative, to use it this round"

    @_tell.register
    def _(self, event: ev.Joined) -> None:
        self._say(event.placement.id, f"{self._names[event.placement.id]} joins the battle.")

    @_tell.register
    def _(self, event: ev.Stepped) -> None:
        line, cost = self._walks.get(event.unit) or (self._say(event.unit, "", weight="quiet"), 0)
        line.text = f"{self._names[event.unit]} moves {walk_feet(cost + event.cost)}'."
        self._walks[event.unit] = line, cost + event.cost

    @_tell.register
    def _(self, event: clock.Finished) -> None:
        self._walks.pop(event.unit, None)

    @_tell.register
    def _(self, event: ev.Halted) -> None:
        why = "an enemy is in sight" if event.why == "sighting" else "the way is blocked"
        self._say_unit_did(event, f"stops: {why}")

    @_tell.register
    def _(self, event: ev.Sighted) -> None:
        self.note(f"{self._names[event.unit]} is sighted.", "quiet")

    @_tell.register
    def _(self, event: ev.DoorMoved) -> None:
        self.note("A door opens." if event.opened else "A door closes.", "quiet")

    @_tell.register
    def _(self, event: ev.Revealed) -> None:
        self.note("It has been too quiet: each side learns where the other is.", "strong")

    @_tell.register
    def _(self, event: ev.WatchSet) -> None:
        self._say_unit_did(event, "watches", weight="quiet")

    @_tell.register
    def _(self, event: ev.WatchSprung) -> None:
        text = f"{self._names[event.unit]}, on watch, catches {self._names[event.target]}."
        self._say(event.unit, text)

    @_tell.register
    def _(self, event: ev.Fired) -> None:
        name, weapon = self._names[event.unit], self._weapon(event.unit, event.slot)
        if weapon.kind in ("grenade", "thrown"):
            self._attack = f"{name} throws a {weapon.name}{' at' if weapon.shoots else ''}"
        else:
            how = "" if event.mode == "single" else f" ({wording.mode_name(event.mode)})"
            self._attack = f"{name} {'fires' if weapon.is_gun else 'shoots'}{how} at"

    @_tell.register
    def _(self, event: ev.Struck) -> None:
        self._attack = f"{self._names[event.unit]} strikes ({event.profile.lower()}) at"

    @_tell.register
    def _(self, event: ev.Rolled) -> None:
        target, key = event.chance.target, (event.unit, event.chance)
        if key not in self._roll_lines or not event.chance.against:
            opening = self._attack if target is None else f"{self._attack} {self._names[target]}"
            self._roll_lines[key] = RollsLine(self._say(event.unit, ""), opening)
            self._wounds.clear()
        self._roll_lines[key].add(event)
        self._d20_hit = self._roll_lines[key] if event.hits and event.chance.against else None
        self._attack = "…and at"

    @_tell.register
    def _(self, event: ev.Wounded) -> None:
        if self._d20_hit and event.cause in ("shot", "blow"):
            self._d20_hit.wound(event)
            return
        if event.unit not in self._wounds:
            self._wounds[event.unit] = WoundsLine(
                self._say(event.unit, ""), self._names[event.unit]
            )
        self._wounds[event.unit].add(event)

    @_tell.register
    def _(self, event: ev.Checked) -> None:
        die, passes, fails = _CHECKS[event.test]
        fire = f" {event.modifier:+} under fire" if event.modifier else ""
        detail = f"{die} {event.face}{fire} v {event.needs} or less"
        if event.test != "morale":
            self._say_unit_did(event, passes if event.passed else fails, detail)
        elif not event.passed:
            self._shaken = self._say_unit_did(event, fails, detail)
        elif self._view.units[event.unit].pinned:
            self._say_unit_did(event, "stays pinned", detail, "quiet")
        elif self._steady and self.lines[-1] is self._steady:
            names = self._steady.text.rsplit(" hold", 1)[0]
            self._steady.text = f"{names}, {self._names[event.unit]} hold steady."
            self._steady.detail += f"; {detail}"
        else:
            self._steady = self._say_unit_did(event, passes, detail, "quiet")

    @_tell.register
    def _(self, event: ev.Pinned) -> None:
        if self._shaken and self.lines[-1] is self._shaken:
            self._shaken.text = f"{self._shaken.text[:-1]}, and is pinned."
        else:
            self._say_unit_did(event, "is pinned")
        self._shaken = None

    @_tell.register
    def _(self, event: ev.Aimed) -> None:
        aims = "aims again" if event.aim > 1 else "aims"
        self._say_unit_did(event, f"{aims} at {self._names[event.target]}")

    @_tell.register
    def _(self, event: ev.AimLost) -> None:
        self._say(event.unit, f"{self._names[event.unit]}'s aim is lost.", weight="quiet")

    @_tell.register
    def _(self, event: ev.Drew) -> None:
        weapons = " and the ".join(self._weapon(event.unit, slot).name for slot in event.hands)
        self._say_unit_did(event, f"readies the {weapons}")

    @_tell.register
    def _(self, event: ev.Reloaded) -> None:
        weapon, hurry = self._weapon(event.unit, event.slot), " in a hurry" if event.hurried else ""
        self._say_unit_did(
            event, f"reloads the {weapon.name}{hurry}", wording.count(event.rounds, "round")
        )

    @_tell.register
    def _(self, event: ev.ArmEvent) -> None:
        name, weapon = self._names[event.unit], self._weapon(event.unit, event.slot)
        self._say(event.unit, _ARM_EVENTS[type(event)].format(name=name, weapon=weapon.name))

    @_tell.register
    def _(self, event: clock.Dropped) -> None:
        line, view = self._say_unit_did(event, f"gives up {labels.TASKS[event.task]}"), self._view
        # An enemy's reason may be something that only its side sees.
        if not view.fog or view.units[event.unit].side == view.side:
            line.text += f" {event.why}"

    @_tell.register
    def _(self, event: ev.Landed) -> None:
        fuse = wording.seconds(event.charge.due - self._time)
        self.note(f"A {event.charge.weapon.name} lands, with {fuse} on its fuse.", "strong")

    @_tell.register
    def _(self, event: ev.Exploded) -> None:
        weapon = event.charge.weapon
        self._wounds.clear()
        self.note(f"The {'shell' if weapon.effect == 'shell' else weapon.name} goes off.", "strong")

    @_tell.register
    def _(self, event: ev.Wrecked) -> None:
        self.note(
            f"The blast turns {wording.count(len(event.squares), 'square')} to rubble.", "plain"
        )

    @_tell.register
    def _(self, event: ev.SmokeChanged) -> None:
        self.note("Smoke billows out." if event.rose else "The smoke clears.", "plain")

    @_tell.register
    def _(self, event: ev.Scored) -> None:
        text = f"{event.side.title()} scores, and has {wording.count(event.points, 'point')}."
        self.lines.append(LogLine(text, "", event.side, "strong", self._time))

    @_tell.register
    def _(self, event: ev.Ended) -> None:
        self.note(labels.verdict(event.outcome), "strong")
