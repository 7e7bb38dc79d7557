"""Edits of files in every layout that TOML allows, with a comment wherever one may stand."""

import json
import re
import tomllib
from copy import deepcopy
from itertools import count
from random import Random

import pytest

from skirmish.content.drafts import shapes
from skirmish.content.drafts.loadout_draft import LoadoutDraft
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.loadouts import read_loadout
from skirmish.content.problems import BadFile
from skirmish.tui.builder.screen import SquadBuilderScreen
from tests.screens import app_for, driven, press

WEAPONS = [
    {"id": "luger"},
    {"id": "uzi"},
    {"id": "uzi", "spare": 5},
    {"id": "g3", "accessories": ["bipod"]},
    {"id": "g3", "accessories": ["scope-2", "bipod", "bayonet"], "spare": 1},
]
TEXTS = ["Plain", "It's # 1", 'a "b" ], [[units]]', "é = {\\"]


class Typist:
    """Each comment is numbered, and `owners` has the keys of the value that it stands by."""

    def __init__(self, luck):
        self.luck = luck
        self.owners = {}
        self.numbers = count()

    def pick(self, *choices):
        return self.luck.choice(choices)

    def note(self, keys):
        mark = f"<{next(self.numbers)}>"
        self.owners[mark] = keys
        return f"#{mark}" + self.pick("", ' "uzi",', " ]", " it's", " [[units]]", " a = {,")

    def end(self, keys, holder):
        end = self.pick("", " ", "  " + self.note(keys)) + "\n"
        return end + self.pick(
            "", "", "\n", f" {self.note(holder)}\n", f"\n{self.note(holder)}\n\n"
        )

    def key(self, *keys):
        spelled = (self.pick(f'"{k}"', f"'{k}'", k if k.isalnum() else f'"{k}"') for k in keys)
        return self.pick(".", " . ").join(spelled)

    def value(self, value, keys):
        if isinstance(value, dict):
            pairs = (f"{self.key(k)} = {self.value(v, (*keys, k))}" for k, v in value.items())
            return "{" + self.pick(",", " , ").join(pairs) + self.pick("}", " }")
        if isinstance(value, list):
            text = "[" + self.pick("", " ", self.end(keys, keys))
            for n, entry in enumerate(value):
                if isinstance(entry, dict) and list(entry) == ["id"]:
                    entry = self.pick(entry, entry["id"])
                end = self.end((*keys, n), keys)
                other = self.end(keys, keys)
                ends = [",", ", ", "," + end, " ," + end, end + ",", end + "," + other]
                text += self.pick("", "  ", "\t") + self.value(entry, (*keys, n))
                if n == len(value) - 1:  # The last entry needs no comma.
                    ends += ["", end, end]
                text += self.pick(*ends)
            return text + "]"
        if isinstance(value, str) and self.pick(0, 1):
            return f"'''\n{value}'''" if "'" in value or "\n" in value else f"'{value}'"
        return json.dumps(value)

    def lines(self, key, value, keys):
        if isinstance(value, dict) and value and self.pick(0, 1):
            return "".join(self.lines((*key, k), v, (*keys, k)) for k, v in value.items())
        pair = self.key(*key) + self.pick("=", " = ") + self.value(value, keys)
        return self.pick("", "", "  ") + pair + self.end(keys, keys[: -len(key)])

    def sections(self, table, keys):
        """A table's own lines, and then each section that is within it."""
        own = ""
        runs = []
        for key, value in self.luck.sample(list(table.items()), len(table)):
            inner = (*keys, key)
            name = self.key(*(each for each in inner if isinstance(each, str)))
            if isinstance(value, dict) and self.pick(0, 1):
                runs.append(self.headed(f"[ {name} ]", value, inner))
                if len(runs[-1]) > 1 and all(isinstance(it, dict) for it in value.values()):
                    runs[-1][0] = runs[-1][0] if "=" in runs[-1][0] else ""
            elif (
                value and isinstance(value, list) and isinstance(value[0], dict) and self.pick(0, 1)
            ):
                parts = (self.headed(f"[[{name}]]", it, (*inner, n)) for n, it in enumerate(value))
                runs.append([each for part in parts for each in part])
            else:
                own += self.lines((key,), value, inner)
        mixed = [own]
        while runs := [run for run in runs if run]:
            mixed.append(self.pick(*runs).pop(0))
        return mixed

    def headed(self, header, table, keys):
        own, *others = self.sections(table, keys)
        above = self.pick("", "\n", f"\n{self.note(keys)}\n", f"\n{self.note(())}\n\n")
        return [above + header + self.end(keys, keys) + own, *others]


def typed_out(kind, data, luck, path):
    typist = Typist(luck)
    text = typist.note(()) + "\n" + "".join(typist.sections(data, ()))
    text = typist.pick(text, text.rstrip("\n"))
    path.write_bytes(text.replace("\n", typist.pick("\n", "\r\n")).encode())
    return kind(path), {mark: keys for mark, keys in typist.owners.items() if mark in text}


def meaning(text):
    data = tomllib.loads(text)
    for unit in data.get("units", []):
        unit["weapons"] = [{"id": it} if type(it) is str else it for it in unit.get("weapons", [])]
    return data


def put(table, key, value):
    table[key] = value
    if value is None:
        del table[key]


def edit_setting(draft, data, luck):
    key = luck.choice(["name", "description"])
    value = luck.choice([None, *TEXTS])
    draft.set(key, value)
    put(data, key, value)
    return [(key,)] if value is None else []


def edit_own_weapon(draft, data, luck):
    own = luck.choice(list(data["weapons"]))
    carried = [weapon["id"] for unit in data["units"] for weapon in unit["weapons"]]
    if own not in carried and len(data["weapons"]) > 1 and luck.randrange(2):
        draft.delete_weapon(own)
        del data["weapons"][own]
        return [("weapons", own)]
    column, value = luck.choice([("capacity", 7), ("damage", "3d6"), ("S", -5)])
    draft.change_weapon(own, column, value)
    data["weapons"][own][column] = value
    return []


def edit_squad(draft, data, luck):
    """Make one edit to both, and give the keys of what it removed."""
    units = data["units"]
    n = luck.randrange(len(units))
    unit = units[n]
    weapons = draft.weapons(n)
    at = ("units", n)
    slot = luck.randrange(len(weapons) or 1)
    new = dict(luck.choice(WEAPONS))
    gone = []
    edits = "setting add remove key arm disarm fit promote swap make own"
    match luck.choice(edits.split()):
        case "swap" if n:
            units[n - 1], units[n] = units[n], units[n - 1]
            draft.swap_units(n - 1)
            return []
        case "make":
            own = f"own-{len(draft.text)}"
            draft.make_weapon(n, len(weapons), new, own)
            data.setdefault("weapons", {})[own] = {"like": new["id"], "name": own}
            unit["weapons"].append(new | {"id": own})
            return []
        case "own" if data.get("weapons"):
            return edit_own_weapon(draft, data, luck)
        case "setting":
            return edit_setting(draft, data, luck)
        case "add":
            n += luck.randrange(2)
            units.insert(n, deepcopy(unit))
            draft.add_unit(unit, n)
            return []
        case "remove" if len(units) > 1:
            del units[n]
            draft.remove_unit(n)
            return [at]
        case "key":
            key, value = luck.choice([("level", 4), ("traits", ["fast-draw"]), ("traits", [])])
            value = luck.choice([value, None])
            put(unit, key, value)
            draft.change_unit(n, key, value)
            return [(*at, key)] if value is None else [(*at, key, 0)]
        case "disarm" if weapons:
            del weapons[slot]
            gone = [(*at, "weapons", slot)]
        case "fit" if weapons:
            gone = [(*at, "weapons", slot, key) for key in ("spare", "accessories")]
            weapons[slot] = new
        case "promote" if weapons:
            weapons.insert(0, weapons.pop(slot))
        case _:
            weapons.append(new)
    draft.rearm(n, weapons)
    unit["weapons"] = deepcopy(weapons)
    return gone


def edit_map(draft, data, luck):
    match luck.randrange(3):
        case 0:
            return edit_setting(draft, data, luck)
        case 1:
            glyph = luck.choice("o&^x")
            draft.define({glyph: {"name": "new"}})
            data.setdefault("legend", {}).setdefault(glyph, {"name": "new"})
        case 2:
            draft.draw(shapes.painted(draft.rows, {(1, 0): luck.choice("#T")}))
            data["grid"] = "".join(f"{row}\n" for row in draft.rows)
    return []


def some(luck, table):
    return {key: value for key, value in table.items() if luck.randrange(3)}


def a_squad(luck):
    units = [
        {"name": luck.choice(TEXTS), "weapons": luck.choices(WEAPONS, k=luck.randrange(4))}
        | some(luck, {"level": 3, "traits": ["fast-draw"]})
        for _ in range(luck.randint(1, 3))
    ]
    own = {
        "weapons": {"a": {"like": "uzi"}, "b": {"like": "g3"}},
        "armor": {"c": {"like": "chain"}},
    }
    return {"units": units} | some(luck, {"name": "N", "description": "a\n\n# b\n[c]"} | own)


def a_map(luck):
    legend = some(luck, {"o": {"name": "barrel", "enter": "no"}, "^": {}, "!": {}})
    return {"grid": "1..2\n#..#\n"} | some(luck, {"name": "N", "rounds": 9, "legend": legend})


@pytest.mark.parametrize(
    ("kind", "make", "edit"), [(LoadoutDraft, a_squad, edit_squad), (MapDraft, a_map, edit_map)]
)
def test_any_edit_reads_back_as_meant_and_keeps_the_comments(kind, make, edit, tmp_path):
    for seed in range(200):
        luck = Random(seed)
        draft, owners = typed_out(kind, make(luck), luck, tmp_path / "mine.toml")
        data = meaning(draft.text)
        gone = edit(draft, data, luck)
        for mark, keys in owners.items():
            may_go = any(keys[: len(each)] == each for each in gone)
            allowed = (0, 1) if may_go else (1,)
            assert draft.text.count(mark) in allowed, (seed, mark)
        for _ in range(3):
            assert meaning(draft.text) == data, seed
            before = set(re.findall(r"#<\d+>.*", draft.text))
            gone = edit(draft, data, luck)
            after = set(re.findall(r"#<\d+>.*", draft.text))
            if gone:
                assert after <= before, seed
            else:
                assert after == before, seed
        draft.save(draft.path)
        assert meaning(draft.path.read_text("utf-8")) == data, seed


def squad(tmp_path, weapons):
    path = tmp_path / "mine.toml"
    path.write_text(f'[[units]]\nname = "A"\n{weapons}')
    return LoadoutDraft(path)


@driven
async def test_the_builder_adds_a_weapon_beside_one_that_is_commented_out(tmp_path):
    path = squad(tmp_path, 'weapons = [\n  "luger"\n  # "uzi"\n]\n').path
    async with app_for(lambda: SquadBuilderScreen(path)).run_test() as pilot:
        await press(pilot, "w", "enter", "s")
    added = read_loadout(path).sheets[0].gear[1].weapon.id
    assert path.read_text().endswith(f'weapons = [\n  "luger",\n  "{added}",\n  # "uzi"\n]\n')


@pytest.mark.parametrize(
    ("form", "between"), [('  "{}",  # {}\n', ""), ('[[units.weapons]]\nid = "{}"  # {}\n', "\n")]
)
def test_a_comment_follows_its_weapon(form, between, tmp_path):
    left, right, rifle = (form.format(*it) for it in [("luger", "L"), ("luger", "R"), ("g3", "G")])
    whole = "\n{}" if between else "weapons = [\n{}]\n"
    draft = squad(tmp_path, whole.format(between.join([left, right, rifle])))
    draft.rearm(0, draft.weapons(0)[1:])
    draft.rearm(0, draft.weapons(0)[::-1])
    assert draft.text.endswith('"A"\n' + whole.format(between.join([rifle, right])))


def test_a_long_list_is_given_a_line_for_each_weapon(tmp_path):
    draft = squad(tmp_path, 'weapons = ["luger"]  # for now\n')
    draft.rearm(0, [*draft.weapons(0), *WEAPONS[3:]])
    assert '[\n  "luger",\n  { id = "g3", accessories = ["bipod"] },\n' in draft.text
    assert draft.text.endswith(" },\n]  # for now\n")


def test_a_problem_has_its_line_where_units_and_own_weapons_alternate(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[[units]]\nname = "A"\n[weapons.a]\nlike = "uzi"\n[[units]]\nname = 1\n')
    with pytest.raises(BadFile, match=r"mine\.toml:6: unit 2"):
        read_loadout(path)
