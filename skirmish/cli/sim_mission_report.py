"""What `skirmish sim` says of a mission's objectives and events, as text and as JSON."""

from typing import Any

from skirmish.cli.output import print_table
from skirmish.narration.event_words import TRIGGERS, effects_in_words
from skirmish.narration.objectives import in_words
from skirmish.rules.model.mission import Cue
from skirmish.rules.model.place_names import place_name
from skirmish.rules.model.setup import Setup
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.tally import Tally
from skirmish.wording import capital, count, percent, seconds

_STATUSES = "met", "failed", "open"
_LONGEST_QUOTE = 40


def objective_figures(setup: Setup, tally: Tally) -> list[dict[str, Any]]:
    start = setup.first_state()
    figures = []
    for each in setup.objectives:
        # The rest come from the map's one-word `objective`, and so have no place in the list.
        is_listed = each.id < len(setup.mission.objectives)
        ends = tally.mission.objectives[each.id]
        figures.append(
            {
                "number": each.id + 1 if is_listed else None,
                "side": each.side,
                "goal": each.goal,
                "text": in_words(start, each),
                "optional": each.optional,
                "met": ends["met"],
                "failed": ends["failed"],
                "open": ends["open"],
            }
        )
    return figures


def event_figures(setup: Setup, tally: Tally) -> list[dict[str, Any]]:
    return [
        {
            "number": place + 1,
            "when": cue.when,
            "text": f"{_trigger(setup, cue)}: {_effects(setup, cue)}",
            "fired": tally.mission.fired[place],
        }
        for place, cue in enumerate(setup.mission.cues)
    ]


def print_objectives(setup: Setup, tally: Tally) -> None:
    rows: list[list[object]] = [["", "side", *_STATUSES, "objective"]]
    for each in objective_figures(setup, tally):
        shares = [percent(each[status] / tally.games) for status in _STATUSES]
        text = " ".join(each["text"].split())
        if each["optional"]:
            text += " (optional)"
        if not each["number"]:
            text += f' (from objective = "{setup.field.objective}")'
        rows.append([each["number"] or "-", each["side"], *shares, text])
    print("\nEach objective, by its place in the file:")
    print_table(rows, right=(0, 2, 3, 4))
    print("An objective is open if the battle ended before it was met or failed.")


def print_events(setup: Setup, tally: Tally) -> None:
    rows: list[list[object]] = [["", "fired", "event"]]
    for each in event_figures(setup, tally):
        rows.append([each["number"], percent(each["fired"] / tally.games), each["text"]])
    print("\nEach event, by its place in the file:")
    print_table(rows, right=(0, 1))


def _trigger(setup: Setup, cue: Cue) -> str:
    terms = cue.terms
    area = place_name(setup.field, terms.area)
    clocked = RULESETS[setup.rules].CLOCKED
    if cue.when == "destroyed" and terms.number:
        area = f"{count(terms.number, 'square')} of {area}"
    words = TRIGGERS[cue.when].format(
        time=seconds(terms.ticks) if clocked else f"round {terms.round}",
        who=f"{terms.number} of {terms.who.words}" if terms.number else terms.who.words,
        area=area,
        objective=_numbered(cue.objective),
    )
    if cue.when == "alarm" and terms.number:
        words += f" reaching {terms.number}"
    return capital(words)


def _effects(setup: Setup, cue: Cue) -> str:
    return effects_in_words(
        change_terrain=cue.change_terrain and place_name(setup.field, cue.change_terrain.area),
        arrive=cue.arrive and cue.arrive.words,
        change_side=cue.change_side and f"{cue.change_side.who.words} {cue.change_side.side}",
        wake=cue.wake and cue.wake.words,
        flee=cue.flee and cue.flee.words,
        order=cue.order and cue.order.who.words,
        meet=_numbered(cue.meet),
        fail=_numbered(cue.fail),
        say=_opening(cue.say),
    )


def _numbered(objective: int | None) -> str:
    return "" if objective is None else f"objective {objective + 1}"


def _opening(line: str) -> str:
    line = " ".join(line.split())
    if len(line) <= _LONGEST_QUOTE:
        return line
    return line[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "..."
