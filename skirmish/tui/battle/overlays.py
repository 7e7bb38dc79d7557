"""The overlays that the player can lay on the map."""

from itertools import cycle
from typing import Literal

from skirmish.rules.model.view import View
from skirmish.tui.battle.outlook import ranges, seen_between, under_fire
from skirmish.tui.map.picture import Tint, danger

Overlay = Literal["", "fire", "watch", "range"]

OVERLAYS: dict[Overlay, str] = {
    "": "No overlay.",
    "fire": "Overlay: the squares that seen enemies can fire on.",
    "watch": "Overlay: the squares that seen enemies are watching.",
    "range": "Overlay: this weapon's ranges.",
}


def overlay(view: View, kind: Overlay) -> list[Tint]:
    if kind in ("fire", "watch"):
        return [danger(under_fire(view, watchers_only=kind == "watch"))]
    if not kind or view.actor is None:
        return []
    return [
        Tint(seen_between(view, view.me, near, far), role, zone.mark)
        for (zone, near, far), role in zip(ranges(view, view.me), cycle(("near", "far")))
    ]
