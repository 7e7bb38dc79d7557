"""Only the certain is printed as 100%, and only the impossible as 0%."""

from skirmish.cli.output import chances
from skirmish.rules.model.scene import Outcome
from skirmish.sim.battles import BattleResult
from skirmish.sim.weapon_stats import WeaponMode, WeaponStats


def test_a_cards_chances():
    hits = [1.0], [0.0], [0.999], [0.999, 0.001], [0.45, 0.3]
    assert [*map(chances, hits)] == ["100%", "0%", ">99%", "2x>99..<1%", "2x45..30%"]


def test_the_odds_of_a_shot(skirmish, monkeypatch):
    mode = {"hit": [0.999, 0.001], "ammo": 2, "damage": 1}
    shot = {"feet": 5, "cover": "none", "modes": {"double": mode}}
    monkeypatch.setattr("skirmish.cli.odds.first_shot_odds", lambda *_: shot)
    assert ">99% <1%" in skirmish("odds", "warehouse").out


def test_one_upset_in_a_thousand_battles(skirmish, monkeypatch):
    means = WeaponMode("blue", "Luger", "single")
    usual = BattleResult(
        0, Outcome("blue", "limit"), 1, [], {means: WeaponStats(attacks=1, hits=1)}, {}
    )
    upset = BattleResult(
        0, Outcome("red", "concession"), 1, [], {means: WeaponStats(attacks=1)}, {}
    )
    monkeypatch.setattr("skirmish.cli.sim.simulate", lambda *_: [usual] * 999 + [upset])
    lines = [" ".join(line.split()) for line in skirmish("sim", "warehouse").out.splitlines()]
    assert {
        "blue (veteran) 999 >99% 99% to >99% limit 999",
        "red (veteran) 1 <1% <1% to 1% concession 1",
        "draws 0 0% 0% to <1%",
        "At the time limit: 999 (>99%).",
        "blue Luger single 1.00 >99% 0.00 0.00 0.00 0.00",
    } <= set(lines)
