"""The player's squad, a row for each soldier, for the foot of the side panel."""

from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.narration.plans import plan_in_words
from skirmish.narration.warnings import kind_name
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.panels import health_share
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, clickable, clip_apart, fit, meter, row, rule

_ROOMY = 38


def roster_rows(view: View, names: UnitNames, width: int) -> list[Row]:
    squad = [unit for unit in view.units.values() if unit.side == view.side]
    squad.sort(key=lambda unit: not unit.standing)
    room = 10 if width >= _ROOMY else 7
    short = clip_apart(tuple(names.own[unit.id] for unit in squad), room)
    rows = [rule(width, f"{view.side.title()}'s squad")]
    for unit in squad:
        name = f" {fit(short[names.own[unit.id]], room)} "
        spans = _unit_row(view, names, unit, name)
        rows.append(clickable(spans, UnitCommand(Do.CENTER, unit.id)))
    return rows


def _unit_row(view: View, names: UnitNames, unit: Unit, name: str) -> Row:
    tag = names.tags[unit.id]
    if not unit.standing:
        fate = labels.fate(view, unit).removeprefix("bleeding (").removesuffix(")")
        return row(Span(f"{tag}{name}", "dim"), Span(fate, "bad" if unit.lies_wounded else "dim"))
    role = f"{unit.side}-strong" if unit.id == view.actor else unit.side
    states = [state.split(" (")[0] for state in labels.states(view, unit)]  # Without the details.
    if unit.sheet.kind:  # The map shows that.
        states = [state for state in states if state != kind_name(unit.sheet.kind)]
    if unit.main and unit.main.weapon.is_gun and (unit.main.jammed or not unit.main.loaded):
        states.insert(0, "gun jammed" if unit.main.jammed else "gun empty")
    return row(
        Span(tag, f"{unit.side}-unit"),
        Span(name, role),
        *meter(health_share(unit), 4, unit.side),
        f"{unit.hp:>3} ",
        Span(f"{', '.join(states[:2])} ".lstrip(), "title"),
        Span(", ".join(plan_in_words(view, names, unit)), "good"),
    )
