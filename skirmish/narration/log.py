"""The log: witnessed events as one short line for each action, with its dice kept apart."""

from functools import singledispatchmethod
from typing import NamedTuple

from skirmish import wording
from skirmish.board.paths import walk_feet
from skirmish.board.squares import Square, compass, feet
from skirmish.narration import jobs, labels, objectives
from skirmish.narration.log_lines import PINNED, SIGHTED, SUPPRESSED, AttackLine, LogLine, Weight
from skirmish.narration.names import names_in
from skirmish.narration.traces import Traces
from skirmish.narration.warnings import cry, kind_name
from skirmish.rules.abilities import SPECIALS
from skirmish.rules.abilities.specials.special import SpecialUsed
from skirmish.rules.abilities.warned import WARNED_ATTACKS
from skirmish.rules.model import clock_events as clock
from skirmish.rules.model import events as ev
from skirmish.rules.model import fate_events as fate
from skirmish.rules.model import ground_events as ground
from skirmish.rules.model import job_events as job
from skirmish.rules.model import mission_events as mission
from skirmish.rules.model import round_events as d20
from skirmish.rules.model import warning_events as warnings
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.kinds import KINDS, KindId
from skirmish.rules.model.scene import UNTOLD
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import SIDES
from skirmish.rules.model.view import Sound, View
from skirmish.rules.ruleset import RULESETS


class _CheckWords(NamedTuple):
    dice: str
    passes: str
    fails: str


_CHECKS = {
    "morale": _CheckWords("2d6", "holds steady", "is shaken"),
    "surrender": _CheckWords("2d6", "is cornered, but won't give up", "is cornered"),
    "rout": _CheckWords("2d6", "keeps the squad in the fight", "can't hold the squad"),
    "nerve": _CheckWords("2d6", "is not fooled", "bolts"),
    "hurl": _CheckWords("d20", "makes the throw", "can't make the throw"),
    "knockout": _CheckWords("d20", "is quick enough", "is too slow, and the guard twists away"),
    "leaderless": _CheckWords("2d6", "fights on without the officer", "sees the officer fall"),
    "reload": _CheckWords("d20", "keeps reloading", "fumbles the reload"),
    "dodge": _CheckWords("d20", "ducks the worst of it", "can't duck"),
    "parry": _CheckWords("d100", "parries", "fails to parry"),
}
_MODIFIER_REASONS = {"morale": "under fire", "surrender": "cornered", "rout": "for losses"}
_FATES = {
    "wounded": "will live",
    "dead": "bleeds to death",
    "captured": "is captured",
    "fled": "has fled the field",
    "withdrew": "gets away",
    "escaped": "gets out",
}
_RALLIES = {
    "time": "is no longer pinned",
    "sergeant": "is rallied",
    "defiance": "shakes off the pin",
    "trapped": "has no way out",
}
_SOUNDS = {
    "gunfire": "Gunfire is",
    "blast": "A blast is",
    "door": "A door is",
    "steps": "Steps are",
    "shout": "Someone has found a body or an intruder. The shout is",
}
_ALARM_CAUSES = {"shout": "A shout", "noise": "The noise", "bell": "The bell"}
_CHORES = ev.JamCleared, ev.Unhooked, d20.LoadBegun, d20.Follows
_LONGEST_PAUSE = 15
"""The most ticks between two steps of what is told as one walk."""

_HALTS = {
    "sighting": "an enemy is in sight",
    "blocked": "the way is blocked",
    "grenade": "a grenade has landed",
    "pinned": "the fire is too heavy",
}


def _check_words(test: str) -> _CheckWords:
    if test in _CHECKS:
        return _CHECKS[test]
    # An ability's own check. The event does not say which dice it used.
    check = f"an {test} check" if test.startswith(tuple("aeiou")) else f"a {test} check"
    return _CheckWords("the check", f"passes {check}", f"fails {check}")


class _Walk(NamedTuple):
    line: LogLine
    cost: int
    last_step_time: int


class _SharedLine(NamedTuple):
    """A line that says the same thing about several units."""

    line: LogLine
    names: list[str]


class Log:
    """Events that belong together, such as a shot, its roll and its wound, make one line."""

    def __init__(self, view: View) -> None:
        """`view` is the side's view before anything has happened."""
        self.lines: list[LogLine] = []
        self.news = 0
        """The index of the first line added since the player last decided."""
        self.traces = Traces()
        """What has happened on the map since then."""
        self.explored = view.visible()
        """All the ground that the side has had in sight."""
        self._view = view
        self._unit_names = names_in(view)
        self._round = LogLine("")
        self._clocked = view.clocked
        self._on_watch: int | None = None
        self._turn_began = 0
        self._heard: list[tuple[Sound, Square]] = []
        self._kinds_met: set[KindId] = {"trooper"}
        self._enemies_met: set[int] = set()
        # The lines that later events may still add to.
        self._walks: dict[int, _Walk] = {}
        self._attack: AttackLine | None = None
        self._blast: AttackLine | None = None
        self._sighted: _SharedLine | None = None
        self._woken: _SharedLine | None = None
        self._shaken: LogLine | None = None
        self._pinned: _SharedLine | None = None

        about = objectives.description(view.field.description, view.side)
        for story in (about, view.briefing):
            if story:
                self.note(story, "plain")
        self.note(objectives.goal(view, view.side), "strong")
        for each in view.objectives:
            if each.optional and each.side == view.side:
                self.note(f"Optional: {objectives.in_words(view, each)}", "plain")

    def add(self, event: ev.Event, view: View) -> None:
        """`view` is the side's view just after the event."""
        new_unit = len(view.units) != len(self._view.units)
        new_on_roster = len(view.roster) != len(self._view.roster)
        if new_unit or new_on_roster or isinstance(event, mission.ChangedSide):
            self._unit_names = names_in(view)
        if view.time != self._time or isinstance(event, ev.Stepped | d20.TurnBegan | d20.TurnEnded):
            self._attack = None
        self._heard = [(noise.sound, noise.at) for noise in self._view.noises]
        self._view = view
        self._tell(event)
        if isinstance(event, ev.Sighted | ev.Joined | d20.TurnBegan | clock.Asked):
            self._introduce_kinds()
        if isinstance(event, ev.Stepped | ev.Noticed | d20.TurnBegan | clock.Asked):
            self.explored |= view.visible()
        self.traces.add(event, view)

    def _introduce_kinds(self) -> None:
        """Say what each kind of enemy does, the first time that one is in sight."""
        for enemy in self._view.enemies:
            kind = enemy.sheet.kind
            if kind and kind not in self._kinds_met:
                self._kinds_met.add(kind)
                who = self._names[enemy.id]
                if kind_name(kind) not in who.casefold():
                    who += f", {kind_name(kind)}"
                self.note(f"{who}: {KINDS[kind].rule.description}", "plain")

    def mark_read(self) -> None:
        self.news = len(self.lines)
        self.traces = Traces()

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

    def _begin_attack(self, event: ev.UnitEvent, verb: str, means: str) -> None:
        """Open a line, unless the event is one more attack of the d20 volley just told."""
        if not self._is_in_volley(event.unit):
            name = self._names[event.unit]
            who = f"{name}, on watch," if self._on_watch == event.unit else name
            line = self._say(event.unit, "")
            self._attack = AttackLine(line, event.unit, name, f"{who} {verb}", means)
        self._on_watch = None

    def _is_in_volley(self, unit: int) -> bool:
        attack = self._attack
        if self._clocked or not attack or attack.by != unit or attack is self._blast:
            return False
        # A single shot is never part of a volley, though a snap shot may come just before one.
        return attack.is_on(self.lines[-1]) and not attack.means.endswith(", single")

    def _attack_on(self, unit: int) -> AttackLine | None:
        """The attack now being told, if it was aimed at the unit or hurt it."""
        if self._attack and self._attack.touches(unit):
            return self._attack
        return None

    def _add_pin_to_failed_check(self, name: str) -> None:
        """The last line is the failed check. Friends that fail together share one line."""
        line = self.lines[-1]
        before = self.lines[-2]
        together = (before.side, before.time) == (line.side, line.time)
        if (
            together
            and self._pinned
            and self._pinned.line is before
            and name not in self._pinned.names
        ):
            names = self._pinned.names
            before.text = f"{', '.join(names)} and {name} are shaken and pinned."
            before.subjects += (name,)
            before.detail += f"\n{self.lines.pop().detail}"
            self.news = min(self.news, len(self.lines))
            names.append(name)
        else:
            line.text = f"{name} is shaken and pinned."
            line.subjects = (name,)
            line.predicate = PINNED
            self._pinned = _SharedLine(line, [name])

    def _tell_in_its_own_words(self, event: ev.UnitEvent, weight: Weight = "plain") -> None:
        """Fill in the sentence that the event's class gives as `told`, if it gives one."""
        if not event.told:
            return
        words = {"unit": self._names[event.unit]}
        if hasattr(event, "slot"):
            words["weapon"] = self._weapon(event.unit, event.slot).name
        if hasattr(event, "target"):
            words["target"] = self._names.get(event.target, "someone")
        self._say(event.unit, event.told.format(**words), weight=weight)

    def _weapon(self, unit: int, slot: int) -> Weapon:
        return self._view.units[unit].arms[slot].weapon

    @singledispatchmethod
    def _tell(self, event: ev.Event) -> None:
        """Add the event to the log. An event with no handler below adds nothing."""

    @_tell.register
    def _tell_round_began(self, event: d20.RoundBegan) -> None:
        self._walks.clear()
        self.note(f"Round {event.number}")
        self._round = self.lines[-1]

    @_tell.register
    def _tell_initiative_rolled(self, event: d20.InitiativeRolled) -> None:
        heading = self._round
        roll = f"{event.face}{event.bonus:+}" if event.bonus else str(event.face)
        heading.detail += ", " if heading.detail else "initiative: "
        heading.detail += f"{self._names[event.unit]} {roll}"

    @_tell.register
    def _tell_turn_began(self, event: d20.TurnBegan) -> None:
        self._turn_began = len(self.lines)

    @_tell.register
    def _tell_turn_ended(self, event: d20.TurnEnded) -> None:
        if self._turn_began == len(self.lines):
            self._say_unit_did(event, "stays put", weight="quiet")

    @_tell.register
    def _tell_fell(self, event: fate.Fell) -> None:
        unit = self._view.units[event.unit]
        if unit.hp:
            down = "down from shock" if unit.shock >= unit.max_hp else "knocked out"
        elif event.fate == "dead":
            down = "dead"
        else:
            down = "down"
        if attack := self._attack_on(event.unit):
            attack.fall(event.unit, down)
        else:
            self._say_unit_did(event, f"is {down}", weight="strong")

    @_tell.register
    def _tell_met_fate(self, event: fate.MetFate) -> None:
        early = event.fate == "dead" and self._view.units[event.unit].dies_at > self._time
        words = "is left behind, bleeding" if early else _FATES[event.fate]
        self._say_unit_did(event, words, weight="strong")

    @_tell.register
    def _tell_panicked(self, event: fate.Panicked) -> None:
        self._say_unit_did(event, "breaks and runs", weight="strong")

    @_tell.register
    def _tell_rallied(self, event: fate.Rallied) -> None:
        weight: Weight = "quiet" if event.why == "time" else "plain"
        self._say_unit_did(event, _RALLIES[event.why], weight=weight)

    @_tell.register
    def _tell_wavered(self, event: fate.Wavered) -> None:
        if event.wavering:
            self.note("Your side is wavering, and may flee as the next round ends.", "strong")
        else:
            self.note("Your side has steadied.", "strong")

    @_tell.register
    def _tell_special_used(self, event: SpecialUsed) -> None:
        special = next(each for each in SPECIALS if each.kind == event.special)
        target = "" if event.target is None else self._names.get(event.target, "someone")
        self._attack = None
        weight: Weight = "strong" if event.special in WARNED_ATTACKS else "plain"
        self._say_unit_did(event, special.does.format(target=target), weight=weight)

    @_tell.register
    def _tell_woke(self, event: mission.Woke) -> None:
        name = self._names[event.unit]
        if self._woken and self._woken.line is self.lines[-1] and len(self.lines) > self.news:
            self._woken.names.append(name)
            self._woken.line.text = f"{wording.in_a_list(self._woken.names)} are alerted."
        else:
            self._woken = _SharedLine(self._say_unit_did(event, "is alerted"), [name])

    @_tell.register
    def _tell_warned(self, event: warnings.Warned) -> None:
        if event.of == "shout":  # An attack's warning is told as the special move that it is.
            guard = self._view.units[event.unit]
            self._say_unit_did(event, f"is about to {cry(guard)}", weight="strong")

    @_tell.register
    def _tell_warning_ended(self, event: warnings.WarningEnded) -> None:
        attack = WARNED_ATTACKS.get(event.of)
        unit = self._view.units[event.unit]
        self._attack = None
        if event.kept:
            self._say_unit_did(event, attack.deed if attack else f"{cry(unit)}s")
        elif attack and (attack.fails_as_it_falls or unit.fighting):
            self._say_unit_did(event, attack.failure, weight="strong")

    @_tell.register
    def _tell_alarm_rose(self, event: warnings.AlarmRose) -> None:
        alarm = self._view.field.alarm
        cause = _ALARM_CAUSES[event.cause]
        if alarm and event.level < alarm.full:
            self.note(f"{cause} raises the alarm to {event.level} of {alarm.full}.", "strong")
        else:
            self.note(f"{cause} sounds the full alarm.", "strong")

    @_tell.register
    def _tell_located(self, event: ev.Located) -> None:
        self.note(f"{self._names[event.unit]} is heard, and marked on the map.", "plain")

    @_tell.register
    def _tell_aided(self, event: fate.Aided) -> None:
        giver = "" if event.by == UNTOLD else f" by {self._names[event.by]}"
        result = "gets up" if event.hp else "will live"
        patient = self._view.units.get(event.unit)
        medic = self._view.units.get(event.by)
        could_rise = patient and medic and medic.has(Perk.REVIVES) and not patient.revived
        if patient and could_rise and not event.hp and self._view.unit_at(patient.at):
            result += ", but nobody can get up from under another"
        self._say_unit_did(event, f"is given first aid{giver}, and {result}", weight="strong")

    @_tell.register
    def _tell_took_weapon(self, event: fate.Took) -> None:
        self._say_unit_did(event, f"picks up a {self._weapon(event.unit, -1).name}")

    @_tell.register
    def _tell_heard(self, event: ground.Heard) -> None:
        at = event.noise.at
        friends = self._view.friends
        if friends and (event.noise.sound, at) not in self._heard:
            near = min(friends, key=lambda unit: feet(unit.at, at))
            where = f"about {feet(near.at, at)}' {compass(near.at, at)}"
            self.note(
                f"{_SOUNDS[event.noise.sound]} heard {where} of {self._names[near.id]}.", "minor"
            )

    @_tell.register
    def _tell_said(self, event: mission.Said) -> None:
        self.note(event.say, "story")

    @_tell.register
    def _tell_objective_settled(self, event: mission.Settled) -> None:
        objective = self._view.objective(event.objective)
        words = objectives.in_words(self._view, objective)
        how = "has met" if event.status == "met" else "has failed"
        text = f"{objective.side.title()} {how} an objective: {words}"
        self.lines.append(LogLine(text, "", objective.side, "strong", self._time))

    @_tell.register(job.WorkBegan)
    @_tell.register(job.Worked)
    def _tell_work(self, event: job.WorkBegan | job.Worked) -> None:
        objective = self._view.objective(event.objective)
        began = isinstance(event, job.WorkBegan)
        if began or objective.done % RULESETS[self._view.rules].ROUND == 0:
            text = jobs.work_news(self._view, objective, began)
            self.lines.append(LogLine(text, "", objective.side, "strong", self._time))

    @_tell.register
    def _tell_used(self, event: mission.Used) -> None:
        finishes = self._view.units[event.unit].held_condition(job.AT_WORK)
        self._say_unit_did(event, "finishes the job" if finishes else "sets to work")

    @_tell.register
    def _tell_loot_handled(self, event: job.LootHandled) -> None:
        self.note(jobs.loot_news(self._view, event.loot), "strong")

    @_tell.register
    def _tell_captive_handled(self, event: job.CaptiveHandled) -> None:
        captive = self._view.units.get(event.unit)
        if captive and captive.standing and captive.side == "neutral":
            self.note(jobs.captive_news(self._view, captive), "strong")

    @_tell.register
    def _tell_mopped_up(self, event: job.MoppedUp) -> None:
        self.note(f"With nobody left in the way, {event.side.title()} finishes the job.", "strong")

    @_tell.register
    def _tell_changed_side(self, event: mission.ChangedSide) -> None:
        does = f"joins {event.side.title()}" if event.side in SIDES else "stands aside"
        self._say(event.unit, f"{self._names[event.unit]} {does}.", weight="strong")

    @_tell.register(ground.Surveyed)
    @_tell.register(ground.TerrainChanged)
    def _tell_ground_changed(self, event: ground.Surveyed | ground.TerrainChanged) -> None:
        board = self._view.board
        if kinds := sorted({board.terrain(at).name for at in event.squares}):
            self.note(f"The ground has changed: {wording.listed(*kinds)}.", "plain")

    @_tell.register
    def _tell_drew_late(self, event: d20.DrewLate) -> None:
        self.lines[-1].detail = f"{event.change:+} initiative, to use it this round"

    @_tell.register
    def _tell_joined(self, event: ev.Joined) -> None:
        self._say(event.placement.id, f"{self._names[event.placement.id]} joins the battle.")

    @_tell.register
    def _tell_stepped(self, event: ev.Stepped) -> None:
        if event.cost == 0:  # The unit was pushed, and did not walk.
            return
        walk = self._walks.get(event.unit)
        if walk is None or self._time - walk.last_step_time > _LONGEST_PAUSE:
            walk = _Walk(self._say(event.unit, "", weight="quiet"), 0, self._time)
        walk = _Walk(walk.line, walk.cost + event.cost, self._time)
        self._walks[event.unit] = walk
        walk.line.text = f"{self._names[event.unit]} moves {walk_feet(walk.cost)}'."

    @_tell.register
    def _tell_task_finished(self, event: clock.Finished) -> None:
        if self._view.units[event.unit].side == self._view.side:
            self._walks.pop(event.unit, None)

    @_tell.register
    def _tell_halted(self, event: ev.Halted) -> None:
        # A sighting has a line of its own.
        weight: Weight = "quiet" if event.why == "sighting" else "minor"
        self._say_unit_did(event, f"stops: {_HALTS[event.why]}", weight=weight)

    @_tell.register
    def _tell_sighted(self, event: ev.Sighted) -> None:
        name = self._names[event.unit]
        last = self.lines[-1]
        unit = self._view.units[event.unit]
        if not unit.standing:
            self.note(f"{name} is found: {unit.fate}.", "quiet")
            return
        if self._sighted and self._sighted.line is last and len(self.lines) > self.news:
            if name not in self._sighted.names:
                last.text = f"{', '.join(self._sighted.names)} and {name} are sighted."
                self._sighted.names.append(name)
        else:
            self.note(f"{name} is sighted.", "quiet")
            self._sighted = _SharedLine(self.lines[-1], [name])
        line = self._sighted.line
        line.subjects = tuple(self._sighted.names)
        line.predicate = SIGHTED
        if event.unit not in self._enemies_met:
            self._enemies_met.add(event.unit)
            line.weight = "plain"
        elif event.news and line.routine:
            line.weight = "minor"

    @_tell.register
    def _tell_door_moved(self, event: ground.DoorMoved) -> None:
        if not self._clocked:
            self._walks.clear()
        self.note("A door opens." if event.opened else "A door closes.", "quiet")

    @_tell.register
    def _tell_revealed(self, event: ev.Revealed) -> None:
        self.note("It has been too quiet: each side learns where the other is.", "strong")

    @_tell.register
    def _tell_watch_set(self, event: ev.WatchSet) -> None:
        self._say_unit_did(event, "lies in ambush" if event.at else "watches", weight="quiet")

    @_tell.register
    def _tell_watch_sprung(self, event: ev.WatchSprung) -> None:
        if self._clocked:
            text = f"{self._names[event.unit]}, on watch, takes aim at {self._names[event.target]}."
            self._say(event.unit, text, weight="quiet")
        else:  # The shot follows at once.
            self._on_watch = event.unit

    @_tell.register
    def _tell_fired(self, event: ev.Fired) -> None:
        weapon = self._weapon(event.unit, event.slot)
        if weapon.kind in ("grenade", "thrown"):
            self._begin_attack(event, f"throws a {weapon.name}", "")
        elif event.mode == "suppress":
            rounds = wording.count(event.rounds, "round")
            self._begin_attack(event, "lays down suppressing fire", f"{weapon.name}, {rounds}")
            self.lines[-1].predicate = SUPPRESSED
        else:
            mode = wording.mode_name(event.mode)
            verb = "fires" if weapon.is_gun else "shoots"
            if mode == "full auto":
                verb += " full auto"
            self._begin_attack(event, verb, f"{weapon.name}, {mode}")
            # In a crowd, the first bullet may go to somebody else.
            there = [it for it in self._view.everyone() if it.at == event.at]
            target = there[0] if len(there) == 1 else None  # A walker may be passing a friend.
            if self._attack and target:
                self._attack.aim_at(target.id, self._names[target.id])

    @_tell.register
    def _tell_struck(self, event: ev.Struck) -> None:
        self._attack = None  # Each blow of a strike has a line of its own.
        sheet = self._unit_names.sheets.get(event.unit)
        if sheet and any(gear.weapon.attacks for gear in sheet.gear):
            self._begin_attack(event, f"strikes ({event.profile})", "")
        else:
            self._begin_attack(event, "strikes", event.profile)

    @_tell.register
    def _tell_rolled(self, event: ev.Rolled) -> None:
        if not self._attack or self._attack.by != event.unit or self._attack is self._blast:
            self._begin_attack(event, "fires", "")  # The attack began out of sight.
        assert self._attack
        target = event.chance.target
        if target is None:
            self._attack.roll(event, "", meant=True)
        else:
            units = self._view.units
            self._attack.roll(event, self._names[target], units[event.unit].opposes(units[target]))

    @_tell.register
    def _tell_wounded(self, event: ev.Wounded) -> None:
        attack = self._attack
        if attack and attack is self._blast:
            same_attack = event.cause in ("blast", "fragment")
        else:
            same_attack = attack is not None and (
                attack.by == event.by or attack.owes_a_wound(event.unit)
            )
        if not (attack and same_attack):
            attack = AttackLine(self._say(event.unit, ""), event.by)
            self._attack = attack
        attack.wound(event, self._names[event.unit])

    @_tell.register
    def _tell_checked(self, event: ev.Checked) -> None:
        words = _check_words(event.test)
        dice = f"{words.dice} rolls {event.face}"
        if event.modifier:
            dice += f" {event.modifier:+}"
            if event.test in _MODIFIER_REASONS:
                dice += f" {_MODIFIER_REASONS[event.test]}"
        dice += f", needing {event.needs} or less"
        result = words.passes if event.passed else words.fails
        attack = self._attack
        shaken = event.test == "morale" and not event.passed
        aimed_at = attack is not None and attack.aimed_at(event.unit)
        if attack and event.test in ("morale", "dodge", "parry") and (aimed_at or not shaken):
            attack.remark(f"{self._names[event.unit]} {result}: {dice}")
            if aimed_at and event.test == "parry" and event.passed:
                attack.result(event.unit, "parried")
        else:
            routine = event.passed and event.test in ("morale", "reload")
            line = self._say_unit_did(event, result, dice, "quiet" if routine else "plain")
            self._shaken = line if shaken else None

    @_tell.register
    def _tell_pinned(self, event: fate.Pinned) -> None:
        if self._shaken is self.lines[-1]:
            self._add_pin_to_failed_check(self._names[event.unit])
        elif attack := self._attack_on(event.unit):
            attack.result(event.unit, "pinned")
        else:
            self._say_unit_did(event, "is pinned")
        self._shaken = None

    @_tell.register
    def _tell_aimed(self, event: ev.Aimed) -> None:
        aims = "aims again" if event.aim > 1 else "aims"
        self._say_unit_did(event, f"{aims} at {self._names[event.target]}", weight="minor")

    @_tell.register
    def _tell_aim_lost(self, event: ev.AimLost) -> None:
        self._say(event.unit, f"{self._names[event.unit]}'s aim is lost.", weight="quiet")

    @_tell.register
    def _tell_drew(self, event: ev.Drew) -> None:
        weapons = " and the ".join(self._weapon(event.unit, slot).name for slot in event.hands)
        self._say_unit_did(event, f"readies the {weapons}", weight="quiet")

    @_tell.register
    def _tell_reloaded(self, event: ev.Reloaded) -> None:
        weapon = self._weapon(event.unit, event.slot)
        hurry = " in a hurry" if event.hurried else ""
        rounds = wording.count(event.rounds, "round")
        self._say_unit_did(event, f"reloads the {weapon.name}{hurry}", rounds, "quiet")

    @_tell.register
    def _tell_other_unit_event(self, event: ev.UnitEvent) -> None:
        self._tell_in_its_own_words(event, "quiet" if isinstance(event, _CHORES) else "plain")

    @_tell.register
    def _tell_broke(self, event: ev.Broke) -> None:
        if attack := self._attack_on(event.unit):
            attack.result(event.unit, f"{self._weapon(event.unit, event.slot).name} broken")
        else:
            self._tell_in_its_own_words(event)

    @_tell.register
    def _tell_condition_gained(self, event: ev.Gained) -> None:
        if words := CONDITIONS[event.condition].begins:
            self._say_unit_did(event, words)

    @_tell.register
    def _tell_condition_lost(self, event: ev.Lost) -> None:
        words = CONDITIONS[event.condition].ends
        if words and self._view.units[event.unit].standing:
            self._say_unit_did(event, words)

    @_tell.register
    def _tell_task_dropped(self, event: clock.Dropped) -> None:
        task = labels.task_in_words(event.task)
        view = self._view
        own = view.units[event.unit].side == view.side
        weight: Weight = "minor" if own and event.why != clock.CALLED_OFF else "quiet"
        line = self._say_unit_did(event, f"breaks off {task}", weight=weight)
        line.brief = line.text
        # An enemy's reason may be something that only its side sees.
        if own or not view.fog:
            line.text += f" {event.why}"

    @_tell.register
    def _tell_task_skipped(self, event: clock.Skipped) -> None:
        line = self._say_unit_did(
            event, f"skips {labels.task_in_words(event.task)}", weight="minor"
        )
        line.text += f" {event.why}"

    @_tell.register
    def _tell_landed(self, event: ev.Landed) -> None:
        fuse = wording.seconds(event.charge.due - self._time)
        self.note(f"A {event.charge.weapon.name} lands, with {fuse} on its fuse.", "strong")

    @_tell.register
    def _tell_exploded(self, event: ev.Exploded) -> None:
        weapon = event.charge.weapon
        self.note("", "strong")
        opening = f"The {'shell' if weapon.effect == 'shell' else weapon.name} goes off"
        self._blast = AttackLine(self.lines[-1], event.charge.by, "A blast", opening)
        self._attack = self._blast

    @_tell.register
    def _tell_wrecked(self, event: ground.Wrecked) -> None:
        if self._blast:
            self._blast.remark(f"{wording.count(len(event.squares), 'square')} turned to rubble")

    @_tell.register
    def _tell_smoke_changed(self, event: ground.SmokeChanged) -> None:
        self.note("Smoke billows out." if event.rose else "The smoke clears.", "plain")

    @_tell.register
    def _tell_scored(self, event: ev.Scored) -> None:
        text = f"{event.side.title()} scores, and has {wording.count(event.points, 'point')}."
        self.lines.append(LogLine(text, "", event.side, "strong", self._time))

    @_tell.register
    def _tell_ended(self, event: ev.Ended) -> None:
        self.note(labels.verdict(event.outcome), "strong")
