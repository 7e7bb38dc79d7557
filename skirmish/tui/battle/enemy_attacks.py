"""The attacks that an enemy could make from one square, with the special moves it has ready."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from skirmish.board.terrain import Cover
from skirmish.rules.abilities import specials_of
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.specials.called_shot import CalledShot
from skirmish.rules.abilities.specials.snap_shot import SnapShot
from skirmish.rules.check.flanking import Opening
from skirmish.rules.check.gear_checks import unusable
from skirmish.rules.choices import how_open, legal_attacks, options
from skirmish.rules.imagining import unit_after
from skirmish.rules.model.actions import Attack, Fire
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.odds.harm import Cases, Risk
from skirmish.rules.ruleset import RULESETS

Preparation = Literal["", "draw", "reload", "walk", "rush"]


class Threat(NamedTuple):
    enemy: Unit
    """The enemy as it would be when it attacks."""
    attack: Attack
    first: Preparation
    """What it must do before it can attack."""
    risk: Risk
    shelter: Cover = Cover.NONE
    opening: Opening = Opening.NONE
    special: str = ""
    """The name of the special shot that is part of the attack."""
    walks: int = 0
    """The half-steps that it takes first."""
    at_once: "Threat | None" = None
    """If it walks first, the lesser attack that it has from where it stands."""


def severity(risk: Risk) -> tuple[float, float]:
    return round(risk.drop, 4), round(risk.damage, 4)


def worst(threats: Iterable[Threat | None]) -> Threat | None:
    """The most dangerous, and of equals the first."""
    possible = [each for each in threats if each]
    return max(possible, key=lambda each: severity(each.risk), default=None)


def attacks_on(scene: Scene, enemy: Unit, unit: Unit, has_walked: bool) -> Iterator[Threat]:
    """After a walk there is no time to draw, to reload or to call a shot as well."""
    rules = RULESETS[scene.rules]
    yield from _ordinary(scene, enemy, unit, "")
    yield from _after_a_snap_shot(scene, enemy, unit)
    if has_walked:
        return
    for first, ready in _readied(scene, enemy):
        yield from _ordinary(scene, ready, unit, first)
    called = CalledShot(unit.id)
    if not rules.refusal(scene, enemy, called):
        shooter = called.as_it_fires(scene, enemy)
        yield _threat(scene, shooter, called.shot(enemy), "")._replace(special=called.name)


def _ordinary(scene: Scene, enemy: Unit, unit: Unit, first: Preparation) -> list[Threat]:
    return [_threat(scene, enemy, each, first) for each in legal_attacks(scene, enemy, unit)]


def _threat(scene: Scene, enemy: Unit, attack: Attack, first: Preparation) -> Threat:
    risk = RULESETS[scene.rules].risks(scene, enemy, attack)[0]
    if not isinstance(attack, Fire):
        return Threat(enemy, attack, first, risk)
    return Threat(enemy, attack, first, risk, *how_open(scene, enemy, attack))


def _after_a_snap_shot(scene: Scene, enemy: Unit, unit: Unit) -> Iterator[Threat]:
    """A snap shot costs no action, so its harm adds to that of the attack that follows."""
    rules = RULESETS[scene.rules]
    snap = SnapShot(unit.id)
    if SnapShot not in specials_of(enemy) or rules.refusal(scene, enemy, snap):
        return
    first = snap.risks(scene, enemy)[0]
    later = rules.after_firing(scene, enemy, snap.shot(enemy))._replace(streak=None)
    for each in _ordinary(scene, later, unit, ""):
        yield each._replace(risk=_one_after_another(first, each.risk), special=snap.name)


def _one_after_another(first: Risk, second: Risk) -> Risk:
    cases: Cases = defaultdict(float)
    for harms, chance in first.cases.items():
        for more_harms, next_chance in second.cases.items():
            cases[harms + more_harms] += chance * next_chance
    return Risk(first.unit, dict(cases))


def _readied(scene: Scene, enemy: Unit) -> Iterator[tuple[Preparation, Unit]]:
    """The enemy after each thing that it could do on the way to an attack."""
    rules = RULESETS[scene.rules]
    unaimed = enemy._replace(aim=0, aim_at=None, streak=None)
    for action in options(scene, enemy):
        if not isinstance(action, Draw | Reload) or rules.refusal(scene, enemy, action):
            continue
        if isinstance(action, Draw) and (action.quick or scene.clocked):
            yield "draw", unit_after(scene, unaimed, action)
        elif isinstance(action, Reload) and scene.clocked:
            arm = enemy.arms[action.slot]
            if unusable(enemy, arm):
                yield "reload", unit_after(scene, unaimed, action)
