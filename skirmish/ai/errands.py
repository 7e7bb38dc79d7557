"""Things worth going somewhere to do: aid, prisoners, weapons, the mission, and leaving."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.ai.enemy_positions import known_enemies
from skirmish.ai.habits import habit_of
from skirmish.ai.jobs import is_doing_a_job, job_of
from skirmish.ai.objectives import next_objective, open_required, work_at_hand
from skirmish.ai.roles import patients_of
from skirmish.ai.situation import Situation
from skirmish.ai.unit_value import worth
from skirmish.board.field_of_view import field_of_view
from skirmish.board.squares import Mask, feet
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.aid import Aid, revived_with
from skirmish.rules.abilities.free import Free, prisoners
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.take import Take, spoils
from skirmish.rules.abilities.work import Work
from skirmish.rules.check.exits import exits
from skirmish.rules.check.gear_checks import of_use
from skirmish.rules.check.morale import has_lost_most, is_caught, steadiest, unarmed
from skirmish.rules.imagining import unit_after
from skirmish.rules.model.traits import Perk
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View

_FAR_FEET = 90
_NEAR_FEET = 15
_LEAVING_WORTH = 0.3
_MISSION_WORTH = 2.0
_WORK_UNDER_FIRE = 0.2
"""Work in an enemy's sight is likely to be broken off, so a good shot comes first."""
_BETTER_WEAPON = 0.2
"""The share by which a weapon must raise a unit's worth before the unit will fetch it."""
_STEADYING = 0.12
"""What first aid adds when one more loss would have the side wavering."""
_HOPELESS = 4
"""A wavering side withdraws from an enemy that is worth this many times as much."""


class Errand(NamedTuple):
    squares: Mask
    """Where it can be done."""
    action: Ability
    worth: float


def best_errand(now: Situation) -> Errand | None:
    found = list(_first_aid(now))
    if not (found and now.me.has(Perk.REVIVES)):
        found += _weapons(now)
    found += _prisoners(now)
    found += _mission_work(now)
    ours = open_required(now.view, now.me.side)
    named = (it.terms.who for it in ours if it.goal == "protect" or it.terms.who.units)
    needed = now.intent.prize or now.me.vital or any(who.includes(now.me) for who in named)
    needed = needed or now.me.side in now.view.field.to_the_last or is_doing_a_job(now.me)
    if not (found or needed) and _harmless(now.view, now.me):
        found.append(Errand(exits(now.view.field, now.me.side), Leave(), _LEAVING_WORTH))
    return max(found, key=lambda errand: errand.worth, default=None)


def _mission_work(now: Situation) -> Iterator[Errand]:
    """What the mission wants done here, or else fetched or brought out."""
    if action := work_at_hand(now.view):
        value = _MISSION_WORTH
        if isinstance(action, Work) and any(foe.unit.fighting for foe in now.in_sight):
            value = min(value, _WORK_UNDER_FIRE * (1 + now.intent.impatience))
        yield Errand(now.board.grid.bit(now.me.at), action, value)
    elif (job := job_of(now.view)) and job.action and job.squares:
        yield Errand(job.squares, job.action, _MISSION_WORTH)


def _beside(now: Situation, unit: Unit) -> Mask:
    grid = now.board.grid
    return grid.within(unit.at, 5) & field_of_view(now.board, unit.at) & ~grid.bit(unit.at)


def _first_aid(now: Situation) -> Iterator[Errand]:
    view = now.view
    me = now.me
    if now.role != "aid":
        return
    for patient in patients_of(view, me):
        without_me = view.with_units(me._replace(standing=False))
        if hp := revived_with(without_me, me, patient):
            value = now.weights.revive_worth * worth(view.rules, patient._replace(hp=hp, shock=0))
        else:
            value = now.weights.bandage_worth if patient.fate == "bleeding" else 0.0
            if has_lost_most(without_me, me.side):
                value += _STEADYING
        if value:
            yield Errand(_beside(now, patient), Aid(patient.id), value)


def _prisoners(now: Situation) -> Iterator[Errand]:
    for prisoner in prisoners(now.view, now.me):
        if feet(now.me.at, prisoner.at) <= _FAR_FEET:
            value = now.weights.revive_worth * worth(now.view.rules, prisoner)
            yield Errand(_beside(now, prisoner), Free(prisoner.id), value)


def _weapons(now: Situation) -> Iterator[Errand]:
    """A unit that can shoot turns aside only for a better weapon that lies near."""
    me = now.me
    if habit_of(me) == "closes in" and not unarmed(me):
        return
    shoots = any(of_use(arm) and arm.weapon.shoots for arm in me.arms)
    farthest = _NEAR_FEET if shoots else _FAR_FEET
    for other in now.view.units.values():
        if other.standing or feet(me.at, other.at) > farthest:
            continue
        weapons = [arm for arm in spoils(other) if arm.weapon.kind != "grenade"]
        if not weapons:
            continue
        take = Take(other.id, weapons[0].slot)
        if now.rules.refusal(now.view, me._replace(at=other.at, walked=0), take):
            continue
        gain = worth(now.view.rules, unit_after(now.view, me, take)) - now.damage_value.worth
        if gain > _BETTER_WEAPON * now.damage_value.worth:
            yield Errand(_beside(now, other), take, gain)


def _harmless(view: View, unit: Unit) -> bool:
    """Whether it has only its fists, against an enemy that is not known to be as badly off."""
    enemies = known_enemies(view)
    armed = any(sheet.gear for sheet in view.roster.values())
    return unarmed(unit) and armed and not (enemies and all(map(unarmed, enemies)))


def is_hopeless(view: View) -> bool:
    """Whether to withdraw: the side is wavering and outmatched, and can all get clear."""
    ours = view.fighting(view.side)
    objective = next_objective(view, view.side)
    if (
        objective and objective.goal == "get-out"
    ):  # Getting clear is all that is left to do, and would win.
        return False
    if not steadiest(view) or any(is_caught(view, it) for it in ours):
        return False
    theirs = sum(worth(view.rules, enemy) for enemy in known_enemies(view))
    outmatched = theirs > _HOPELESS * sum(worth(view.rules, unit) for unit in ours)
    return outmatched and not any(unit.vital for unit in (*ours, *known_enemies(view)))
