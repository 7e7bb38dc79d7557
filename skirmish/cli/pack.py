"""`skirmish pack`."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.campaign.checks import require_no_errors
from skirmish.cli.map_output import Force, write_new
from skirmish.content.campaigns import read_campaign
from skirmish.content.file_kinds import kind_of
from skirmish.content.library import locate, open_map
from skirmish.content.packing import packed
from skirmish.content.problems import printable


def pack(
    name: Annotated[
        str, typer.Argument(metavar="MAP", help="A map or a campaign, by name or path.")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A path that ends in .toml, or just a name to put it in your home.",
        ),
    ],
    force: Force = False,
) -> None:
    """Put a map or a campaign into one file that you can share."""
    found = locate("maps", name) or locate("campaigns", name)
    if found and kind_of(found) == "campaign":
        campaign = read_campaign(found)
        require_no_errors(campaign)
        path = write_new(output, campaign.text, force, "campaigns")
    else:
        path = write_new(output, packed(open_map(name)), force)
    print(printable(f"Wrote {path}."))
