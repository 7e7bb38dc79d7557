"""Turning a save of format 1 into one of format 2.

Format 1 kept small values as lists, gave units no ids, and left the outcome of three events to the
rules. What it took for granted is written out here, and must never change with the game.
"""

from typing import Any

from skirmish.saves.errors import Damaged

_FIELDS = {
    "outcome": ("winner", "how"),
    "charge": ("weapon", "at", "due", "by"),
    "volley": ("mode", "slots", "hurried", "suppressed"),
    "order": ("action", "given", "keep", "path", "in_sight"),
    "streak": ("task", "subject", "length"),
    "chance": ("target", "modifiers", "against", "faces", "die"),
}
_SMOKE_FEET = 10


def upgrade(document: dict[str, Any]) -> dict[str, Any]:
    place = "setup"
    try:
        placements = document["setup"]["placements"]
        for unit_id, placement in enumerate(placements):
            placement["id"] = unit_id
        place = "summary"
        _name_fields(document["summary"])
        for number, step in enumerate(document["steps"], 1):
            place = f"step {number}"
            for name, witnesses, event in step["events"]:
                _name_fields(event)
                _add_outcome(name, witnesses, event, placements)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Damaged(place, "is damaged: a part is missing, or of the wrong shape.") from None
    return document


def _name_fields(holder: dict[str, Any]) -> None:
    for key, names in _FIELDS.items():
        if holder.get(key) is not None:
            holder[key] = dict(zip(names, holder[key], strict=True))


def _add_outcome(name: str, witnesses: str, event: dict[str, Any], placements: list[Any]) -> None:
    if name == "Rolled":
        for key in "modifiers", "against":
            event["chance"][key] = [{"name": n, "value": v} for n, v in event["chance"][key]]
    elif name == "SmokeChanged":
        event["clouds"] = [{"at": at, "until": t, "feet": _SMOKE_FEET} for at, t in event["clouds"]]
    elif name == "Landed":
        event["noticed_by"] = [side for side in ("blue", "red") if side[0] in witnesses]
    elif name == "Drew":
        gear = enumerate(placements[event["unit"]]["sheet"]["gear"])
        rigged = (slot for slot, each in gear if "swivel-rig" in each["accessories"])
        event["hooked"] = [slot for slot in rigged if slot not in event["hands"]]
