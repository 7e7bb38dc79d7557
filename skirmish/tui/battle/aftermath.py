"""Arrows and captions on the map, which show the latest shots and what they did."""

from skirmish.board.squares import Square
from skirmish.narration.traces import Toll, Traces
from skirmish.rules.model.view import View
from skirmish.tui.map.picture import Caption, Picture, Shot

_MOST_SHOTS = 6
"""More lines than this can't be told apart."""


def draw_aftermath(picture: Picture, view: View, traces: Traces) -> None:
    """A caption follows its unit, and arrows go once they would seem to be somebody else's."""
    standing = {unit.at: unit.id for unit in view.everyone()}
    shots = [
        Shot(it.origin, it.target, f"{it.side}-strong")
        for it in traces.attacks
        if standing.get(it.origin, it.by) == it.by and standing.get(it.target, it.whom) == it.whom
    ]
    picture.shots[:0] = shots[-_MOST_SHOTS:]
    # Falls come first and then the worst wounds, so that they get the best places on the map.
    tolls = sorted(traces.tolls.items(), key=lambda each: (each[1].fell, each[1]), reverse=True)
    captions = []
    for unit_id, toll in tolls:
        unit = view.units.get(unit_id)
        if unit and not unit.gone and standing.get(unit.at, unit_id) == unit_id:
            captions.append(caption(unit.at, toll))
    picture.captions[:0] = captions


def caption(at: Square, toll: Toll) -> Caption:
    return Caption(at, toll.words, "harm", brief=f"-{toll.damage}" if toll.damage else "")
