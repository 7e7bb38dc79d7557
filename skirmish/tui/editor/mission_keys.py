"""How the editor's forms show each key of a mission. `content/key_help.py` explains the keys."""

from typing import Literal, NamedTuple

from skirmish.board.squares import BEARINGS
from skirmish.rules.model.units import SIDES

NOT_SET = "-"
MARKED_SQUARES = "the * squares"


class KeyRow(NamedTuple):
    label: str
    kind: Literal["text", "flag", "number", "choice", "who", "area", "objective", "terrain", "loot"]
    unset: str = NOT_SET
    """What is shown while the key is left out."""
    choices: tuple[str | None, ...] = ()


KEY_ROWS = {
    "side": KeyRow("Side", "choice", choices=SIDES),
    "who": KeyRow("Who", "who"),
    "area": KeyRow("Area", "area", MARKED_SQUARES),
    "count": KeyRow("How many", "number", "all"),
    "round": KeyRow("Round", "number"),
    "ticks": KeyRow("Ticks", "number"),
    "work": KeyRow("Rounds of work", "number", "one action"),
    "loot": KeyRow("Loot", "loot"),
    "led": KeyRow("Must be led", "flag"),
    "wanted": KeyRow("Wanted", "choice", "down or driven off", (None, "dead", "alive", "gone")),
    "objective": KeyRow("Objective", "objective"),
    "after": KeyRow("Only after", "objective"),
    "text": KeyRow("Wording", "text"),
    "optional": KeyRow("Optional", "flag"),
    "secret": KeyRow("Secret", "flag"),
    "say": KeyRow("Message", "text"),
    "tell": KeyRow("  shown to", "choice", "both sides", (None, *SIDES)),
    "change_terrain.area": KeyRow("Change terrain", "area"),
    "change_terrain.to": KeyRow("  into", "terrain"),
    "arrive": KeyRow("Bring in", "who"),
    "change_side.who": KeyRow("Change side", "who"),
    "change_side.to": KeyRow("  to", "choice", choices=(*SIDES, "neutral")),
    "wake": KeyRow("Wake", "who"),
    "flee": KeyRow("Make flee", "who"),
    "order.who": KeyRow("Order", "who"),
    "order.to": KeyRow("  to", "choice", choices=("attack", "guard")),
    "order.area": KeyRow("  at", "area", MARKED_SQUARES),
    "meet": KeyRow("Meet objective", "objective"),
    "fail": KeyRow("Fail objective", "objective"),
    "wounds": KeyRow("Wounds", "number"),
    "down": KeyRow("Starts down", "flag"),
    "rounds": KeyRow("Rounds loaded", "number", "as usual"),
    "unaware": KeyRow("Unaware", "flag"),
    "facing": KeyRow("Faces", "choice", "no post", (None, *BEARINGS)),
    "to_the_last": KeyRow("Fights to the last", "flag"),
    "must_finish": KeyRow("Must finish", "flag"),
    "name": KeyRow("Name", "text"),
    "briefing": KeyRow("Briefing", "text"),
    "ending": KeyRow("Ending", "text"),
    "quiet_markers": KeyRow("Reveal positions", "flag"),
}

KIND_HELP = {
    "defeat": "The enemies that you name must be put down, captured or driven off.",
    "protect": "The people that you name must not be lost before the battle ends.",
    "survive": "The side must last until a time that you set.",
    "hold": "The side must end a number of rounds as the only one in an area.",
    "reach": "Units must be standing in an area when a round ends.",
    "get-out": "Units must leave the battle from an area, or carry loot out by it.",
    "rescue": "Bystanders must be freed, by stepping next to them.",
    "use": "A unit must use a square, such as a lever or a safe.",
    "destroy": "Whatever stands in an area must be turned to rubble.",
    "story": "You word this objective yourself, and an event meets it or fails it.",
    "time": "It happens at a time that you set.",
    "down": "It happens when the people that you name are down, are captured or have fled.",
    "in": "It happens when someone is in an area, or passes through it.",
    "out": "It happens when someone leaves the battle from an area.",
    "hurt": "It happens when someone that you name is down to half their hit points.",
    "dead": "It happens when someone that you name dies.",
    "seen": "It happens when the other side sees someone that you name.",
    "used": "It happens when someone uses a square, such as a lever.",
    "destroyed": "It happens when whatever stood in an area has become rubble.",
    "alarm": "It happens when the alarm is full, or reaches the count that you set.",
    "met": "It happens when an objective is met.",
}
"""What each kind of objective (its goal) and each kind of event (its trigger) means."""

_UNSET_BY_KIND = {
    "defeat": {"who": "the enemy"},
    "protect": {"who": "its own units", "count": "1"},
    "hold": {"count": "the map's points"},
    "reach": {"who": "its own units"},
    "get-out": {"who": "its own units"},
    "use": {"who": "its own units"},
    "in": {"who": "anyone", "count": "1"},
    "out": {"who": "anyone", "count": "1"},
    "hurt": {"count": "1"},
    "dead": {"count": "1"},
    "seen": {"count": "1"},
    "used": {"who": "anyone"},
    "alarm": {"count": "full"},
}


def when_unset(key: str, kind: str) -> str:
    """What a key that is left out stands for, in an objective or event of this kind."""
    return _UNSET_BY_KIND.get(kind, {}).get(key, KEY_ROWS[key].unset)
