"""A lesson's advice: the next thing to try, and how to work the mode that is open.

Each ruleset has one lesson.
"""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.sight import sees
from skirmish.board.squares import touch
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Action, Aid, Fire, Move, Suppress, Throw, Watch, Withdraw
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.view import View
from skirmish.tui.battle.full_auto import FullAuto
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.pointing import Pointing
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.kit.keys import Keymap

_FEW_ROUNDS = 10


class Exercise(NamedTuple):
    name: str
    done: Callable[[Action, View], bool]
    """Whether an action that was played did it."""
    advice: str


def _pins(action: Action, view: View) -> bool:
    return isinstance(action, Suppress) or (isinstance(action, Fire) and action.mode == "full-auto")


def _flanks(action: Action, view: View) -> bool:
    """Whether it is a move to where one of those behind the low wall has no cover."""
    board, starts = view.board, view.board.grid.squares(view.field.starts["red"])
    walled = [(x, y) for x, y in starts if board.terrain((x - 1, y)).cover]
    return isinstance(action, Move) and any(
        sees(board, action.to, at) and not cover(board, at, action.to) for at in walled
    )


def _reaches_the_fallen(action: Action, view: View) -> bool:
    fallen = [it.at for it in view.units.values() if not it.standing and it.side == view.side]
    return isinstance(action, Move) and all(touch(action.to, at) for at in fallen)


def _is(kind: type) -> Callable[[Action, View], bool]:
    return lambda action, view: isinstance(action, kind)


_EXERCISES: dict[RulesId, tuple[Exercise, ...]] = {
    "d20": (
        Exercise(
            "Watch",
            _is(Watch),
            "A turn is a walk and then one action. Those who move are easy prey for those who "
            "wait. Press {watch} to watch: the first enemy to move or attack in sight gets shot.",
        ),
        Exercise(
            "Pin",
            _pins,
            "{fire} attacks. Once the first man is down, move the cursor to the low wall below and "
            "press {confirm}. When Ada sees the other two, {suppress} lays fire to pin them.",
        ),
        Exercise(
            "Flank",
            _flanks,
            "The pinned shoot badly, and their wall covers only their front. Send Ben above or "
            "below them, reading the odds in the panel, while Ada keeps them pinned.",
        ),
    ),
    "percentile": (
        Exercise(
            "Walk",
            _reaches_the_fallen,
            "Orders take time, and the second row shows who acts when. On Cal's turn, walk him to "
            "a square beside Eve, the ×. {end} has Dee wait, and {plan} queues several orders.",
        ),
        Exercise(
            "Lob",
            _is(Throw),
            "Rat will shoot anyone who rounds the wall. Walk Dee toward him, and "
            "press {throw} to lob a grenade past it. The wall shelters your own people.",
        ),
        Exercise(
            "Aid",
            _is(Aid),
            "With Cal next to Eve, press {aid}. Anyone can bandage the fallen, but a medic gets a "
            "friend back on their feet. It takes over two seconds.",
        ),
        Exercise(
            "Withdraw",
            _is(Withdraw),
            "Five rifles are too many. Once Eve is up, press {back} and choose Withdraw. Everyone "
            "gets away, unless an enemy sees them within 30'.",
        ),
    ),
}
_ADVICE = {
    "odds": "Each row is a way to fire, with its chances to hit, drop and pin. After more than a "
    "step you get one attack only. {up} {down} choose, {next} retargets, {confirm} fires.",
    "no shot": "There is no shot this way, and the panel says why. {next} tries another target "
    "and {back} goes back.",
    "sweep": "Full auto catches enemies near its target too, and may pin them. {confirm} fires.",
    "square": "The shaded squares are in its reach, and the panel gives the odds. Move the cursor, "
    "or press {next} for the next enemy. {confirm} does it, and {back} goes back.",
    "log": "Below is the log, with a line for each action. {log} shows the dice behind them.",
    "ran": "A run uses up the turn's action. {end} ends the turn.",
    "reload": "The gun is nearly empty. {reload} reloads it, and you may walk to cover first.",
    "win": "Now finish it: {fire} shoots, or walk within 10' of a pinned enemy, who may give up. "
    "{hint} gives a tip, and {help} lists all the keys and explains the terms.",
}


def exercises_left(played: list[Action], view: View) -> list[Exercise]:
    return [
        exercise
        for exercise in _EXERCISES[view.rules]
        if not any(exercise.done(it, view) for it in played)
    ]


def advice(played: list[Action], mode: Mode, keymap: Keymap) -> str:
    """What to try next, with the keys as the player has them."""
    exercises, left = _EXERCISES[mode.view.rules], exercises_left(played, mode.view)
    topic = _topic(mode)
    text = _ADVICE[topic or "win"]
    if left and not topic:
        text = f"{exercises.index(left[0]) + 1}/{len(exercises)} {left[0].name}. {left[0].advice}"
    return text.format(**{name.value: keymap.key(name) for name in keymap.commands})


def _topic(mode: Mode) -> str:
    """What needs saying before the next exercise, if anything does."""
    if isinstance(mode, FullAuto):
        return "sweep"
    if isinstance(mode, Targeting):
        return "no shot" if mode.option.refusal else "odds"
    if isinstance(mode, Pointing):
        return "square"
    if not isinstance(mode, Moving):
        return "log"
    if refusal(mode.view, Watch()) is Refusal.RAN:
        return "ran"
    main = mode.view.me.main
    return (
        "reload" if main and main.loaded < min(_FEW_ROUNDS, main.weapon.capacity // 3 + 1) else ""
    )
