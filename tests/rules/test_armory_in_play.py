"""Every weapon is fired, thrown or swung in every way that it has."""

import pytest

from skirmish.content.armory import profiles, weapons
from skirmish.rules import choices
from skirmish.rules.model.actions import Fire, Strike, Throw
from skirmish.rules.model.events import Exploded, Fired, Rolled, Struck, Wounded
from skirmish.rules.model.gear import ACCESSORIES
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, TOUGH, duel, fitted

D20_MODES = {
    "semi": ["double"], "double-action": ["double"], "double-barrel": ["double"],
    "bolt": ["double"], "pump": ["double"], "single-action": ["double", "fan"], "lever": ["fan"],
    "auto": ["double", "bursts", "full-auto"],
}  # fmt: skip
PERCENTILE_MODES = {"a": ["repeat", "burst", "full-auto"], "b": ["repeat"]}
SHOOTING = [weapon for weapon in weapons().values() if weapon.shoots]


def modes(rules, weapon):
    if rules == "percentile":
        return ["single", *PERCENTILE_MODES.get(weapon.rof_class, [])]
    names = ["single", *D20_MODES.get(weapon.d20_action, [])]
    if weapon.id == "derringer":
        names.remove("fan")  # It holds too few rounds.
    return names + ["three-round", "three-round-double"] * weapon.three_round


def fire_and_check(table, fire):
    """The rolls and rounds must be those of the preview, and a best roll must wound."""
    if fire.mode == "repeat":
        table.do(Fire(1), d100=[100])
    odds, loaded = table.preview(fire).odds, sum(arm.loaded for arm in table[0].arms)
    table.do(fire, d20=[20], d100=[1])
    assert tuple(roll.chance for roll in table.events(Rolled))[-len(odds.chances) :] == odds.chances
    assert loaded - sum(arm.loaded for arm in table[0].arms) == odds.rounds > 0
    assert table.events(Fired)[-1].mode == fire.mode
    assert table.events(Wounded)


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("weapon", SHOOTING, ids=lambda weapon: weapon.id)
def test_every_weapon_fires_in_every_mode(rules, weapon):
    table = duel(rules, 60 if weapon.mount == "tripod" else 20, weapon.id, red=TOUGH)
    offered = {fire.mode for fire in choices.legal_attacks(table.view, table[0], table[1])}
    assert offered == set(modes(rules, weapon)) - {"repeat"}
    for mode in modes(rules, weapon):
        fire_and_check(table.lay(table.match.setup), Fire(1, mode))


@pytest.mark.parametrize(
    "weapon", [each for each in SHOOTING if each.pairs], ids=lambda each: each.id
)
def test_every_one_handed_gun_fires_in_every_paired_mode(weapon):
    table = duel("d20", 20, weapon.id, weapon.id, ready=2, red=TOUGH)
    for mode in set(modes("d20", weapon)) - {"fan"}:
        name = "paired" if mode == "single" else f"paired-{mode}"
        fire_and_check(table.lay(table.match.setup), Fire(1, name))


@pytest.mark.parametrize("rules", BOTH)
def test_every_grenade_is_thrown_and_goes_off(rules):
    for weapon in [weapon for weapon in weapons().values() if weapon.kind == "grenade"]:
        table = duel(rules, 40, weapon.id, red=TOUGH).play(Throw(0, (8, 0)), d20=[20], d100=[1])
        table.idle(2 * RULESETS[rules].ROUND)
        assert [burst.charge.weapon for burst in table.events(Exploded)] == [weapon]
        assert (table[1].hp < 500) == (weapon.effect == "")


@pytest.mark.parametrize("rules", BOTH)
def test_every_weapon_strikes_in_every_way(rules):
    used = set()
    for weapon in weapons().values():
        gear = fitted(weapon.id, *["bayonet"] * ACCESSORIES["bayonet"].fit.test(weapon))
        table = duel(rules, 5, gear, red=TOUGH)
        for attack in choices.legal_attacks(table.view, table[0], table[1]):
            if isinstance(attack, Strike):
                table.lay(table.match.setup).do(attack, d20=[20], d100=[1, 100])
                assert (len(table.events(Struck)), table[1].hp < 500) == (1, True)
                used.add(attack.profile)
    assert used == set(profiles())
