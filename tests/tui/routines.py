"""Battles whose enemy does only what a test tells it to, for the orders that a screen keeps up."""

from skirmish.rules.model.actions import Wait
from skirmish.rules.model.plans import Go


def script_the_enemy(monkeypatch, orders=()):
    """The AI gives each order once its time has come, and otherwise waits."""
    orders = list(orders)

    def decisions(player, view):
        if orders and orders[0][0] <= view.time:
            return [orders.pop(0)[1]]
        return [Go() if view.stretch else Wait()]

    monkeypatch.setattr("skirmish.seats.table.decisions", decisions)


def played(game, side="blue"):
    return [step.action for step in game.match.steps if step.side == side]


def squares(game, side="blue"):
    return [unit.at for unit in game.match.view(side).friends]
