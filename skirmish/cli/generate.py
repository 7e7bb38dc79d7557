"""`skirmish generate`."""

import re
from typing import Annotated, Literal

import typer

from skirmish.cli.map_output import Force, Output, write_new
from skirmish.content.problems import printable, quoted


def generate(
    output: Output,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, metavar="N", help="The same seed draws the same map."),
    ] = None,
    style: Annotated[
        Literal["town", "countryside", "interior"] | None,
        typer.Option(case_sensitive=False, help="By default the seed chooses."),
    ] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In squares, 16 to 250.")] = "30x20",
    mission: Annotated[
        Literal[
            "hold", "eliminate", "breakthrough", "leader", "rescue", "destroy", "survive", "get-out"
        ],
        typer.Option(case_sensitive=False, help="What the sides are there for."),
    ] = "hold",
    force: Force = False,
) -> None:
    """Draw a new map."""
    from skirmish.content.generate import map_text
    from skirmish.seeds import short_seed

    sides = re.fullmatch(r"([0-9]{1,9}) *[x×] *([0-9]{1,9})", size.strip().lower())
    if not sides:
        raise typer.BadParameter(
            f"{quoted(size)} is not a size such as 40x24.", param_hint="--size"
        )
    seed = short_seed() if seed is None else seed
    try:
        text = map_text(seed, style, (int(sides[1]), int(sides[2])), mission)
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--size") from None
    print(printable(f"Wrote {write_new(output, text, force)}, from seed {seed}."))
