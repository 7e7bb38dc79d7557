"""The ways to attack one target, and each one's figures as the side panel shows them."""

from typing import NamedTuple

from skirmish import wording
from skirmish.board.sight import obstacle
from skirmish.board.squares import feet
from skirmish.narration import labels
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities import specials_of
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.check.flanking import cover_against, opening
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import Preview, how_open, preview, refusal
from skirmish.rules.damage_dice import damage_dice, strike_dice
from skirmish.rules.model.actions import Action, Fire, Strike
from skirmish.rules.model.chance import Chance, Odds
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import panels, specials
from skirmish.tui.kit.text import Row, Span, row, spread, wrap

_AIMING = "Aiming improves the next attack on this target, and can be done twice."
_LEAST_LABEL = 12
"""The columns that a row keeps for its number and its name."""

Listed = Fire | Strike | SpecialShot | Aim


class AttackOption(NamedTuple):
    action: Listed
    label: str
    refusal: Refusal | None
    preview: Preview | None


def options_on(view: View, target: Unit) -> list[AttackOption]:
    attacks = RULESETS[view.rules].attacks(view, view.me, target)
    options = [_option(view, attack) for attack in attacks]
    options = [each for each in options if not _needless_hurry(view.me, each)]
    main = view.me.main
    if not options and main and main.weapon.kind == "melee":  # Its refusal says to get closer.
        options = [_option(view, Strike(target.id, main.gear.strikes[0].id))]
    if not view.volley:
        kinds = (kind for kind in specials_of(view.me) if issubclass(kind, SpecialShot))
        options += [_option(view, kind(target.id)) for kind in kinds]
        options.append(_option(view, Aim(target.id)))
    return options


def _option(view: View, action: Listed) -> AttackOption:
    refused = refusal(view, action)
    shown = None if refused or isinstance(action, Aim) else preview(view, action)
    return AttackOption(action, option_label(view, action), refused, shown)


def option_label(view: View, action: Action) -> str:
    if isinstance(action, SpecialShot):
        return action.name.lower()
    return labels.label(view, view.me, action)


def _as_made(view: View, action: Fire | Strike | SpecialShot) -> tuple[Unit, Fire | Strike]:
    """The attacker and the ordinary attack that an option comes down to."""
    if isinstance(action, SpecialShot):
        return action.as_it_fires(view, view.me), action.shot(view.me)
    return view.me, action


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
    return spread(row(f"{distance}' ", Span(reach, "dim")), row(_cover_words(view, option)), width)


def _cover_words(view: View, option: AttackOption) -> Span:
    action = option.action
    if option.preview and not isinstance(action, Aim):
        shelter, gap = how_open(view, *_as_made(view, action))
    else:  # No attack will land, so it is as things stand.
        target = view.units[action.target]
        shelter = cover_against(view.board, view.me, target)
        gap = opening(view.board, view.me, target)
    if shelter:
        return Span(f"{shelter.word} cover", "bad")
    if isinstance(action, Strike) or option.refusal is Refusal.NO_SIGHT:
        return Span("no cover", "good")
    return Span(gap.value or "no cover", "good")


def lists_pins(view: View, options: list[AttackOption], width: int) -> bool:
    """Whether the chance to pin gets a column. If it doesn't, it is in the details."""
    has_room = width - len(headings(view, pins=True)) >= _LEAST_LABEL
    return has_room and any(each.preview and each.preview.risks[0].pin for each in options)


def headings(view: View, pins: bool) -> str:
    text = " hit dmg drop  pin" if pins else " hit dmg drop"
    return f"{text} time" if view.clocked else text


def figures(view: View, option: AttackOption, pins: bool) -> str:
    """What goes under the `headings`."""
    if option.refusal:
        return ""
    text = ""
    if option.preview:
        risk = option.preview.risks[0]
        text = f"{wording.percent(risk.hit)} {risk.damage:>3.0f} {wording.percent(risk.drop):>4}"
        if pins:
            text += f" {wording.percent(risk.pin) if risk.pin else '-':>4}"
    timing = RULESETS[view.rules].timing(view, view.me, option.action)
    if timing:
        seconds = timing.lands / 10
        text += f" {seconds:>3.1f}s" if seconds < 10 else f" {seconds:>3.0f}s"
    return text


def details(
    view: View, names: UnitNames, option: AttackOption, width: int, pins: bool
) -> list[Row]:
    """How an option's odds add up and who else it puts at risk, or why it can't be done.

    `pins` says that the list has a column for the chance to pin.
    """
    if option.refusal:
        return wrap(why_not(view, option), width, "bad")
    action = option.action
    if option.preview is None or isinstance(action, Aim):
        return wrap(_AIMING, width, "dim")
    odds, risks, _ = option.preview
    attacker, attack = _as_made(view, action)
    about = specials.about(view, action) if isinstance(action, SpecialShot) else ""
    sentences = [_in_words(attack, odds), _damage_text(view, attacker, attack, odds)]
    if risks[0].pin and not pins:
        sentences.append(f"{wording.percent(risks[0].pin)} to pin.")
    return [
        *wrap(" ".join(sentences), width),
        *panels.risk_rows(view, names, risks[1:], width, "Others"),
        *(wrap(about, width, "title") if about else ()),
        *panels.pin_rows(view, risks, width),
        *panels.reckoning_rows(_reckoning(odds.chances[0], odds.chances[-1]), width),
    ]


def _damage_text(view: View, attacker: Unit, attack: Fire | Strike, odds: Odds) -> str:
    if isinstance(attack, Strike) and len(odds.hit) > 1:
        return f"They do {wording.in_a_list(list(map(str, strike_dice(view, attacker, attack))))}."
    first, last = damage_dice(view, attacker, attack)
    if first == last or len(odds.hit) == 1:
        return f"A hit does {first}."
    return f"A hit does {first}, then {last}."


def _in_words(action: Fire | Strike, odds: Odds) -> str:
    """The shots behind the chance to hit, and their cost."""
    if not isinstance(action, Fire):
        return f"{wording.count(len(odds.hit), 'blow')} at {wording.percent(odds.hit[0])}."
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
    if option.refusal is Refusal.NOT_READY and isinstance(option.action, SpecialShot):
        return specials.not_ready(view, type(option.action))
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
