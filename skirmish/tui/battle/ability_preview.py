"""What a special move, or a wait for a friend, would lead to, in the side panel's words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from skirmish import wording
from skirmish.board.paths import walk_feet
from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.rules.abilities.defer import Defer
from skirmish.rules.abilities.specials.dare import Dare
from skirmish.rules.abilities.specials.listen import LISTENS_FEET, Listen
from skirmish.rules.abilities.specials.rush import Rush
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.abilities.warned import ComingAttack
from skirmish.rules.abilities.warned.warned_attack import WarnedAttack
from skirmish.rules.imagining import if_it_works
from skirmish.rules.model.conditions import OFF_BALANCE
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle.on_the_way import watch_risk
from skirmish.tui.battle.outlook import BestShot, best_shot
from skirmish.tui.battle.reach import Reach
from skirmish.tui.battle.specials import free_at
from skirmish.tui.battle.warned_attacks import warning_tints
from skirmish.tui.kit.text import Span
from skirmish.tui.map.picture import Tint, area
from skirmish.wording import LEAST_CHANCE

Previewed = Special | Defer
"""The abilities that are shown before they are used."""


def target_of(view: View, use: Previewed) -> Unit | None:
    return view.units.get(getattr(use, "target", -1))


class AbilityPreview:
    """Of an allowed use. Special shots are previewed in the attack list instead."""

    def __init__(self, view: View, use: Previewed) -> None:
        self._view = view
        self._use = use
        self._names = names_in(view).full
        self._rules = RULESETS[view.rules]
        self._after = if_it_works(view, use)
        self._target = target_of(self._after, use)

    @cached_property
    def tints(self) -> list[Tint]:
        if isinstance(self._use, Rush):
            return self._reach.tints
        if isinstance(self._use, WarnedAttack):
            return warning_tints(self._view, self._coming(self._use))
        if isinstance(self._use, Listen):
            return [area(self._view.board.grid.within(self._view.me.at, LISTENS_FEET))]
        return []

    @property
    def lands_at(self) -> Square | None:
        """Where the target would be driven to."""
        target = self._target
        return target.at if target and target.at != self._view.units[target.id].at else None

    @cached_property
    def lines(self) -> list[Span]:
        use = self._use
        target = self._target
        if isinstance(use, Defer):
            return [self._wait(use)]
        if isinstance(use, Rush):
            return list(self._rush())
        if isinstance(use, WarnedAttack):
            return list(self._if_nobody_moves(use))
        if target is None:
            return []
        if target.side == self._view.side:
            shot = best_shot(self._after, target.without_task())
            return [self._follow_up("Then", target, shot)] if shot else []
        return [*self._odds(use), *self._watchers(target), self._opening(target)]

    def _coming(self, use: WarnedAttack) -> ComingAttack:
        return ComingAttack(self._view.me, use.warning(self._view, self._view.me))

    def _if_nobody_moves(self, use: WarnedAttack) -> Iterator[Span]:
        view = self._view
        for unit in view.everyone():
            if risk := self._coming(use).risk(view, unit):
                odds = wording.drop_or_hit(risk.drop, risk.hit)
                role = "good" if unit.opposes(view.me) else "bad"
                yield Span(f"If {self._names[unit.id]} stays there: {odds}.", role)

    def _wait(self, use: Defer) -> Span:
        view = self._view
        later = replace(view, actor=None, follows=view.follows | {view.me.id: use.target})
        order = [each.unit for each in self._rules.order_of_play(later)]
        first = [self._names[it.id] for it in order[: order.index(view.me)] if it.opposes(view.me)]
        if first:
            return Span(f"{wording.in_a_list(first)} would act before {self._me}.", "bad")
        return Span(f"No enemy in sight would act before {self._me}.", "good")

    @property
    def _me(self) -> str:
        return self._names[self._view.me.id]

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self._after)

    def _rush(self) -> Iterator[Span]:
        now, then = (walk_feet(self._rules.pace(it.me).walk) for it in (self._view, self._after))
        yield Span(f"Walks {then}', not {now}'.")
        flanks = self._reach.best_flanks
        if flanks and (shot := self._reach.flank_from(flanks[0])):
            name = self._names[shot.attack.target]
            odds = f"{wording.percent(shot.risk.drop)} to drop"
            yield Span(f"Then {self._me} can flank {name}: {odds}.", "good")

    def _odds(self, use: Special) -> Iterator[Span]:
        view = self._view
        if isinstance(use, Dare):
            risk = use.danger(view, view.me)
            odds = f"{wording.percent(risk.hit)} to hit, {wording.percent(risk.drop)} to drop"
            yield Span(f"The shot at {self._me}: {odds}.", "bad")
        else:
            yield Span(f"{wording.percent(use.chance(view, view.me))} to work.")

    def _watchers(self, enemy: Unit) -> Iterator[Span]:
        if not self.lands_at:
            return
        for friend in self._view.friends:
            if friend.watching and (risk := watch_risk(self._after, friend, enemy, enemy.at)):
                odds = f"{wording.percent(risk.drop)} to drop"
                yield Span(f"{self._names[friend.id]}'s watch fires: {odds}.", "good")

    def _opening(self, enemy: Unit) -> Span:
        """The best shot that anyone could take at the enemy before it recovers."""
        if found := self._best_shooter(self._in_time(enemy), enemy):
            return self._follow_up("Then", *found)
        if enemy.acted and (found := self._best_shooter(self._after.friends, enemy)):
            return self._follow_up("If first next round,", *found)
        return Span(f"Nobody has a shot before {self._names[enemy.id]} recovers.", "bad")

    def _in_time(self, enemy: Unit) -> list[Unit]:
        """The friends who act before the enemy's turn. On the clock, before it recovers."""
        after = self._after
        if after.clocked:
            return [friend for friend in after.friends if self._fires_in_time(friend, enemy)]
        friends = []
        for unit, _ in self._rules.order_of_play(self._view):
            if unit.id == enemy.id:
                break
            is_spent = unit.id == after.actor and self._use.cost(unit).ends_turn
            if unit.side == after.side and not is_spent:
                friends.append(after.units[unit.id])
        return friends

    def _fires_in_time(self, friend: Unit, enemy: Unit) -> bool:
        view = self._view
        shot = best_shot(self._after, friend.without_task(), enemy)
        move = self._rules.timing(view, view.me, self._use)
        firing = shot and self._rules.timing(view, friend.without_task(), shot.attack)
        if not (move and firing):
            return False
        begins = free_at(view, view.me)
        closes = begins + move.lands + OFF_BALANCE.rounds * self._rules.ROUND
        free = begins + move.free if friend.id == view.actor else free_at(view, friend)
        return free + firing.lands < closes

    def _best_shooter(self, friends: list[Unit], enemy: Unit) -> tuple[Unit, BestShot] | None:
        shots = []
        for friend in friends:
            if friend.fighting and (shot := best_shot(self._after, friend.without_task(), enemy)):
                shots.append((friend, shot))
        return max(shots, key=lambda each: (each[1].risk.drop, each[1].risk.damage), default=None)

    def _follow_up(self, when: str, friend: Unit, shot: BestShot) -> Span:
        verb, chance = "drop", shot.risk.drop
        if chance < LEAST_CHANCE:
            verb, chance = "hit", shot.risk.hit
        who = f"{self._names[friend.id]} can {verb} {self._names[shot.attack.target]}"
        return Span(f"{when} {who}: {wording.percent(chance)}.", "good")
