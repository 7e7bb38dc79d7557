"""The saves folder: reading and naming saves."""

from dataclasses import replace
from pathlib import Path

from skirmish.atomic_write import write
from skirmish.content.library import name_fault, on_hand
from skirmish.content.problems import printable
from skirmish.content.reading import read_text
from skirmish.content.validation import composed, key_of
from skirmish.home import home
from skirmish.match.game import FileVersion, Game, hide_the_dice
from skirmish.match.match import Match
from skirmish.saves import decoding
from skirmish.saves.consistency import check_drafts, check_setup, check_steps
from skirmish.saves.encoding import MOST_MEGABYTES, encode
from skirmish.saves.errors import SaveError, blaming, require
from skirmish.saves.summary import summarize

AUTO = "auto-"
"""Autosaves, and no other saves, have names that begin so."""


def folder() -> Path:
    return home() / "saves"


def read_save(path: Path) -> Game:
    """Raises BadFile, and leaves the file as it is, unless it holds a battle that can go on."""
    text = read_text(path, MOST_MEGABYTES)
    with blaming(path):
        game = game_of(decoding.parse(text))
    if path.name.startswith(AUTO) and path.resolve().parent == folder().resolve():
        game.autosave = FileVersion(str(path.resolve()), text)
    return game


def game_of(document: decoding.Document) -> Game:
    """Raises Damaged."""
    summary = decoding.summary_of(document)
    setup = decoding.setup_of(document)
    check_setup(setup)
    check_steps(setup, steps := list(decoding.steps_of(document)))
    game = Game(Match(setup, steps), summary.players)
    require(summarize(game) == summary, "summary", "it does not match the battle")
    if drafts := decoding.drafts_of(document):
        check_drafts(game.match, drafts)
        game.drafts.update(drafts)
    return game


def delete_save(path: Path) -> None:
    """Raises OSError."""
    path.unlink(missing_ok=True)
    path.with_name(f".{path.name}.twin").unlink(missing_ok=True)  # Older versions kept this copy.


def save_as(game: Game, name: str, overwrite: bool = False) -> Path:
    """Keep the battle as it stands under a name. Playing on never changes this file.

    Raises FileExistsError if the name is taken, and SaveError if it is bad or the write fails.
    """
    name = composed(name).strip().removesuffix(".json").strip()
    if fault := name_fault(name):
        raise SaveError(fault)
    if key_of(name).startswith(AUTO):
        raise SaveError(f'Names that begin with "{AUTO}" are kept for autosaves.')
    path = on_hand("saves").get(key_of(name), folder() / f"{name}.json")
    if game.in_run:  # Playing the copy must not show what the run's dice will do.
        game = replace(game)
        hide_the_dice(game)
    write_save(game, path, overwrite)
    return path


def write_save(game: Game, path: Path, overwrite: bool = False) -> None:
    """Save to any path. Raises FileExistsError or SaveError."""
    data = encode(game)
    try:
        write(path, data, lambda _: overwrite)
    except FileExistsError:
        raise
    except OSError as error:
        raise not_saved(path.parent, error) from None


def not_saved(where: Path, error: OSError) -> SaveError:
    return SaveError(printable(f"Can't save in {where}: {error.strerror}."))
