"""The arguments and options that several commands take."""

from typing import Annotated, Literal

import typer

from skirmish import seeds

_MAP = typer.Argument(metavar="MAP", help="A map, by name or path.")
_LOADOUT = "{}'s squad, by name or path. By default the map chooses."

MapName = Annotated[str, _MAP]
OptionalMapName = Annotated[str | None, _MAP]
Blue = Annotated[str | None, typer.Option(metavar="LOADOUT", help=_LOADOUT.format("Blue"))]
Red = Annotated[str | None, typer.Option(metavar="LOADOUT", help=_LOADOUT.format("Red"))]
Rules = Annotated[
    Literal["d20", "percentile"] | None,
    typer.Option(case_sensitive=False, help="The rules to play by. By default the map chooses."),
]
AsWritten = Annotated[
    bool | None,
    typer.Option(
        "--as-written/--no-as-written",
        help="As written, the house rules that override the published rules are off. "
        "By default the map or the campaign chooses.",
    ),
]
DifficultyOption = Annotated[
    Literal["easy", "normal", "hard"] | None,
    typer.Option(case_sensitive=False, help="How hard a new run is. The default is normal."),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=seeds.MOST, metavar="N", help="The same seed gives the same dice."),
]
MissionOption = Annotated[
    str | None,
    typer.Option(metavar="NAME|N", help="Fight only this mission of the campaign."),
]
FlagOption = Annotated[
    list[str] | None,
    typer.Option("--flag", metavar="FLAG", help="Set a flag for --mission. It can be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def refuse(reason: str, **options: object) -> None:
    """Stop with a usage error if any of these options was given."""
    for name, value in options.items():
        if value:
            raise typer.BadParameter(reason, param_hint=f"--{name.replace('_', '-')}")
