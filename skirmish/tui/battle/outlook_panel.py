"""The side panel's rows on a square: its danger, and the odds both ways with each enemy."""

import re
from typing import NamedTuple

from skirmish import wording
from skirmish.board.cover import cover
from skirmish.board.paths import Route, walk_feet
from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.board.terrain import Cover
from skirmish.narration import labels
from skirmish.narration.names import UnitNames, names_in
from skirmish.rules.abilities import Dare, Flush, Hurl, PinDown, Spur
from skirmish.rules.check.flanking import Opening
from skirmish.rules.check.gear_checks import ready_arms, unusable
from skirmish.rules.check.morale import enemies_left
from skirmish.rules.model.actions import Fire, Move, Strike, Throw
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import outlook, panels, threats
from skirmish.tui.battle.danger import with_doors_open
from skirmish.tui.battle.duel import only
from skirmish.tui.battle.enemy_attacks import Threat, severity, worst
from skirmish.tui.battle.guard_duty import noticing_rows
from skirmish.tui.battle.outlook import BestShot
from skirmish.tui.battle.signs import lately_marked
from skirmish.tui.battle.specials import free_at, ready_specials
from skirmish.tui.battle.warned_attacks import warned_rows
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, at_most, clickable, clip_row, fit, flow, row, wrap

_COVER_ROLES = {Cover.NONE: "bad", Cover.LIGHT: "title", Cover.HEAVY: "good"}
_PREPARATIONS = {"draw": "after drawing it", "reload": "after reloading"}
_MOVES = {"walk": "walks", "rush": "rushes"}
_UPPER_HEADING = " your    they can  you"
_LOWER_HEADING = " cover   hit drop  hit"
_HEADING_ROWS = 2
_ONLY_NAMED = (Hurl, PinDown, Spur)
"""The special moves that bear on a unit's danger, but are not in its odds."""


class _Exchange(NamedTuple):
    """What one enemy could do to the unit, and what the unit could do to it."""

    enemy: Unit
    threat: Threat | None
    shot: BestShot | None
    in_sight: bool
    could_see: bool
    """Whether it sees the square, or could after a walk."""

    @property
    def danger(self) -> tuple[tuple[float, ...], bool, bool]:
        harm = severity(self.threat.risk) if self.threat else ()
        return harm, self.in_sight, self.could_see


class SquareOutlook:
    """The exchange with each known enemy, from the end of a way or else from where a unit is."""

    def __init__(self, view: View, way: Route | None, runs: bool) -> None:
        """`runs` says that the way is a run, which leaves no attack this turn."""
        me = view.me
        self.way = way
        self.runs = runs
        self.view = with_doors_open(view, way) if way else view
        self.unit = outlook.after_walk(view, way) if way else me
        self.found, self.best = _exchanges(
            self.view, self.unit._replace(walked=0) if runs else self.unit
        )

    @property
    def gravest(self) -> tuple[Unit, Threat] | None:
        first = self.found[0] if self.found else None
        return (first.enemy, first.threat) if first and first.threat else None


def outlook_rows(square: SquareOutlook, width: int, height: int) -> list[Row]:
    view = square.view
    unit = square.unit
    way = square.way
    found = square.found
    names = names_in(view)
    rows = _grenade_rows(view, names, unit, width)
    rows += warned_rows(view, names, way, width) + noticing_rows(view, names, unit.at, width)
    if not found:
        text = "No enemy in sight."
        if hidden := enemies_left(view):
            text += f" Up to {wording.count(hidden, 'enemy', 'enemies')} may be near."
        return rows + wrap(text, width, "dim")
    rows += _danger_rows(view, names, unit, found, width)
    if square.runs:
        below = wrap("No attack after a run.", width, "dim")
    elif square.best:
        below = _best_rows(view, names, unit, square.best, width)
    else:
        below = _no_shot_rows(view, unit, found, width)
    known = len(view.enemies) + len(lately_marked(view))
    # An enemy that can do nothing to the square, even after a walk, needs no row.
    bearing = [each for each in found if each.could_see or each.enemy.id in view.markers]
    known -= len(found) - len(bearing)
    found = bearing
    if not found:
        return at_most(rows + below, height)
    room = width - len(_LOWER_HEADING)
    spare = height - len(rows) - _HEADING_ROWS
    if spare < 1:  # The headings would have no row under them.
        return at_most(rows, max(height, 1))
    # Two enemies are listed even at the cost of the rows below them.
    shown = found[: max(min(2, spare), spare - len(below))]
    more = ""
    if len(shown) < known:
        more = f"{len(shown)} of {known}"
    rows += [
        row(Span(fit("There" if way else "Here", room) + _UPPER_HEADING, "dim")),
        row(Span(fit(more, room), "title"), Span(_LOWER_HEADING, "dim")),
        *(_exchange_row(view, names, each, room) for each in shown),
    ]
    if len(rows) < height:  # Or else the sign that there is more would cut a figure short.
        rows += below
    return [clip_row(each, width) for each in at_most(rows, height)]


def _exchanges(view: View, unit: Unit) -> tuple[list[_Exchange], BestShot | None]:
    """The exchanges, most dangerous first, and the best of the unit's shots."""
    found = []
    enemies = outlook.nearest(view, unit)
    shots = outlook.shots_at(view, unit, enemies)
    if best := outlook.best_of(shots):  # Only this one is worked out with the crowd round it.
        place = shots.index(best)
        best = outlook.best_shot(view, unit, enemies[place])
        shots[place] = best
    marked = outlook.nearest_marked(view, unit)
    enemies += marked
    shots += [None] * len(marked)
    dangers = threats.threats_to(view, unit, enemies)
    for enemy, shot, threat in zip(enemies, shots, dangers, strict=True):
        in_sight = sees(view.board, unit.at, enemy.at)
        could_see = in_sight or bool(threat) or threats.could_come_into_sight(view, enemy, unit)
        found.append(_Exchange(enemy, threat, shot, in_sight, could_see))
    return sorted(found, key=lambda each: each.danger, reverse=True), best


def _sentence(who: str, names: UnitNames, risk: Risk, width: int) -> list[Row]:
    name = names.full[risk.unit.id]
    if risk.drop >= wording.LEAST_CHANCE:
        return wrap(f"{who} can drop {name} here: {wording.percent(risk.drop)}", width, "bad")
    return wrap(f"{who} can hit {name} here: {wording.percent(risk.hit)}", width, "title")


def _grenade_rows(view: View, names: UnitNames, unit: Unit, width: int) -> list[Row]:
    rows = []
    if risk := threats.live_grenade(view, unit):
        rows += _sentence("A live grenade", names, risk, width)
    if coming := threats.coming_grenade(view, unit):
        rows += _sentence(f"{names.full[coming.enemy.id]}'s throw", names, coming.risk, width)
    return rows


def _danger_rows(
    view: View, names: UnitNames, unit: Unit, found: list[_Exchange], width: int
) -> list[Row]:
    """The worst danger. On the clock, one that needs a walk comes after the worst that does not."""
    gravest = found[0].threat
    openings = _opening_rows(view, names, unit, found, width)
    if gravest is None and any(each.enemy.on_guard or each.enemy.warning for each in found):
        return openings  # The rows above have said what matters.
    if gravest is None:
        text = f"No enemy in sight can hit {names.full[unit.id]} here."
        return wrap(text, width, "good") + openings
    rows = _threat_rows(view, names, found[0].enemy, gravest, width)
    if view.clocked and gravest.walks:
        soonest = (_soonest(view, each.threat) for each in found if each.threat)
        if at_once := worst(each for each in soonest if not each.walks):
            first = _sentence(_who(view, names, at_once.enemy), names, at_once.risk, width)
            return first + openings + rows
    return rows + openings


def _soonest(view: View, threat: Threat) -> Threat:
    """On the clock a walk takes time, so the attack that needs none matters first."""
    return threat.at_once if view.clocked and threat.at_once else threat


def _who(view: View, names: UnitNames, enemy: Unit) -> str:
    name = names.full[enemy.id]
    return f"{name}, if still there," if enemy.id in view.markers else name


def _threat_rows(
    view: View, names: UnitNames, enemy: Unit, threat: Threat, width: int
) -> list[Row]:
    who = _who(view, names, enemy)
    if view.clocked and threat.walks:
        who = f"In about {wording.seconds(_ticks_to_land(view, enemy, threat))} {who}"
    how = wording.listed(
        *(held.name for held in enemy.conditions if threat.walks and held.condition.speed > 1),
        _approach_text(threat),
        _attack_text(view, threat),
        _PREPARATIONS.get(threat.first, ""),
        *(f"{kind.name} ready" for kind in ready_specials(view, enemy) if kind in _ONLY_NAMED),
    )
    phrases = re.split("(?<=,) ", f"({how})")  # A row may end only after a comma.
    role = "bad" if threat.opening is Opening.FLANKED else "dim"
    return _sentence(who, names, threat.risk, width) + flow(phrases, width, role, indent=1)


def _ticks_to_land(view: View, enemy: Unit, threat: Threat) -> int:
    """For the enemy to finish what it is doing, to walk and to attack."""
    timing = RULESETS[view.rules].timing
    walker = threat.enemy._replace(at=enemy.at, moved_at=view.time)
    steps = (timing(only(view), walker, each) for each in (Move(threat.enemy.at), threat.attack))
    return free_at(view, enemy) - view.time + sum(step.lands for step in steps if step)


def _opening_rows(
    view: View, names: UnitNames, unit: Unit, found: list[_Exchange], width: int
) -> list[Row]:
    """The first enemy that could put the unit off balance, which the odds do not allow for."""
    for each in found:
        if (
            each.could_see
            and not threats.cannot_choose_an_attack(each.enemy)
            and (move := _opening_move(view, each.enemy, unit))
        ):
            text = f"{names.full[each.enemy.id]}'s {move} can open {names.full[unit.id]} up."
            if each.enemy.id in view.markers:
                text = f"If still there, {text}"
            return wrap(text, width, "bad")
    return []


def _opening_move(view: View, enemy: Unit, unit: Unit) -> str:
    """The name of the enemy's ready move that would do so, if it is in range after a walk."""
    for kind in ready_specials(view, enemy):
        if not (enemy.fighting and issubclass(kind, Dare | Flush)):
            continue
        walk = walk_feet(RULESETS[view.rules].pace(enemy._replace(walked=0)).walk)
        in_range = feet(enemy.at, unit.at) - walk <= (kind.farthest or 0)
        if not in_range or (kind.overrides_text and view.as_written):
            continue
        has_cover = cover(view.board, unit.at, enemy.at)
        if kind is Dare or (has_cover and kind(unit.id).chance(view, enemy)):
            return kind.name
    return ""


def _approach_text(threat: Threat) -> str:
    flanks = threat.opening is Opening.FLANKED
    if threat.first not in _MOVES:
        return "a flank" if flanks else ""
    move = f"{_MOVES[threat.first]} {walk_feet(threat.walks)}'"
    return f"{move} to flank" if flanks else move


def _attack_text(view: View, threat: Threat) -> str:
    enemy = threat.enemy
    attack = threat.attack
    if isinstance(attack, Throw):
        return enemy.arms[attack.slot].weapon.name
    shots = len(RULESETS[view.rules].odds(view.with_units(threat.risk.unit), enemy, attack).hit)
    if not isinstance(attack, Fire):
        blows = wording.count(shots, "blow") if shots > 1 else ""
        return wording.listed(labels.label(view, enemy, attack), blows)
    slot = enemy.hands[0] if attack.slot is None else attack.slot
    gun = enemy.arms[slot].weapon.name
    hurried = "after a hurried reload" if attack.hurried else ""
    several = wording.count(shots, "shot") if shots > 1 and not threat.walks else ""
    special = f"with a {threat.special.lower()}" if threat.special else ""
    return wording.listed(gun, several, special, hurried)


def _best_rows(view: View, names: UnitNames, unit: Unit, shot: BestShot, width: int) -> list[Row]:
    how = labels.label(view, unit, shot.attack)
    name = names.full[shot.attack.target]
    odds = f"{wording.percent(shot.risk.hit)} to hit, {wording.percent(shot.risk.drop)} to drop"
    best = f"Best: {how} at {name},"
    if outlook.flanks(view, unit, shot.attack):
        best = f"Flanks {name}: {how},"
    return flow([*best.split(), odds], width, "good", indent=2)


def _no_shot_rows(view: View, unit: Unit, found: list[_Exchange], width: int) -> list[Row]:
    seen = [each.enemy for each in found if each.in_sight and each.enemy.id in view.units]
    if not seen:
        return []
    if not ready_arms(unit):
        return wrap("No shot: no gun is in hand.", width, "dim")
    return wrap(f"No shot. {outlook.why_no_shot(view, unit, seen[0]).value}", width, "dim")


def _exchange_row(view: View, names: UnitNames, each: _Exchange, room: int) -> Row:
    enemy = each.enemy
    doubt = "?" if enemy.id in view.markers else ""
    name = Span(fit(panels.short_name(names, enemy, room - len(doubt)) + doubt, room), enemy.side)
    my_chance = wording.percent(each.shot.risk.hit) if each.shot else "-"
    mine = f"{my_chance:>5}"
    if each.threat:
        threat = _soonest(view, each.threat)
        spans = row(name, _cover_cell(threat), panels.risk_figures(threat.risk, pins=False), mine)
    elif doubt:  # It may have left its marker, so nothing is promised.
        spans = row(name, Span(" may have moved", "title"))
    elif each.in_sight or threats.cannot_choose_an_attack(enemy):
        spans = row(name, Span(f" {_why_harmless(enemy):<16}", "dim"), mine)
    else:
        spans = row(name, Span(" can walk into sight", "title"))
    return spans if doubt else clickable(spans, UnitCommand(Do.FIRE, enemy.id))


def _cover_cell(threat: Threat) -> Span:
    """The cover that would count against the attack, wherever it is made from."""
    word = threat.opening.value or threat.shelter.word
    if isinstance(threat.attack, Strike):
        word = "melee"
    elif isinstance(threat.attack, Throw):
        word = "blast"
    return Span(f" {word:<7}", _COVER_ROLES[threat.shelter])


def _why_harmless(enemy: Unit) -> str:
    arms = ready_arms(enemy)
    if enemy.fleeing:
        return "is fleeing"
    if enemy.on_guard:
        return "is unaware"
    if enemy.warning:
        return "gave warning"
    if not arms:
        return "too far to hit"
    if any(not unusable(enemy, arm) for arm in arms):
        return "can't reach you"
    if any(arm.spare and not arm.broken for arm in arms):
        return "must reload"
    return "can't fire"
