"""`skirmish schema`."""

from typing import Annotated, Literal

import typer

from skirmish.content.json_schemas import json_schema


def schema(
    kind: Annotated[Literal["map", "loadout", "campaign"], typer.Argument(case_sensitive=False)],
) -> None:
    """Print the JSON Schema of a map, a loadout or a campaign."""
    print(json_schema(kind), end="")
