"""A file given to a command that wants another kind, and keys that another key overrules."""

import pytest

from skirmish.campaign.progress import begin
from skirmish.content.library import prepare
from skirmish.match.game import Game
from skirmish.match.match import Match
from skirmish.saves.runs import RunFile, run_paths
from skirmish.saves.store import save_as
from tests.campaign.plays import TINY, tiny
from tests.content.samples import LOADOUT, MAP

WANTS = {
    "play": ["map"],
    "host --listen 127.0.0.1": ["map"],
    "sim": ["map"],
    "pack -o packed": ["map", "campaign"],
    "play --blue": ["loadout"],
    "sim --campaign": ["campaign"],
    "host --listen 127.0.0.1 --resume": ["save"],
    "load": ["save"],
    "campaign": ["campaign", "run"],
    "replay": ["save"],
    "edit": ["map", "loadout"],
    "edit --squad": ["loadout"],
}
KINDS = "map", "loadout", "campaign", "save", "run"


@pytest.fixture
def files(put):
    campaign = tiny()
    RunFile(campaign, begin(campaign, "normal", 1)).save()
    return {
        "map": put("maps/ford.toml", MAP),
        "loadout": put("loadouts/friends.toml", LOADOUT),
        "campaign": put("campaigns/war.toml", TINY),
        "save": save_as(Game(Match(prepare()), {"blue": "human", "red": "human"}), "kept"),
        "run": run_paths()[0],
    }


@pytest.mark.parametrize("command", WANTS)
def test_a_file_of_another_kind_gets_one_line_that_says_what_it_is(command, files, skirmish):
    for kind in set(KINDS) - set(WANTS[command]):
        names = [files[kind]]
        if kind == "campaign" or not command.startswith("edit"):  # Or it names a new file.
            names.append(files[kind].stem)
        for name in names:
            status, _, err = skirmish(*command.split(), name)
            assert (status, err.count("\n")) == (1, 1)
            assert f"is a {kind}, not a {WANTS[command][0]}" in err


def test_check_knows_a_file_whatever_its_name_ends_in(files, skirmish, put):
    for kind in KINDS[1:]:
        path = put("x.toml.txt", files[kind].read_text())
        assert skirmish("check", path).out.startswith(f"{path}: {kind} ")


@pytest.mark.parametrize("command", ["play", "edit", "check"])
@pytest.mark.parametrize("text", [MAP, MAP + "oops"], ids=["sound", "faulty"])
def test_a_scenario_saved_as_text_gets_one_line(command, text, skirmish, put):
    status, _, err = skirmish(command, put("x.toml.txt", text))
    assert (status, err.count("\n")) == (1, 1)
    assert "TOML" in err


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("attacker = 'red'", "attacker"),
        ("points = 3", "points"),
        (
            "points = 3\nobjectives = [{ side = 'red', goal = 'hold', area = [2, 0], count = 1 }]",
            "points",
        ),
        ("bystanders = [{ name = 'A', at = [2, 0], down = true, wounds = 2 }]", "wounds"),
        ("red = { unaware = true, units = [{ name = 'A', unaware = false }] }", "unaware = false"),
        (
            "objective = 'leader'\n"
            "red.units = [{ name = 'A', leader = true }, { name = 'B', leader = true }]",
            "leader",
        ),
        (
            "objectives = [{ side = 'red', goal = 'story', name = 'a', text = 'Wait.' }]\n"
            "events = [{ when = 'time', round = 1, meet = 'a', fail = 'a' }]",
            "fail",
        ),
    ],
)
def test_check_names_a_maps_key_that_is_overruled(text, key, skirmish, put):
    status, out, _ = skirmish("check", put("x.toml", f"grid = '11111...22222'\n{text}"))
    assert status == 0
    assert f"`{key}` does nothing" in out


def test_check_names_a_loadouts_second_leader(skirmish, put):
    path = put("x.toml", LOADOUT.replace("natural_armor = 1", "leader = true"))
    assert '! `leader` does nothing for "Hound"' in skirmish("check", path).out
