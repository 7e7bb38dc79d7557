"""The cards that list the stats of a weapon or a unit, as rows of text."""

from skirmish.narration.cards import defense_card, kind_card, weapon_card
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.kit.commands import Do
from skirmish.tui.kit.text import Row, Span, labeled, row, spread, wrap

_GUTTER = 8
_BRIEF_ROWS = 3


def gear_rows(gear: Gear, rules: RulesId, width: int, brief: bool = False) -> list[Row]:
    card = weapon_card(gear, rules)
    if brief:
        card = card[:_BRIEF_ROWS]
    return [_heading(gear.weapon.name, rules, width), *labeled(card, width, _GUTTER)]


def sheet_rows(sheet: Sheet, rules: RulesId, width: int) -> list[Row]:
    health = f"{sheet.hit_points or RULESETS[rules].hit_points(sheet)} hit points"
    card = [("Health", health), *defense_card(sheet, rules)]
    if sheet.traits:
        card.append(("Traits", ", ".join(sheet.traits)))
    rows = [_heading(sheet.name, rules, width)]
    for label, text in kind_card(sheet):  # These labels are too long for the gutter.
        rows += wrap(f"{label}: {text}", width)
    return [*rows, *labeled(card, width, _GUTTER)]


def _heading(name: str, rules: RulesId, width: int) -> Row:
    return spread(row(Span(name, "title")), row(Span(rules, "dim", Do.RULES)), width)
