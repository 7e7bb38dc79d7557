"""Signs of the enemy, and other news that a player should judge before routine orders go on."""

from skirmish.board.paths import half_steps_in, route
from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.narration.names import names_in
from skirmish.rules.abilities.warned import is_still_to_come
from skirmish.rules.model import events as ev
from skirmish.rules.model.fate_events import Fell, Panicked, Pinned
from skirmish.rules.model.ground_events import Heard
from skirmish.rules.model.job_events import JobNews
from skirmish.rules.model.mission_events import ChangedSide, Said, Settled
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.model.warning_events import AlarmRose, Warned
from skirmish.rules.ruleset import RULESETS

NEAR_FEET = 60
"""An enemy this short a walk away could be on the squad within a round."""
_NEAR_NOISE_FEET = 30
QUIET_ROUNDS = 3
"""The longest that a routine goes on with its player unable to step in."""
_FRESH_ROUNDS = 2
"""After this long, an enemy could be anywhere but where it was last seen."""
_SOUNDS = {
    "gunfire": "gunfire",
    "blast": "a blast",
    "door": "a door",
    "steps": "steps",
    "shout": "a shout",
}


def enemy_near(view: View) -> str:
    """A sentence that says how an enemy is known to be near. Empty if none is."""
    names = names_in(view).full
    for enemy in view.enemies:
        if any(sees(view.board, friend.at, enemy.at) for friend in view.friends):
            return f"{names[enemy.id]} is in sight."
        if _is_near(view, enemy.at):
            return f"{names[enemy.id]} is close by."
    for enemy in lately_marked(view):
        if _is_near(view, enemy.at):
            return f"{names[enemy.id]} was close by just now."
    for noise in view.noises:
        if any(feet(friend.at, noise.at) <= _NEAR_NOISE_FEET for friend in view.friends):
            return f"You heard {_SOUNDS[noise.sound]} close by."
    return "A grenade is about to go off." if view.charges else ""


def lately_marked(view: View) -> list[Unit]:
    """The enemies with a fresh marker."""
    fresh_since = view.time - _FRESH_ROUNDS * RULESETS[view.rules].ROUND
    return [as_it_may_be(view, it) for it, time in view.markers.values() if time >= fresh_since]


def as_it_may_be(view: View, marked: Unit) -> Unit:
    """A remembered enemy at its most dangerous: rid of what may have passed since it was seen."""
    marked = marked._replace(conditions=tuple(it for it in marked.conditions if not it.runs_out))
    if not is_still_to_come(view, marked):
        marked = marked._replace(warning=None)
    if marked.unaware and (view.alarm or any(not enemy.unaware for enemy in view.enemies)):
        marked = marked._replace(unaware=False)
    return marked


def _is_near(view: View, square: Square) -> bool:
    squad = view.board.grid.mask(friend.at for friend in view.friends)
    return route(view.board, square, squad, budget=half_steps_in(NEAR_FEET)) is not None


def time_running_out(view: View) -> str:
    """A sentence that says so, in the battle's last rounds. Empty before them."""
    rules = RULESETS[view.rules]
    if rules.time_limit(view.field) - view.time < QUIET_ROUNDS * rules.ROUND:
        return "Time is running out."
    return ""


def squad_news(event: ev.Event, view: View) -> str:
    """A sentence for an event that concerns the whole squad. Empty for any other."""
    match event:
        case ev.Sighted(unit, news=True) if not view.units[unit].on_guard:
            return f"{names_in(view).full[unit]} is sighted."
        case Heard(noise) if not view.enemies:  # In a firefight, noise is no news.
            return f"You hear {_SOUNDS[noise.sound]}."
        case ev.Landed():
            return "A grenade has landed."
        case Fell(unit) if view.units[unit].side == view.side:
            return f"{names_in(view).full[unit]} is down."
        case Warned(unit) if view.units[unit].side != view.side:
            return f"{names_in(view).full[unit]} gave a warning."
        case AlarmRose():
            return "The alarm has risen."
        case ev.Revealed():
            return "You have word of where the enemy is."
        case ev.Scored(side) if side != view.side:
            return "The enemy has scored."
        case Said() | Settled() | ChangedSide() | ev.Joined() | JobNews():
            return "There is news in the log."
    return ""


def attacked(event: ev.Event) -> int | None:
    """The unit that an event shows to be under attack, if any."""
    if isinstance(event, ev.Rolled):
        return event.chance.target
    if isinstance(event, ev.Wounded | Pinned | Panicked):
        return event.unit
    return None
