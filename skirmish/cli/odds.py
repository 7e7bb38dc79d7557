"""`skirmish odds`."""

from typing import Annotated, Any

import typer

from skirmish.cli.options import Blue, Json, MapName, Red, Rules
from skirmish.cli.output import print_json, print_table

_UNIT = "Who {}: a name, or red:NAME, or red:2. By default {}."


def odds(
    map_name: MapName,
    blue: Blue = None,
    red: Red = None,
    rules: Rules = None,
    shooter: Annotated[
        str | None, typer.Option(metavar="UNIT", help=_UNIT.format("fires", "blue's first"))
    ] = None,
    target: Annotated[
        str | None,
        typer.Option(metavar="UNIT", help=_UNIT.format("is fired at", "its first enemy")),
    ] = None,
    aim: Annotated[
        int, typer.Option(min=0, max=2, metavar="1|2", help="Turns or actions spent aiming.")
    ] = 0,
    hurried: Annotated[
        bool, typer.Option("--hurried", help="d20: reload an empty gun in a hurry first.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show the odds of one unit's shot at an enemy, where they deploy."""
    from skirmish.cli.odds_pair import pair_of
    from skirmish.cli.odds_report import first_shot_odds
    from skirmish.content.library import prepare
    from skirmish.rules.ruleset import RULESETS

    setup = prepare(map_name, blue, red, rules)
    if hurried and RULESETS[setup.rules].CLOCKED:
        raise typer.BadParameter("only the d20 rules have hurried reloads.", param_hint="--hurried")
    unit, enemy = pair_of(setup, shooter, target)
    shot = first_shot_odds(setup, aim, hurried, (unit, enemy))
    if as_json:
        print_json(shot)
        return
    weapon = f" ({unit.arms[0].weapon.name})" if unit.arms else ""
    cover = "no cover" if shot["cover"] == "none" else f"{shot['cover']} cover"
    print(f"{unit.name}{weapon} at {enemy.name}: {shot['feet']}', {cover}, {setup.rules} rules")
    if shot["modes"]:
        _print_modes(shot["modes"])
    else:
        print("  No mode can be fired." if shot["sight"] else "  There is no line of sight.")


def _print_modes(modes: dict[str, dict[str, Any]]) -> None:
    from skirmish.wording import percent

    clocked = any("ticks" in mode for mode in modes.values())
    rows = [["mode", "rounds", "seconds" if clocked else "mean damage", "chance of each hit"]]
    for name, mode in modes.items():
        figure = f"{mode['ticks'] / 10 if clocked else mode['damage']:.1f}"
        rows.append([name, mode["ammo"], figure, " ".join(map(percent, mode["hit"]))])
    print_table(rows, right=(1, 2))
    for name, mode in modes.items():
        if others := mode.get("others"):
            squares = "; ".join(f"row {y + 1}, column {x + 1}" for x, y in others)
            print(f"  {name} could also take in the enemy at {squares}.")
