"""The guided first battle: a small real one, with a word at each turn on what to try."""

from skirmish.content.library import muster
from skirmish.content.loadouts import make_loadout
from skirmish.content.maps import make_map
from skirmish.rules.actions import Fire
from skirmish.rules.battlefield import Battlefield
from skirmish.saves.game import HUMAN, Game, new_game
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.moving import Moving
from skirmish.tui.battle.sweeping import Sweeping
from skirmish.tui.battle.targeting import Targeting
from skirmish.tui.keys import Keymap

_NAME = "First Steps"
_ABOUT = "Three hoodlums with pistols are coming for the yard. Stop them."

_FEW_ROUNDS = 15

_GRID = """
..%%......####|###....
....T.....#......#..%%
..........####+###....
.1....=.............2.
......=.............2.
.1....=.....**..=....2
......=.....**..=.....
...T......,......%%...
~~~......%%...........
"""
_OURS = [
    {
        "name": "Ada",
        "level": 4,
        "dexterity": 16,
        "morale": 11,
        "weapons": ["thompson", "colt-1911"],
    },
    {
        "name": "Ben",
        "level": 4,
        "dexterity": 13,
        "morale": 11,
        "weapons": ["lee-enfield", "mills-bomb"],
    },
]
_THEIRS = [
    {"name": name, "level": 1, "dexterity": 8, "hit_points": 30, "weapons": ["luger"]}
    for name in ("Moe", "Nick", "Otto")
]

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
    "log": "Below is the log: every roll, and what was added to it.",
    "outlook": "Before you move, read the panel: your cover on that square, their chance to hit "
    "you, and yours to hit them. Or stay put and press {fire}. {hint} gives a tip.",
    "reload": "The gun is nearly empty. {reload} reloads it, and you may walk to cover first.",
    "win": "Win by putting them all down, or by ending five rounds alone on the gold squares. "
    "{help} lists all the keys.",
}


def first_battle() -> Game:
    yard = make_map({"name": _NAME, "description": _ABOUT, "grid": _GRID})
    ours, theirs = (make_loadout({"units": units}) for units in (_OURS, _THEIRS))
    return new_game(muster(yard, ours, theirs, seed=6), {"blue": HUMAN, "red": "recruit"})


def is_lesson(field: Battlefield) -> bool:
    return (field.name, field.description, field.rows) == (_NAME, _ABOUT, tuple(_GRID.split()))


def advice(game: Game, mode: Mode, keymap: Keymap) -> str:
    """What to try next, with the keys as the player has them."""
    keys = {name: keymap.key(name) for name in keymap.commands}
    shots = sum(isinstance(step.action, Fire) and step.side == "blue" for step in game.match.steps)
    return _LESSONS[_lesson(mode, shots)].format(**keys)


def _lesson(mode: Mode, shots: int) -> str:
    if isinstance(mode, Sweeping):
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
