"""The side panel's rows on a square: its cover, and the odds both ways with each enemy."""

from skirmish import wording
from skirmish.board.paths import Route
from skirmish.board.terrain import Cover
from skirmish.narration import labels
from skirmish.narration.names import UnitNames, names_in
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import arrived
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle import outlook, panels
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, clickable, fit, flow, row, wrap

_COVER_ROLES = {Cover.NONE: "bad", Cover.LIGHT: "title", Cover.HEAVY: "good"}
_NO_SHOT = {Refusal.OUT_OF_RANGE: "far", Refusal.TOO_CLOSE: "close", Refusal.EMPTY: "empty"}
_COLUMNS = " cover theirs  mine"


def outlook_rows(view: View, way: Route | None, later: bool, width: int, height: int) -> list[Row]:
    """The exchange with each seen enemy, from the end of the way or else from here.

    `later` says that the way is a run, which leaves no attack this turn.
    """
    me, names, most = view.me, names_in(view), min(outlook.MOST_WEIGHED, height - 3)
    if not view.enemies:
        return [row(Span("No enemy in sight.", "dim"))]
    unit = arrived(view, me, way.squares[-1], way.cost) if way else me
    found = outlook.exchanges(view, unit._replace(walked=0) if later else unit, max(1, most))
    room = width - len(_COLUMNS)
    rows = [row(Span(fit("From there" if way else "From here", room) + _COLUMNS, "dim"))]
    rows += [_exchange_row(view, names, each, room) for each in found]
    if later:
        return [*rows, *wrap("A run leaves no attack this turn.", width, "dim")]
    if shot := outlook.best_shot(view, unit):
        how, name = labels.label(view, unit, shot.attack), names.full[shot.attack.target]
        odds = f"{labels.hits(shot.hit)} to hit, {wording.percent(shot.drop)} to drop"
        rows += flow([f"Best: {how} at {name},", odds], width, "good", indent=2)
    return rows


def _exchange_row(view: View, names: UnitNames, each: outlook.ShotExchange, room: int) -> Row:
    name = Span(fit(panels.short_name(names, each.enemy, room), room), each.enemy.side)
    if not each.in_sight:
        return clickable(
            row(name, Span(" out of sight", "dim")), UnitCommand(Do.FIRE, each.enemy.id)
        )
    theirs, mine = _chance_text(each.theirs, each.enemy), _chance_text(each.mine, view.me)
    spans = row(
        name, Span(f" {each.cover.word:<5}", _COVER_ROLES[each.cover]), f"{theirs:>7}{mine:>6}"
    )
    return clickable(spans, UnitCommand(Do.FIRE, each.enemy.id))


def _chance_text(chance: float | Refusal, shooter: Unit) -> str:
    """A chance to hit, or why there is none. A shooter with a holstered gun shows "draw"."""
    if not isinstance(chance, Refusal):
        return wording.percent(chance)
    if chance is Refusal.NO_WEAPON and any(
        arm.weapon.is_gun and not arm.broken for arm in shooter.arms
    ):
        return "draw"
    return _NO_SHOT.get(chance, "none")
