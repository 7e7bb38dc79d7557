"""Looking through the runs on hand, without reading the battles of those that are finished."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from skirmish.campaign.run import Run
from skirmish.content.campaigns import Campaign
from skirmish.content.problems import BadFile
from skirmish.content.reading import MEGABYTE, read_text
from skirmish.saves import decoding
from skirmish.saves.autosave import stem_for
from skirmish.saves.errors import Damaged
from skirmish.saves.runs import (
    RUN_FORMAT,
    RunFile,
    campaign_in,
    read_run,
    run_in,
    run_paths,
    source_of,
)

_TAIL_BYTES = 100_000


def glance_at(path: Path) -> tuple[Campaign, Run]:
    """What a list says of a run comes from these. Raises BadFile."""
    if document := _finished(path):
        with suppress(Damaged):
            return campaign_in(document), run_in(document)
    file = read_run(path)
    return file.campaign, file.run


def unfinished_runs(on_damaged: Callable[[Path, BadFile], None]) -> Iterator[tuple[Path, RunFile]]:
    """`on_damaged` is called for each file on the way that can't be read."""
    for path in run_paths():
        if _finished(path):
            continue
        try:
            file = read_run(path)
        except BadFile as error:
            on_damaged(path, error)
        else:
            if not file.run.ending:
                yield path, file


def is_run_of(file: RunFile, campaign: Path) -> bool:
    """Whether a run began from a campaign's file, which may since have been edited or moved."""
    if file.campaign.path.stem != stem_for(campaign.stem):
        return False
    source = source_of(campaign)
    if file.source == source or not (Path(source).is_absolute() or Path(file.source).is_absolute()):
        return True
    return file.campaign.text == read_text(campaign)


def _finished(path: Path) -> decoding.Document | None:
    """A finished run without its battles, if the file has a line to a key as the game writes it."""
    with suppress(OSError, ValueError, Damaged), path.open("rb") as file:
        head = b"".join(file.readline(MEGABYTE) for _ in ("run_format", "source", "campaign"))
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        _, key, tail = file.read().rpartition(b'\n"run":')
        document: decoding.Document = decoding.parse_json((head + key + tail).decode())
        match document:
            case {
                "run_format": version,
                "source": _,
                "campaign": _,
                "run": {"ending": "victory" | "defeat"},
                "battle": None,
            } if version == RUN_FORMAT:
                return document
    return None
