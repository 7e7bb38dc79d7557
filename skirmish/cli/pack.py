"""`skirmish pack`."""

from skirmish.cli.map_output import Force, Output, write_new
from skirmish.cli.options import MapName
from skirmish.content.problems import printable


def pack(map_name: MapName, output: Output, force: Force = False) -> None:
    """Write a scenario and its squads as one file, to pass on."""
    from skirmish.content.library import open_map
    from skirmish.content.packing import packed

    print(printable(f"Wrote {write_new(output, packed(open_map(map_name)), force)}."))
