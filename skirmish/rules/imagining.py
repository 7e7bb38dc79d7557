"""What an ability would bring about, found by carrying it out on a copy of what a side knows."""

from contextlib import suppress
from dataclasses import replace

from skirmish.rules.abilities import offered_abilities
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.check.objectives import status_of
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.events import Test
from skirmish.rules.model.scene import Scene
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.resolve.referee import RESOLVERS, Referee
from skirmish.rules.resolve.rehearsal import LeftToChance, Rehearsal, imagined_state
from skirmish.rules.ruleset import RULESETS

LUCKS = (0.08, 0.25, 0.42, 0.58, 0.75, 0.92)
"""An even spread of ways for the dice to fall, from all low to all high."""


class _EvenDice:
    """Dice that all show the same share of their highest face."""

    def __init__(self, luck: float) -> None:
        self._luck = luck
        self.rolled = False

    def roll(self, sides: int) -> int:
        self.rolled = True
        return 1 + int(self._luck * sides)


def outcomes(view: View, unit: Unit, ability: Ability) -> list[View]:
    """The views that an allowed ability may lead to: one for each of `LUCKS`, if it rolls dice."""
    views = []
    for luck in LUCKS:
        dice = _EvenDice(luck)
        state = imagined_state(view.with_units(unit))
        ability.carry_out(Referee(state, dice.roll, RESOLVERS[view.rules]), unit)
        views.append(replace(view, board=state.board, units=state.units))
        if not dice.rolled:
            break
    return views


class _Lucky(Rehearsal):
    """A rehearsal in which the first check goes the deciding unit's way."""

    _has_checked = False

    def check(self, unit: int, test: Test, dice: Dice, needs: int, modifier: int = 0) -> bool:
        if self._has_checked:
            return super().check(unit, test, dice, needs, modifier)
        self._has_checked = True
        return unit == self.state.actor


def if_it_works(view: View, ability: Ability) -> View:
    """The view after the deciding unit's ability has worked, up to any shot that it sets off."""
    ref = _Lucky(view)
    with suppress(LeftToChance):
        ability.carry_out(ref, view.me)
    return replace(view, units=ref.state.units)


def battle_hangs_on(view: View, unit: Unit) -> bool:
    """Whether a friend's fall would fail its side's mission, or complete the enemy's."""
    required = [each for each in view.objectives if not each.optional]
    about_it = [it for it in required if it.status == "open" and it.terms.who.includes(unit)]
    if not about_it:
        return False
    state = imagined_state(view.with_units(unit._replace(standing=False, fate="dead")))
    theirs = [each for each in required if each.side != unit.side and not each.achieved]
    for each in about_it:
        status = status_of(state, each, round_over=False)
        if each.side == unit.side and status == "failed":
            return True
        if theirs == [each] and each.goal == "defeat" and status == "met":
            return True
    return False


def unit_after(scene: Scene, unit: Unit, ability: Ability) -> Unit:
    """The unit after an ability, as far as that does not depend on the dice."""
    ref = Rehearsal(scene)
    ref.state.put(unit)
    with suppress(LeftToChance):
        ability.carry_out(ref, unit)
    return ref.units[unit.id]


def way_to_move_again(view: View) -> Ability | None:
    """An ability that would end the condition that keeps the deciding unit from moving."""
    me = view.me
    if not me.barred_from("move"):
        return None
    for ability in offered_abilities(view, me):
        allowed = not RULESETS[view.rules].refusal(view, me, ability)
        if allowed and not unit_after(view, me, ability).barred_from("move"):
            return ability
    return None
