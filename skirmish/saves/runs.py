"""A run's one file: its campaign, the battles fought, the camp, and any battle under way.

The file is only ever replaced whole. It holds either the run before a battle with that battle,
or the run after it, so a kill between the two neither loses the result nor counts it twice.
"""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from skirmish.campaign.mission_setup import squad_for
from skirmish.campaign.offers import villain_of
from skirmish.campaign.progress import settle
from skirmish.campaign.report import report_of
from skirmish.campaign.run import Offer, Run
from skirmish.content.campaigns import Campaign, make_campaign
from skirmish.content.library import files_in, on_hand
from skirmish.content.problems import BadFile, printable
from skirmish.content.reading import MEGABYTE, read_text
from skirmish.content.validation import key_of
from skirmish.home import home
from skirmish.match.game import FileVersion, Game
from skirmish.saves import decoding
from skirmish.saves.autosave import AutosaveFile, Tell, stem_for
from skirmish.saves.encoding import MOST_MEGABYTES, encode
from skirmish.saves.errors import Damaged, blaming, require
from skirmish.saves.store import game_of, not_saved

RUN_FORMAT = 1
_KEYS = "run_format", "source", "campaign", "battles", "run", "offer", "battle"
_make_campaign = lru_cache(maxsize=16)(make_campaign)  # Many runs hold the same one.
_TAIL_BYTES = 100_000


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
    RESUMED_BY = "skirmish campaign"

    def __init__(self, campaign: Campaign, run: Run, source: str = "") -> None:
        super().__init__(runs_folder(), stem_for(campaign.path.stem), None)
        self.campaign = campaign
        self.run = run
        self.source = source or source_of(campaign.path)
        self.offer: Offer | None = None
        """The mission that `game` is."""
        self.game: Game | None = None
        self._battles: list[Any] = []
        """The save of each chapter's battle."""
        self._head = ""
        """All of the file that stays the same during a battle."""

    def save(self, tell: Tell = lambda _: None) -> None:
        """Write the run as it stands in camp. Raises SaveError."""
        self._head = ""
        try:
            self.write("null", tell)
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
        self.offer = self.game = None
        self.save(tell)

    def replay(self, chapter: int) -> Game:
        """Raises BadFile."""
        with blaming(self.path or self.folder):
            return game_of(decoding.upgraded(self._battles[chapter]))

    def write(self, text: str, tell: Tell) -> Path:
        """`text` is the battle under way."""
        if not self._head:
            offer = self.offer and self.run.offers.index(self.offer)
            values = (
                RUN_FORMAT,
                self.source,
                self.campaign.text,
                self._battles,
                self.run.model_dump(),
                offer,
            )
            lines = (
                f'"{key}":{json.dumps(it, separators=(",", ":"))},\n'
                for key, it in zip(_KEYS, values, strict=False)
            )
            self._head = "".join(["{", *lines, '"battle":'])
        return super().write(self._head + text + "}\n", tell)


def read_run(path: Path) -> RunFile:
    """Raises BadFile, and leaves the file as it is, unless it holds a run.

    One from outside the runs folder is never written to: it goes on in a new file there.
    """
    text = read_text(path, MOST_MEGABYTES)
    with blaming(path):
        document = _document(text)
        source = decoding.typed(str, document["source"], "source")
        file = RunFile(campaign_in(document), run_in(document), source)
        file._battles = decoding.typed(list[Any], document["battles"], "battles")
        _check(file.campaign, file.run, len(file._battles))
        if document["battle"] is not None:
            number = decoding.typed(int, document["offer"], "offer")
            require(
                0 <= number < len(file.run.offers), "offer", "there is no such mission on offer"
            )
            file.begin_battle(
                file.run.offers[number], game_of(decoding.upgraded(document["battle"]))
            )
            _check_battle(file)
    if path.parent.resolve() == runs_folder().resolve():
        file.version = FileVersion(str(path.absolute()), text)
    return file


def campaign_in(document: decoding.Document) -> Campaign:
    """Raises Damaged."""
    source = printable(decoding.typed(str, document["source"], "source"))
    name = Path(source).stem if Path(source).is_absolute() else source
    text = decoding.typed(str, document["campaign"], "campaign")
    try:
        return _make_campaign(text, Path(f"{stem_for(name)}.toml"))
    except BadFile as error:
        raise Damaged("campaign", str(error.problems[0])) from None


def run_in(document: decoding.Document) -> Run:
    """Raises Damaged."""
    return decoding.typed(Run, document["run"], "run")


def _document(text: str) -> decoding.Document:
    document = decoding.parse_json(text)
    version = document.get("run_format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise Damaged("", "is not a run of a skirmish campaign.")
    if version > RUN_FORMAT:
        raise Damaged("", "was saved by a newer version of skirmish. Upgrade to load it.")
    return decoding.keyed(document, "", *_KEYS)


def _check(campaign: Campaign, run: Run, battles: int) -> None:
    table = campaign.table
    require(battles == len(run.story), "battles", "they do not match the story")
    require(
        run.battle <= campaign.battles and run.villain < len(table.villains),
        "run",
        "it is past the campaign's end",
    )
    require(
        all(it.mission < len(table.missions) and it.enemies for it in run.offers),
        "run",
        "a mission on offer is not there",
    )
    require(
        run.ending or (run.offers and run.hope and run.squad),
        "run",
        "it has no mission to go on with",
    )
    require(
        all(it.recruit or campaign.ware(it.item) for it in run.wares), "run", "a ware is not there"
    )
    units = [it.unit for it in (*run.roster, *run.fallen)] + [
        it.recruit for it in run.wares if it.recruit is not None
    ]
    try:
        for unit in units + [it for offer in run.offers for it in offer.enemies]:
            campaign.sheet(unit)
    except ValueError:
        raise Damaged("run", "is damaged: one of its units is not valid.") from None


def _check_battle(file: RunFile) -> None:
    assert file.game and file.offer
    sides = [each.side for each in file.game.match.setup.placements]
    ours = len(squad_for(file.campaign, file.run, file.offer))
    theirs = len(file.offer.enemies) + bool(villain_of(file.campaign, file.run))
    require(
        sides.count("blue") >= ours and sides.count("red") >= theirs,
        "battle",
        "it is not the mission chosen",
    )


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
