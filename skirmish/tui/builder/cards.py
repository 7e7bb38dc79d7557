"""The builder's cards, as rows of text."""

from skirmish.narration import words
from skirmish.narration.cards import armor_line, weapon_card
from skirmish.rules.d20.chances import armor_class
from skirmish.rules.gear import Gear
from skirmish.rules.odds import total
from skirmish.rules.percentile.abilities import combat_speed
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.scene import RulesId
from skirmish.rules.units import Sheet
from skirmish.tui.text import Row, Span, labeled, row, spread

_GUTTER = 8
_BRIEF = 3


def gear_rows(gear: Gear, rules: RulesId, width: int, brief: bool = False) -> list[Row]:
    card = weapon_card(gear, rules)[: _BRIEF if brief else None]
    return [_heading(gear.weapon.name, rules, width), *labeled(card, width, _GUTTER)]


def sheet_rows(sheet: Sheet, rules: RulesId, width: int) -> list[Row]:
    ruleset = RULESETS[rules]
    card = [
        ("Health", f"{sheet.hit_points or ruleset.hit_points(sheet)} hit points"),
        ("Speed", f"{words.seconds(combat_speed(sheet))} to begin an action")
        if ruleset.CLOCKED
        else ("AC", f"{total(armor_class(sheet))}, and walks {sheet.speed_feet}' a turn"),
        *([("Armor", armor_line(sheet.armor, rules))] if sheet.armor else []),
    ]
    return [_heading(sheet.name, rules, width), *labeled(card, width, _GUTTER)]


def _heading(name: str, rules: RulesId, width: int) -> Row:
    return spread(row(Span(name, "title")), row(Span(rules, "dim", "rules")), width)
