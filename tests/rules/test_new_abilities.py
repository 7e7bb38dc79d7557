"""An ability, a condition or a trait that is written in one place works everywhere."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Literal

import pytest

from skirmish.ai.levels import LEVELS
from skirmish.narration import labels
from skirmish.narration.names import names_in
from skirmish.narration.plans import plan_in_words
from skirmish.rules import abilities
from skirmish.rules.abilities.ability import Ability, Cost
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check import modifiers
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.actions import Action, Fire, Move, Wait
from skirmish.rules.model.chance import Bonus
from skirmish.rules.model.conditions import Condition
from skirmish.rules.model.dice import Dice
from skirmish.rules.model.events import Gained, Halted, Lost, Stepped, UnitEvent
from skirmish.rules.model.fate_events import Fell, Panicked
from skirmish.rules.model.plans import Queue
from skirmish.rules.model.traits import TRAITS
from skirmish.rules.resolve import spotting
from skirmish.rules.resolve.conditions import add_condition, remove_condition
from skirmish.rules.ruleset import RULESETS
from skirmish.seats.spectator import Spectator
from tests.rules.table import BOTH, TOUGH, Table, crowd, duel
from tests.scenes import unit

DUG_IN = Condition(
    "dug in",
    begins="digs in",
    ends="climbs out",
    to_be_hit=(Bonus("target dug in", d20=-8, percentile=-40, on=("fire",)),),
    bars=("move",),
    why_barred="It must climb out first.",
    ends_on=(Panicked, Fell),
)
DAZZLED = Condition(
    "dazzled",
    ends="can see again",
    to_hit=(Bonus("dazzled", d20=-10, percentile=-50),),
    speed=Fraction(1, 2),
    rounds=2,
)


@dataclass(frozen=True)
class DigIn(Ability):
    kind: Literal["dig-in"] = field(default="dig-in", repr=False)

    name = "Dig in"
    doing = "digging"

    def cost(self, unit):
        return Cost(ticks=0, ends_turn=False)

    def refusal(self, scene, unit):
        return Refusal("It has dug in already.") if unit.held_condition(DUG_IN) else None

    def carry_out(self, ref, unit):
        add_condition(ref, unit, DUG_IN)


@dataclass(frozen=True)
class ClimbOut(Ability):
    kind: Literal["climb-out"] = field(default="climb-out", repr=False)

    name = "Climb out"
    doing = "climbing"

    @classmethod
    def offers(cls, scene, unit):
        return [cls()] if unit.held_condition(DUG_IN) else []

    def cost(self, unit):
        return Cost(ticks=0, ends_turn=False)

    def carry_out(self, ref, unit):
        remove_condition(ref, unit, DUG_IN)


class Flashed(UnitEvent):
    told: ClassVar[str] = "{unit} flashes a mirror at {target}."
    target: int


@dataclass(frozen=True)
class Dazzle(Ability):
    target: int
    kind: Literal["dazzle"] = field(default="dazzle", repr=False)

    name = "Dazzle"
    doing = "dazzling"

    @classmethod
    def offers(cls, scene, unit):
        return [cls(enemy.id) for enemy in enemies_in_sight(scene, unit)]

    def carry_out(self, ref, unit):
        ref.emit(Flashed(unit.id, self.target))
        if ref.roll(6) > 1:
            add_condition(ref, ref.units[self.target], DAZZLED)


@pytest.fixture(autouse=True)
def new_abilities(monkeypatch):
    """Everyone can dig in, and a medic can dazzle."""
    monkeypatch.setattr(
        abilities, "ABILITIES", (*abilities.ABILITIES, DigIn, ClimbOut, Dazzle, Shove)
    )
    monkeypatch.setitem(TRAITS, "medic", TRAITS["medic"]._replace(abilities=("dazzle",)))
    forget_abilities()
    yield
    forget_abilities()


def forget_abilities():
    modifiers._needs_granting.cache_clear()
    abilities._known.cache_clear()


def log_of(table):
    watcher = Spectator(table.match, "blue")
    watcher.seek(len(table.match.steps))
    return [line.text for line in watcher.log.lines]


@pytest.mark.parametrize("rules", BOTH)
def test_a_condition_is_listed_told_counted_and_bars_what_it_says(rules):
    table = duel(rules, 30, "luger", **TOUGH)
    assert DigIn() in legal_actions(table.view)
    table.do(DigIn())
    assert labels.states(table.view, table[0]) == ["dug in"]
    assert "A digs in." in log_of(table)
    assert table.refusal(DigIn()).value == "It has dug in already."
    assert table.refusal(Move((1, 1))).value == "It must climb out first."
    assert "target dug in" in table.until(1).modifiers(Fire(0))[0]
    assert table.until(0).do(ClimbOut()).refusal(Move((1, 1))) is None
    assert "A climbs out." in log_of(table)


@pytest.mark.parametrize("rules", BOTH)
def test_an_event_ends_the_conditions_that_name_it(rules):
    blue = [unit("A", hit_points=1), unit("C")]
    table = Table("1..2\n1...", blue, [unit("B", "luger")], rules).do(DigIn())
    table.until(2).do(Fire(0), d20=[20], d100=[1])
    assert [(each.unit, each.condition) for each in table.events(Lost)] == [(0, "dug in")]
    assert not table[0].held_condition(DUG_IN)


@pytest.mark.parametrize("rules", BOTH)
def test_a_traits_ability_is_only_for_those_who_have_the_trait(rules):
    assert duel(rules, 30).refusal(Dazzle(1)) is Refusal.NOT_TRAINED
    assert Dazzle(1) not in legal_actions(duel(rules, 30).view)
    assert Dazzle(1) in legal_actions(duel(rules, 30, traits=["medic"]).view)


@pytest.mark.parametrize("rules", BOTH)
def test_a_condition_slows_hampers_and_runs_out(rules):
    table, ruleset = duel(rules, 30, traits=["medic"]), RULESETS[rules]
    table.play(Dazzle(1), d6=[6])
    while not table.events(Gained):
        table.play(Wait())
    began = table.until(1).match.time
    assert "A flashes a mirror at B." in log_of(table)
    assert "dazzled" in table.modifiers(Fire(0))[0]
    assert ruleset.pace(table[1]).walk < 0.6 * ruleset.pace(table[0]).walk
    assert table.idle(began + ruleset.ROUND)[1].conditions
    assert not table.idle(began + 2 * ruleset.ROUND)[1].conditions
    assert "B can see again." in log_of(table)


def test_a_plan_foresees_a_condition():
    table = duel("percentile", 30, "luger").play(Queue(0, DigIn()))
    assert table.refusal(Queue(0, Move((1, 1)))).value == "It must climb out first."
    table.play(Queue(0, ClimbOut()), Queue(0, Move((1, 1))))
    words = plan_in_words(table.view, names_in(table.view), table[0])
    assert words == ["dig in", "climb out", "walk 5' southeast"]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("level", ["veteran", "elite"])
def test_the_ai_uses_what_pays_and_leaves_what_does_not(rules, level):
    def chosen(table):
        for _ in range(6):
            if not table.until(0).match.outcome:
                table.play(LEVELS[level]().choose(table.view))
        return {step.action.kind for step in table.match.steps if step.side == "blue"}

    street = "1...................2\n....................2"
    riflemen = crowd(2, "lee-enfield", level=6)
    assert "dig-in" in chosen(
        Table(street, [unit("A", "lee-enfield")], riflemen, rules, as_written=True)
    )
    harmless = {"weapons": [], **TOUGH}
    assert "dig-in" not in chosen(duel(rules, 60, "lee-enfield", red=harmless))
    gunner = {"weapons": ["thompson"], "level": 6, **TOUGH}
    assert "dazzle" in chosen(
        duel(rules, 30, "derringer", red=gunner, traits=["medic"], as_written=True)
    )


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("level", LEVELS)
def test_the_ai_ends_a_condition_that_keeps_it_from_the_fight(rules, level):
    red = [unit("B", traits=["fearless"], **TOUGH)]
    table = Table("1.....#2\n........", [unit("A", "luger")], red, rules, fog=True)
    table.do(DigIn()).idle(2 * RULESETS[rules].ROUND)
    for _ in range(3):
        table.until(0).play(LEVELS[level]().choose(table.view))
    assert table.events(Stepped)


@dataclass(frozen=True)
class Shove(Ability):
    target: int
    kind: Literal["shove"] = field(default="shove", repr=False)

    name = "Shove"
    doing = "shoving"

    @classmethod
    def offers(cls, scene, unit):
        return []

    def cost(self, unit):
        return Cost(ticks=10, skips_combat_speed=True)

    def carry_out(self, ref, unit):
        if ref.check(unit.id, "strength", Dice((20,)), needs=20):
            x, y = ref.units[self.target].at
            spotting.step(ref, self.target, (x + 1, y), cost=0)


def test_a_walker_who_is_pushed_off_its_path_stops():
    table = Table("~~~~~\n12~~~", [unit("A")], [unit("B")], "percentile", first={"d10": [1, 2]})
    table.play(Shove(1), Move((0, 0))).until(1)
    assert (table[1].at, table.events(Halted)) == ((2, 1), [Halted(1, "blocked")])
    assert log_of(table)[-1] == "A passes a strength check."


def test_two_actions_cannot_share_a_kind():
    with pytest.raises(TypeError, match="'throw' already"):

        @dataclass(frozen=True)
        class Hurl(Ability):
            kind: Literal["throw"] = field(default="throw", repr=False)


def test_a_bot_cannot_bring_an_action_of_its_own():
    class Peek(Watch):
        def carry_out(self, ref, unit):
            pytest.fail("A bot's code was given the referee.")

    class Bare(Action):
        pass

    table = duel("percentile", 30, "luger")
    for action in Peek(), Bare(), Queue(0, Peek()), Queue(0, Action()):
        assert table.refusal(action) is Refusal.MALFORMED


def test_the_same_reason_is_the_same_refusal():
    assert Refusal("It is too wet.") is Refusal("It is too wet.")
