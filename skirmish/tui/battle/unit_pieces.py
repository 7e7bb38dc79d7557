"""How a unit is shown on its square: standing, fallen, remembered, or where a plan will take it."""

from skirmish.narration.names import UnitNames
from skirmish.rules.check.objectives import marks
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.kinds import KindId
from skirmish.rules.model.units import Fate, Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.panels import health_share
from skirmish.tui.map.picture import Piece

BADGES = {
    "fleeing": "»",
    "has given a warning": "!",
    "pinned or stunned": "↓",
    "watching": "◎",
    "carrying or leading someone": "&",
    "carrying loot": "$",
    "aiming": "+",
    "unaware": "z",
    "leader, or vital": "♦",
    "on marked ground": "◇",
}
KIND_SIGNS: dict[KindId, tuple[str, str]] = {
    "sniper": ("⊕", "sniper"),
    "machine-gunner": ("≡", "gunner"),
    "bomber": ("●", "bomber"),
    "charger": ("‡", "charge"),
    "armored": ("▣", "armor"),
    "officer": ("★", "chief"),
    "runner": ("♪", "runner"),
    "dog": ("ω", "dog"),
}
"""A character for each kind with a trick of its own, and a word that fits the largest square."""
FALLEN: dict[Fate, str] = {"bleeding": "×!", "dead": "† ", "captured": "⚐ "}

_WEAPON_WORDS = {
    "derringer": "pistol", "carbine": "rifle", "assault-rifle": "rifle", "smg": "SMG",
    "shotgun": "shotgn", "machinegun": "MG", "grenade": "bomb",
}  # fmt: skip
"""Those kinds of weapon whose own word would not fit the largest square."""


def unit_piece(view: View, names: UnitNames, unit: Unit) -> Piece:
    return Piece(
        names.tags[unit.id],
        f"{unit.side}-active" if unit.id == view.actor else f"{unit.side}-unit",
        name=names.on_the_map[unit.id],
        foot=str(unit.hp),
        badge=badge_of(view, unit),
        kind=_kind(unit),
        health=health_share(unit),
    )


def fallen_piece(view: View, names: UnitNames, unit: Unit) -> Piece:
    sign = FALLEN.get(unit.fate, "× ")
    piece = Piece(sign, unit.side, name=f" {sign}", foot=f" {names.tags[unit.id]}", faint=True)
    can_be_saved = unit.side == view.side and unit.fate == "bleeding"
    return piece._replace(role=f"{unit.side}-strong", faint=False) if can_be_saved else piece


def marker_piece(names: UnitNames, unit: Unit) -> Piece:
    return Piece(f"{initial_of(names, unit)}?", unit.side, name=f" {names.tags[unit.id]}?")


def initial_of(names: UnitNames, unit: Unit) -> str:
    """The one column that best tells a unit from the others."""
    tag = names.tags[unit.id]
    if len(tag) < 2:  # A wide character leaves no room.
        return "?"
    return tag[1] if tag[1].isdigit() else tag[0]


def ghost_piece(names: UnitNames, unit: Unit, when: str = "", strong: bool = True) -> Piece:
    """Where a unit is going to be."""
    tag = names.tags[unit.id]
    role = f"{unit.side}-strong" if strong else unit.side
    return Piece(tag, role, name=f"({tag})", foot=when, faint=True)


def _kind(unit: Unit) -> tuple[str, str]:
    """An ordinary soldier is known by the weapon in hand."""
    if unit.sheet.kind in KIND_SIGNS:
        return KIND_SIGNS[unit.sheet.kind]
    weapon = unit.main.weapon.kind if unit.main else ""
    return "", _WEAPON_WORDS.get(weapon, weapon)


def badge_of(view: View, unit: Unit) -> str:
    """The sign for what matters most about the unit."""
    if unit.fleeing:
        return BADGES["fleeing"]
    if unit.warning:
        return BADGES["has given a warning"]
    if unit.loot is not None:
        return BADGES["carrying loot"]
    if unit.held_condition(OFF_BALANCE):
        return OFF_BALANCE.badge
    if unit.pinned or unit.reeling > view.time:
        return BADGES["pinned or stunned"]
    if unit.watching:
        return BADGES["watching"]
    for held in unit.conditions:
        if held.condition.badge:
            return held.condition.badge
    if unit.carrying is not None or unit.leading:
        return BADGES["carrying or leading someone"]
    return _lesser_badge(view, unit)


def _lesser_badge(view: View, unit: Unit) -> str:
    if unit.aim:
        return BADGES["aiming"]
    if unit.unaware:
        return BADGES["unaware"]
    if unit.vital:
        return BADGES["leader, or vital"]
    if view.board.grid.has(marks(view), unit.at):
        return BADGES["on marked ground"]
    return ""
