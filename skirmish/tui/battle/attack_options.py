"""The ways to attack one target, and each one's figures as the side panel shows them."""

from typing import NamedTuple

from skirmish import wording
from skirmish.board.cover import cover
from skirmish.board.sight import obstacle
from skirmish.board.squares import feet
from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import Preview, preview, refusal
from skirmish.rules.model.actions import Fire, Strike
from skirmish.rules.model.chance import Chance, Odds
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import panels
from skirmish.tui.kit.text import Row, Span, row, spread, wrap

_AIMING = "Aiming improves the next attack on this target, and can be done twice."


class AttackOption(NamedTuple):
    action: Fire | Strike | Aim
    label: str
    refusal: Refusal | None
    preview: Preview | None


def options_on(view: View, target: Unit) -> list[AttackOption]:
    attacks = RULESETS[view.rules].attacks(view, view.me, target)
    options = [_option(view, attack) for attack in attacks]
    options = [each for each in options if not _needless_hurry(view.me, each)]
    if not view.volley:
        options.append(_option(view, Aim(target.id)))
    return options


def _option(view: View, action: Fire | Strike | Aim) -> AttackOption:
    refused = refusal(view, action)
    shown = None if refused or isinstance(action, Aim) else preview(view, action)
    return AttackOption(action, labels.label(view, view.me, action), refused, shown)


def _needless_hurry(unit: Unit, option: AttackOption) -> bool:
    """A hurried reload is only listed where the rounds in the gun would not do."""
    if not (isinstance(option.action, Fire) and option.action.hurried):
        return False
    needed = option.preview.odds.rounds if option.preview else 1
    return unit.main is not None and unit.main.loaded >= needed


def range_row(view: View, option: AttackOption, width: int) -> Row:
    """How far the target is, how far the option's weapon reaches, and its cover."""
    me = view.me
    action = option.action
    target = view.units[action.target]
    distance = feet(me.at, target.at)
    arm = firing_arm(me, action.slot if isinstance(action, Fire) else None)
    zones = ranges_of(arm.gear, RULESETS[view.rules].zone) if arm else []
    reach = f"(reaches {zones[-1].far}')" if zones and not isinstance(action, Strike) else ""
    shelter = cover(view.board, target.at, me.at)
    right = Span(f"{shelter.word} cover", "bad") if shelter else Span("no cover", "good")
    return spread(row(f"{distance}' ", Span(reach, "dim")), row(right), width)


def headings(view: View) -> str:
    return " hit drop  pin time" if view.clocked else " hit drop  pin"


def figures(view: View, option: AttackOption) -> str:
    """What goes under the `headings`."""
    text = panels.risk_figures(option.preview.risks[0]) if option.preview else ""
    if option.refusal:
        return text
    timing = RULESETS[view.rules].timing(view, view.me, option.action)
    if timing:
        seconds = timing.lands / 10
        text += f" {seconds:>3.1f}s" if seconds < 10 else f" {seconds:>3.0f}s"
    return text


def details(view: View, names: UnitNames, option: AttackOption, width: int) -> list[Row]:
    """How an option's odds add up and who else it puts at risk, or why it can't be done."""
    if option.refusal:
        return wrap(why_not(view, option), width, "bad")
    if option.preview is None:
        return wrap(_AIMING, width, "dim")
    odds, risks, _ = option.preview
    return [
        *wrap(_in_words(option.action, odds), width),
        *panels.pin_rows(view, risks, width),
        *panels.risk_rows(view, names, risks[1:], width, "Others"),
        *panels.reckoning_rows(_reckoning(odds.chances[0], odds.chances[-1]), width),
    ]


def _in_words(action: Fire | Strike | Aim, odds: Odds) -> str:
    """The shots behind the chance to hit, and their cost."""
    if not isinstance(action, Fire):
        return f"1 blow at {wording.percent(odds.hit[0])}."
    text = _shots_text(odds.hit)
    if odds.rounds != len(odds.hit):
        text += f", {wording.count(odds.rounds, 'round')}"
    if action.hurried:
        return f"Reloads in a hurry, then {text}."
    return f"{text}."


def _shots_text(chances: list[float]) -> str:
    shots = wording.count(len(chances), "shot")
    first = wording.percent(chances[0])
    last = wording.percent(chances[-1])
    if first == last:
        return f"{shots} at {first}"
    return f"{shots}, {first} falling to {last}"


def _reckoning(first: Chance, last: Chance) -> list[list[str]]:
    """The first attack's arithmetic and, under d20, whatever is different about the last one's."""
    reckoning = panels.reckoning(first)
    if not first.against or (last.modifiers, last.against) == (first.modifiers, first.against):
        return reckoning
    bonus, armor = reckoning
    (total, *terms), last_armor = panels.reckoning(last)
    changes = [term for term in terms if term not in bonus]
    if last_armor != armor:
        changes += last_armor
    return [*reckoning, [f"last {total}", *changes]]


def why_not(view: View, option: AttackOption) -> str:
    """Why the option is refused. If something blocks the view, it is named."""
    assert option.refusal
    board = view.board
    blocker = obstacle(board, view.me.at, view.units[option.action.target].at)
    if option.refusal is not Refusal.NO_SIGHT or blocker is None:
        return option.refusal.value
    if board.terrain(blocker).opaque:
        what = board.terrain(blocker).name
    elif board.grid.has(board.smoke, blocker):
        what = "smoke"
    else:
        what = "darkness"
    return f"No shot: the view is blocked by the {what}, marked >< on the map."
