"""The keys of a mission, as the editor's forms word them."""

from typing import Literal, NamedTuple

from skirmish.rules.model.units import SIDES


class Key(NamedTuple):
    label: str
    kind: Literal["text", "flag", "number", "choice", "who", "area", "objective", "terrain"]
    note: str = ""
    unset: str = "-"
    """What is shown while it is left out."""
    choices: tuple[str | None, ...] = ()


_MARKS = "the * squares"
KEYS = {
    "side": Key("Side", "choice", "Whose objective it is.", choices=SIDES),
    "who": Key("Who", "who", "A side, or any people and groups."),
    "area": Key("Area", "area", "Draw more with the area tool.", _MARKS),
    "count": Key("How many", "number", "Type nothing for the usual number.", "all"),
    "round": Key("Round", "number", "When this round has ended, under d20. 0 is the start."),
    "ticks": Key("Ticks", "number", "For percentile. One of round and ticks is enough."),
    "objective": Key("Objective", "objective"),
    "after": Key("After", "objective", "An earlier objective, which must be met first."),
    "text": Key("Words", "text", "Shown in place of the game's own words."),
    "optional": Key("Optional", "flag", "It counts only toward the grade."),
    "secret": Key("Secret", "flag", "The other side is never told of it."),
    "say": Key("Say", "text", "What the players are told."),
    "tell": Key("  to", "choice", "Who is told.", "both sides", (None, *SIDES)),
    "change_terrain.area": Key("Change terrain", "area", "An area whose terrain changes."),
    "change_terrain.to": Key("  as", "terrain", "Nothing solid is put where anyone is."),
    "arrive": Key("Arrive", "who", "They are not in the battle until then."),
    "change_side.who": Key("Change side", "who", "Both sides see it happen."),
    "change_side.to": Key("  to", "choice", "A bystander is neutral.", choices=(*SIDES, "neutral")),
    "wake": Key("Wake", "who", "Unaware guards who take alarm."),
    "flee": Key("Flee", "who", "They run for the map's edge."),
    "order.who": Key("Order", "who", "Tells the AI what to do with them."),
    "order.to": Key("  to", "choice", "A player is not bound by it.", choices=("attack", "guard")),
    "order.area": Key("  at", "area", "Where they are to stand.", _MARKS),
    "meet": Key("Meet", "objective", "An objective that this event meets."),
    "fail": Key("Fail", "objective", "An objective that this event fails."),
    "wounds": Key("Wounds", "number", "The hit points lost already. It keeps at least one."),
    "down": Key("Down", "flag", "It starts down and wounded, for a medic to get up."),
    "rounds": Key("Loaded", "number", "The rounds in its first weapon, if fewer.", "as usual"),
    "unaware": Key("Unaware", "flag", "An unaware guard takes no turns until something alerts it."),
    "name": Key("Name", "text", "What the squad is called."),
    "briefing": Key("Briefing", "text", "Only this side reads it."),
    "ending": Key("Ending", "text", "Shown if this side wins."),
    "quiet_markers": Key(
        "Quiet markers", "flag", "After five quiet rounds each side is told where the other is."
    ),
}

KINDS = {
    "defeat": "They are down, captured or fled.",
    "protect": "They are still there when the battle ends.",
    "survive": "The side lasts until a time.",
    "hold": "The side ends so many rounds alone in an area.",
    "reach": "They stand in an area as a round ends.",
    "get-out": "They leave the battle from an area.",
    "rescue": "Bystanders are freed, by stepping next to them.",
    "use": "A unit uses a square, such as a lever or a safe.",
    "destroy": "What stands in an area is made rubble.",
    "story": "Words of your own, which an event meets or fails.",
    "time": "A round has ended, or a tick has come.",
    "down": "They are down, captured or fled.",
    "in": "They are in an area, or pass through it.",
    "out": "They have left the battle from an area.",
    "seen": "The other side sees them.",
    "used": "One of them uses a square.",
    "destroyed": "What stood in an area is rubble.",
    "met": "An objective is met.",
}
"""What each goal and each trigger means."""

UNSET = {
    "who": {"defeat": "the enemy"}
    | dict.fromkeys(("protect", "reach", "get-out", "use"), "the side")
    | dict.fromkeys(("in", "out", "used"), "anyone"),
    "count": {"hold": "the map's points"} | dict.fromkeys(("protect", "in", "out", "seen"), "1"),
}
"""What a key that is left out stands for, where that depends on the goal or the trigger."""
