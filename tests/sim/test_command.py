"""`skirmish sim`, called as a user would call it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.cli import main
from skirmish.saves.store import read_save

ROOT = Path(__file__).parents[2]
YARD = 'name = "[/] yard"\ngrid = """\n1..=....T..2\n1....#...=.2\n"""'
PAIR = '[[units]]\nname = "A"\nweapons = ["mp18"]\n[[units]]\nname = "B"\nweapons = ["luger"]'


@pytest.fixture
def call(tmp_path, monkeypatch):
    (tmp_path / "yard.toml").write_text(YARD)
    (tmp_path / "pair.toml").write_text(PAIR)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return ["sim", "yard.toml", "--blue", "pair.toml", "--red", "pair.toml", "--seed", "5"]


@pytest.fixture
def sim(call, capsys):
    def run(*more, games=4, jobs=1):
        with pytest.raises(SystemExit) as ended:
            main([*call, "--games", str(games), "--jobs", str(jobs), *more])
        return ended.value.code, *capsys.readouterr()

    return run


def test_the_report_gives_rates_lengths_and_weapons(sim):
    status, out, err = sim()
    assert (status, err) == (0, "")
    for words in (
        "[/] yard, d20, seed 5",
        "95% interval",
        "Length in rounds",
        "Bergmann MP18",
        "survived",
    ):
        assert words in out


def test_the_json_adds_up(sim):
    figures = json.loads(sim("--json", games=7)[1])
    assert figures["games"] == figures["blue"] + figures["red"] + figures["draws"] == 7
    assert figures["at_limit"] == 0
    units = figures["units"]
    assert [(it["name"], it["battles"]) for it in units] == [("A", 7), ("B", 7)] * 2
    assert sum(it["kills"] for it in units) == sum(it["drops"] for it in figures["weapons"]) > 0
    assert 0 < figures["think_ms"]["p50"] <= figures["think_ms"]["p95"]


@pytest.mark.parametrize("rules", ["d20", "percentile"])
def test_a_seed_gives_the_same_battles_in_any_process(call, rules):
    battles = []
    for hash_seed, jobs in ("1", "1"), ("2", "2"):
        more = ["--rules", rules, "--games", "4", "--blue-ai", "elite", "--save-dir", jobs]
        subprocess.run(
            [
                sys.executable,
                "-c",
                "from skirmish.cli import main; main()",
                *call,
                *more,
                "--jobs",
                jobs,
            ],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(ROOT)},
            check=True,
            capture_output=True,
        )
        battles.append([read_save(path).match.steps for path in sorted(Path(jobs).iterdir())])
    assert battles[0] == battles[1]
    assert len({tuple(step.rolls for step in steps) for steps in battles[0]}) == 4


def test_saved_battles_are_never_written_over(sim):
    assert sim("--save-dir", "out")[0] == 0
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    status, _, err = sim("--save-dir", "out", "--red-ai", "recruit", games=6)
    assert status == 1
    assert "battle-5000000.json is there already" in err
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


@pytest.mark.parametrize("rules", ["d20", "percentile"])
def test_the_example_bot_plays(sim, rules):
    Path("hunter.py").write_text((ROOT / "examples/hunter.py").read_text())
    _, out, _ = sim(
        "--blue-ai", "hunter:Hunter", "--red-ai", "recruit", "--rules", rules, "--json", games=8
    )
    assert json.loads(out)["blue"] > 0


def bot(name, body):
    Path(f"{name}.py").write_text(
        "import random\nfrom skirmish.api import *\n"
        f"class Bot:\n  def choose(self, view):\n    {body}"
    )
    return f"{name}:Bot"


def test_a_bot_may_print_and_call_random(sim):
    name = bot("chatty", "print('hm'); return random.choice(legal_actions(view))")
    first, second = (json.loads(sim("--blue-ai", name, "--json", games=2)[1]) for _ in range(2))
    assert first["weapons"] == second["weapons"]


@pytest.mark.parametrize(
    ("name", "body", "jobs", "words"),
    [
        ("raises", "return 1 / 0", 1, "raises.py line 5: ZeroDivisionError"),
        ("afar", "return 1 / 0", 2, "afar.py line 5: ZeroDivisionError"),
        ("quits", "raise SystemExit", 1, "SystemExit"),
        ("illegal", "return Move((99, 0))", 1, "not allowed. That square is off the map."),
        ("nothing", "pass", 1, "chose None for"),
        ("muddled", "return Move('north')", 1, "wrong type"),
        ("listed", "return Move([1, 0])", 1, "wrong type"),
        ("unparsed", "return (", 1, "being imported: SyntaxError"),
        ("needy", "pass\nimport no_such_package", 1, "no_such_package"),
    ],
)
def test_a_bots_fault_is_one_clear_line(sim, name, body, jobs, words):
    status, out, err = sim("--blue-ai", bot(name, body), jobs=jobs)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("vetran", 'Did you mean "veteran"?'),
        ("missing:Bot", "there is no missing.py"),
        ("mine:bot", 'Did you mean "Bot"?'),
        ("bots/mine.py:Bot", "write bots.mine:Bot"),
    ],
)
def test_an_unknown_player_is_a_wrong_call(sim, name, words):
    bot("mine", "pass")
    status, _, err = sim("--red-ai", name)
    assert status == 2
    assert words in err


@pytest.mark.parametrize("module", ["m" * 56, "m" * 57, "бот" * 30], ids=len)
def test_a_bot_with_a_long_name_has_saves_that_open(sim, module):
    name = bot(module, "return Concede()")
    assert sim("--blue-ai", name, "--save-dir", "out", games=1)[0] == 0
    saved = read_save(Path("out/battle-5000000.json")).players["blue"]
    assert saved == (name if len(name) <= 60 else f"...{name[-57:]}")


def test_a_saved_battle_hides_none_in_another_case(sim):
    Path("Battle-5000001.JSON").touch()
    assert "Battle-5000001.JSON is there already" in sim("--save-dir", ".")[2]
