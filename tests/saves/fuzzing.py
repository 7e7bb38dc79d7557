"""Rounds of fuzzing. Each spoils a good file, and then either it is refused or it plays.

Each returns True if the file played and False if it was refused, and raises on any other result.
"""

import json
from copy import deepcopy
from dataclasses import fields
from functools import cache
from pathlib import Path
from random import Random

import tomlkit

from skirmish.ai.levels import LEVELS
from skirmish.cli.check_report import examine
from skirmish.content import armory
from skirmish.content.library import prepare
from skirmish.content.problems import UNSAFE, BadFile
from skirmish.match.battle_stats import battle_stats
from skirmish.match.game import new_game
from skirmish.rules.choices import legal_actions, preview
from skirmish.rules.model.actions import Attack
from skirmish.rules.model.dice import parse_dice, totals
from skirmish.rules.model.equipment import Weapon
from skirmish.saves.encoding import encode
from skirmish.saves.store import read_save
from skirmish.seats.spectator import Spectator
from tests.content.samples import LOADOUT, MAP
from tests.rules.missions import random_mission, random_setup
from tests.saves.battles import PLAYERS, RULES, play, random_game

OLD_SAVES = sorted((Path(__file__).parent / "fixtures").glob("format-1-*.json"))
ODD_VALUES = [
    None, True, False, -1, 0, 1, 2, 5, 20, 100, 1000, 10**30, 1.5, "", " ", "x", "\x1b[2J", "[/]",
    "2d6", "0", "20d100", "y" * 300, [], [0], [0, 0], [[]], {}, {"a": 1},
]  # fmt: skip
ODD_TOML_VALUES = [value for value in ODD_VALUES if value is not None]
ODD_BYTES = [*(bytes([each]) for each in b"\0\t\r\n \"'\\#[]{}=.,-09\xff"), b"'''", b"\xcc\x81"]


def fuzz_save(seed, folder):
    dice = Random(seed)
    if seed % 4 == 3:
        document = json.loads(dice.choice(OLD_SAVES).read_bytes())
    else:
        document = json.loads(_save_text(dice.choice(RULES), seed // 50))
    del document["steps"][dice.randint(1, len(document["steps"])) :]
    # The last steps are spoiled most often, since no later step can expose their damage.
    part = dice.choice([document, document["setup"], *[document["steps"][-2:]] * 4])
    for _ in range(dice.choice([1, 1, 2])):
        spoil(part, document, dice)
    return _load(document, seed, folder)


def fuzz_tables(seed, folder):
    dice = Random(seed)
    documents = [tomlkit.parse(text).unwrap() for text in (MAP, LOADOUT)]
    spoil(dice.choice(documents), documents, dice, ODD_TOML_VALUES)
    return _battle([tomlkit.dumps(each).encode() for each in documents], seed, folder)


def fuzz_bytes(seed, folder):
    dice = Random(seed)
    texts = [bytearray(text.encode()) for text in (MAP, LOADOUT)]
    text = dice.choice(texts)
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(text))
        text[start : start + dice.choice([0, 0, 1, 1, 20])] = dice.choice([b"", *ODD_BYTES])
    return _battle(texts, seed, folder)


def fuzz_weapon(seed, folder):
    """A weapon of the author's own, with columns taken from other weapons or at their bounds."""
    dice = Random(seed)
    stock = list(armory.weapons().values())
    own = {"like": dice.choice(stock).id}
    for column in dice.sample(fields(Weapon)[2:], dice.randint(1, 5)):
        value = getattr(dice.choice(stock), column.name)
        extreme = type(value) is int and dice.random() < 0.5
        own[column.name.rstrip("_")] = dice.choice([-100, 0, 1, 20, 100]) if extreme else value
    units = [{"name": "Smith", "weapons": ["own", "own"], "hit_points": 60}] * 2
    loadout = tomlkit.dumps({"units": units, "weapons": {"own": own}})
    return _battle([b'grid = "1..2"', loadout.encode()], seed, folder)


def fuzz_mission(seed, folder):
    dice = Random(seed)
    tables = deepcopy(random_mission(seed // 10))
    spoil(tables, tables, dice, ODD_TOML_VALUES)
    path = folder / "mission.toml"
    path.write_text(tomlkit.dumps(tables), "utf-8")

    def begin():
        examine(str(path))
        return new_game(prepare(path, rules=RULES[seed % 2], seed=seed), PLAYERS)

    return _refused_or_plays(begin, seed, folder)


def fuzz_mission_save(seed, folder):
    dice = Random(seed)
    document = json.loads(_mission_save_text(dice.choice(RULES), seed // 50))
    del document["steps"][dice.randint(1, len(document["steps"])) :]
    setup = document["setup"]
    spoil(
        dice.choice([setup, setup["mission"], setup["mission"], document["steps"]]), document, dice
    )
    return _load(document, seed, folder)


def fuzz_dice(seed, folder):
    dice = Random(seed)
    parts = [*"dd++- 0126D٣.\n", "d6", "2d", "20", "100", "101", "9" * 12]
    try:
        parsed = parse_dice("".join(dice.choices(parts, k=dice.randint(1, 7))))
    except ValueError as error:
        assert str(error).startswith("should")
        return False
    assert not parsed.sides or sorted(parse_dice(str(parsed)).sides) == sorted(parsed.sides)
    assert len(parsed.sides) > 4 or abs(sum(totals(parsed).values()) - 1) < 1e-9
    return True


FUZZERS = [
    fuzz_save,
    fuzz_tables,
    fuzz_bytes,
    fuzz_weapon,
    fuzz_mission,
    fuzz_mission_save,
    fuzz_dice,
]


def _load(document, seed, folder):
    _mend_summary(document)
    path = folder / "spoiled.json"
    path.write_text(json.dumps(document))
    return _refused_or_plays(lambda: read_save(path), seed, folder)


def _battle(texts, seed, folder):
    map_ = folder / "map.toml"
    loadout = folder / "squad.toml"
    map_.write_bytes(texts[0])
    loadout.write_bytes(texts[1])

    def begin():
        return new_game(prepare(map_, loadout, loadout, RULES[seed % 2], seed=seed), PLAYERS)

    return _refused_or_plays(begin, seed, folder)


def _refused_or_plays(read, seed, folder):
    try:
        game = read()
    except BadFile as error:
        assert error.problems and not UNSAFE.search(str(error).replace("\n", ""))
        return False
    match = game.match
    if not match.outcome:
        for action in legal_actions(match.view()):
            if isinstance(action, Attack):
                preview(match.view(), action)
        match.play(list(LEVELS.values())[seed % len(LEVELS)]().choose(match.view()))
    play(game, 8, seed)
    for side in PLAYERS:
        spectator = Spectator(match, side)
        spectator.seek(len(match.steps))
        for line in spectator.log.lines:
            assert not any(map(UNSAFE.search, [line.text, *line.detail.split("\n")]))
    if match.outcome:
        battle_stats(match)
    again = folder / "again.json"
    again.write_bytes(_encode(game))
    assert read_save(again).match.steps == match.steps
    return True


@cache
def _save_text(rules, seed):
    return _encode(play(random_game(rules, seed), 40, seed))


@cache
def _mission_save_text(rules, seed):
    return _encode(play(new_game(random_setup(seed, rules), PLAYERS), 40, seed))


def _encode(game):
    return encode(game).encode()


def spoil(part, whole, dice, odd_values=ODD_VALUES):
    """Drop, double, nudge or replace one value. A replacement often comes from a similar place."""
    holder, key = dice.choice(list(_places(part)))
    value = holder[key]
    how = dice.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.25 and isinstance(holder, list):
        holder.insert(key, deepcopy(value))
    elif how < 0.5 and type(value) is int:
        holder[key] += dice.choice([-1, 1, -10, 10])
    elif how < 0.8:
        alike = [other[k] for other, k in _places(whole) if k == key or isinstance(key, int)]
        holder[key] = deepcopy(dice.choice([each for each in alike if type(each) is type(value)]))
    else:
        holder[key] = deepcopy(dice.choice(odd_values))


def _places(value):
    """Each dict or list within a value, with each of its keys or indexes."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _mend_summary(document):
    """Make the summary match the spoiled steps, as someone who edits a save with care would."""
    summary = document.get("summary")
    if isinstance(summary, dict):
        summary["outcome"] = None
        for holder, key in _places(document.get("steps")):
            if key == "outcome":
                summary["outcome"] = holder[key]
            elif key in ("number", "time"):
                summary["time"] = holder[key]
