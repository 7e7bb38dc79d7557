"""What the setup screen and the lobby say of maps, rules and fog."""

from skirmish.content.maps import Map
from skirmish.content.rules_names import rules_name
from skirmish.narration.objectives import description
from skirmish.tui.kit.menu import Item

ABOUT_RULES = {
    "d20": "Units take turns. On its turn, a unit can move and take one action.",
    "percentile": "All units act at once. Actions take time, so a pistol can beat a slow rifle.",
}
ABOUT_FOG = {True: "Each side sees only what its units see.", False: "Both sides see every unit."}
OPEN_A_MAP = Item("Open a file…", note="Type the path of a map, such as one you were sent.")

_KINDS = {
    "eliminate": "firefight",
    "defeat": "attack",
    "protect": "escort",
    "survive": "hold out",
    "hold": "hold ground",
    "reach": "advance",
    "get-out": "escape",
    "use": "raid",
    "destroy": "demolition",
    "leader": "hunt the leader",
}
"""What the list of maps calls a goal, where the file's own word would not do."""


def map_item(map_: Map) -> Item:
    about = description(map_.field.description, "neutral")
    return Item(map_.field.name, f"{_kind_in_words(map_)}, {rules_name(map_.table)}", about)


def _kind_in_words(map_: Map) -> str:
    """The map's first goal. The others are shown once it is chosen."""
    first = map_.kind.split(", ")[0]
    return _KINDS.get(first, first)
