"""The words for what sets off a mission's event and what it does, in the editor and in `sim`."""

TRIGGERS = {
    "time": "after {time}",
    "down": "on the loss of {who}",
    "in": "when {area} is entered by {who}",
    "out": "when {area} is used as an exit by {who}",
    "hurt": "once {who} is badly hurt",
    "dead": "on the death of {who}",
    "seen": "on first sight of {who}",
    "used": "when {area} is used by {who}",
    "destroyed": "on the destruction of {area}",
    "alarm": "on the alarm",
    "met": "when {objective} is met",
}
_EFFECTS = {
    "change_terrain": "change the terrain at {}",
    "arrive": "bring in {}",
    "change_side": "turn {}",
    "wake": "wake {}",
    "flee": "make {} flee",
    "order": "give an order to {}",
    "meet": "meet {}",
    "fail": "fail {}",
    "say": 'say "{}"',
}


def effects_in_words(**objects: object) -> str:
    """Each keyword is an effect, with the words for what it acts on. Empty ones are left out."""
    return "; ".join(it.format(objects[key]) for key, it in _EFFECTS.items() if objects[key])
