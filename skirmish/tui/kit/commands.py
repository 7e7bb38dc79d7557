"""What a key or a click asks of a screen."""

from dataclasses import dataclass
from enum import Enum


class Do(Enum):
    """The commands that keys can be bound to. `settings.toml` knows each by its value."""

    # Every screen
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    FAR_UP = "far-up"
    FAR_DOWN = "far-down"
    FAR_LEFT = "far-left"
    FAR_RIGHT = "far-right"
    CONFIRM = "confirm"
    BACK = "back"
    HELP = "help"
    QUIT = "quit"
    SETTINGS = "settings"
    NEXT = "next"
    PREVIOUS = "previous"

    # A battle
    FIRE = "fire"
    EXTRAS = "extras"
    MORE = "more"
    FEWER = "fewer"
    ORDERS = "orders"
    AIM = "aim"
    RELOAD = "reload"
    WATCH = "watch"
    AMBUSH = "ambush"
    SUPPRESS = "suppress"
    AID = "aid"
    USE = "use"
    DOOR = "door"
    THROW = "throw"
    ACTIONS = "actions"
    END = "end"
    WAIT = "wait"
    COVER = "cover"
    SPECIAL = "special"
    CARRY = "carry"
    AFTER = "after"
    SQUAD_MOVE = "squad-move"
    PLAN = "plan"
    NEXT_UNIT = "next-unit"
    PREVIOUS_UNIT = "previous-unit"
    CALL_OFF = "call-off"
    AT_WILL = "at-will"
    TOGETHER = "together"
    ON_CONTACT = "on-contact"
    UNDO = "undo"
    HINT = "hint"
    INSPECT = "inspect"
    OVERLAY = "overlay"
    CENTER = "center"
    ZOOM = "zoom"
    OVERVIEW = "overview"
    LOG = "log"
    AGAIN = "again"
    BRIEFING = "briefing"
    SAVE = "save"
    TAKE_OVER = "take-over"
    SKIP = "skip"
    CONCEDE = "concede"
    WITHDRAW = "withdraw"
    LEAVE = "leave"
    CHAT = "chat"
    PRIMER = "hints"
    GUEST = "guest"
    HOST = "host"

    # Saves, results and replays
    REPLAY = "replay"
    DELETE = "delete"
    RENAME = "rename"
    REMATCH = "rematch"
    SWAP = "swap"
    FORWARD = "forward"
    BACKWARD = "backward"
    FAR_FORWARD = "far-forward"
    FAR_BACKWARD = "far-backward"
    FIRST = "first"
    LAST = "last"
    PLAY = "play"
    EYES = "eyes"

    # The editor and the builder
    SAVE_AS = "save-as"
    OPEN = "open"
    REDO = "redo"
    CLOSE = "close"
    DETAILS = "details"
    COPY = "copy"
    ADD = "add"
    REMOVE = "remove"
    MOVE_UP = "move-up"
    MOVE_DOWN = "move-down"
    WEAPON = "weapon"
    OWN_WEAPON = "own-weapon"
    RULES = "rules"
    PRESS = "press"
    ERASE = "erase"
    TERRAIN = "terrain"
    PEN = "pen"
    LINE = "line"
    BOX = "box"
    BLOCK = "block"
    FILL = "fill"
    MIRROR = "mirror"
    RESIZE = "resize"
    GENERATE = "generate"
    SIGHT = "sight"
    PEOPLE = "people"
    AREA = "area"
    MISSION = "mission"


@dataclass(frozen=True)
class Digit:
    """A digit's key, or a click on something that is numbered from 1."""

    number: int


@dataclass(frozen=True)
class Select:
    """The mouse is on an entry of a list, or on a point of a replay's progress bar."""

    index: int


@dataclass(frozen=True)
class UnitCommand:
    """A click on a unit's name: to fire at it, center the map on it or inspect it."""

    do: Do
    unit_id: int


@dataclass(frozen=True)
class Brush:
    """A click on a terrain in the editor's palette."""

    glyph: str


Command = Do | Digit | Select | UnitCommand | Brush
