"""What the best AI would do in the player's place, and why."""

from typing import NamedTuple

from skirmish.ai.positioning import Position, Reason
from skirmish.ai.situation import Situation
from skirmish.ai.tactician import decide
from skirmish.ai.watching import overlooked
from skirmish.ai.weights import ELITE
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.draw import Draw, Unhook
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.reload import Reload
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.exits import escapes
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.choices import require_decision
from skirmish.rules.model.actions import Action, Fire, Move, Strike, Throw
from skirmish.rules.model.view import View
from skirmish.wording import percent

_REASONS: dict[Reason, str] = {
    "fire": "for a better shot",
    "ambush": "to cover their approach",
    "support": "to stay with the squad",
    "danger": "to be harder to hit",
    "blast": "to get clear of the grenade",
    "warned": "to get out of the way in time",
    "advance": "to close with the enemy",
    "objective": "to play for the objective",
    "shelter": "for cover toward the enemy",
    "spacing": "to spread out",
    "overlook": "to cover the marked ground",
    "watched": "to keep out of their watch",
    "errand": "to see to the fallen or the mission",
    "capture": "to make a cornered enemy give up",
}


_PLAIN = {
    "wait": "Wait: nothing is gained by moving.",
    "watch": "Watch: nobody is likely to come this way, but there is nothing else to do.",
    "suppress": "Suppress this square: a pinned enemy shoots badly, and can't watch.",
    "aid": "Give first aid: it is worth more than a shot from here.",
    "take": "Take the weapon: it is better than yours.",
    "leave": "Leave the battle: this unit has nothing to fight with.",
    "use": "Set to work: this is what you came for.",
    "work": "Work at it: the job gets no nearer while nobody does.",
    "loot": "Pick it up: whoever has it decides the battle.",
    "lead": "Take charge of the captive: they go nowhere until someone leads them.",
    "seize": "Seize them now: they are wanted alive.",
    "knock": "Knock the guard out: it makes no noise.",
    "move": "Run for the bell: it brings the full alarm.",
    "ring": "Ring the bell: it brings the full alarm.",
    "open": "Open the door before you go in: there may be someone behind it.",
    "close": "Close the door: they have the better of the fire through it.",
    "free": "Free the prisoner: one more gun is worth more than a shot from here.",
    "carry": "Pick them up: the battle is lost, and they can be brought away.",
    "defer": "Act after your friend, who can open an enemy up for you.",
    "listen": "Listen: an enemy may be within earshot.",
    "rush": "Rush: it brings a much better square within reach.",
    "withdraw": "Withdraw: the battle is lost, and everyone still standing can get away.",
}


class Hint(NamedTuple):
    action: Action
    why: str
    """One line with the action and the reason. Show it as plain text: players write unit names."""


def hint(view: View) -> Hint:
    require_decision(view)
    now = Situation(view, ELITE[view.rules])
    action, position = decide(now)
    return Hint(
        action,
        _explain_move(now, position)
        if position and isinstance(action, Move)
        else _explain_action(now, action),
    )


def _explain_move(now: Situation, position: Position) -> str:
    gains = {part: gain for part, gain in position.gains.items() if part in _REASONS}
    first, second = sorted(gains, key=gains.__getitem__, reverse=True)[:2]
    parts = [first, second] if gains[second] > gains[first] / 3 else [first]
    return f"Move here {' and '.join(_reason(now, position, part) for part in parts)}."


def _reason(now: Situation, position: Position, part: Reason) -> str:
    seeing = [foe for foe in now.foes if foe.sure and foe.lines.out[position.at]]
    shooters = [
        foe
        for foe in now.in_sight
        if foe.unit.task_at == now.me.id and not foe.lines.out[position.at]
    ]
    if part == "danger" and shooters:
        return f"to spoil {shooters[0].unit.name}'s shot"
    if part == "danger" and now.in_sight and not seeing:
        return "to get out of sight"
    if part == "fire" and seeing:
        foe = max(seeing, key=lambda foe: foe.sure * foe.shot_from(position.at))
        name = foe.unit.name
        if not foe.seen:
            return f"to look for {name}"
        flanks = opening(now.board, now.me._replace(at=position.at), foe.unit) is Opening.FLANKED
        return f"to flank {name}" if flanks else f"to attack {name}"
    return _REASONS[part]


def _explain_action(now: Situation, action: Action) -> str:
    me = now.me
    units = now.view.units
    match action:
        case Fire() | Strike():
            return _explain_attack(now, action)
        case Throw(slot) if me.arms[slot].weapon.effect == "smoke":
            return "Throw smoke here: they have the better of this exchange."
        case Throw(slot):
            return f"Throw the {me.arms[slot].weapon.name} here: it does more than a shot."
        case Aim(target):
            return f"Aim at {units[target].name}: the shot is too poor to take yet."
        case Reload(slot):
            when = "it is the quickest way to fire again" if now.in_sight else "no enemy sees you"
            return f"Reload the {me.arms[slot].weapon.name}: {when}."
        case Draw(slot):
            return f"Draw the {me.arms[slot].weapon.name}: it is your best weapon now."
        case Unhook(slot):
            return f"Unhook the {me.arms[slot].weapon.name} while there is time."
        case Leave() if escapes(now.view, me):
            return "Get out: this is what you came for."
        case Watch(at) if at:
            return "Lie in ambush: this is the one way that they can come."
        case Watch() if now.in_sight or overlooked(now):
            return "Watch: whoever moves in your sight will take your best fire."
    if isinstance(action, Ability) and action.kind not in _PLAIN:
        return _explain_ability(now, action)
    return _PLAIN[action.kind]


def _explain_ability(now: Situation, ability: Ability) -> str:
    label = ability.label(now.view, now.me)
    if isinstance(ability, Special):
        return f"{label}. {ability.explanation(now.view, now.me)}"
    return f"{label}: it does more for the squad than anything else here."


def _explain_attack(now: Situation, attack: Fire | Strike) -> str:
    risk = now.rules.risks(now.view, now.me, attack)[0]
    several = len(now.rules.odds(now.view, now.me, attack).hit) > 1
    to_hit = "to hit at least once" if several else "to hit"
    odds = f"{percent(risk.hit)} {to_hit}, {percent(risk.drop)} to drop"
    if isinstance(attack, Strike):
        return f"Strike {risk.unit.name}: {odds}."
    verb = "Hurry a reload and fire" if attack.hurried else "Fire"
    more = f", and {len(attack.others)} more under fire" if attack.others else ""
    return f"{verb} at {risk.unit.name}: {odds}{more}."
