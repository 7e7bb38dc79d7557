"""A side knows the ground as it last saw it, and hears what it does not see."""

import pytest

from skirmish.rules.abilities.doors import OpenDoor
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import legal_actions
from skirmish.rules.model.actions import Move, Throw, Wait
from skirmish.rules.model.events import Exploded
from skirmish.rules.model.ground_events import SmokeChanged, Wrecked
from skirmish.rules.resolve.explosions import lob_lands
from skirmish.rules.ruleset import RULESETS
from tests.rules.table import BOTH, Table, crowd

pytestmark = pytest.mark.parametrize("rules", BOTH)
HOUSE = """
    1#.............
    .#.2+..........
    .#..#......=...
    ...............
"""
HIT = {"d20": [20], "d100": [1]}


def house(rules, *weapons, grid=HOUSE, blue=(), red=()):
    squads = crowd(1, "luger", traits=[*blue]), crowd(1, "thompson", *weapons, traits=[*red])
    return Table(grid, *squads, rules, fog=True).until(1)


def blue(table):
    return table.match.view("blue")


def test_a_door_opened_unseen_is_heard_roughly_and_found_later(rules):
    table = house(rules).do(OpenDoor((4, 1)))
    assert (table[1].at, table.view.board.glyph((4, 1))) == ((3, 1), "/")
    assert blue(table).board.glyph((4, 1)) == "+"
    assert [noise[:2] for noise in blue(table).noises] == [("door", (4, 1))]
    table.until(0).do(Move((2, 3)))
    assert blue(table).board.glyph((4, 1)) == "/"


def test_a_noise_is_placed_in_its_block_and_fades(rules):
    table = house(rules).do(Suppress((2, 0)))
    assert [noise[:2] for noise in blue(table).noises] == [("gunfire", (4, 1))]
    assert not blue(table.idle(table.match.time + 2 * RULESETS[rules].ROUND)).noises


def test_a_door_is_not_heard_from_afar_or_from_a_scout(rules):
    far = house(rules, grid="1#.......2+.").do(OpenDoor((10, 0)))
    assert not blue(far).noises + blue(house(rules, red=["scout"]).do(OpenDoor((4, 1)))).noises


def test_only_a_listener_hears_steps(rules):
    heard = [blue(house(rules, blue=it).do(Move((2, 0)))).noises for it in ([], ["listener"])]
    assert [[noise.sound for noise in each] for each in heard] == [[], ["steps"]]


def test_opening_a_door_needs_one_in_reach_and_is_free_in_rounds(rules):
    table = house(rules)
    assert table.refusal(OpenDoor((4, 2))) is Refusal.NO_CLOSED_DOOR
    assert OpenDoor((4, 1)) in legal_actions(table.view)
    table.play(OpenDoor((4, 1)))
    assert rules != "d20" or (table.view.actor, table[1].walked) == (1, 0)
    assert table.until(0).refusal(OpenDoor((4, 1))) is Refusal.NOT_TOUCHING


@pytest.mark.parametrize("grenade", ["vk40", "smoke-grenade"])
def test_a_blast_or_smoke_out_of_sight_leaves_the_map_as_it_was(rules, grenade):
    table = (
        house(rules, grenade, grid="1#2.......%.\n.#..........")
        .play(Throw(1, (10, 0)), **HIT)
        .until(0)
    )
    while table.state.board == table.state.field.board:
        table.play(Wait())
    assert table.state.board != table.state.field.board == blue(table).board
    assert not table.told("blue", Exploded | SmokeChanged | Wrecked) + list(blue(table).clouds)
    assert [noise.sound for noise in blue(table).noises] == ["blast"] * (grenade == "vk40")


def test_a_grenade_is_lobbed_round_a_corner_at_a_penalty_but_not_into_a_shut_room(rules):
    grid = "1...#..#.#\n....#..###\n.........2"
    table = Table(grid, crowd(1, "vk40"), crowd(1, "luger"), rules, fog=True)
    assert table.modifiers(Throw(0, (5, 0)))[0]["lobbed"] == {"d20": -4, "percentile": -20}[rules]
    assert "lobbed" not in table.modifiers(Throw(0, (3, 2)))[0]
    assert table.refusal(Throw(0, (8, 0))) is Refusal.NO_LOB
    table.do(Throw(0, (5, 0)), **HIT).idle(50 if rules != "d20" else 2)
    assert [it.charge.at for it in table.events(Exploded)] == [(5, 0)]


def test_a_lob_stops_short_of_a_door_that_was_shut_unseen(rules):
    table = Table("1.....####\n#####./.2.", crowd(1, "vk40"), crowd(1, "luger"), rules, fog=True)
    state = table.state
    state.board = state.board.redrawn([(6, 1)], "+")
    assert lob_lands(state, table[0], (8, 1)) == (5, 1)
