"""`skirmish check`."""

import sys
from typing import Annotated

import typer

from skirmish.cli.check_report import examine
from skirmish.cli.options import Json
from skirmish.cli.output import print_json
from skirmish.content.problems import BadFile, printable


def check(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="One or more files, by name or path.")
    ],
    as_json: Json = False,
) -> None:
    """Check maps, loadouts, campaigns and saves for mistakes."""
    reports = []
    for file in files:
        try:
            facts, lines = examine(file)
        except BadFile as error:
            reports.append({"ok": False, "file": file, "errors": str(error).split("\n")})
            print(error, file=sys.stderr)
        else:
            reports.append({"ok": True, "file": file, **facts})
            if not as_json:
                print(printable(f"{file}: {lines[0]}"))
                for line in lines[1:]:
                    print(printable(f"  {line}"))
    if as_json:
        print_json(reports)
    if not all(report["ok"] for report in reports):
        raise typer.Exit(1)
