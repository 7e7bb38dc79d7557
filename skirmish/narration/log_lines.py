"""A line of the log, and the kind that grows as an attack's rolls and wounds come in."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from skirmish import wording
from skirmish.narration import labels
from skirmish.rules.model.chance import total
from skirmish.rules.model.events import Rolled, Wounded
from skirmish.rules.model.units import Side

Weight = Literal["quiet", "heading", "miss", "minor", "plain", "wound", "strong", "story"]
"""From the least important kind of line to the most."""


class Predicate(NamedTuple):
    """What a line says of its units, in a form that the next line may share."""

    of_one: str
    of_many: str


MISSED = Predicate("misses", "miss")
PINNED = Predicate("is pinned", "are pinned")
SIGHTED = Predicate("is sighted", "are sighted")
SUPPRESSED = Predicate("suppresses", "suppress")


@dataclass
class LogLine:
    text: str
    detail: str = ""
    """The dice and modifiers, a row for each kind of roll."""
    side: Side | None = None
    weight: Weight = "plain"
    time: int = 0
    brief: str = ""
    """A shorter wording, if it has one."""
    subjects: tuple[str, ...] = ()
    predicate: Predicate | None = None
    """With `subjects`, the gist of the line, if that is as simple as "Sal misses"."""

    @property
    def routine(self) -> bool:
        return self.weight in ("quiet", "heading")


@dataclass
class _Effect:
    """What one attack did to one unit."""

    name: str
    rolls: list[Rolled] = field(default_factory=list)
    wounds: list[Wounded] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    meant: bool = False
    """Whether the attack was meant for it. Bullets may also go to whoever stands close."""

    @property
    def struck(self) -> bool:
        return bool(self.wounds) or any(roll.hits for roll in self.rolls)


class AttackLine:
    """The one line for a volley, a blow or a blast, with all that it did."""

    def __init__(
        self, line: LogLine, by: int, who: str = "", opening: str = "", means: str = ""
    ) -> None:
        """`who` and `opening` are empty if the attacker was not seen. `means` names the weapon."""
        self.by = by
        self._who = who
        self._line = line
        self._opening = opening
        self._effects: dict[int | None, _Effect] = {}
        self.means = means
        self._remarks: list[str] = []
        self._write()

    def is_on(self, line: LogLine) -> bool:
        return self._line is line

    def touches(self, unit: int) -> bool:
        return unit in self._effects

    def aimed_at(self, unit: int) -> bool:
        return unit in self._effects and self._effects[unit].meant

    def owes_a_wound(self, unit: int) -> bool:
        """Whether a roll has hit the unit, and its damage is still to come."""
        effect = self._effects.get(unit)
        return effect is not None and sum(roll.hits for roll in effect.rolls) > len(effect.wounds)

    def aim_at(self, unit: int, name: str) -> None:
        self._effects.setdefault(unit, _Effect(name, meant=True))

    def roll(self, roll: Rolled, name: str, meant: bool) -> None:
        self._effects.setdefault(roll.chance.target, _Effect(name, meant=meant)).rolls.append(roll)
        self._write()

    def wound(self, wound: Wounded, name: str) -> None:
        self._effects.setdefault(wound.unit, _Effect(name)).wounds.append(wound)
        self._write()

    def result(self, unit: int, words: str) -> None:
        """Add what became of a unit that the attack touches."""
        if words not in self._effects[unit].results:
            self._effects[unit].results.append(words)
        self._write()

    def fall(self, unit: int, words: str) -> None:
        self._line.weight = "strong"
        self._effects[unit].results.clear()  # Nothing else about it matters now.
        self.result(unit, words)

    def remark(self, text: str) -> None:
        """Add a row to the dice, and nothing to the line."""
        self._remarks.append(text)
        self._write()

    def _write(self) -> None:
        effects = self._effects.values()
        text = self._opening
        for n, effect in enumerate(effects):
            if n > 0:
                text += ";"
            elif text and not effect.meant:
                text += ":"
            text += _outcome(effect)
            text += "".join(f", {words}" for words in effect.results)
        self._line.text = f"{text.lstrip()}."
        dice = [row for effect in effects for row in _dice(effect, named=len(effects) > 1)]
        rows = [self.means, *dice, *self._remarks]
        self._line.detail = "\n".join(row for row in rows if row)
        self._sum_up()

    def _sum_up(self) -> None:
        """Give the line its shorter wording, and the weight of what the attack has done."""
        line = self._line
        at_units = [effect for effect in self._effects.values() if effect.name]
        telling = [effect for effect in at_units if effect.struck or effect.results]
        line.subjects = (self._who,)
        if self._who and telling:
            line.brief = f"{self._who} {_in_brief(telling)}."
            line.predicate = None
        elif self._who and any(effect.rolls for effect in at_units):
            line.predicate = line.predicate or MISSED
        if line.weight == "strong":
            return
        if any(wound.damage for effect in telling for wound in effect.wounds):
            line.weight = "wound"
        else:
            line.weight = "miss" if line.predicate == MISSED else "plain"


def _in_brief(effects: list[_Effect]) -> str:
    """Such as "hits Doc for 3, pinned; Kate for 5; pins Wyatt"."""
    clauses = []
    for verb, alike in groupby(effects, _verb):
        if verb == "pins":
            clauses.append(f"pins {wording.in_a_list([effect.name for effect in alike])}")
        else:
            fates = (", ".join([it.name + _harm(it.wounds), *it.results]) for it in alike)
            clauses.append(f"{verb} {'; '.join(fates)}")
    return "; ".join(clauses)


def _verb(effect: _Effect) -> str:
    if effect.struck:
        return "hits"
    return "pins" if effect.results == ["pinned"] else "misses"


def _outcome(effect: _Effect) -> str:
    if effect.meant:
        if not effect.name:
            return f": {_hit(effect)}"
        flanked = any("flank" in dict(roll.chance.modifiers) for roll in effect.rolls)
        return f" at {effect.name}{', flanked' if flanked else ''}: {_hit(effect)}"
    if effect.wounds:
        return f" {effect.name} {_suffered(effect)}"
    return f" stray fire just misses {effect.name}"


def _hit(effect: _Effect) -> str:
    hits = sum(roll.hits for roll in effect.rolls)
    tries = sum(len(roll.chance.faces) for roll in effect.rolls)
    if not effect.name:
        return "on the mark" if hits else "wide"
    if not hits:
        missed = "miss" if tries <= 1 else f"{tries} misses"
        return f"{missed}, but {_suffered(effect)}" if effect.wounds else missed
    result = "hit" if tries == 1 else f"{hits} of {tries} hit"
    return result + _harm(effect.wounds)


def _suffered(effect: _Effect) -> str:
    strayed = effect.wounds[0].cause == "stray" or (effect.rolls and not effect.meant)
    stray = " by stray fire" if strayed else ""
    return f"is hit{stray}{_harm(effect.wounds)}"


def _harm(wounds: list[Wounded]) -> str:
    if wounds and all(wound.stopped for wound in wounds):
        return ", stopped by armor"
    return f" for {sum(wound.damage for wound in wounds)}" if wounds else ""


def _dice(effect: _Effect, named: bool) -> list[str]:
    rows = [_to_hit(list(rolls)) for _, rolls in groupby(effect.rolls, lambda roll: roll.chance)]
    if effect.wounds:
        rows.append(f"damage {'; '.join(map(_damage, effect.wounds))}")
    return [f"{effect.name}: {row}" for row in rows] if named and effect.name else rows


def _to_hit(rolls: list[Rolled]) -> str:
    chance = rolls[0].chance
    faces = ", ".join(str(each.face) for each in rolls)
    terms = " ".join(labels.terms(chance.modifiers))
    if not chance.against:
        return f"d100 rolls {faces}, needing {'/'.join(map(str, chance.faces))} or less: {terms}"
    against = f"armor class {total(chance.against)}"
    if len(chance.against) > 1:
        against += f" ({' '.join(labels.terms(chance.against))})"
    return f"d20 rolls {faces}, needing {21 - chance.faces[0]} or more: {terms} against {against}"


def _damage(wound: Wounded) -> str:
    text = f"{wound.dice} = {wound.rolled}"
    if wound.place:
        text += f" in the {wound.place}"
    if wound.cause == "fragment":
        text += " from shrapnel"
    if wound.stopped:
        text += ", stopped"
    elif wound.damage != wound.rolled:
        text += ", doubled" if wound.place == "head" else f", cut to {wound.damage}"
    return f"{text}, shock {wound.shock}" if wound.shock else text
