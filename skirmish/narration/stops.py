"""Why the clock has stopped for a squad, in sentences."""

from skirmish.narration.names import UnitNames
from skirmish.narration.warnings import warning_state
from skirmish.rules.model.plans import StopKind
from skirmish.rules.model.view import View
from skirmish.wording import in_a_list

_SENTENCES: dict[StopKind, str] = {
    "down": "{who} {is} down.",
    "captured": "{who} {is} captured.",
    "fleeing": "{who} {is} fleeing.",
    "hurt": "{who} {is} badly hurt.",
    "shocked": "{who} {is} near to dropping from shock.",
    "grenade": "A grenade has landed.",
    "sighted": "{who} {is} in sight.",
    "hit": "{who} {is} hit.",
    "pinned": "{who} {is} pinned.",
    "disarmed": "{who} lost a weapon.",
    "gone": "{who} {is} out of the fight.",
    "noise": "A noise is heard.",
    "news": "The log has news.",
}
"""The gravest comes first."""


def why_stopped(view: View, names: UnitNames) -> str:
    """Empty unless the clock has stopped for the whole squad."""
    alarms = view.plan(view.me).alarms
    warners = (view.units.get(it.unit or 0) for it in alarms if it.what == "warned")
    sentences = [
        f"{names.full[unit.id]} {warning_state(view, unit)}."
        for unit in warners
        if unit and unit.warning
    ]
    for kind, sentence in _SENTENCES.items():
        if units := [alarm.unit for alarm in alarms if alarm.what == kind]:
            who = [name for unit_id, name in names.full.items() if unit_id in units]
            words = {"who": in_a_list(who or ["Someone"]), "is": "are" if len(who) > 1 else "is"}
            sentences.append(sentence.format_map(words))
    return " ".join(sentences)


def whose_plans(view: View, names: UnitNames) -> str:
    """The units that the stop bears on, until they are given new orders."""
    who = [names.full[unit.id] for unit in view.friends if view.plan(unit).paused]
    return f"It affects {in_a_list(who)}." if who else ""
