"""The attacks that have been warned of, on the map and in the side panel."""

from collections.abc import Iterator

from skirmish import wording
from skirmish.board.paths import Route
from skirmish.board.squares import Mask, Square
from skirmish.narration.names import UnitNames
from skirmish.narration.warnings import ATTACK_NAMES, when_due
from skirmish.rules.abilities.warned import ComingAttack, coming_attacks
from skirmish.rules.model.units import Side, Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.tui.battle.on_the_way import walker_at
from skirmish.tui.kit.text import Row, wrap
from skirmish.tui.map.picture import Caption, Picture, Piece, Shot, Tint, arrow, danger, outline

WARNED_MARK = "x"
_IN_DANGER = {"mark": "marked", "sweep": "in lane", "light": "in blast", "charge": "in path"}
_SHOWN_FEET = 60
"""A sniper's sight is drawn only this near to the soldier who must get out of it."""


def draw_warnings(picture: Picture, view: View) -> None:
    for attack in coming_attacks(view):
        warning = attack.warning
        picture.tints += warning_tints(view, attack)
        if warning.of != "mark":
            board = view.board
            picture.tints += outline(board.grid, attack.squares(view), board.walkable, "warned")
        if warning.of == "light":
            picture.pieces[warning.at] = grenade_aimed(attack.by.side)
        if warning.of != "mark":
            draw_aim(picture, attack.by.side, warning.origin, warning.at)
        elif target := _marked(view, attack):
            draw_aim(picture, attack.by.side, warning.origin, target.at)
        for friend in view.friends:
            if friend.id != attack.by.id and attack.risk(view, friend):
                draw_peril(picture, friend.at, _IN_DANGER[warning.of])


def draw_aim(picture: Picture, side: Side, origin: Square, target: Square) -> None:
    picture.shots.append(Shot(origin, target, f"{side}-strong", "•"))


def draw_peril(picture: Picture, at: Square, words: str) -> None:
    """One caption is enough to say that a soldier is in danger."""
    if all(caption.at != at for caption in picture.captions):
        picture.captions.append(Caption(at, words, "peril", brief="!"))


def grenade_aimed(side: Side) -> Piece:
    return Piece("✶?", f"{side}-strong", name=" ✶?")


def warning_tints(view: View, attack: ComingAttack) -> list[Tint]:
    grid = view.board.grid
    warning = attack.warning
    squares = attack.squares(view)
    is_ours = attack.by.side == view.side
    role = "area" if is_ours else "warned"
    if warning.of == "light":
        return [Tint(squares, role, WARNED_MARK)]
    if warning.of in ("charge", "sweep"):
        return [Tint(squares, role, arrow(warning.origin, warning.at))]
    target = _marked(view, attack)
    if target and target.id == view.actor and not is_ours:
        return [danger(squares & grid.within(target.at, _SHOWN_FEET))]
    return []


def _marked(view: View, attack: ComingAttack) -> Unit | None:
    """The unit that a sniper has marked, while it is still in the sights."""
    target = view.units.get(attack.warning.target)
    if target and target.standing and view.board.grid.has(attack.squares(view), target.at):
        return target
    return None


def warned_risks(view: View, unit: Unit) -> list[tuple[ComingAttack, Risk]]:
    """Each warned attack that would reach the unit where it is, the worst first."""
    risks = ((attack, attack.risk(view, unit)) for attack in coming_attacks(view))
    found = [(attack, risk) for attack, risk in risks if risk and attack.by.id != unit.id]
    return sorted(found, key=lambda each: -each[1].drop)


def warned_dangers(view: View, unit: Unit) -> Iterator[tuple[Mask, float]]:
    """Each threatened square, with the chance that the unit is dropped there."""
    grid = view.board.grid
    for attack in coming_attacks(view):
        for at in grid.squares(attack.squares(view) & grid.within(unit.at, _SHOWN_FEET)):
            if risk := attack.risk(view, unit._replace(at=at)):
                yield grid.bit(at), risk.drop


def threatened_rows(view: View, names: UnitNames, width: int) -> list[Row]:
    """For the deciding unit's friends. Its own danger goes with the square under the cursor."""
    rows = []
    for friend in view.friends:
        if friend.id != view.actor:
            for attack, risk in warned_risks(view, friend)[:1]:
                text = f"{_name(view, names, attack)} is on {names.full[friend.id]}: {_odds(risk)}."
                rows += wrap(text, width, "bad", indent=1)
    return rows


def warned_rows(view: View, names: UnitNames, way: Route | None, width: int) -> list[Row]:
    """What each warned attack would do to the deciding unit after a walk, or that it is clear."""
    rows = []
    me = view.me
    goal = way.squares[-1] if way else me.at
    for attack in coming_attacks(view):
        by_then = me._replace(at=goal)
        if way and view.clocked:
            by_then = walker_at(view, way, attack.by.due)
        name = _name(view, names, attack)
        if attack.by.id != me.id and (risk := attack.risk(view, by_then)):
            where = "here" if by_then.at == goal else "on the way"
            text = f"{name}, {when_due(view, attack.by)}: {_odds(risk)} {where}."
            rows += wrap(text, width, "bad", indent=1)
        elif attack.by.id != me.id and attack.risk(view, me):
            rows += wrap(f"Clear of {name} here.", width, "good")
    return rows


def _name(view: View, names: UnitNames, attack: ComingAttack) -> str:
    name = f"{names.full[attack.by.id]}'s {ATTACK_NAMES[attack.warning.of]}"
    return f"{name} (when last seen)" if attack.by.id in view.markers else name


def _odds(risk: Risk) -> str:
    return wording.drop_or_hit(risk.drop, risk.hit)
