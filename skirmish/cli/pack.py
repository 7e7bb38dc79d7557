"""`skirmish pack`."""

from skirmish.cli.map_output import Force, Output, write_new
from skirmish.cli.options import MapName
from skirmish.content.library import open_map
from skirmish.content.packing import packed
from skirmish.content.problems import printable


def pack(map_name: MapName, output: Output, force: Force = False) -> None:
    """Put a map and its squads into one file that you can share."""
    text = packed(open_map(map_name))
    path = write_new(output, text, force)
    print(printable(f"Wrote {path}."))
