"""The squads as a table, for the room that a map leaves under it."""

from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.narration.plans import plan_in_words
from skirmish.rules.abilities.weapon_words import supply
from skirmish.rules.model.units import OTHER, Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.panels import health_share, short_name
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import Row, Span, clickable, clip, fit, meter, row, rule, width_of


def roster_rows(view: View, names: UnitNames, width: int) -> list[Row]:
    """The side's own units, then the enemies that it sees or saw fall."""
    units = sorted(view.units.values(), key=lambda unit: not unit.standing)
    own = [_unit_row(view, names, unit, width) for unit in units if unit.side == view.side]
    rows = [rule(width, f"{view.side.title()}'s squad"), *own]
    for side, title in (OTHER[view.side], "Enemies seen"), ("neutral", "Bystanders"):
        if others := [_unit_row(view, names, it, width) for it in units if it.side == side]:
            rows += [rule(width, title), *others]
    return rows


def _unit_row(view: View, names: UnitNames, unit: Unit, width: int) -> Row:
    role = f"{unit.side}-strong" if unit.id == view.actor else unit.side
    spans = row(
        Span(names.tags[unit.id], f"{unit.side}-unit" if unit.standing else "dim"),
        Span(f" {fit(short_name(names, unit, 12), 12)} ", role if unit.standing else "dim"),
    )
    if unit.standing:
        main = unit.main
        spans += row(
            *meter(health_share(unit), 8, unit.side),
            f" {f'{unit.hp}/{unit.max_hp}':>7}  ",
            fit(main.weapon.name if main else "nothing in hand", 19),
            Span(f" {supply(main) if main else '':<11} ", "dim"),
        )
    brief = (
        state.split(" (")[0] if unit.standing else state for state in labels.states(view, unit)
    )
    states = clip(", ".join(brief), width - width_of(spans))
    spans += row(Span(states, "title" if unit.standing else "dim"))
    if unit in view.friends and (plan := ", ".join(plan_in_words(view, names, unit))):
        spans += row(Span(clip(f"  {plan}", max(1, width - width_of(spans))), "good"))
    return clickable(spans, UnitCommand(Do.CENTER, unit.id))
