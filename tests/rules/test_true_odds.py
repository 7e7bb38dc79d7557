"""The odds shown are the odds rolled."""

from collections import Counter
from itertools import product
from math import prod, sqrt

import pytest

from skirmish.match.roller import Roller
from skirmish.rules.model.actions import Fire, Strike, Throw, Wait
from skirmish.rules.model.dice import Dice, parse_dice, totals
from skirmish.rules.model.events import Exploded, Fired, Rolled, Struck, Wounded
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.odds import harm
from skirmish.rules.odds.harm import Harm, drop_chance
from skirmish.rules.percentile.impacts import Impact, harm_of
from tests.rules.table import BOTH, TOUGH, Table, crowd, duel, fitted
from tests.scenes import unit

TRIALS = 300
EDGES = {
    "d20": [10, 15, 45, 50, 90, 95, 135, 140, 180, 185, 225],
    "percentile": [5, 10, 30, 35, 60, 65, 120, 125, 200, 205, 400],
}
HUDDLE = """
    1.......%2.
    ........122
    ..........2
"""


def hits_by_face(table, attack):
    """The share of the die's faces with which each bullet of the first roll hits."""
    (chance, *_), hits = table.preview(attack).odds.chances, Counter()
    for face in range(1, chance.die + 1):
        table.lay(table.match.setup).play(attack, **{f"d{chance.die}": [face]})
        while not table.events(Rolled):
            table.play(Wait(keep=True))
        hits.update(range(table.events(Rolled)[0].hits))
    return [hits[bullet] / chance.die for bullet in range(len(chance.faces))], chance.hit


@pytest.mark.parametrize(
    ("rules", "feet"), [(rules, feet) for rules in BOTH for feet in EDGES[rules]]
)
def test_every_face_on_each_side_of_every_range_edge(rules, feet):
    table = duel(rules, feet, "ak-47", red={"armor": "chain", **TOUGH})
    rolled, shown = hits_by_face(table, Fire(1, "burst" if rules == "percentile" else "single"))
    assert rolled == shown


@pytest.mark.parametrize("rules", BOTH)
def test_every_face_at_the_extremes(rules):
    ace = duel(rules, 10, fitted("luger", "scope-4"), level=10, dexterity=18)
    oaf = duel(rules, 120, "luger", level=1, dexterity=3, red={"armor_class": 40})
    assert hits_by_face(ace, Fire(1)) == ([0.95], [0.95])
    assert hits_by_face(oaf, Fire(1)) == ([0.05], [0.05])


@pytest.mark.parametrize("rules", BOTH)
def test_previews_follow_the_shooter_and_the_mode_and_are_what_is_logged(rules):
    blue = [unit("A", "uzi"), unit("A", "uzi", dexterity=16), unit("A", fitted("uzi", "scope-2"))]
    table, shown = Table("1.....2\n1......\n1......", blue, crowd(1, **TOUGH), rules), set()
    for number, mode in product(range(3), ("single", "full-auto")):
        chances = table.lay(table.match.setup).until(number).preview(Fire(3, mode)).odds.chances
        assert tuple(roll.chance for roll in table.do(Fire(3, mode)).events(Rolled)) == chances
        shown.add(chances)
    assert len(shown) == 6


def huddle(rules, weapon, hit_points):
    red = [
        unit("B", hit_points=hit_points[0]),
        *crowd(3, armor="flak-vest", hit_points=hit_points[1]),
    ]
    return Table(HUDDLE, [unit("A", weapon), unit("Friend", hit_points=12)], red, rules)


def scenes():
    improvised = fitted("uzi", ammo="improvised")
    yield "suppression", huddle("d20", "thompson", (500, 14)), Fire(2, "full-auto", others=(3, 4))
    yield "jams", duel("d20", 30, improvised, level=6), Fire(1, "bursts")
    yield (
        "paired jams",
        duel("d20", 20, *[fitted("luger", ammo="improvised")] * 2, ready=2, level=8),
        Fire(1, "paired-double"),
    )
    yield "three-round", duel("d20", 30, "m16"), Fire(1, "three-round-double")
    yield (
        "close order",
        huddle("percentile", "thompson", (26, 14)),
        Fire(2, "full-auto", others=(5,)),
    )
    yield "strays", huddle("percentile", "ingram", (12, 8)), Fire(2, "burst")
    yield (
        "shock",
        duel("percentile", 30, "m16", red={"armor": "assault-armor"}),
        Fire(1, "full-auto"),
    )
    for rules in BOTH:
        yield f"{rules} shell", huddle(rules, "cannon-20mm", (20, 6)), Fire(2)
        yield f"{rules} grenade", huddle(rules, "l2a1", (10, 10)), Throw(0, (9, 1))
        blade = {"weapons": ["saber"], "armor": "leather", "hit_points": 5}
        yield f"{rules} melee", duel(rules, 5, "saber", red=blade), Strike(1, "saber")


def one_trial(table, attack, number):
    table.lay(table.match.setup, rolls=1000 * number).play(attack)
    while not table.match.outcome and not table.events(
        Exploded if isinstance(attack, Throw) else Fired | Struck
    ):
        table.play(Wait(keep=True))
    return table.events(Wounded | Fell)


@pytest.mark.parametrize(
    ("table", "attack"), [pytest.param(*rest, id=name) for name, *rest in scenes()]
)
def test_hits_and_drops_come_as_often_as_the_preview_said(table, attack):
    risks = {risk.unit.id: risk for risk in table.preview(attack).risks}
    counts = Counter()
    for number in range(TRIALS):
        counts.update({(type(event), event.unit) for event in one_trial(table, attack, number)})
    assert {victim for _, victim in counts} <= set(risks)
    assert any(kind is Fell for kind, _ in counts)
    for victim, risk in risks.items():
        for kind, chance in (Wounded, risk.hit), (Fell, risk.drop):
            spread = sqrt(TRIALS * chance * abs(1 - chance))
            assert counts[kind, victim] == pytest.approx(TRIALS * chance, abs=3.5 * spread + 1)


def test_the_dice_are_fair():
    roller = Roller(seed=1)
    pairs = Counter((roller.roll(6), roller.roll(6)) for _ in range(7200))
    assert (
        sum((count - 200) ** 2 / 200 for count in pairs.values()) < 66
    )  # Chi-squared, 1 in 1,000.


def test_the_chance_of_each_total_is_that_of_throwing_every_face():
    throws = Counter(
        max(1, sum(faces) - 4) for faces in product(range(1, 5), range(1, 7), range(1, 7))
    )
    expected = {total: count / 144 for total, count in throws.items()}
    assert totals(parse_dice("1d4+2d6-4"), least=1) == pytest.approx(expected)


@pytest.mark.parametrize(("hp", "nerve"), [(1, 1), (6, 30), (30, 7), (9, 9), (12, 12), (19, 16)])
def test_the_chance_to_drop_is_that_of_adding_up_every_outcome(hp, nerve):
    light, heavy = Harm({(1, 2): 0.3, (0, 3): 0.2}), Harm({(8, 4): 0.1, (4, 4): 0.6, (2, 0): 0.3})
    harms, expected = (light, heavy, light, heavy), 0
    for outcomes in product(*(each.outcomes for each in harms)):
        hurts, chances = zip(*outcomes, strict=True)
        damage, shock = map(sum, zip(*hurts, strict=True))
        expected += prod(chances) * (damage >= hp or shock >= nerve)
    assert drop_chance(harms, hp, nerve) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("bullets", "hp", "nerve"), [(16, 100, 140), (12, 90, 110), (20, 120, 200)]
)
def test_the_estimate_for_a_huge_creature_is_within_half_a_point(bullets, hp, nerve, monkeypatch):
    sheet = duel("percentile", 5, natural_armor=2)[0].sheet
    harms = (harm_of(sheet, Impact(Dice((6, 8)), 2, "G", 0)),) * bullets
    estimate = drop_chance(harms, hp, nerve)
    monkeypatch.setattr(harm, "_MOST_WORK", float("inf"))
    exact = drop_chance.__wrapped__(harms, hp, nerve)
    assert 0.1 < exact < 0.9
    assert 0 < abs(estimate - exact) < 0.005
