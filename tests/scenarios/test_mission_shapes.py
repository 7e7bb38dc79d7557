"""The ground of the generated missions, and that nobody is shot before their first order."""

from itertools import product
from zlib import crc32

import pytest

from skirmish.board.paths import reach, route
from skirmish.board.sight import line, sees
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import largest_offer
from skirmish.campaign.progress import new_run_without_offers
from skirmish.content.flaws import flaws
from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad, quick_battle
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.scenery import COUNTRYSIDE, INTERIOR, TOWN
from skirmish.content.generate.shapes import draw_shape
from skirmish.content.generate.start_squares import open_to_fire, starts_sheltered
from skirmish.content.library import make_setup, open_loadout
from skirmish.content.maps import make_map
from skirmish.match.match import Match
from skirmish.rules.model.actions import Fire, Strike, Throw, Wait
from skirmish.sim.bots import player_named
from tests.campaign.plays import SHIPPED, shipped_campaign

SHAPED = [kind for kind in MISSION_KINDS if kind != "hold"]
SIZES = [(30, 20), (30, 20), (16, 16), (17, 23), (16, 60), (45, 31)]
HOLD_GRIDS = {
    "town": [1453773650, 39786643, 4003683672, 397030146, 967556192, 4028955828],
    "countryside": [3145087500, 2006811958, 3227961605, 2492936952, 2838410490, 2506121461],
    "interior": [1997445915, 1635234879, 4015953400, 109837039, 3120046017, 1883946100],
}


def starts(field, side):
    return list(field.board.grid.squares(field.starts[side]))


@pytest.mark.parametrize("style", STYLES)
def test_a_seed_keeps_its_ground_with_no_mission_or_with_hold(style):
    for seed, checksum in enumerate(HOLD_GRIDS[style]):
        rows = generate_map(seed, style).field.rows
        assert crc32("\n".join(rows).encode()) == checksum
        assert generate_map(seed, style, kind="hold").field.rows == rows


@pytest.mark.parametrize("kind", SHAPED)
def test_every_shape_is_joined_up_and_shelters_blue(kind):
    for style, (seed, size) in product(STYLES, enumerate(SIZES)):
        map_ = generate_map(seed, style, size, kind)
        board = map_.field.board
        blue, red = starts(map_.field, "blue"), starts(map_.field, "red")
        assert tuple(board.grid) == size
        assert len(blue) == len(red) == 6
        assert board.grid.mask(reach(board, blue[0], 10_000)) == board.walkable
        assert flaws(map_) == []
        if not map_.sides["red"].table.unaware:
            assert starts_sheltered(board)
        else:
            assert not open_to_fire(board, blue, red, walk=0)


@pytest.mark.parametrize("kind", ["rescue", "eliminate", "get-out", "survive"])
def test_the_places_can_be_used_however_the_map_is_turned(kind):
    sceneries = zip(STYLES, (TOWN, COUNTRYSIDE, INTERIOR), strict=True)
    for (style, scenery), (seed, size) in product(sceneries, enumerate(SIZES)):
        rows, places = draw_shape(kind, scenery, size, Rng(seed, f"{style} {kind}"))
        field = generate_map(seed, style, size, kind).field
        board = field.board
        assert field.rows == rows
        squares = [*filter(None, (places.bell, places.help)), *(post.at for post in places.posts)]
        assert len({*squares, places.gun.at, places.perch.at}) == len(squares) + 2
        for loop in places.patrols:
            for corner, following in zip(loop, loop[1:] + loop[:1], strict=True):
                squares += line(corner, following)
        assert all(board.grid.has(board.passable, at) for at in squares)
        assert sees(board, *places.gun)
        assert sees(board, *places.perch)
        assert places.room.holds(places.prize)
        if places.help:
            assert places.help[0] in (0, size[0] - 1) or places.help[1] in (0, size[1] - 1)


@pytest.mark.parametrize("style", STYLES)
def test_a_compound_has_a_short_way_by_the_gate_and_a_longer_by_the_back_door(style):
    for seed in range(8):
        map_ = generate_map(seed, style, kind="rescue")
        field = map_.field
        places = {label.name: field.squares_of(label) for label in field.labels}
        assert field.board.grid.has(places["the cell"], map_.bystanders[0].part.at)
        gate, back = places["the gate"], places["the back door"]
        walk = field.board, starts(field, "blue")[0], places["the cell"]
        assert route(*walk, blocked=back).cost < route(*walk, blocked=gate).cost
        assert route(*walk, blocked=gate | back) is None


@pytest.mark.parametrize("style", STYLES)
def test_there_is_a_way_round_the_barricade(style):
    for seed in range(8):
        field = generate_map(seed, style, kind="eliminate").field
        barricade = field.board.grid.around(field.squares_of(field.labels[0]))
        assert route(field.board, starts(field, "blue")[0], field.starts["red"], barricade)


@pytest.mark.parametrize(
    ("grid", "exposed"),
    [("1+.......2", True), ("1+..........2", False), ("1...........2", True), ("1#2", False)],
)
def test_a_door_shelters_a_start_only_if_the_enemy_cannot_walk_to_it(grid, exposed):
    field = make_map({"grid": grid}).field
    assert open_to_fire(field.board, starts(field, "blue"), starts(field, "red")) == exposed


def assert_red_cannot_shoot_first(setup):
    units = [it for it in setup.placements if not it.late]
    blue = [unit.at for unit in units if unit.side == "blue"]
    red = [unit.at for unit in units if unit.side == "red" and not unit.unaware]
    assert not open_to_fire(setup.field.board, blue, red)
    match = Match(setup)
    player = player_named("veteran", 0)
    while match.side == "red":
        action = player.choose(match.view())
        assert not isinstance(action, Fire | Strike | Throw)
        match.play(action)


@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_nobody_is_shot_before_the_first_order_of_a_quick_battle(kind):
    for seed in range(8):
        battle = quick_battle(ERAS[seed % len(ERAS)], seed, kind=kind)
        for rules in ("d20", "percentile"):
            assert_red_cannot_shoot_first(make_setup(*battle, rules, seed=seed))


@pytest.mark.parametrize("kind", MISSION_KINDS)
def test_nobody_is_shot_before_the_first_order_on_a_generated_map_with_other_squads(kind):
    blue, red = (make_squad("modern", 400, 1, side, most=6) for side in ("blue", "red"))
    for seed, size in enumerate(SIZES * 2):
        map_ = generate_map(seed, size=size, kind=kind)
        for rules in ("d20", "percentile"):
            assert_red_cannot_shoot_first(make_setup(map_, blue, red, rules, seed=seed))


def test_a_hold_with_open_starts_is_fought_at_dusk_and_gives_neither_side_a_head_start():
    maps = [generate_map(seed) for seed in range(10)]
    assert {bool(it.field.sight_feet) for it in maps} == {True, False}
    for map_ in maps:
        assert starts_sheltered(map_.field.board)
        assert not map_.sides["red"].table.unaware


def test_on_a_hold_too_small_for_that_red_is_unaware_for_one_round():
    maps = (generate_map(seed, size=(16, 16)) for seed in range(10))
    map_ = next(it for it in maps if it.sides["red"].table.unaware)
    match = Match(make_setup(map_, *(open_loadout(map_, side) for side in ("blue", "red"))))
    while match.time < 2:
        assert match.side == "blue"
        match.play(Wait())
    assert not any(unit.unaware for unit in match.view("red").friends)


@pytest.mark.parametrize("name", SHIPPED)
def test_nobody_is_shot_before_the_first_order_of_a_campaigns_largest_battles(name):
    campaign = shipped_campaign(name)
    for seed, (number, mission) in product(range(3), enumerate(campaign.table.missions)):
        if mission.generate:
            run = new_run_without_offers(campaign, "normal", seed)
            run.battle = campaign.table.meetings[-1]
            offer = largest_offer(campaign, run, number)
            offer.seed = seed
            setup = setup_of(campaign, run, offer)
            assert_red_cannot_shoot_first(setup)
            assert setup_of(campaign, run, offer) == setup
