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
        others = [_unit_row(view, names, unit, width) for unit in units if unit.side == side]
        if others:
            rows += [rule(width, title), *others]
    return rows


def _unit_row(view: View, names: UnitNames, unit: Unit, width: int) -> Row:
    tag = names.tags[unit.id]
    name = f" {fit(short_name(names, unit, 12), 12)} "
    states = labels.states(view, unit)
    if unit.standing:
        role = f"{unit.side}-strong" if unit.id == view.actor else unit.side
        spans = row(Span(tag, f"{unit.side}-unit"), Span(name, role)) + _health_and_weapon(unit)
        states = [state.split(" (")[0] for state in states]  # Drop the details in brackets.
    else:
        spans = row(Span(tag, "dim"), Span(name, "dim"))
    text = clip(", ".join(states), width - width_of(spans))
    spans += row(Span(text, "title" if unit.standing else "dim"))
    plan = ", ".join(plan_in_words(view, names, unit)) if unit in view.friends else ""
    if plan:
        spans += row(Span(clip(f"  {plan}", max(1, width - width_of(spans))), "good"))
    return clickable(spans, UnitCommand(Do.CENTER, unit.id))


def _health_and_weapon(unit: Unit) -> Row:
    health = f"{unit.hp}/{unit.max_hp}"
    weapon = unit.main.weapon.name if unit.main else "nothing in hand"
    ammunition = supply(unit.main) if unit.main else ""
    return row(
        *meter(health_share(unit), 8, unit.side),
        f" {health:>7}  ",
        fit(weapon, 19),
        Span(f" {ammunition:<11} ", "dim"),
    )
