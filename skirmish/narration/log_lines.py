"""A line of the log, and the two kinds that grow as an action's rolls and wounds come in."""

from dataclasses import dataclass
from typing import Literal

from skirmish.narration import labels
from skirmish.rules.model.chance import total
from skirmish.rules.model.events import Rolled, Wounded
from skirmish.rules.model.units import Side

Weight = Literal["quiet", "plain", "strong", "heading"]

_CAUSES = {"stray": " by stray fire", "blast": " by the blast", "fragment": " by shrapnel"}


@dataclass
class LogLine:
    text: str
    detail: str = ""
    side: Side | None = None
    weight: Weight = "plain"
    time: int = 0


class RollsLine:
    """The log line for one action's rolls at one target with the same modifiers."""

    def __init__(self, line: LogLine, opening: str) -> None:
        self._line = line
        self._opening = opening
        self._rolls: list[Rolled] = []
        self._results: list[str] = []
        self._damage: list[str] = []

    def add(self, roll: Rolled) -> None:
        self._rolls.append(roll)
        self._results.append(_result(roll))
        self._write()

    def wound(self, wound: Wounded) -> None:
        self._results[-1] = f"hit for {wound.damage}"
        self._damage.append(f"{wound.dice} = {wound.rolled}")
        self._write()

    def _write(self) -> None:
        self._line.text = f"{self._opening}: {', '.join(self._results)}."
        self._line.detail = "; ".join([_arithmetic(self._rolls), *self._damage])


class WoundsLine:
    """The log line for all the wounds that one attack gave one unit."""

    def __init__(self, line: LogLine, name: str) -> None:
        self._line = line
        self._name = name
        self._wounds: list[Wounded] = []

    def add(self, wound: Wounded) -> None:
        wounds = self._wounds
        wounds.append(wound)
        damage, shock = sum(each.damage for each in wounds), sum(each.shock for each in wounds)
        where = f" in the {wound.place}" if wound.place else ""
        how = f" {len(wounds)} times" if len(wounds) > 1 else where
        if all(each.cause == wound.cause for each in wounds):
            how += _CAUSES.get(wound.cause, "")
        if all(each.stopped for each in wounds):
            how += "; armor stops it"
        elif damage:
            how += f" for {damage}"
        if shock:
            how += f", shock {shock}"
        self._line.text = f"{self._name} is hit{how}."
        self._line.detail = "; ".join(_dice(each, placed=len(wounds) > 1) for each in wounds)


def _result(roll: Rolled) -> str:
    bullets = len(roll.chance.faces)
    if roll.chance.target is None:
        return "on the mark" if roll.hits else "wide"
    if bullets > 1:
        return f"{roll.hits} of {bullets} hit"
    return "hit" if roll.hits else "miss"


def _arithmetic(rolls: list[Rolled]) -> str:
    chance, faces = rolls[0].chance, ", ".join(str(each.face) for each in rolls)
    terms = " ".join(labels.terms(chance.modifiers))
    if not chance.against:
        return f"d100 {faces} v {'/'.join(map(str, chance.faces))}: {terms}"
    against = f"AC {total(chance.against)}"
    if len(chance.against) > 1:
        against += f" ({' '.join(labels.terms(chance.against))})"
    return f"d20 {faces}, needing {21 - chance.faces[0]}: {terms} v {against}"


def _dice(wound: Wounded, placed: bool) -> str:
    text = f"{wound.dice} = {wound.rolled}"
    if wound.stopped:
        text += ", stopped"
    elif wound.place == "head":
        text += ", doubled"
    return f"{wound.place or wound.cause} {text}" if placed else text
