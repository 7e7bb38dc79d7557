"""The few things that a newcomer is told in a first battle on two screens, each as it is needed.

Each text names keys by their commands, in braces, and must fit two rows of 80 columns.
"""

from enum import Enum, auto

from skirmish.narration.objectives import next_goal
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Attack, Move, Wait
from skirmish.rules.model.plans import Decision, Go, Queue
from skirmish.rules.model.view import View
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.phases import Deciding, Phase, Waiting, now
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.kit.commands import Command, Do, UnitCommand
from skirmish.tui.kit.keys import Keymap
from skirmish.tui.kit.text import Row, Span, clickable, clip, row, spread, width_of, wrap

READING_SECONDS = 4
"""A wait that was shorter than this is not taken to have been read."""
_PATIENCE = 3
"""A thing to do is dropped once this many other orders have been given while it was on show."""


class Topic(Enum):
    SIDE = auto()
    MOVE = auto()
    END_TURN = auto()
    EACH_UNIT = auto()
    READY = auto()
    ATTACK = auto()
    ODDS = auto()
    COVER = auto()
    WAITING = auto()
    HELP = auto()


_SIDE = {
    "blue": "You are blue, and the enemy's names are in capitals.",
    "red": "You are red: your soldiers' names are in capitals.",
}
_TEXTS = {
    Topic.SIDE: "{side} Try the arrow keys. Your goal: {goal}",
    Topic.MOVE: (
        "To move {me}, point at a square with the arrows and press {confirm}. "
        "{undo} usually takes it back."
    ),
    Topic.END_TURN: (
        "Soldiers take turns, and each may move and then attack. "
        "An attack ends the turn, and so does {end}."
    ),
    Topic.EACH_UNIT: (
        "Orders wait in a plan until the clock runs. Give each soldier some: "
        "{next-unit} picks the next one."
    ),
    Topic.READY: (
        "Press {end} when your plans are made. Once you are both ready, the clock runs for "
        "up to three seconds."
    ),
    Topic.ATTACK: "{me} has a shot. Press {fire} to see the odds; nothing is fired yet.",
    Topic.ODDS: (
        '"hit" is the chance to hit, and "drop" to put the target down. '
        "{next} changes target, and {confirm} {attacks}."
    ),
    Topic.COVER: (
        "Keep cover between you and the enemy: a shot from within 20' at someone with none is "
        "a deadly flank. {cover} finds flanks and cover."
    ),
    Topic.WAITING: "While you wait, point at a soldier and press {inspect} to inspect them. {then}",
    Topic.HELP: "{help} shows every key, and what the map's signs mean. {chat} chats with {other}.",
}
_TOLD_ONCE = (Topic.SIDE, Topic.COVER, Topic.HELP)
_DONE_BY = {
    Do.SQUAD_MOVE: Topic.MOVE,
    Do.NEXT_UNIT: Topic.EACH_UNIT,
    Do.PREVIOUS_UNIT: Topic.EACH_UNIT,
    Do.INSPECT: Topic.WAITING,
}


class Primer:
    """It outlives a screen, so that a player who reconnects is not told anything twice."""

    def __init__(self, on: bool = True) -> None:
        self.on = on
        self._to_tell = dict.fromkeys(Topic, _PATIENCE)
        """How many more orders each topic may stay on show for."""
        self._showing: Topic | None = None
        self._shown_at = 0.0

    def rows(self, phase: Phase, mode: Mode, other: str, keymap: Keymap, width: int) -> list[Row]:
        """What to show now, if anything. `other` is the other player's name."""
        self._show(self._topic(phase, mode) if self.on else None)
        if self._showing is None:
            return []
        keys = {name.value: keymap.key(name) for name in keymap.commands}
        text = _TEXTS[self._showing].format(other=other, **_words(mode.view, keymap), **keys)
        return _laid_out(text, keymap, width)

    def notice_command(self, command: Command) -> None:
        if command is Do.PRIMER:
            return
        if self._showing is Topic.SIDE:
            self._drop(Topic.SIDE)
        elif isinstance(command, UnitCommand) and command.do is Do.CENTER:
            self._drop(Topic.EACH_UNIT)
        if isinstance(command, Do) and command in _DONE_BY:
            self._drop(_DONE_BY[command])

    def notice_decision(self, decision: Decision) -> None:
        order = decision.action if isinstance(decision, Queue) else decision
        if isinstance(order, Move):
            self._drop(Topic.MOVE)
        elif isinstance(order, Attack):
            self._drop(Topic.ATTACK, Topic.ODDS)
        elif isinstance(order, Wait | Go):
            self._drop(Topic.END_TURN, Topic.READY)
        if self._showing in self._to_tell:
            self._to_tell[self._showing] -= 1
            if self._showing in _TOLD_ONCE or not self._to_tell[self._showing]:
                self._drop(self._showing)

    def _drop(self, *topics: Topic) -> None:
        for topic in topics:
            self._to_tell.pop(topic, None)

    def _show(self, topic: Topic | None) -> None:
        if topic is self._showing:
            return
        if self._showing is Topic.WAITING and now() - self._shown_at >= READING_SECONDS:
            self._drop(Topic.WAITING)
        self._showing = topic
        self._shown_at = now()

    def _topic(self, phase: Phase, mode: Mode) -> Topic | None:
        return next((it for it in _topics_for(phase, mode) if it in self._to_tell), None)


def _topics_for(phase: Phase, mode: Mode) -> list[Topic]:
    """The topics that suit the moment, the most pressing first."""
    if isinstance(phase, Waiting):
        return [Topic.SIDE, Topic.WAITING]
    if isinstance(mode, Targeting) and not mode.option.refusal:
        return [Topic.ODDS]
    if not (isinstance(phase, Deciding) and isinstance(mode, Moving)):
        return []
    view = mode.view
    topics = [Topic.SIDE, Topic.MOVE]
    if any(legal_attacks(view, view.me, enemy) for enemy in view.enemies):
        topics.append(Topic.ATTACK)
    if view.enemies:
        topics.append(Topic.COVER)
    if view.stretch and len(view.fighting(view.side)) > 1:
        topics.append(Topic.EACH_UNIT)
    topics.append(Topic.READY if view.stretch else Topic.END_TURN)
    return [*topics, Topic.HELP]


def _words(view: View, keymap: Keymap) -> dict[str, str]:
    """What goes in the braces that are not keys."""
    then = "A bell marks your turn."
    if view.stretch:
        then = f"{keymap.key(Do.PLAN)} goes back to your plans."
    return {
        "side": _SIDE[view.side],
        "goal": next_goal(view),
        "me": clip(view.me.name, 16) if view.deciding else "",
        "attacks": "adds it to the plan" if view.stretch else "attacks",
        "then": then,
    }


def _laid_out(text: str, keymap: Keymap, width: int) -> list[Row]:
    """The second row ends with the key that turns the primer off."""
    off = clickable(row(Span(keymap.key(Do.PRIMER), "key"), Span(" no hints", "dim")), Do.PRIMER)
    first, *_ = wrap(text, width, "good")
    rest = " ".join(text.split())[len(first[0].text) :].strip()
    room = width - width_of(off) - 1
    return [first, spread(row(Span(clip(rest, room), "good")), off, width)]
