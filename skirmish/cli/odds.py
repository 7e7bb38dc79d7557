"""`skirmish odds`."""

from typing import Annotated, Any

import typer

from skirmish.cli.odds_report import first_shot_odds
from skirmish.cli.options import AsWritten, Blue, Json, MapName, Red, Rules
from skirmish.cli.output import print_json, print_table
from skirmish.cli.unit_choice import pair_of
from skirmish.content.library import prepare
from skirmish.content.rules_names import rules_in_words
from skirmish.rules.ruleset import RULESETS
from skirmish.wording import percent

_UNIT = "The unit that {}, such as Doc, red:Doc or red:2. The default is {}."


def odds(
    map_name: MapName,
    blue: Blue = None,
    red: Red = None,
    rules: Rules = None,
    as_written: AsWritten = None,
    shooter: Annotated[
        str | None, typer.Option(metavar="UNIT", help=_UNIT.format("fires", "blue's first unit"))
    ] = None,
    target: Annotated[
        str | None,
        typer.Option(metavar="UNIT", help=_UNIT.format("is fired at", "the shooter's first enemy")),
    ] = None,
    aim: Annotated[
        int,
        typer.Option(
            min=0, max=2, metavar="1|2", help="How many turns or actions it aims for first."
        ),
    ] = 0,
    hurried: Annotated[
        bool, typer.Option("--hurried", help="It first reloads an empty gun in a hurry (d20 only).")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show the odds of a shot between two units as a battle starts."""
    setup = prepare(map_name, blue, red, rules, as_written=as_written)
    if hurried and RULESETS[setup.rules].CLOCKED:
        raise typer.BadParameter("only the d20 rules have hurried reloads.", param_hint="--hurried")
    unit, enemy = pair_of(setup, shooter, target)
    shot = first_shot_odds(setup, aim, hurried, (unit, enemy))
    if as_json:
        print_json(shot)
        return
    weapon = f" ({unit.arms[0].weapon.name})" if unit.arms else ""
    cover = "no cover" if shot["cover"] == "none" else f"{shot['cover']} cover"
    print(f"{unit.name}{weapon} at {enemy.name}: {shot['feet']}', {cover}, {rules_in_words(setup)}")
    if shot["modes"]:
        _print_modes(shot["modes"])
    elif shot["sight"]:
        print("  No mode can be fired.")
    else:
        print("  There is no line of sight.")


def _print_modes(modes: dict[str, dict[str, Any]]) -> None:
    clocked = any("ticks" in mode for mode in modes.values())
    rows = [["mode", "rounds", "seconds" if clocked else "mean damage", "chance of each hit"]]
    for name, mode in modes.items():
        figure = mode["ticks"] / 10 if clocked else mode["damage"]
        rows.append([name, mode["ammo"], f"{figure:.1f}", " ".join(map(percent, mode["hit"]))])
    print_table(rows, right=(1, 2))
    for name, mode in modes.items():
        if others := mode.get("others"):
            squares = "; ".join(f"row {y + 1}, column {x + 1}" for x, y in others)
            print(f"  {name} could also hit the enemy at {squares}.")
