"""The arguments and options that several commands take."""

from collections.abc import Collection
from typing import Annotated, Literal

import typer

from skirmish import seeds
from skirmish.content.problems import quoted, suggestion

_LOADOUT = "{}'s squad, by name or path. By default the map's own."

MapName = Annotated[str, typer.Argument(metavar="MAP", help="A map, by name or path.")]
Blue = Annotated[str | None, typer.Option(metavar="LOADOUT", help=_LOADOUT.format("Blue"))]
Red = Annotated[str | None, typer.Option(metavar="LOADOUT", help=_LOADOUT.format("Red"))]
Rules = Annotated[
    Literal["d20", "percentile"] | None,
    typer.Option(case_sensitive=False, help="By default the map's own."),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=seeds.MOST, metavar="N", help="Fixes every roll of the dice."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def one_of(word: str, known: Collection[str], option: str) -> str:
    """Check an option, in any letter case, whose choices are too slow to import for --help."""
    if word.lower() not in known:
        likely = suggestion(word, known) or f" Use {', '.join(known)}."
        raise typer.BadParameter(f"{quoted(word)} is not known.{likely}", param_hint=option)
    return word.lower()
