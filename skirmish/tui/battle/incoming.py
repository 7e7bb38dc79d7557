"""The attacks that enemies have begun on the clock, and what a walk would do about them."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish import wording
from skirmish.board.paths import Route
from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import ACTIONS, Fire, Strike
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.danger import with_doors_open
from skirmish.tui.battle.enemy_attacks import severity
from skirmish.tui.battle.on_the_way import walker_at


class Incoming(NamedTuple):
    enemy: Unit
    risk: Risk
    """The worst that it may be, since the fire mode can't be seen."""


def incoming(view: View) -> list[Incoming]:
    """Those at the deciding unit come first, and then the deadliest."""
    found = []
    for enemy in view.enemies:
        for friend in view.friends:
            if enemy.task_at == friend.id and (risk := _risk(view, enemy, friend)):
                found.append(Incoming(enemy, risk))
    return sorted(found, key=lambda it: (it.risk.unit.id != view.actor, -it.risk.drop))


def attack_text(view: View, names: UnitNames, attack: Incoming) -> str:
    enemy, risk = attack
    doing = f"{names.full[enemy.id]} is {labels.task_in_words(enemy.task)}"
    when = wording.seconds(enemy.due - view.time)
    return f"{doing} at {names.full[risk.unit.id]}: {_odds(risk)}, in {when}."


def escape_text(view: View, attack: Incoming, way: Route) -> str:
    """How the attack would go if the deciding unit set off on this walk."""
    walker = walker_at(view, way, attack.enemy.due)
    risk = _risk(with_doors_open(view, way), attack.enemy, walker)
    if risk:
        return f"On this walk: {_odds(risk)}."
    if attack.enemy.sprung and not view.as_written:
        return "No walk escapes a watcher's shot."
    return "This walk should escape it."


def _odds(risk: Risk) -> str:
    return wording.drop_or_hit(risk.drop, risk.hit)


def _risk(view: View, enemy: Unit, unit: Unit) -> Risk | None:
    risks = _risks(view.with_units(unit), enemy, unit)
    return max((it for it in risks if it.unit.id == unit.id), key=severity, default=None)


def _risks(view: View, enemy: Unit, unit: Unit) -> Iterator[Risk]:
    rules = RULESETS[view.rules]
    kind = ACTIONS[enemy.task]
    if issubclass(kind, SpecialShot):
        special = kind(unit.id)
        if not rules.refusal(view, enemy, special.shot(enemy)):
            yield from special.risks(view, enemy)
    elif kind in (Fire, Strike):
        for attack in legal_attacks(view, enemy, unit):
            if isinstance(attack, kind):
                yield from rules.risks(view, enemy, attack)
