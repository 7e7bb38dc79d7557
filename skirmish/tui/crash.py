"""The crash report for an unexpected error."""

import platform
from datetime import datetime
from importlib.metadata import version
from traceback import format_exception

from textual.worker import WorkerFailed

from skirmish.atomic_write import write
from skirmish.content.problems import printable
from skirmish.home import home


def report(error: BaseException) -> str:
    """Write a report file, and give the short message for the player."""
    if isinstance(error, WorkerFailed):
        error = error.error
    path = home() / "reports" / f"error-{datetime.now():%Y%m%d-%H%M%S}.txt"
    versions = (
        f"skirmish {version('skirmish')}, Python {platform.python_version()}, {platform.platform()}"
    )
    try:
        write(path, "".join([versions, "\n\n", *format_exception(error)]))
        where = f"A report is in {path}"
    except OSError as failure:
        where = f"No report could be written: {failure.strerror}."
    if isinstance(error, OSError):
        cause = printable(f"an error from the system: {error}")
    else:
        cause = f"an error of its own ({type(error).__name__}). Sorry"
    return (
        f"Skirmish stopped on {cause}.\n"
        f"Continue, on the menu, resumes a battle or a campaign.\n{printable(where)}"
    )
