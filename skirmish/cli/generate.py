"""`skirmish generate`."""

import re
from typing import Annotated, Literal

import typer

from skirmish.board.landscapes import LandscapeId
from skirmish.cli.map_output import Force, Output, write_new
from skirmish.content.generate import map_text
from skirmish.content.problems import printable, quoted
from skirmish.seeds import short_seed


def generate(
    output: Output,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, metavar="N", help="The same seed gives the same map."),
    ] = None,
    style: Annotated[
        Literal["town", "countryside", "interior"] | None,
        typer.Option(case_sensitive=False, help="The kind of place. By default the seed chooses."),
    ] = None,
    size: Annotated[
        str, typer.Option(metavar="WxH", help="Width and height, each from 16 to 250 squares.")
    ] = "30x20",
    mission: Annotated[
        Literal[
            "hold", "eliminate", "breakthrough", "leader", "rescue", "destroy", "survive", "get-out"
        ],
        typer.Option(case_sensitive=False, help="What the sides must do to win."),
    ] = "hold",
    era: Annotated[
        Literal["colonial", "victorian", "pulp", "modern"],
        typer.Option(
            case_sensitive=False,
            help="The era of the troops that it places. It does nothing for hold and eliminate.",
        ),
    ] = "pulp",
    setting: Annotated[
        LandscapeId | None,
        typer.Option(
            case_sensitive=False,
            help="The landscape, which gives colors and names. It never changes the grid.",
        ),
    ] = None,
    force: Force = False,
) -> None:
    """Generate a random map."""
    sides = re.fullmatch(r"([0-9]{1,9}) *[x×] *([0-9]{1,9})", size.strip().lower())
    if not sides:
        raise typer.BadParameter(
            f"{quoted(size)} is not a size such as 40x24.", param_hint="--size"
        )
    if seed is None:
        seed = short_seed()
    try:
        text = map_text(seed, style, (int(sides[1]), int(sides[2])), mission, era, setting)
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--size") from None
    path = write_new(output, text, force)
    print(printable(f"Wrote {path}, from seed {seed}."))
