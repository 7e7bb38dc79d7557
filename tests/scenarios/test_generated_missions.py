"""Who stands where in a generated mission, and that each can be played as its briefing says."""

from itertools import product, takewhile

import pytest

from skirmish.ai.objectives import next_objective, next_to, squares_for, work_at_hand
from skirmish.board.paths import route
from skirmish.board.sight import sees
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import offer_of
from skirmish.campaign.progress import new_run_without_offers
from skirmish.content.generate import ERAS, STYLES, generate_map, make_squad, quick_battle
from skirmish.content.generate.missions import MISSION_KINDS
from skirmish.content.library import make_setup
from skirmish.match.match import Match
from skirmish.rules.abilities import KnockOut
from skirmish.rules.check.noticing import coming_steps, noticed_squares
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Move, Wait
from skirmish.sim.battles import play_out
from skirmish.sim.bots import player_named
from tests.campaign.plays import TINY, tiny

COMPOUNDS = "rescue", "destroy", "leader"
GUARDED = (*COMPOUNDS, "get-out", "breakthrough")


def quick_setup(kind, seed):
    return make_setup(*quick_battle(ERAS[seed % len(ERAS)], seed, kind=kind), seed=seed)


def reds(setup, late=False):
    return [it for it in setup.placements if it.side == "red" and it.late == late]


@pytest.mark.parametrize("kind", GUARDED)
def test_every_guard_has_a_post_or_a_round_and_no_post_blocks_a_round(kind):
    for style, size in product(STYLES, [(30, 20), (16, 16), (18, 40)]):
        map_ = generate_map(1, style, size, kind)
        guards = [it.part for it in map_.sides["red"].people if it.group != "help"]
        assert all(it.facing or it.patrol for it in guards)
    for seed in range(8):
        setup = quick_setup(kind, seed)
        guards = [it.unit() for it in reds(setup)]
        posts = {it.at for it in guards if not it.patrol}
        walked = {step.at for it in guards for step in coming_steps(setup.field.board, it, 90)}
        assert walked
        assert walked.isdisjoint(posts)


@pytest.mark.parametrize("kind", COMPOUNDS)
def test_a_compound_has_a_runner_on_a_round_a_bell_and_help(kind):
    for seed in range(4):
        setup = quick_setup(kind, seed)
        assert [bool(it.patrol) for it in reds(setup) if it.sheet.kind == "runner"] == [True]
        assert setup.field.alarm.bell
        [cue] = [each for each in setup.mission.cues if each.arrive]
        assert cue.when == "alarm"
        assert set(cue.arrive.units) == {it.id for it in reds(setup, late=True)} != set()


def test_the_barricade_has_a_gun_on_the_street_in_every_era():
    for seed in range(4):
        setup = quick_setup("breakthrough", seed)
        field = setup.field
        [gunner] = [it for it in reds(setup) if it.sheet.kind == "machine-gunner"]
        barricade = field.squares_of(setup.objectives[0].terms.area)
        street = field.squares_of(setup.mission.cues[0].terms.area)
        assert field.board.grid.has(field.board.grid.around(barricade), gunner.at)
        assert sum(sees(field.board, gunner.at, at) for at in field.board.grid.squares(street)) > 20


def test_the_waves_come_from_three_places():
    for seed in range(4):
        setup = quick_setup("survive", seed)
        later = {it.at for it in reds(setup, late=True)}
        assert len(later) == 2
        assert later.isdisjoint(it.at for it in reds(setup))


def sneak(view, guards):
    """Keep out of every guard's gaze, knock out those in the house, and then do the job."""
    for action in (*KnockOut.offers(view, view.me), work_at_hand(view)):
        if action and not refusal(view, action):
            return action
    board = view.board
    grid = board.grid
    watched = soon = 0
    for guard in guards:
        if not guard.patrol:
            watched |= noticed_squares(board, guard)
        for step in coming_steps(board, guard, 6):
            soon |= noticed_squares(board, step) | grid.bit(step.at)
    seen = grid.mask(it.at for it in guards)
    for guard in guards:
        seen |= noticed_squares(board, guard) if guard.patrol else 0
    goal = sneakers_goal(view, guards)
    way = route(board, view.me.at, goal, watched | view.occupied()) or route(
        board, view.me.at, goal
    )
    steps = takewhile(lambda at: not grid.has(seen, at), way.squares if way else ())
    moves = [Move(at) for at in steps if not grid.has(soon, at) and not refusal(view, Move(at))]
    for move in reversed(moves):  # A move takes the shortest way, which may be a watched one.
        if not watched & grid.mask(route(board, view.me.at, grid.bit(move.to)).squares):
            return move
    return Wait()


def sneakers_goal(view, guards):
    board = view.board
    objective = next_objective(view, "blue")
    if view.me.leading:
        return view.field.squares_of(objective.terms.area)
    prize = squares_for(view, objective) or next_to(board, board.grid.bit(guards[0].at))
    jailer = next(it for it in view.roster if view.roster[it].kind == "trooper")
    return next((next_to(board, board.grid.bit(it.at)) for it in guards if it.id == jailer), prize)


def sneaks_through(kind, seed):
    match = Match(quick_setup(kind, seed))
    sneaker = match.setup.placements[0].id
    red = player_named("veteran", seed)
    while not match.outcome and match.view("blue").alarm < match.setup.field.alarm.full:
        view = match.view()
        if view.side == "red":
            match.play(red.choose(view))
        elif view.me.id == sneaker:
            match.play(sneak(view, match.view("red").fighting("red")))
        else:
            match.play(Wait())
    return match.outcome and match.outcome.winner == "blue"


@pytest.mark.parametrize("kind", COMPOUNDS)
def test_one_soldier_can_do_the_job_before_the_alarm_is_full(kind):
    # The script looks only a round and a half ahead, so a round sometimes catches it.
    assert sum(bool(sneaks_through(kind, seed)) for seed in range(10)) >= 3


@pytest.mark.parametrize("kind", MISSION_KINDS)
@pytest.mark.parametrize(("budget", "rules"), [(1, "d20"), (700, "percentile")])
def test_any_squad_can_take_reds_parts(kind, budget, rules):
    blue, red = make_squad("pulp", 200, 1), make_squad("colonial", budget, 1, "red")
    match = Match(make_setup(generate_map(2, kind=kind), blue, red, rules))
    assert set(red.sheets) <= {it.sheet for it in match.setup.placements}
    play_out(match, {side: player_named("recruit", 0) for side in ("blue", "red")})
    assert match.outcome


@pytest.mark.parametrize("kind", MISSION_KINDS)
@pytest.mark.parametrize("troops", [1, 2, 7])
def test_a_campaign_posts_any_number_of_troops_and_its_named_enemy_is_never_late(kind, troops):
    own = 'red.units = [{ name = "Extra" }]'
    campaign = tiny(TINY.replace('"eliminate"', f'"{kind}"\n{own}'))
    run = new_run_without_offers(campaign, "normal", 1)
    offer = offer_of(campaign, run, 0, "fair", run.rng("test"))
    offer.enemies = offer.enemies[:1] * troops
    setup = setup_of(campaign, run, offer)
    *_, boss, extra = (it for it in setup.placements if it.side == "red")
    assert (boss.sheet.name, boss.late, extra.sheet.name) == ("Boss", False, "Extra")
    assert len(offer.enemies) == troops
    if troops == 7 and kind in (*COMPOUNDS, "get-out", "survive"):
        assert reds(setup, late=True)


@pytest.mark.parametrize("kind", ["hold", "eliminate", "leader", "survive"])
def test_a_campaign_may_play_a_kind_of_mission_on_a_small_grid_of_its_own(kind):
    campaign = tiny(TINY.replace('"eliminate"', f'"{kind}"\ngrid = "111111.*.2222"'))
    run = new_run_without_offers(campaign, "normal", 1)
    setup = setup_of(campaign, run, offer_of(campaign, run, 0, "fair", run.rng("test")))
    assert setup.field.rows == ("111111.*.2222",)


@pytest.mark.parametrize("kind", ["rescue", "destroy", "get-out", "breakthrough"])
def test_driving_red_off_does_not_do_the_job(kind):
    assert quick_setup(kind, 0).field.must_finish == ("blue",)


@pytest.mark.parametrize("kind", ["rescue", "destroy", "leader"])
def test_a_raid_that_fills_the_alarm_fails_its_optional_objective(kind):
    setup = quick_setup(kind, 0)
    [quiet] = [each.id for each in setup.objectives if each.optional]
    assert [cue.when for cue in setup.mission.cues if cue.fail == quiet] == ["alarm"]
    assert [cue.when for cue in setup.mission.cues if cue.meet == quiet] == ["met"]
