import json
import os
import threading

import pytest

from skirmish.content.problems import BadFile
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.actions import Concede, Move
from skirmish.rules.model.plans import Go, Queue
from skirmish.saves import autosave
from skirmish.saves.autosave import Autosaver
from skirmish.saves.store import list_saves, read_save, save_as
from tests.scenes import setup, unit


@pytest.fixture
def game():
    battle = setup("1......2", [unit("A")], [unit("B")], "percentile")
    return new_game(battle, {"blue": HUMAN, "red": HUMAN})


def plan_ahead(game):
    """The side that has yet to be asked orders a walk, and is ready."""
    (side,) = game.match.unasked
    walker = game.match.view(side).first_to_plan(side)
    game.drafts[side] += [Queue(walker.id, Move((4, 0))), Go()]
    return side


def test_drafts_come_back_and_are_no_part_of_the_battle_or_its_listing(game):
    plain = save_as(game, "plain")
    plan_ahead(game)
    loaded = read_save(Autosaver(game, pytest.fail).close())
    assert loaded.drafts == game.drafts
    assert loaded.match.steps == read_save(plain).match.steps
    assert list_saves()[0].summary == list_saves()[1].summary


def test_a_save_has_no_drafts_when_none_is_waiting(game):
    assert "drafts" not in json.loads(save_as(game, "early").read_text())
    plan_ahead(game)
    game.match.play(Concede())
    assert read_save(save_as(game, "over")).drafts == {"blue": [], "red": []}


def test_a_save_holds_the_drafts_as_they_were_when_it_was_asked_for(game, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr(autosave, "PATIENCE", 0)
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(60))
    saver = Autosaver(game, pytest.fail)
    saver.save()
    side = plan_ahead(game)
    saver.save()
    given = game.drafts[side][:]
    game.drafts[side].clear()
    disk.set()
    monkeypatch.setattr(autosave, "PATIENCE", 60)
    saver.catch_up()
    assert read_save(list_saves()[0].path).drafts[side] == given
    saver.close()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda draft: draft[0].update(unit=99), "no unit of that side"),
        (lambda draft: draft[0].update(unit=1 - draft[0]["unit"]), "no unit of that side"),
        (lambda draft: draft[0]["action"].update(to=[50, 0]), "off the map"),
        (lambda draft: draft.reverse(), "more orders follow"),
        (lambda draft: draft.append(None), "is damaged"),
    ],
)
def test_a_damaged_draft_is_refused(game, spoil, cause):
    side = plan_ahead(game)
    path = save_as(game, "spoiled")
    document = json.loads(path.read_text())
    spoil(document["drafts"][side])
    path.write_text(json.dumps(document))
    with pytest.raises(BadFile, match=f"drafts, {side}.*{cause}"):
        read_save(path)
