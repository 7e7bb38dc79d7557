"""How often the game stops its player: python -m benchmarks.command [BATTLES]

Battles are played through the seats and plans that the screen uses. Each side is the veteran AI,
which either decides unit by unit or plans ahead.
"""

import sys
from collections import Counter
from itertools import product
from statistics import median
from unittest.mock import Mock

from skirmish.ai.levels import LEVELS
from skirmish.ai.planner import Planner
from skirmish.board.squares import feet
from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, Game, new_game
from skirmish.match.match import Match
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.model.actions import Move
from skirmish.rules.model.clock_events import Ordered, Skipped
from skirmish.rules.model.events import Halted, Sighted
from skirmish.rules.model.plans import CallOff, Go
from skirmish.rules.model.units import OTHER, SIDES
from skirmish.seats.seat import Turn
from skirmish.seats.table import GameTable
from skirmish.sim.tally import interval

MOST_STOPS, MOST_HAND_OVERS, MOST_BLOCKED, LEAST_WINS = 35, 30, 0.03, 0.40
FIRST_SEED = 1000
"""The planner was tuned on lower seeds."""
VETERAN = LEVELS["veteran"]()


def caught_up(seat):
    while seat.next_event():
        pass
    return seat.view()


def unit_by_unit(seat):
    seat.play(VETERAN.choose(caught_up(seat)))


def plan_ahead(seat):
    for decision in Planner(VETERAN, caught_up(seat)).say():
        seat.play(decision)


def play(game, players):
    """Returns the count of each side's stops and orders, and of hand-overs."""
    seat, counts = GameTable(game, Mock()).first_seat(), Counter()
    while seat.turn is not Turn.OVER:
        if seat.turn is Turn.HAND_OVER:
            seat = seat.hand_over()
            counts["hand-overs"] += 1
        counts[seat.side, "stops"] += 1
        players[seat.side](seat)
    for step in game.match.steps[1:]:
        counts[step.side, "orders"] += not isinstance(step.action, Go | CallOff)
    return counts


def apart(setup):
    """Two seats, with each unit asked when it is free, as against the AI."""
    return Game(Match(setup), dict.fromkeys(SIDES, HUMAN))


def walk_ends(match):
    """How walks ended, judged from the state and not from what the events say of themselves."""
    state, ends = match.setup.first_state(), Counter()
    for step in match.steps:
        ends["walks"] += isinstance(step.action, Move) and not state.clocked
        surprised = set()
        for number, (event, _) in enumerate(step.records):
            if isinstance(event, Sighted):
                enemy = state.units[event.unit]
                marker = state.markers[OTHER[enemy.side]].get(enemy.id)
                if not marker or feet(marker.unit.at, enemy.at) > 10:
                    surprised.add((OTHER[enemy.side], state.time))
            if isinstance(event, Halted):
                unit, to = (
                    state.units[event.unit],
                    step.records[number + 1].event.plan.actions[0].to,
                )
                there = state.unit_at(to)
                ends["known"] += (
                    event.why == "sighting" and (unit.side, state.time) not in surprised
                )
                ends["friend"] += event.why == "blocked" and bool(there) and there.side == unit.side
                ends["stopped"] += 1
            if isinstance(event, Ordered) and event.order.path and event.order.given == state.time:
                ends["walks"] += 1
            if isinstance(event, Skipped) and event.why == Refusal.TAKEN.value:
                ends.update(["walks", "stopped", "friend"])
            event.apply(state)
    return ends


def walks(battles):
    met = True
    for rules, player in (
        ("d20", unit_by_unit),
        *product(["percentile"], [unit_by_unit, plan_ahead]),
    ):
        ends = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + battles):
            game = apart(prepare(rules=rules, seed=seed))
            play(game, dict.fromkeys(SIDES, player))
            ends += walk_ends(game.match)
        stopped, blocked = ends["stopped"] / ends["walks"], ends["friend"] / ends["walks"]
        print(
            f"{rules}, {player.__name__}: of {ends['walks']} walks {stopped:.1%} stop short,"
            f" {ends['known']} for a known enemy (target 0) and {blocked:.1%} for a friend"
            f" (target under {MOST_BLOCKED:.0%})"
        )
        met &= not ends["known"] and blocked < MOST_BLOCKED
    return met


def stops(battles):
    figures, wins = {"planning": [], "unit by unit": []}, 0
    for seed in range(FIRST_SEED, FIRST_SEED + battles):
        for side in SIDES:
            game = apart(prepare(rules="percentile", seed=seed))
            counts = play(game, {side: plan_ahead, OTHER[side]: unit_by_unit})
            wins += game.match.outcome.winner == side
            for name, each in zip(figures, (side, OTHER[side]), strict=True):
                figures[name].append((counts[each, "stops"], counts[each, "orders"]))
    medians = {name: [*map(median, zip(*rows, strict=True))] for name, rows in figures.items()}
    for name, (stopped, orders) in medians.items():
        counts = [count for count, _ in figures[name]]
        over = sum(count > MOST_STOPS for count in counts) / len(counts)
        print(
            f"{name}: a median of {stopped:.0f} stops and {orders:.0f} orders a side;"
            f" {over:.0%} of battles have over {MOST_STOPS} stops, and the most is {max(counts)}"
        )
    low, high = interval(wins, 2 * battles)
    print(
        f"planning wins {wins / (2 * battles):.1%} of {2 * battles} ({low:.0%} to {high:.0%});"
        f" the targets are {MOST_STOPS} stops and {LEAST_WINS:.0%}"
    )
    return medians["planning"][0] <= MOST_STOPS and wins >= LEAST_WINS * 2 * battles


def hot_seat(battles):
    setups = (
        prepare(rules="percentile", seed=seed) for seed in range(FIRST_SEED, FIRST_SEED + battles)
    )
    games = [new_game(setup, dict.fromkeys(SIDES, HUMAN)) for setup in setups]
    counts = [play(game, dict.fromkeys(SIDES, plan_ahead)) for game in games]
    hand_overs = [each["hand-overs"] for each in counts]
    orders = median(each[side, "orders"] for each in counts for side in SIDES)
    print(
        f"hot-seat in fog: a median of {median(hand_overs):.0f} hand-overs (target"
        f" {MOST_HAND_OVERS}), {max(hand_overs)} at most, and {orders:.0f} orders a side"
    )
    return median(hand_overs) <= MOST_HAND_OVERS


if __name__ == "__main__":
    battles = int(sys.argv[1]) if sys.argv[1:] else 200
    sys.exit(not (walks(battles) & stops(battles) & hot_seat(battles)))
