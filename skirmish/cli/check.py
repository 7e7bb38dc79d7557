"""`skirmish check`."""

import sys
from typing import Annotated

import typer

from skirmish.cli.options import Json
from skirmish.cli.output import print_json
from skirmish.content.problems import BadFile, printable


def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="By name or path.")],
    as_json: Json = False,
) -> None:
    """Validate maps, loadouts, campaigns and saves."""
    from skirmish.cli.check_report import examine

    reports = []
    for file in files:
        try:
            facts, words = examine(file)
        except BadFile as error:
            reports.append({"ok": False, "file": file, "errors": str(error).split("\n")})
            print(error, file=sys.stderr)
        else:
            reports.append({"ok": True, "file": file, **facts})
            if not as_json:
                print("\n  ".join(map(printable, [f"{file}: {words[0]}", *words[1:]])))
    if as_json:
        print_json(reports)
    raise typer.Exit(int(not all(report["ok"] for report in reports)))
