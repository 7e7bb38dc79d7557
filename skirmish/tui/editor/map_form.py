"""The form for a map's details, such as its name, rules, objective and squads."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

from skirmish.board.landscapes import LANDSCAPES
from skirmish.content import key_help, library
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.problems import printable
from skirmish.rules.model.battlefield import ObjectiveId
from skirmish.rules.model.units import SIDES, Side
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.screen import SquadBuilderScreen
from skirmish.tui.kit.fields import YES_OR_NO, choose, cycle_field, number_field, text_field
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
    objectives: dict[str | None, str] = {None: f"from the {source}: {map_.kind}"}
    objectives |= {each: each for each in get_args(ObjectiveId)}
    attackers: dict[Side | None, str] = {None: "neither", "blue": "blue", "red": "red"}
    if field.objective == "breakthrough":
        del attackers[None]
    settings: dict[str | None, str] = {None: "none"}
    settings |= {each: each for each in LANDSCAPES}
    return [
        text_field(screen, "Name", field.name, setter("name"), key_help.MAP["name"]),
        text_field(
            screen,
            "Description",
            field.description,
            setter("description"),
            key_help.MAP["description"],
        ),
        cycle_field(
            "Rules",
            map_.rules,
            {each: each for each in RULESETS},
            setter("rules"),
            key_help.MAP["rules"],
        ),
        cycle_field(
            "As written",
            map_.table.as_written,
            YES_OR_NO,
            lambda on: draft.set("as_written", on or None),
            key_help.MAP["as_written"],
        ),
        *(_squad(draft, screen, side) for side in SIDES),
        cycle_field(
            "Objective",
            field.objective if "objective" in data else None,
            objectives,
            setter("objective"),
            key_help.MAP["objective"],
        ),
        cycle_field(
            "Attacker",
            field.attacker,
            attackers,
            setter("attacker"),
            key_help.MAP["attacker"],
        ),
        number_field(
            screen,
            "Points to win",
            field.points,
            setter("points"),
            key_help.MAP["points"],
        ),
        number_field(
            screen,
            "Rounds",
            field.rounds,
            setter("rounds"),
            f"{key_help.MAP['rounds']} Under percentile it is {field.ticks} ticks.",
        ),
        number_field(
            screen,
            "Sight",
            field.sight_feet or 0,
            limit_sight,
            f"{key_help.MAP['sight_feet']} Type 0 for no limit.",
            f"{field.sight_feet}'" if field.sight_feet else "no limit",
            _SIGHT_STEP,
        ),
        cycle_field("Setting", field.setting, settings, setter("setting"), key_help.MAP["setting"]),
    ]


def _squad(draft: MapDraft, screen: BaseScreen[Any], side: Side) -> Field:
    table = draft.unfinished.sides[side].table
    keys = (side, "loadout") if isinstance(draft.data.get(side), dict) else (side,)

    def use_loadout(path: Path | None) -> None:
        if path:
            draft.put(keys, path.stem)

    def pick() -> None:
        paths = list(library.on_hand("loadouts").values())
        options: list[Option] = [
            (
                Item("Build a new squad…"),
                lambda: screen.app.push_screen(SquadBuilderScreen(None), use_loadout),
            ),
            *((Item(printable(path.stem)), partial(use_loadout, path)) for path in paths),
        ]
        preface = ""
        if table.units:
            preface = "The squad that you choose joins the units that are already in the map."
            options.insert(1, (Item("Only the units in the map"), partial(draft.put, keys, None)))
        choose(screen, f"{side.title()} squad", options, preface=preface)

    own = f"{len(table.units)} in the map" if table.units else ""
    now = listed(table.loadout or "", own) or library.DEFAULT_LOADOUTS[side]
    return Field(f"{side.title()} squad", now, None, pick, key_help.MAP[side])
