"""Watches that are given again when they run out, until there is something to judge."""

from dataclasses import dataclass

from skirmish.board.squares import Square
from skirmish.narration.names import names_in
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.targeting import enemies_in_sight
from skirmish.rules.choices import refusal
from skirmish.rules.model.events import Event, WatchSet, WatchSprung
from skirmish.rules.model.plans import Queue
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import signs


@dataclass
class _Kept:
    watch: Watch
    in_sight: set[tuple[int, Square]] | None = None
    """The enemies that the unit saw as it began, and where. None until it has begun."""
    news: str = ""


class KeptWatches:
    def __init__(self) -> None:
        self._kept: dict[int, _Kept] = {}
        self._asked_at = 0

    def keep(self, unit_id: int, watch: Watch) -> None:
        self._kept[unit_id] = _Kept(watch)

    def drop(self, unit_id: int) -> None:
        self._kept.pop(unit_id, None)

    def clear(self) -> None:
        self._kept.clear()

    def __bool__(self) -> bool:
        return bool(self._kept)

    def watchers(self, view: View) -> list[Unit]:
        """The units that are keeping a watch up."""
        return [unit for unit in view.friends if unit.watching and unit.id in self._kept]

    def ambush_place(self, unit: Unit) -> Square | None:
        kept = self._kept.get(unit.id)
        return kept.watch.at if kept else None

    def asked(self, view: View) -> None:
        self._asked_at = view.time

    def notice(self, event: Event, view: View) -> None:
        if isinstance(event, WatchSprung):
            self.drop(event.unit)
        news = signs.squad_news(event, view)
        for unit_id, kept in self._kept.items():
            if kept.in_sight is None:
                if isinstance(event, WatchSet) and event.unit == unit_id:
                    kept.in_sight = _in_sight(view, view.units[unit_id])
            elif signs.attacked(event) == unit_id:
                kept.news = f"{names_in(view).full[unit_id]} is under attack."
            else:
                kept.news = kept.news or news

    def renewal(self, view: View) -> Watch | str:
        """The deciding unit's watch, or else why it is handed back. Empty if it had none."""
        me = view.me
        kept = self._kept.get(me.id)
        if kept is None or kept.in_sight is None or _has_moved_on(view, kept.watch):
            return ""
        if kept.news:
            return kept.news
        if newly_seen := _in_sight(view, me) - kept.in_sight:
            return f"{names_in(view).full[min(newly_seen)[0]]} is in sight."
        if refused := refusal(view, kept.watch):
            reason: str = refused.value
            return reason
        return self._too_quiet(view) or kept.watch

    def _too_quiet(self, view: View) -> str:
        """So that a squad which is all watching can't let the battle run out by itself."""
        rules = RULESETS[view.rules]
        unasked = view.time - self._asked_at
        if unasked >= signs.QUIET_ROUNDS * rules.ROUND:
            return "Nothing has stirred for a while."
        return signs.time_running_out(view) if unasked >= rules.ROUND else ""


def _in_sight(view: View, unit: Unit) -> set[tuple[int, Square]]:
    return {(enemy.id, enemy.at) for enemy in enemies_in_sight(view, unit)}


def _has_moved_on(view: View, watch: Watch) -> bool:
    """Whether a unit on the clock has done something else since, or has other plans."""
    if not view.clocked:
        return False
    order = view.orders.get(view.me.id)
    return order is None or order.action != watch or bool(view.plan(view.me).actions)


def renewals_for_stretch(view: View) -> list[Queue]:
    """New orders for the watches that would run out before the clock next stops."""
    renewals = []
    for unit in view.friends:
        plan = view.plan(unit)
        runs_out = unit.watching and unit.due <= view.time + view.stretch
        if view.stretch and runs_out and not (plan.actions or plan.call_off):
            renewals.append(Queue(unit.id, Watch(unit.watch_at)))
    return renewals
