"""A unit's special moves as the panel and the key bar name them."""

from itertools import pairwise

from skirmish import wording
from skirmish.narration import labels
from skirmish.rules.abilities import specials_of
from skirmish.rules.abilities.ability import Ability
from skirmish.rules.abilities.specials.special import Special
from skirmish.rules.check.refusals import Refusal
from skirmish.rules.choices import refusal
from skirmish.rules.model.units import IDLING, Unit
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.kit.commands import Do, Select
from skirmish.tui.kit.text import Row, Span, clickable, row, spread


def next_move_at(view: View, unit: Unit) -> int:
    """The round or tick of the unit's next move."""
    if view.clocked:
        return max(view.time, unit.due)
    return view.time + 1 if unit.acted else view.time


def free_at(view: View, unit: Unit) -> int:
    """On the clock, the first tick at which it could begin something else."""
    can_break_off = unit.task in ("walk", *IDLING)
    return max(view.time, unit.reeling, 0 if can_break_off else unit.due)


def ready_specials(view: View, unit: Unit) -> list[type[Special]]:
    """Those that the unit will have for its next move."""
    due = (kind for kind in specials_of(unit) if kind.ready_at(unit) <= next_move_at(view, unit))
    return [kind for kind in due if not _barred_by_pin(view, unit, kind)]


def _barred_by_pin(view: View, unit: Unit, kind: type[Special]) -> bool:
    uses = kind.offers(view, unit) if unit.pinned else []
    return any(use.refusal(view, unit) is Refusal.PINNED for use in uses)


def readiness(view: View, unit: Unit, kind: type[Special]) -> str:
    if kind in ready_specials(view, unit):
        return "ready"
    if _barred_by_pin(view, unit, kind):
        return "off while pinned"
    when = labels.moment(view.rules, kind.ready_at(unit))
    return f"ready at {when}" if view.clocked else f"ready in {when}"


def not_ready(view: View, kind: type[Special]) -> str:
    return f"{kind.name} is {readiness(view, view.me, kind)}."


def special_rows(view: View, unit: Unit, width: int) -> list[Row]:
    """A row for each move. The deciding unit's can be clicked."""
    rows = []
    for number, kind in enumerate(specials_of(unit)):
        is_ready = kind in ready_specials(view, unit)
        name = Span(kind.name, "key" if is_ready else "dim")
        spans = spread(row(name), row(Span(readiness(view, unit, kind), "dim")), width)
        rows.append(clickable(spans, Select(number)) if unit.id == view.actor else spans)
    return rows


def next_special(view: View, shown: type | None) -> type[Special] | None:
    """The deciding unit's ready move that comes after the one that is shown, usable ones first."""
    ready = sorted(ready_specials(view, view.me), key=lambda kind: not _has_a_use(view, kind))
    for before, kind in pairwise(ready):
        if before is shown:
            return kind
    return ready[0] if ready else None


def _has_a_use(view: View, kind: type[Special]) -> bool:
    return any(not refusal(view, use) for use in kind.offers(view, view.me))


def offer(view: View, shown: type | None = None) -> tuple[Do, str] | None:
    kind = None if view.volley else next_special(view, shown)
    return (Do.SPECIAL, kind.name) if kind and kind is not shown else None


def about(view: View, use: Ability) -> str:
    """What an ability does, and what it costs."""
    sentences = [use.explanation(view, view.me)]
    if not isinstance(use, Special):
        return sentences[0]
    if view.clocked:
        wait = wording.seconds(use.wait * RULESETS[view.rules].ROUND)
    else:
        wait = wording.count(use.wait, "round")
        sentences.append("Ends the turn." if use.cost(view.me).ends_turn else "The turn goes on.")
    if use.wait:
        sentences.append(f"Once in {wait}.")
    return " ".join(sentences)
