"""Turning a save of format 1 into one of format 2.

Format 1 kept small records as lists, gave units no ids, and left the rules to work out the results
of three events. The rules of that version are written out here, so they must not follow the game's.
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
                _upgrade_event(name, witnesses, event, placements)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise Damaged(place, "is damaged: a part is missing, or of the wrong shape.") from None
    return document


def _name_fields(holder: dict[str, Any]) -> None:
    """Turn each record that was kept as a list into a dict."""
    for key, names in _FIELDS.items():
        if holder.get(key) is not None:
            holder[key] = dict(zip(names, holder[key], strict=True))


def _upgrade_event(name: str, witnesses: str, event: dict[str, Any], placements: list[Any]) -> None:
    if name == "Rolled":
        for key in "modifiers", "against":
            pairs = event["chance"][key]
            event["chance"][key] = [{"name": label, "value": value} for label, value in pairs]
    elif name == "SmokeChanged":
        event["clouds"] = [
            {"at": at, "until": until, "feet": _SMOKE_FEET} for at, until in event["clouds"]
        ]
    elif name == "Landed":
        event["noticed_by"] = [side for side in ("blue", "red") if side[0] in witnesses]
    elif name == "Drew":
        gear = placements[event["unit"]]["sheet"]["gear"]
        rigged = [slot for slot, each in enumerate(gear) if "swivel-rig" in each["accessories"]]
        event["hooked"] = [slot for slot in rigged if slot not in event["hands"]]
