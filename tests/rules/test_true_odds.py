"""The odds shown are the odds rolled."""

from collections import Counter
from itertools import product
from math import prod, sqrt

import pytest

from skirmish.match.roller import Roller
from skirmish.rules.abilities import CalledShot, Dare, Flush, HitAndRun, Hurl, PinDown, SnapShot
from skirmish.rules.model.actions import Fire, Strike, Throw, Wait
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.dice import Dice, parse_dice, totals
from skirmish.rules.model.events import Checked, Exploded, Fired, Rolled, Struck, Wounded
from skirmish.rules.model.fate_events import Fell, Pinned
from skirmish.rules.model.traits import TRAITS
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
        flanked = duel(rules, 20, "uzi", red={"hit_points": 34})
        yield f"{rules} flank", flanked, Fire(1, "bursts" if rules == "d20" else "burst")
        walled = Table("1....=2", [unit("A", "uzi")], [unit("B", hit_points=7)], rules)
        yield f"{rules} heavy cover", walled, Fire(1, "full-auto")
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
            assert_as_often_as(chance, counts[kind, victim])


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


def trials(table, action, kind):
    """The table after each of many plays of the action, up to the first event of a kind."""
    for number in range(TRIALS):
        yield table.lay(table.match.setup, rolls=1000 * number).through(action, kind)


def assert_as_often_as(chance, count):
    spread = sqrt(TRIALS * chance * abs(1 - chance))
    assert count == pytest.approx(TRIALS * chance, abs=3.5 * spread + 1)


def specialist(rules, row, weapon="luger", red=None, **blue):
    enemies = [unit("B", "luger", hit_points=12) | (red or {})] * row.count("2")
    return Table(row, [unit("A", weapon, traits=[*TRAITS], **blue)], enemies, rules)


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("row", ["1..2", "1......2", "1.....=2"])
@pytest.mark.parametrize("kind", [CalledShot, HitAndRun, PinDown, SnapShot])
def test_a_special_shot_rolls_against_the_chance_that_was_shown(rules, row, kind):
    table = specialist(rules, row, red=TOUGH)
    shown = table.preview(kind(1))
    table.through(kind(1), Rolled)
    assert tuple(roll.chance for roll in table.events(Rolled)) == shown.odds.chances
    assert not shown.timing or table.ticks(Rolled) == [1 + shown.timing.lands]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(
    ("row", "shot"), [("1.....=2", CalledShot(1)), ("1...2", SnapShot(1)), ("1.....2", PinDown(1))]
)
def test_a_special_shot_hits_drops_and_pins_as_often_as_the_preview_said(rules, row, shot):
    table = specialist(rules, row, red={"hit_points": 18 if row == "1...2" else 11})
    (risk,), counts = table.preview(shot).risks, Counter()
    for trial in trials(table, shot, Rolled):
        counts.update({type(event) for event in trial.events(Wounded | Fell | Pinned)})
    assert counts[Fell]
    for kind, chance in (Wounded, risk.hit), (Fell, risk.drop), (Pinned, risk.pin):
        assert_as_often_as(chance, counts[kind])


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("strength", [3, 10, 12, 18])
def test_a_hurl_works_on_the_share_of_faces_that_was_shown(rules, strength):
    table = specialist(rules, "12..", strength=strength)
    shown, thrown = Hurl(1).chance(table.view, table[0]), 0
    for face in range(1, 21):
        thrown += table.lay(table.match.setup).through(Hurl(1), Checked, d20=[face])[1].at != (1, 0)
    assert 0 < thrown / 20 == shown < 1


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("morale", [5, 8, 12])
def test_a_flush_works_on_the_share_of_faces_that_was_shown(rules, morale):
    table = specialist(rules, "1..=2", red={"morale": morale})
    shown, fooled = Flush(1).chance(table.view, table[0]), 0
    for faces in product(range(1, 7), repeat=2):
        table.lay(table.match.setup).through(Flush(1), Checked, d6=faces)
        fooled += bool(table[1].held_condition(OFF_BALANCE))
    assert fooled / 36 == pytest.approx(shown)


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize(
    ("grid", "gun"), [("1...2\n1....", "luger"), (".1......\n1......2", "cannon-20mm")]
)
def test_a_dare_is_as_dangerous_as_was_shown(rules, grid, gun):
    blue = [unit("Friend", **TOUGH), unit("A", traits=["fearless"], hit_points=18)]
    table = Table(grid, blue, [unit("B", gun, level=6, strength=18)], rules)
    danger = Dare(2).danger(table.until(1).view, table[1])
    counts = Counter()
    for number in range(TRIALS):
        table.lay(table.match.setup, rolls=1000 * number).until(1).through(Dare(2), Rolled)
        counts.update({type(it) for it in table.events(Wounded | Fell) if it.unit == 1})
    assert counts[Fell]
    assert_as_often_as(danger.hit, counts[Wounded])
    assert_as_often_as(danger.drop, counts[Fell])


@pytest.mark.parametrize(
    ("opener", "shot"),
    [
        (Flush(2), Fire(2)),
        (Flush(2), SnapShot(2)),
        (Flush(2), HitAndRun(2)),
        (PinDown(2), CalledShot(2)),
    ],
)
def test_an_opening_that_closes_before_the_shot_lands_is_not_counted(opener, shot):
    """The second unit fires a tick later each time, until it is too late."""
    blue, red = crowd(2, "kar-98", traits=[*TRAITS]), crowd(1, hit_points=500)
    counted = set()
    for first_tick, waits in product(range(2, 11), range(2, 11)):
        table = Table("1......=2\n1......==", blue, red, "percentile", {"d10": [1, first_tick, 10]})
        table.play(opener, d100=[100], d6=[6, 6]).until(1).do(*[Wait()] * waits)
        if table.events(Checked):
            shown = table.preview(shot).odds.chances
            assert (table.through(shot, Rolled).events(Rolled)[-1].chance,) == shown
            counted.add("flank" in dict(shown[0].modifiers))
    assert counted == {True, False}
