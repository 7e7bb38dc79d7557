"""What each briefing advises is the right play, by the game's own odds."""

import pytest

from skirmish.content.generate.maps import map_text
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.library import prepare
from skirmish.content.maps import make_map
from skirmish.narration.objectives import description, goal, next_goal
from skirmish.rules.abilities.draw import late_draw
from skirmish.rules.deployment import deploy
from skirmish.rules.model.actions import Fire, Move, Strike
from skirmish.rules.ruleset import RULESETS
from tests.scenarios.test_shipped import MAPS


class Duel:
    """Two of a scenario's units face each other, under its rules."""

    def __init__(self, scenario, shooter, target, feet, cover="."):
        setup = prepare(scenario)
        sheets = {unit.name: unit.sheet for unit in setup.units.values()}
        field = make_map({"grid": "1" + cover.rjust(feet // 5, ".")[1:] + "2"}).field
        self.scene = deploy(
            field, [sheets[shooter]], [sheets[target]], setup.rules, False
        ).first_state()
        self.rules = RULESETS[setup.rules]
        self.unit = self.scene.units[0]._replace(hands=(0,))

    def odds(self, attack, aim=0):
        return self.rules.odds(self.scene, self.unit._replace(aim=aim, aim_at=1), attack)

    def modes(self):
        offers = self.rules.attacks(self.scene, self.unit, self.scene.units[1])
        return {
            fire.mode: self.odds(fire)
            for fire in offers
            if isinstance(fire, Fire) and not self.rules.refusal(self.scene, self.unit, fire)
        }

    def best_mode(self, worth=lambda odds: odds.damage):
        modes = self.modes()
        return max(modes, key=lambda mode: worth(modes[mode]))

    def timing(self, action):
        return self.rules.timing(self.scene, self.unit, action)


SHOT = Fire(1, "single")


def test_on_the_green_the_bayonet_is_for_a_musket_that_is_empty():
    duel = Duel("village-green", "Dunn", "Yeoman 1", 5)
    bayonet = duel.odds(Strike(1, "bayonet-rifle")).damage
    assert duel.odds(Strike(1)).damage < bayonet < duel.odds(SHOT).damage


def test_a_wolf_crosses_the_firelight_before_a_musket_that_is_not_on_watch_fires():
    wolf, hunter = (
        Duel("wolf-winter", "Wolf 1", "Pascal", 30),
        Duel("wolf-winter", "Pascal", "Wolf 1", 30),
    )
    assert wolf.timing(Move((5, 0))).lands < hunter.timing(SHOT).lands


def test_at_the_crossroads_fanning_is_for_a_close_target_and_not_for_a_far_one_in_cover():
    assert Duel("crossroads", "Wade", "Ike", 10).best_mode() == "fan"
    assert Duel("crossroads", "Wade", "Ike", 90, "=").best_mode() == "single"


def test_at_noon_the_holster_decides_the_draw_and_fanning_pays():
    draws = {unit.name: late_draw(unit, 0) for unit in prepare("high-noon").units.values()}
    assert draws["Ringo"] > draws["Sheriff"] > draws["Cole"] > draws["Virgil"]
    assert Duel("high-noon", "Sheriff", "Ringo", 15).best_mode() == "fan"


@pytest.mark.parametrize("guard", ["Sergeant", "Private 1"])
def test_at_the_station_a_revolver_fires_before_a_rifle(guard):
    revolver, rifle = Duel("last-train", "Irena", guard, 20), Duel("last-train", guard, "Irena", 20)
    assert revolver.timing(SHOT).lands < rifle.timing(SHOT).lands


def test_in_the_warehouse_bursts_are_for_one_target():
    assert Duel("warehouse", "Nolan", "Sal", 30).best_mode() == "bursts"


def test_iron_men_fear_the_tank_rifle_and_the_flare_more_than_a_pistol():
    pistol, tank_rifle, flare = (
        Duel("iron-men", name, "Boiler", 30).odds(SHOT).damage
        for name in ("Professor", "Nye", "Elsie")
    )
    assert min(tank_rifle, flare) > 4 * pistol


def assert_each_side_reads_its_own(setup, alike):
    views = [setup.first_state().view(side) for side in ("blue", "red")]
    blue, red = (description(setup.field.description, view.side) for view in views)
    assert (blue == red) == alike
    assert "Blue:" not in blue + red and "Red:" not in blue + red
    for view in views:
        assert next_goal(view) in goal(view, view.side)
        assert "whose orders" not in goal(view, view.side)


@pytest.mark.parametrize("name", MAPS)
def test_each_side_of_a_scenario_has_its_own_advice_and_goal(name):
    assert_each_side_reads_its_own(prepare(name), alike=False)


@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_each_side_of_a_generated_mission_has_its_own_advice_and_goal(kind, tmp_path):
    path = tmp_path / "drawn.toml"
    path.write_text(map_text(1, kind=kind), encoding="utf-8")
    assert_each_side_reads_its_own(prepare(str(path)), kind in ("hold", "eliminate"))
