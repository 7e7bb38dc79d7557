"""The text round the map: the header, and the blocks that the side panel is made of."""

import re
from itertools import zip_longest

from skirmish import wording
from skirmish.content.rules_names import rules_name
from skirmish.narration import jobs, labels, objectives
from skirmish.narration.names import UnitNames
from skirmish.rules.abilities.weapon_words import supply
from skirmish.rules.check.jobs import worker_on
from skirmish.rules.model.chance import Chance
from skirmish.rules.model.kinds import KINDS
from skirmish.rules.model.mission import Objective
from skirmish.rules.model.units import OTHER, Side, Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.harm import Risk
from skirmish.tui.battle.guard_duty import alarm_meter
from skirmish.tui.battle.specials import special_rows
from skirmish.tui.kit.commands import Do, UnitCommand
from skirmish.tui.kit.text import (
    Row,
    Span,
    clickable,
    clip_apart,
    flow,
    meter,
    row,
    rule,
    spread,
    width_of,
    wrap,
)
from skirmish.wording import player_title

_STATUSES = {
    "open": ("[ ]", "text"),
    "met": ("[x]", "good"),
    "failed": ("[-]", "bad"),
    "moot": ("[=]", "dim"),
    "pressing": ("[!]", "bad"),
}
_OPPOSITE_STATUS = {"open": "open", "met": "failed", "failed": "met"}


BOTH_BADGE = (Span(" Both ", "chosen"),)


def player_badge(side: Side, name: str) -> Row:
    return (Span(f" {player_title(side, name)} ", f"{side}-unit"),)


def header(view: View, width: int, with_goal: bool = True, badge: Row = ()) -> Row:
    """`badge` says whose screen it is, and is never cut."""
    width -= width_of(badge)
    field = view.field
    left = row(Span(f" {field.name}", "title"), Span(f"  {rules_name(view)}", "dim"))
    right = row(f"  {_clock(view).capitalize()} ")
    right = (*alarm_meter(view), *right)
    holds = [each for each in view.objectives if each.goal == "hold"]
    if holds:
        right = (*_score(view, holds), *right)
    for each in view.objectives:
        if each.terms.work and each.status == "open" and (each.done or worker_on(view, each)):
            right = (*_work_meter(view, each), *right)
            break
    if with_goal and not view.outcome:
        goal = Span(f"  ◇ {objectives.next_goal(view)}", "text")
        # The goal matters more than the rules' name, or even the map's.
        while left and width_of((*left, goal, *right)) >= width:
            left = left[:-1]
        left = (*left, goal if left else goal._replace(text=goal.text[1:]))
    return clickable((*badge, *spread(left, right, width)), Do.BRIEFING)


def _work_meter(view: View, job: Objective) -> Row:
    ours = job.side == view.side
    title = Span(" Work " if ours else " Enemy work ", "title" if ours else "bad")
    return row(
        title, *meter(jobs.share_done(view, job), 6, job.side), f" {jobs.work_done(view, job)}"
    )


def _clock(view: View) -> str:
    limit, _ = objectives.deadline(view)
    end = wording.seconds(limit) if view.clocked else limit
    return f"{labels.moment(view.rules, view.time)} of {end}"


def _score(view: View, holds: list[Objective]) -> Row:
    spans = [Span("◇", "title")]
    for hold, following in zip_longest(holds, holds[1:]):
        spans.append(Span(f" {hold.side.title()} {view.points[hold.side]}", f"{hold.side}-strong"))
        if not following or following.terms.number != hold.terms.number:
            spans.append(Span(f" of {hold.terms.number}", "dim"))
    return row(*spans)


def objective_rows(view: View, side: Side, width: int) -> list[Row]:
    """How a side's objectives stand. If it has none that it must meet, it must stop the enemy."""
    rows = []
    for each in sorted(view.objectives, key=lambda objective: objective.optional):
        if each.side == side:
            status: str = "met" if view.outcome and each.achieved else each.status
            text = objectives.in_words(view, each)
            has_won = view.outcome and view.outcome.winner == side
            if has_won and status == "open" and not each.optional:
                status = "moot"
                text += " (Not needed in the end.)"
            if each.optional:
                text = f"Optional: {text}"
            if each.secret:
                text += " (Secret.)"
            rows += _checklist_rows(view, each, status, text, width)
    if not view.required(side):
        return [*_foiling_rows(view, side, width), *rows]
    if side == view.side and not view.outcome:
        rows += _races(view, width)
    return rows


def _checklist_rows(view: View, about: Objective, status: str, text: str, width: int) -> list[Row]:
    sign, role = _STATUSES[status]
    rows = wrap(f"{sign} {text}", width, role, indent=len(sign) + 1)
    for line in [] if view.outcome else jobs.standing_of(view, about):
        rows += [row("    ", *each) for each in wrap(line, width - 4, "title")]
    return rows


def _races(view: View, width: int) -> list[Row]:
    """The enemy's objectives that time will meet, for a side that is busy with its own."""
    rows = []
    for each in view.open_objectives(OTHER[view.side]):
        if not each.optional and (each.terms.work or each.goal == "survive"):
            text = f"{objectives.counter_order(view, each)}."
            rows += _checklist_rows(view, each, "pressing", text, width)
    return rows


def _foiling_rows(view: View, side: Side, width: int) -> list[Row]:
    """What a side must keep the enemy from, with how it stands."""
    rows = []
    for theirs, text in objectives.foiling(view, side).items():
        status = _OPPOSITE_STATUS[theirs.status]
        if status == "open" and view.outcome and view.outcome.winner == side:
            status = "met"
        rows += _checklist_rows(view, theirs, status, text, width)
    return rows


def health_share(unit: Unit) -> float:
    """The share that is left of whichever runs out first: hit points, or room for shock."""
    return min(unit.hp, unit.max_hp - unit.shock) / unit.max_hp


def short_name(names: UnitNames, unit: Unit, width: int) -> str:
    return clip_apart(tuple(names.full.values()), width)[names.full[unit.id]]


def name_row(names: UnitNames, unit: Unit, width: int) -> Row:
    health = row(*meter(health_share(unit), 8, unit.side), f" {unit.hp}/{unit.max_hp}")
    name = row(
        Span(names.tags[unit.id], f"{unit.side}-unit"),
        Span(f" {short_name(names, unit, width - width_of(health) - 4)}", f"{unit.side}-strong"),
    )
    return clickable(spread(name, health, width), UnitCommand(Do.INSPECT, unit.id))


def weapon_rows(unit: Unit, width: int) -> list[Row]:
    rows = []
    for arm in unit.held:
        left = Span(supply(arm), "text" if arm.loaded and not arm.jammed else "bad")
        rows.append(spread(row(arm.weapon.name), row(left), width))
    return rows or [row(Span("Nothing in hand", "dim"))]


def state_rows(view: View, unit: Unit, width: int) -> list[Row]:
    states = labels.states(view, unit)
    return flow([f"{state}," for state in states[:-1]] + states[-1:], width, "title")


def unit_rows(view: View, names: UnitNames, unit: Unit, width: int) -> list[Row]:
    return [
        name_row(names, unit, width),
        *weapon_rows(unit, width),
        *special_rows(view, unit, width),
        *state_rows(view, unit, width),
    ]


def kind_rows(unit: Unit, width: int) -> list[Row]:
    """What beats an enemy of some kind."""
    kind = unit.sheet.kind
    return wrap(KINDS[kind].beaten_by, width, "dim") if kind else []


def reckoning(chance: Chance) -> list[list[str]]:
    """A chance's arithmetic, with a range band's letter put as plain "range"."""
    rows = labels.reckoning(chance)
    return [[re.sub(r"(in )?band [A-Z]$", "range", term) for term in terms] for terms in rows]


def risk_figures(risk: Risk, pins: bool = True) -> str:
    """What goes under "hit drop", and under "pin" if `pins` is set."""
    figures = f"{wording.percent(risk.hit):>4} {wording.percent(risk.drop):>4}"
    if pins:
        pin = wording.percent(risk.pin) if risk.pin else "-"
        figures += f" {pin:>4}"
    return figures


def pin_rows(view: View, risks: list[Risk], width: int) -> list[Row]:
    """What a pin is good for, if the attack may pin anyone."""
    cost = "-20%" if view.clocked else "one attack at -4"
    text = f"Pinned: {cost}, no watch, throw or advance. At half health it flees."
    return wrap(text, width, "dim") if any(risk.pin for risk in risks) else []


def reckoning_rows(reckoning: list[list[str]], width: int) -> list[Row]:
    return [each for terms in reckoning for each in flow(terms, width, "dim", indent=1)]


def risk_rows(
    view: View, names: UnitNames, risks: list[Risk], width: int, title: str = "At risk"
) -> list[Row]:
    """A table of the units that an attack may hit, friends first."""
    if not risks:
        return []
    pins = any(risk.pin for risk in risks)
    heading = row(Span(" hit drop  pin" if pins else " hit drop", "dim"))
    rows = [spread(rule(width - width_of(heading) - 2, title), heading, width)]
    for risk in sorted(risks, key=lambda risk: risk.unit.side == OTHER[view.side]):
        warning = _warning(view, risk.unit)
        odds = risk_figures(risk, pins)
        name = short_name(names, risk.unit, width - len(warning + odds) - 1)
        left = row(Span(name, risk.unit.side), Span(warning, "title"))
        rows.append(spread(left, row(odds), width))
    return rows


def _warning(view: View, unit: Unit) -> str:
    """What follows a unit's name in the table of those at risk."""
    if unit.side == view.side:
        return " friend!"
    if unit.side == "neutral":
        return " bystander!"
    if unit.id in view.markers:
        return " if there"
    return ""
