"""The form for all of a map but its grid: name, rules, objective and squads."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

from skirmish.content import library
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.problems import printable
from skirmish.rules.model.battlefield import ObjectiveId
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.kit.fields import choose, cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.wording import listed

_SIGHT_STEP = 10


def details(draft: MapDraft, screen: BaseScreen[Any]) -> list[Field]:
    map_ = draft.unfinished
    data = draft.data
    field = map_.field

    def setter(key: str) -> partial[None]:
        return partial(draft.set, key)

    def limit_sight(feet: Any) -> None:
        draft.set("sight_feet", feet or None)

    source = "grid" if map_.kind == field.objective else "mission"
    objectives: dict[str | None, str] = {None: f"by the {source}: {map_.kind}"}
    objectives |= {each: each for each in get_args(ObjectiveId)}
    attackers: dict[Side | None, str] = {None: "neither", "blue": "blue", "red": "red"}
    if field.objective == "breakthrough":
        del attackers[None]
    return [
        text_field(screen, "Name", field.name, setter("name")),
        text_field(
            screen,
            "Description",
            field.description,
            setter("description"),
            "Shown in the briefing.",
        ),
        cycle_field(
            "Rules",
            map_.rules,
            {each: each for each in RULESETS},
            setter("rules"),
            "What the setup screen starts from. Any map plays under either.",
        ),
        *(_squad(draft, screen, side) for side in SIDES),
        cycle_field(
            "Objective",
            field.objective if "objective" in data else None,
            objectives,
            setter("objective"),
            "A plain objective, in one word. It adds to any that the mission has.",
        ),
        cycle_field(
            "Attacker",
            field.attacker,
            attackers,
            setter("attacker"),
            "The side that must break through, or hunt the other's leader.",
        ),
        number_field(
            screen,
            "Points to win",
            field.points,
            setter("points"),
            "The points that win a hold, or the units that make a breakthrough.",
        ),
        number_field(
            screen,
            "Rounds",
            field.rounds,
            setter("rounds"),
            f"The time limit. Under percentile it is {field.ticks} ticks.",
        ),
        number_field(
            screen,
            "Sight",
            field.sight_feet or 0,
            limit_sight,
            "How far anyone can see, for night or fog. 0 is no limit.",
            f"{field.sight_feet}'" if field.sight_feet else "no limit",
            _SIGHT_STEP,
        ),
    ]


def _squad(draft: MapDraft, screen: BaseScreen[Any], side: Side) -> Field:
    table = draft.unfinished.sides[side].table
    keys = (side, "loadout") if isinstance(draft.data.get(side), dict) else (side,)

    def name(path: Path | None) -> None:
        if path:
            draft.put(keys, path.stem)

    def pick() -> None:
        paths = list(library.on_hand("loadouts").values())
        options: list[Option] = [
            (
                Item("Build a new squad…"),
                lambda: screen.app.push_screen(SquadBuilderScreen(None), name),
            ),
            *((Item(printable(path.stem)), partial(name, path)) for path in paths),
        ]
        if table.units:
            options.insert(1, (Item("Only those in the map"), partial(draft.put, keys, None)))
        preface = "Its units come besides those in the map." * bool(table.units)
        choose(screen, f"{side.title()} squad", options, preface=preface)

    own = f"{len(table.units)} in the map" * bool(table.units)
    now = listed(table.loadout or "", own) or library.DEFAULT_LOADOUTS[side]
    return Field(f"{side.title()} squad", now, None, pick, "Choose one, or build one of your own.")
