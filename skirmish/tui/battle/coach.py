"""The tutorial's advice on what to try next."""

from skirmish.rules.model.actions import Action, Fire
from skirmish.tui.battle.full_auto import FullAuto
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.kit.keys import Keymap

_FEW_ROUNDS = 15

_LESSONS = {
    "walk": "Move the cursor with the arrows or the mouse. The blue squares are a walk. Go right "
    "behind a low wall, which is heavy cover, and press {confirm}.",
    "act": "A turn is a walk and then one action. {fire} shows your attacks. If the walk showed "
    "you nothing new, {undo} takes it back.",
    "watch": "Nobody is in sight. Press {watch} to watch: you will fire on the first enemy that "
    "moves into view.",
    "odds": "Each row is a way to fire: the chance to hit, the chance to drop the target, and the "
    "rounds spent. Choose with {up} {down}, change target with {next}, and fire with {confirm}.",
    "no shot": "There is no shot this way, and the panel says why. {next} tries another target "
    "and {back} goes back.",
    "sweep": "Full auto catches enemies near its target too, and may pin them. {confirm} fires.",
    "log": "Below is the log, with a line for each action. {log} shows the dice behind them.",
    "outlook": "Before you move, read the panel: your cover on that square, their chance to hit "
    "you, and yours to hit them. Or stay put and press {fire}. {hint} gives a tip.",
    "reload": "The gun is nearly empty. {reload} reloads it, and you may walk to cover first.",
    "win": "Win by putting them all down, or by ending five rounds alone on the gold squares. "
    "{help} lists all the keys, and explains the terms.",
}


def advice(played: list[Action], mode: Mode, keymap: Keymap) -> str:
    """What to try next, with the keys as the player has them."""
    keys = {name.value: keymap.key(name) for name in keymap.commands}
    shots = sum(isinstance(action, Fire) for action in played)
    return _LESSONS[_lesson(mode, shots)].format(**keys)


def _lesson(mode: Mode, shots: int) -> str:
    if isinstance(mode, FullAuto):
        return "sweep"
    if isinstance(mode, Targeting):
        return "no shot" if mode.option.refusal else "odds"
    if not isinstance(mode, Moving):
        return "log"
    me = mode.view.me
    if me.main and me.main.loaded < _FEW_ROUNDS < me.main.weapon.capacity:
        return "reload"
    if me.walked:
        return "act" if mode.view.enemies else "watch"
    if not shots:
        return "walk"
    return "outlook" if shots < 3 else "win"
