"""The overlays that the player can lay on the map."""

from itertools import cycle
from typing import Literal

from skirmish.rules.model.view import View
from skirmish.tui.battle.danger import dangers
from skirmish.tui.battle.outlook import ranges, seen_between, watched
from skirmish.tui.map.picture import Tint, danger

Overlay = Literal["", "fire", "watch", "range"]

_GRADES = ((0.0, "slight", "1"), (0.1, "danger", "2"), (0.3, "deadly", "3"))
"""Each grade's least chance of being dropped, with its role and its mark."""

OVERLAYS: dict[Overlay, str] = {
    "": "No overlay.",
    "fire": "Overlay: the chance of being dropped. 1 is under 10%, 2 under 30%, 3 is more.",
    "watch": "Overlay: the squares that the enemies in sight are watching.",
    "range": "Overlay: this weapon's ranges. The mark changes where its chance to hit does.",
}


def overlay(view: View, kind: Overlay) -> list[Tint]:
    if kind == "fire":
        return _danger_tints(view)
    if kind == "watch":
        return [danger(watched(view))]
    if not kind or view.actor is None:
        return []
    return [
        Tint(seen_between(view, view.me, near, far), role, zone.mark)
        for (zone, near, far), role in zip(ranges(view, view.me), cycle(("near", "far")))
    ]


def _danger_tints(view: View) -> list[Tint]:
    """The danger to the deciding unit or, between decisions, to the first of its side."""
    units = [view.me] if view.deciding else view.friends[:1]
    chances = dangers(view, units[0]) if units else []
    tints = []
    for least, role, mark in _GRADES:
        mask = 0
        for squares, drop in chances:
            if drop >= least:
                mask |= squares
        tints.append(Tint(mask, role, mark))
    return tints
