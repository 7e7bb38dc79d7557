"""The log: witnessed events as short sentences, each with its arithmetic."""

from functools import singledispatchmethod

from skirmish.board.paths import walk_feet
from skirmish.match.reel import Reel
from skirmish.narration import words
from skirmish.narration.lines import Line, Tries, Weight, Wounds
from skirmish.narration.roster import Roster
from skirmish.rules import events as ev
from skirmish.rules.d20 import events as d20
from skirmish.rules.odds import Chance
from skirmish.rules.percentile import events as clock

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
_UNIT_EVENTS: dict[type[ev.Event], tuple[str, Weight]] = {
    ev.WatchSet: ("{name} watches.", "quiet"),
    ev.AimLost: ("{name}'s aim is lost.", "quiet"),
}


class Narrator:
    """Events that belong together, such as a shot, its roll and its wound, make one line."""

    def __init__(self, roster: Roster, reel: Reel) -> None:
        self.lines: list[Line] = []
        self._roster = roster
        self._names = roster.names
        self._reel = reel
        self._attack = ""
        """The opening of the sentence for the next roll."""
        self._turn_began = 0
        # The lines that later events may still add to.
        self._walks: dict[int, tuple[Line, int]] = {}
        self._tries: dict[tuple[int, Chance], Tries] = {}
        self._d20_hit: Tries | None = None
        self._wounds: dict[int, Wounds] = {}
        self._steady: Line | None = None
        self._shaken: Line | None = None

    @property
    def _time(self) -> int:
        return self._reel.time

    def tell(self, event: ev.Event) -> None:
        """The reel must have just played the event."""
        self._word(event)

    def note(self, text: str, weight: Weight = "heading") -> None:
        self.lines.append(Line(text, weight=weight, time=self._time))

    def _say(self, unit: int, text: str, detail: str = "", weight: Weight = "plain") -> Line:
        self._walks.pop(unit, None)
        self.lines.append(Line(text, detail, self._roster.units[unit].side, weight, self._time))
        return self.lines[-1]

    def _weapon(self, unit: int, slot: int) -> str:
        return self._roster.units[unit].arms[slot].weapon.name

    @singledispatchmethod
    def _word(self, event: ev.Event) -> None:
        """Events that only keep the books get no words."""
        if isinstance(event, ev.UnitEvent) and type(event) in _UNIT_EVENTS:
            text, weight = _UNIT_EVENTS[type(event)]
            self._say(event.unit, text.format(name=self._names[event.unit]), weight=weight)

    @_word.register
    def _(self, event: d20.RoundBegan) -> None:
        self._walks.clear()
        self.note(f"Round {event.number}")

    @_word.register
    def _(self, event: d20.InitiativeRolled) -> None:
        heading = next(line for line in reversed(self.lines) if line.weight == "heading")
        roll = f"{event.face}{event.bonus:+}" if event.bonus else str(event.face)
        heading.detail += (
            f"{', ' if heading.detail else 'initiative: '}{self._names[event.unit]} {roll}"
        )

    @_word.register
    def _(self, event: d20.TurnBegan) -> None:
        self._turn_began = len(self.lines)

    @_word.register
    def _(self, event: d20.TurnEnded) -> None:
        self._tries.clear()
        if self._turn_began == len(self.lines):
            self._say(event.unit, f"{self._names[event.unit]} stays put.", weight="quiet")

    @_word.register
    def _(self, event: ev.Fell) -> None:
        unit = self._reel.view().units[event.unit]
        why = f" from shock, {unit.shock} of {unit.max_hp}" if unit.hp else ""
        self._say(event.unit, f"{self._names[event.unit]} is down{why}.", weight="strong")

    @_word.register
    def _(self, event: d20.DrewLate) -> None:
        self.lines[-1].detail = f"{event.change:+} initiative, to use it this round"

    @_word.register
    def _(self, event: ev.Stepped) -> None:
        line, cost = self._walks.get(event.unit) or (self._say(event.unit, "", weight="quiet"), 0)
        line.text = f"{self._names[event.unit]} moves {walk_feet(cost + event.cost)}'."
        self._walks[event.unit] = line, cost + event.cost

    @_word.register
    def _(self, event: clock.Finished) -> None:
        self._walks.pop(event.unit, None)

    @_word.register
    def _(self, event: ev.Halted) -> None:
        why = "an enemy is in sight" if event.why == "sighting" else "the way is blocked"
        self._say(event.unit, f"{self._names[event.unit]} stops: {why}.")

    @_word.register
    def _(self, event: ev.Sighted) -> None:
        self.note(f"{self._names[event.unit]} is sighted.", "quiet")

    @_word.register
    def _(self, event: ev.DoorMoved) -> None:
        self.note("A door opens." if event.opened else "A door closes.", "quiet")

    @_word.register
    def _(self, event: ev.Revealed) -> None:
        self.note("It has been too quiet: each side learns where the other is.", "strong")

    @_word.register
    def _(self, event: ev.WatchSprung) -> None:
        text = f"{self._names[event.unit]}, on watch, catches {self._names[event.target]}."
        self._say(event.unit, text)

    @_word.register
    def _(self, event: ev.Fired) -> None:
        name, weapon = (
            self._names[event.unit],
            self._roster.units[event.unit].arms[event.slot].weapon,
        )
        if weapon.kind in ("grenade", "thrown"):
            self._attack = f"{name} throws a {weapon.name}{' at' * weapon.shoots}"
        else:
            how = "" if event.mode == "single" else f" ({words.mode(event.mode)})"
            self._attack = f"{name} {'fires' if weapon.is_gun else 'shoots'}{how} at"

    @_word.register
    def _(self, event: ev.Struck) -> None:
        self._attack = f"{self._names[event.unit]} strikes ({event.profile.lower()}) at"

    @_word.register
    def _(self, event: ev.Rolled) -> None:
        target, key = event.chance.target, (event.unit, event.chance)
        if key not in self._tries or not event.chance.against:
            opening = self._attack if target is None else f"{self._attack} {self._names[target]}"
            self._tries[key] = Tries(self._say(event.unit, ""), opening)
            self._wounds.clear()
        self._tries[key].add(event)
        self._d20_hit = self._tries[key] if event.hits and event.chance.against else None
        self._attack = "…and at"

    @_word.register
    def _(self, event: ev.Wounded) -> None:
        if self._d20_hit and event.cause in ("shot", "blow"):
            self._d20_hit.wound(event)
            return
        if event.unit not in self._wounds:
            self._wounds[event.unit] = Wounds(self._say(event.unit, ""), self._names[event.unit])
        self._wounds[event.unit].add(event)

    @_word.register
    def _(self, event: ev.Checked) -> None:
        die, passes, fails = _CHECKS[event.test]
        fire = f" {event.modifier:+} under fire" * bool(event.modifier)
        text = f"{self._names[event.unit]} {passes if event.passed else fails}."
        detail = f"{die} {event.face}{fire} v {event.needs} or less"
        if event.test != "morale":
            self._say(event.unit, text, detail)
        elif event.passed and self._reel.view().units[event.unit].pinned:
            self._say(event.unit, f"{self._names[event.unit]} stays pinned.", detail, "quiet")
        elif event.passed and self._steady and self.lines[-1] is self._steady:
            names = self._steady.text.rsplit(" hold", 1)[0]
            self._steady.text = f"{names}, {self._names[event.unit]} hold steady."
            self._steady.detail += f"; {detail}"
        else:
            line = self._say(event.unit, text, detail, "quiet" if event.passed else "plain")
            self._steady, self._shaken = (line, None) if event.passed else (None, line)

    @_word.register
    def _(self, event: ev.Pinned) -> None:
        if self._shaken and self.lines[-1] is self._shaken:
            self._shaken.text = f"{self._shaken.text[:-1]}, and is pinned."
        else:
            self._say(event.unit, f"{self._names[event.unit]} is pinned.")
        self._shaken = None

    @_word.register
    def _(self, event: ev.Aimed) -> None:
        again = " again" * (event.aim > 1)
        self._say(
            event.unit, f"{self._names[event.unit]} aims{again} at {self._names[event.target]}."
        )

    @_word.register
    def _(self, event: ev.Drew) -> None:
        weapons = " and the ".join(self._weapon(event.unit, slot) for slot in event.hands)
        self._say(event.unit, f"{self._names[event.unit]} readies the {weapons}.")

    @_word.register
    def _(self, event: ev.ArmEvent) -> None:
        name, weapon = self._names[event.unit], self._weapon(event.unit, event.slot)
        if isinstance(event, ev.Reloaded):
            text = f"{name} reloads the {weapon}{' in a hurry' * event.hurried}."
            self._say(event.unit, text, words.count(event.rounds, "round"))
        else:
            self._say(event.unit, _ARM_EVENTS[type(event)].format(name=name, weapon=weapon))

    @_word.register
    def _(self, event: clock.Dropped) -> None:
        text = f"{self._names[event.unit]} gives up {words.TASKS[event.task]}. {event.why}"
        self._say(event.unit, text)

    @_word.register
    def _(self, event: ev.Landed) -> None:
        fuse = words.seconds(event.charge.due - self._time)
        self.note(f"A {event.charge.weapon.name} lands, with {fuse} on its fuse.", "strong")

    @_word.register
    def _(self, event: ev.Exploded) -> None:
        weapon = event.charge.weapon
        self._wounds.clear()
        self.note(f"The {'shell' if weapon.effect == 'shell' else weapon.name} goes off.", "strong")

    @_word.register
    def _(self, event: ev.Wrecked) -> None:
        self.note(
            f"The blast turns {words.count(len(event.squares), 'square')} to rubble.", "plain"
        )

    @_word.register
    def _(self, event: ev.SmokeChanged) -> None:
        self.note("Smoke billows out." if event.rose else "The smoke clears.", "plain")

    @_word.register
    def _(self, event: ev.Scored) -> None:
        text = f"{event.side.title()} scores, and has {words.count(event.points, 'point')}."
        self.lines.append(Line(text, "", event.side, "strong", self._time))

    @_word.register
    def _(self, event: ev.Ended) -> None:
        self.note(words.verdict(event.outcome), "strong")
