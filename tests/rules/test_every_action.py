"""What each kind of action needs outside its own file. A new kind is tried here by itself."""

from skirmish import api
from skirmish.rules.abilities import ABILITIES
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.model.actions import ACTIONS
from skirmish.rules.model.conditions import CONDITIONS
from skirmish.rules.model.traits import TRAITS


def ours(kinds):
    return [kind for kind in kinds if kind.__module__.startswith("skirmish")]


def test_each_is_in_the_api():
    assert {kind.__name__ for kind in ours(ACTIONS.values())} <= set(api.__all__)
    assert all(hasattr(api, name) for name in api.__all__)


def test_each_ability_is_listed_and_has_its_words():
    abilities = [kind for kind in ours(ACTIONS.values()) if issubclass(kind, Ability)]
    assert set(abilities) == set(ABILITIES)
    assert all(kind.name and kind.doing for kind in abilities)


def test_traits_and_conditions_name_only_actions_that_exist():
    named = {kind for trait in TRAITS.values() for kind in trait.abilities}
    bonuses = [bonus for trait in TRAITS.values() for bonus in trait.to_hit]
    for condition in CONDITIONS.values():
        named |= set(condition.bars)
        bonuses += condition.to_hit + condition.to_be_hit
    assert named <= ACTIONS.keys()
    assert {kind for bonus in bonuses for kind in bonus.on} <= {"fire", "strike", "throw"}
