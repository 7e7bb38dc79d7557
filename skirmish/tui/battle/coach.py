"""A lesson's advice: the next thing to try, and how to work the mode that is open.

Each ruleset has one lesson.
"""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import feet
from skirmish.rules.abilities.aid import can_help
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Fire, Move, Throw
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.tui.battle.full_auto import FullAuto
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.pointing import Pointing
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.battle.using import Using
from skirmish.tui.kit.keys import Keymap

_FEW_ROUNDS = 10


class Exercise(NamedTuple):
    name: str
    advice: Callable[[list[Action], View], str]
    """Takes the actions played so far. Returns "" once the exercise is done, or can't be done."""


def _named(view: View, name: str) -> Unit | None:
    return next((unit for unit in view.units.values() if unit.name == name), None)


def _fighting(view: View, name: str) -> bool:
    """An enemy that is out of sight is taken to be fighting still."""
    unit = _named(view, name)
    return unit is None or unit.fighting


def _behind_the_wall(view: View) -> str:
    """The names of the enemies behind the low wall who are still fighting."""
    return " and ".join(name for name in ("Nick", "Otto") if _fighting(view, name))


def _watch(played: list[Action], view: View) -> str:
    if any(isinstance(each, Watch) for each in played):
        return ""
    return (
        "On its turn a unit can walk and then take one action. Press {watch} to watch: "
        "your unit waits, and shoots the first enemy that it sees move or attack."
    )


def _pins(action: Action) -> bool:
    return isinstance(action, Suppress) or (isinstance(action, Fire) and action.mode == "full-auto")


def _pin(played: list[Action], view: View) -> str:
    ada = _named(view, "Ada")
    them = _behind_the_wall(view)
    if any(_pins(each) for each in played):
        return ""
    if not (ada and ada.fighting and them):
        return ""
    thompson = ada.arms[0]
    if thompson.broken or not (thompson.loaded or thompson.spare):
        return ""
    if any(sees(view.board, ada.at, enemy.at) for enemy in view.enemies if enemy.name != "Moe"):
        return (
            f"On Ada's turn, press {{suppress}} to spray bullets around {them}. "
            "That may pin them down, and a pinned enemy shoots badly."
        )
    first = "{fire} attacks. Once Moe is down, move" if _fighting(view, "Moe") else "Move"
    return (
        f"{first} the cursor to the low wall below and press {{confirm}}. "
        f"When Ada sees {them}, press {{suppress}} to pin them down."
    )


def _flanks(action: Action, view: View) -> bool:
    """Whether it is a move to a square from which the low wall gives an enemy no cover."""
    if not isinstance(action, Move):
        return False
    board = view.board
    starts = board.grid.squares(view.field.starts["red"])
    walled = [(x, y) for x, y in starts if board.terrain((x - 1, y)).cover]
    return any(sees(board, action.to, at) and not cover(board, at, action.to) for at in walled)


def _flank(played: list[Action], view: View) -> str:
    them = _behind_the_wall(view)
    if not them or any(_flanks(each, view) for each in played):
        return ""
    flanker = "Ben" if _fighting(view, "Ben") else "Ada"
    text = (
        f"A wall gives cover only from the front. Send {flanker} above or below {them}. "
        "The panel shows the odds from each square."
    )
    if _fighting(view, "Ada") and _fighting(view, "Ben"):
        text += " Keep Ada firing."
    return text


def _patient(view: View, name: str) -> Unit | None:
    """The friend of that name, if they are down and Cal could get them up."""
    cal = _named(view, "Cal")
    friend = _named(view, name)
    if cal and friend and cal.fighting and can_help(view, cal, friend):
        return friend
    return None


def _walk(played: list[Action], view: View) -> str:
    cal = _named(view, "Cal")
    eve = _patient(view, "Eve")
    if not (cal and eve) or eve.revived:
        return ""
    goals = [each.to for each in view.agenda(cal) if isinstance(each, Move)]
    if not goals:
        goals = [cal.at]
    if any(feet(at, eve.at) == 5 for at in goals):  # Cal is beside Eve, or on his way there.
        return ""
    return (
        "Orders take time, and the second row shows who acts when. On Cal's turn, walk him to "
        "a square beside Eve, the ×. {end} has a unit wait, and {plan} queues several orders."
    )


def _lob(played: list[Action], view: View) -> str:
    thrown = any(isinstance(each, Throw) for each in played)
    if thrown or not (_fighting(view, "Dee") and _fighting(view, "Rat")):
        return ""
    return (
        "Rat will shoot anyone who comes around the wall. Walk Dee toward him, and "
        "press {throw} to lob a grenade past it. The wall shelters your own people."
    )


def _aid(played: list[Action], view: View) -> str:
    eve = _patient(view, "Eve")
    if not eve or eve.revived:
        return ""
    return (
        "With Cal next to Eve, press {aid}. Anyone can bandage a fallen friend, but a medic "
        "gets them back on their feet. It takes over two seconds."
    )


def _withdraw(played: list[Action], view: View) -> str:
    first = "Rat has too many friends to fight."
    dee = _patient(view, "Dee")
    if dee and not dee.revived:
        first = "Dee is down, and will be left behind unless Cal gets her up with {aid}."
    return (
        f"{first} To end the fight, press {{back}} and choose Withdraw. "
        "Standing units escape unless an enemy within 30' sees them."
    )


_EXERCISES: dict[RulesId, tuple[Exercise, ...]] = {
    "d20": (Exercise("Watch", _watch), Exercise("Pin", _pin), Exercise("Flank", _flank)),
    "percentile": (
        Exercise("Walk", _walk),
        Exercise("Lob", _lob),
        Exercise("Aid", _aid),
        Exercise("Withdraw", _withdraw),
    ),
}
_ADVICE = {
    "odds": "Each row is a way to fire, with its chances to hit, drop and pin the target. "
    "If you moved more than a step, you get one attack. {up} {down} choose a row, "
    "{next} changes target and {confirm} fires.",
    "no shot": "You can't make this attack, and the panel says why. {next} tries another target "
    "and {back} goes back.",
    "sweep": "Full auto can also hit and pin enemies near the target. {confirm} fires.",
    "square": "This affects the shaded squares, and the panel gives the odds. Move the cursor, "
    "or press {next} for the next enemy. {confirm} does it, and {back} goes back.",
    "move": "The panel shows what this would lead to. {next} tries another target, {confirm} "
    "does it, and {back} goes back.",
    "log": "Below is the log, with a line for each action. {log} shows the dice behind them.",
    "ran": "A run uses up the turn's action. {end} ends the turn.",
    "reload": "The gun is nearly empty. {reload} reloads it, and you may walk to cover first.",
    "win": "Now finish it: {fire} shoots, or walk within 10' of a pinned enemy, who may give up. "
    "{hint} gives a tip, and {help} lists all the keys and explains the terms.",
}


def advice(played: list[Action], mode: Mode, keymap: Keymap) -> str:
    """What to try next, with the keys as the player has them."""
    topic = _topic(mode)
    text = _ADVICE[topic] if topic else _next_exercise(played, mode.shown)
    return text.format(**{name.value: keymap.key(name) for name in keymap.commands})


def _next_exercise(played: list[Action], view: View) -> str:
    exercises = _EXERCISES[view.rules]
    for number, exercise in enumerate(exercises, 1):
        if text := exercise.advice(played, view):
            return f"{number}/{len(exercises)} {exercise.name}. {text}"
    return _ADVICE["win"]


def _topic(mode: Mode) -> str:
    """The key in `_ADVICE` of what must be said before the next exercise, if anything."""
    if isinstance(mode, FullAuto):
        return "sweep"
    if isinstance(mode, Targeting):
        return "no shot" if mode.option.refusal else "odds"
    if isinstance(mode, Pointing):
        return "square"
    if isinstance(mode, Using):
        return "move"
    if not isinstance(mode, Moving):
        return "log"
    if refusal(mode.view, Watch()) is Refusal.RAN:
        return "ran"
    main = mode.view.me.main
    if not main or refusal(mode.view, Reload(main.slot)):
        return ""
    nearly_empty = main.loaded < _FEW_ROUNDS and main.loaded <= main.weapon.capacity // 3
    return "reload" if nearly_empty else ""
