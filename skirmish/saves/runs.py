"""Saving, reading and listing the runs of campaigns.

A run is one file, which holds its campaign, the battles fought, the camp and any battle under way.
The file is only ever replaced whole. During a battle it holds that battle and the run from before
it. Afterward it holds only the updated run. So if the game is killed, no result is lost or
counted twice.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from skirmish.campaign.cast import squad_in
from skirmish.campaign.progress import settle
from skirmish.campaign.report import report_of
from skirmish.campaign.run import Offer, Run
from skirmish.campaign.villains import villain_of
from skirmish.content.campaign_files import FILE_HEADING
from skirmish.content.campaigns import Campaign, make_campaign, read_campaign
from skirmish.content.library import files_in, on_hand
from skirmish.content.problems import BadFile, printable
from skirmish.content.reading import MEGABYTE, read_text
from skirmish.content.validation import key_of
from skirmish.home import home
from skirmish.match.game import FileVersion, Game
from skirmish.saves import decoding
from skirmish.saves.autosave import AutosaveFile, Tell, stem_for
from skirmish.saves.encoding import MOST_MEGABYTES, encode
from skirmish.saves.errors import Damaged, naming_file, require
from skirmish.saves.run_checks import check_run
from skirmish.saves.store import game_of, not_saved

RUN_FORMAT = 2
"""Format 1 differs only in lacking keys, which all have defaults."""
_NO_BATTLE = "null"
_KEYS = "run_format", "source", "campaign", "battles", "run", "offer", "battle"
_make_campaign = lru_cache(maxsize=16)(make_campaign)  # Many runs hold the same campaign.
_TAIL_BYTES = 100_000
"""How much of the end of a file is searched for its "run" line."""


def runs_folder() -> Path:
    return home() / "runs"


def run_paths() -> list[Path]:
    """Newest first."""
    return sorted(files_in(runs_folder(), "saves"), key=modified_ns, reverse=True)


def modified_ns(path: Path) -> int:
    with suppress(OSError):  # Another window may have just deleted it.
        return path.stat().st_mtime_ns
    return 0


def source_of(path: Path) -> str:
    """How a run remembers its campaign's file: by name if that finds it, and else by its path."""
    by_name = on_hand("campaigns").get(key_of(path.stem))
    if by_name and by_name.resolve() == path.resolve():
        return printable(path.stem)
    return printable(str(path.absolute().parent.resolve() / path.name))


class RunFile(AutosaveFile):
    """A run together with the file that it is saved in."""

    RESUMED_BY = "skirmish campaign"

    def __init__(self, campaign: Campaign, run: Run, source: str = "") -> None:
        super().__init__(runs_folder(), stem_for(campaign.path.stem), None)
        self.campaign = campaign
        self.run = run
        self.source = source or source_of(campaign.path)
        self.offer: Offer | None = None
        """The mission being fought, if any."""
        self.game: Game | None = None
        """That mission's battle."""
        self._battles: list[Any] = []
        """The save of each chapter's battle."""
        self._head = ""
        """The part of the file that stays the same during a battle. Empty when out of date."""

    def save(self, tell: Tell = lambda _: None) -> None:
        """Write the run as it stands in camp. Raises SaveError."""
        self._head = ""
        try:
            self.write(_NO_BATTLE, tell)
        except OSError as error:
            raise not_saved(self.folder, error) from None

    def begin_battle(self, offer: Offer, game: Game) -> None:
        """The battle's `Autosaver` does the writing from here on."""
        game.in_run = True
        self.offer = offer
        self.game = game
        self._head = ""

    def end_battle(self, tell: Tell = lambda _: None) -> None:
        """Take the finished battle's result into the run, and save. Raises SaveError."""
        game = self.game
        offer = self.offer
        assert game and offer
        self._battles.append(json.loads(encode(game)))
        settle(self.campaign, self.run, offer, report_of(game.match))
        self.offer = None
        self.game = None
        self.save(tell)

    def replay(self, chapter: int) -> Game:
        """The finished battle of a chapter of the story. Raises BadFile."""
        with naming_file(self.path or self.folder):
            return game_of(decoding.upgraded(self._battles[chapter]))

    def write(self, text: str, tell: Tell) -> Path:
        """Write the whole run. `text` is the save of the battle under way, if there is one."""
        if not self._head:
            self._head = self._encode_head()
        return super().write(self._head + '"battle":' + text + "}\n", tell)

    def _encode_head(self) -> str:
        """Every key but the last, with a line for each."""
        values = {
            "run_format": RUN_FORMAT,
            "source": self.source,
            "campaign": self.campaign.text,
            "battles": self._battles,
            "run": self.run.model_dump(),
            "offer": self.run.offers.index(self.offer) if self.offer else None,
        }
        head = "{"
        for key, value in values.items():
            encoded = json.dumps(value, separators=(",", ":"))
            head += f'"{key}":{encoded},\n'
        return head


def read_run(path: Path) -> RunFile:
    """Raises BadFile, and leaves the file as it is, unless it holds a run.

    A file outside the runs folder is never written to. Its run goes on in a new file in the folder.
    """
    text = read_text(path, MOST_MEGABYTES)
    with naming_file(path):
        document = decoding.parse_json(text)
        version = decoding.format_of(
            document, "run_format", RUN_FORMAT, "a run of a skirmish campaign"
        )
        decoding.require_keys(document, "", *_KEYS)
        source = decoding.typed(str, document["source"], "source")
        file = RunFile(_campaign_in(document), _run_in(document), source)
        file._battles = decoding.typed(list[Any], document["battles"], "battles")
        require(len(file._battles) == len(file.run.story), "battles", "they do not match the story")
        check_run(file.campaign, file.run)
        if version == 1:
            _upgrade_format_1(file.campaign, file.run)
        if document["battle"] is not None:
            _resume_battle(file, document)
    if path.parent.resolve() == runs_folder().resolve():
        file.version = FileVersion(str(path.absolute()), text)
    return file


def _campaign_in(document: decoding.Document) -> Campaign:
    """Raises Damaged."""
    source = printable(decoding.typed(str, document["source"], "source"))
    name = source
    if Path(source).is_absolute():
        name = Path(source).stem
    text = decoding.typed(str, document["campaign"], "campaign")
    try:
        return _make_campaign(text, Path(f"{stem_for(name)}.toml"))
    except BadFile as error:
        raise Damaged("campaign", str(error.problems[0])) from None


def _run_in(document: decoding.Document) -> Run:
    """Raises Damaged."""
    return decoding.typed(Run, document["run"], "run")


def _upgrade_format_1(campaign: Campaign, run: Run) -> None:
    """Such a run drew from every kind of troop from the start, so none of them is news."""
    run.kinds_met = sorted({each.kind for each in campaign.table.troops if each.kind})


def _resume_battle(file: RunFile, document: decoding.Document) -> None:
    number = decoding.typed(int, document["offer"], "offer")
    require(0 <= number < len(file.run.offers), "offer", "there is no such mission on offer")
    offer = file.run.offers[number]
    game = game_of(decoding.upgraded(document["battle"]))

    placements = game.match.setup.placements
    blue = [each.sheet.name for each in placements if each.side == "blue"]
    squad = [each.name for each in squad_in(file.campaign, file.run, offer, blue)]
    enemies = len(offer.enemies)
    if villain_of(file.campaign, file.run, offer.mission):
        enemies += 1
    red = sum(each.side == "red" for each in placements)
    everyone_is_there = blue[: len(squad)] == squad and red >= enemies
    require(everyone_is_there, "battle", "it is not the mission chosen")
    file.begin_battle(offer, game)


def glance_at(path: Path) -> tuple[Campaign, Run]:
    """Read just enough of a run's file to show it in a list. Raises BadFile."""
    if document := _read_if_finished(path):
        with suppress(Damaged):
            return _campaign_in(document), _run_in(document)
    file = read_run(path)
    return file.campaign, file.run


def unfinished_runs(on_damaged: Callable[[Path, BadFile], None]) -> Iterator[tuple[Path, RunFile]]:
    """Newest first. `on_damaged` is called for each file on the way that can't be read."""
    for path in run_paths():
        if _read_if_finished(path):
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
    if (file.campaign.text + FILE_HEADING).startswith(read_text(campaign) + FILE_HEADING):
        return True
    source = source_of(campaign)
    if Path(source).is_absolute() or Path(file.source).is_absolute():
        return file.source == source
    # A bare name may stand for another file by now, so only the same title means the same campaign.
    try:
        return read_campaign(campaign).table.name == file.campaign.table.name
    except BadFile:  # It is in the middle of an edit, and the run has its own copy to play from.
        return True


def _read_if_finished(path: Path) -> decoding.Document | None:
    """A finished run's document without its battles, which are most of the file.

    Returns None if the run is not finished, or the file does not have a line for each key.
    """
    with suppress(OSError, ValueError, Damaged), path.open("rb") as file:
        head = b"".join(file.readline(MEGABYTE) for _ in ("run_format", "source", "campaign"))
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _TAIL_BYTES))
        _, key, tail = file.read().rpartition(b'\n"run":')
        document: decoding.Document = decoding.parse_json((head + key + tail).decode())
        match document:
            case {
                "run_format": version,
                "source": _,
                "campaign": _,
                "run": {"ending": "victory" | "defeat"},
                "battle": None,
            } if version in range(1, RUN_FORMAT + 1):
                return document
    return None
