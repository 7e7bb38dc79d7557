"""Which dice a seed gives."""

from collections import Counter

from skirmish.api import new_battle
from skirmish.match.roller import Roller
from skirmish.seeds import LEAST_SECRET, MOST


def rolls(seed, count=6, sides=100):
    roller = Roller(seed)
    return [roller.roll(sides) for _ in range(count)]


def test_a_seed_gives_the_dice_that_it_always_has():
    assert rolls(1) == [71, 96, 28, 5, 16, 91]
    assert rolls(LEAST_SECRET) == [38, 3, 81, 79, 57, 85]


def test_a_new_battle_has_a_secret_seed_that_makes_it_again():
    battle = new_battle()
    assert LEAST_SECRET <= battle.seed <= MOST
    assert new_battle(seed=battle.seed).steps == battle.steps


def test_every_bit_of_a_secret_seed_counts_and_its_dice_are_fair():
    assert len({tuple(rolls(LEAST_SECRET * 3 ^ 1 << bit)) for bit in range(100)}) == 100
    faces = Counter(rolls(MOST, 20_000, 20))
    assert len(faces) == 20
    assert sum((n - 1000) ** 2 / 1000 for n in faces.values()) < 43.8  # Chi-squared, at 0.1%.
