"""How many orders come before the first sighting: python -m benchmarks.first_contact [BATTLES]

Blue plays quick battles against a veteran. It takes the squad move that the screen offers first,
through the screen's own `Routine`, and gives a veteran's order whenever that is refused.
For comparison it plays the same battles with a veteran's orders alone.
"""

import sys
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.tables import print_heading, print_row
from skirmish.ai.levels import LEVELS
from skirmish.board.squares import Square
from skirmish.content.generate import ERAS, quick_battle
from skirmish.content.library import make_setup
from skirmish.match.match import Match
from skirmish.rules.model.events import Sighted
from skirmish.rules.model.plans import Decision, Go
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.view import View
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.routine import Routine
from skirmish.tui.battle.signs import enemy_near
from skirmish.tui.battle.squad_places import covered_among, places_at

BATTLES = 100
COMMANDERS = ("blue",)
MOST_ORDERS = 3
"""The target for the median."""


class Contact(NamedTuple):
    orders: int
    in_cover: float
    """The share of the squad that has cover from the nearest enemy, when the player is asked."""


class BlueSeat(Spectator):
    def __init__(self, match: Match) -> None:
        super().__init__(match, "blue")
        self._match = match

    def play(self, decision: Decision, by_hand: bool = True) -> None:
        self._match.play(decision, COMMANDERS)


def first_contact(rules: RulesId, seed: int, squad_moves: bool) -> Contact | None:
    """None if the battle ends with no enemy seen."""
    match = Match(make_setup(*quick_battle(ERAS[seed % len(ERAS)], seed), rules, True, seed))
    seat = BlueSeat(match)
    routine = Routine()
    veteran = LEVELS["veteran"]()
    orders = 0
    while not match.outcome:
        routine.catch_up(seat)
        view = match.view()
        if match.side == "red":
            match.play(veteran.choose(view), COMMANDERS)
        elif routine.play(seat):
            continue
        elif has_seen_an_enemy(match):
            covered = covered_among(view, [unit.at for unit in view.friends])
            return Contact(orders, len(covered) / len(view.friends))
        else:
            orders += 1
            goals = routine.goals(view) if squad_moves and not enemy_near(view) else []
            if goals and can_move(view, goals[0]):
                routine.move_squad(view, goals[0])
            else:
                seat.play(Go() if view.plan(view.me).alarms else veteran.choose(view))
    return None


def can_move(view: View, goal: Square) -> bool:
    return any(view.units[unit].at != at for unit, at in places_at(view, goal).items())


def has_seen_an_enemy(match: Match) -> bool:
    return any(
        isinstance(event, Sighted) and "blue" in witnesses
        for step in match.steps
        for event, witnesses in step.records
    )


def main() -> None:
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else BATTLES
    print_heading(["rules", "orders", "sightings", "median", "90th percentile", "in cover"])
    for rules in "d20", "percentile":
        for squad_moves in False, True:
            played = (first_contact(rules, seed, squad_moves) for seed in range(battles))
            contacts = [contact for contact in played if contact]
            orders = [contact.orders for contact in contacts]
            in_cover = sum(contact.in_cover for contact in contacts) / len(contacts)
            how = "squad moves" if squad_moves else "unit by unit"
            figures = [median(orders), quantiles(orders, n=10)[-1], f"{in_cover:.0%}"]
            missed = squad_moves and median(orders) > MOST_ORDERS
            print_row([rules, how, f"{len(contacts)} of {battles}", *figures], missed)


if __name__ == "__main__":
    main()
