"""A map's people, places and mission in a draft: the right change, and nothing else changed."""

import tomllib

import pytest

from skirmish.content import library
from skirmish.content.drafts import people, places
from skirmish.content.drafts.map_draft import MapDraft
from skirmish.content.drafts.mentions import name_objective
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.problems import BadFile
from skirmish.home import shipped

GRID = "grid = '''\n1.....\n..#...\n.....2\n'''\n"
JAIL = f"""\
# A jailbreak.
blue = 'lawmen'  # for now
{GRID}
[areas]
cell   = [4, 0, 5, 1]  # the back one

# The boss
[[red.units]]
name = 'Ike'
group = "gang"
at = [ 3, 1 ]  # by the wall

[[red.units]]
name = "Billy"
group = "gang"

[[objectives]]
side = "blue"
name = "in"
goal = "reach"
area = "CELL"  # shouted

[[events]]
when = "met"
objective = "in"
flee = ["ike", "Billy"]  # both
order.who = "gang"
order.to = "guard"
order.area = "cell"
change_terrain = {{ area = [2, 1], to = "." }}
"""


@pytest.fixture
def opened(tmp_path):
    def open_(text=JAIL, name="jail.toml"):
        (tmp_path / name).write_text(text)
        return MapDraft(tmp_path / name)

    return open_


def called(draft, name):
    return next(each for each in people.everyone(draft) if each.name == name)


def squads(draft):
    return [library.open_loadout(draft.finished(), side) for side in ("blue", "red")]


@pytest.mark.parametrize("path", sorted((shipped() / "maps").iterdir()), ids=lambda it: it.stem)
def test_placing_a_loadouts_unit_keeps_the_squad_and_is_one_undo(path):
    draft = MapDraft(path)
    before = squads(draft)
    board = draft.field.board
    taken = [each.at for each in people.members(draft)]
    free = next(at for at in board.grid.squares(board.passable) if at not in taken)
    for member in [each for each in people.everyone(draft) if not each.at][-1:]:
        people.place(draft, member, free)
        assert called(draft, member.name).at == free
        assert [(it.name, it.sheets) for it in squads(draft)] == [
            (it.name, it.sheets) for it in before
        ]
        draft.undo()
    assert draft.text == path.read_text()


def test_a_side_that_becomes_a_table_keeps_its_comment(opened):
    draft = opened()
    draft.put(("blue", "briefing"), None)
    assert not draft.changed
    draft.put(("blue", "briefing"), "Go.")
    rest = JAIL.replace("blue = 'lawmen'  # for now\n", "")
    assert draft.text == f"{rest}\n[blue]\nloadout = 'lawmen'  # for now\nbriefing = \"Go.\"\n"


def test_a_sides_header_goes_above_its_units(opened):
    draft = opened()
    draft.put(("red", "unaware"), True)
    assert draft.text == JAIL.replace("# The boss", "[red]\nunaware = true\n\n# The boss")


@pytest.mark.parametrize(
    "side",
    [
        "",
        'red = "lawmen"\n',
        'red = { loadout = "lawmen" }\n',
        'red.loadout = "lawmen"\n',
        'red = { units = [{ name = "Tom" }] }\n',
        '[red]\nunits = [\n  { name = "Tom" },\n]\n',
        '[red]\nloadout = "lawmen"\n[labels]\nyard = [0, 0]\n',
    ],
)
def test_people_join_a_side_however_it_is_written(opened, side):
    draft = opened(GRID + side)
    keys = people.add(draft, "red", (1, 1))
    SquadEdits(draft, keys[:-1]).make_weapon(keys[-1], 0, {"id": "luger"}, "Betsy")
    people.place(draft, people.everyone(draft)[-1], (3, 0))
    draft.put(("red", "ending"), "Done.")
    assert squads(draft)[1].sheets[-1].gear[0].weapon.name == "Betsy"
    assert (3, 0) in [each.at for each in people.members(draft)]


def test_a_bare_grid_takes_a_bystander(opened):
    draft = opened("1..\n..2\n", "bare.txt")
    people.add(draft, "neutral", (1, 0))
    assert tomllib.loads(draft.text).keys() == {"grid", "bystanders"}


def test_a_move_changes_only_the_numbers(opened):
    draft = opened()
    people.place(draft, called(draft, "Ike"), (1, 2))
    assert draft.text == JAIL.replace("[ 3, 1 ]", "[ 1, 2 ]")


@pytest.mark.parametrize(("at", "why"), [((2, 1), "it is wall"), ((3, 1), "Ike is on that square")])
def test_nobody_is_put_where_there_is_no_room(opened, at, why):
    draft = opened()
    with pytest.raises(BadFile, match=why):
        people.place(draft, called(draft, "Billy"), at)
    assert not draft.changed


def test_the_mission_follows_each_kind_of_name(opened):
    draft = opened()
    people.rename(draft, called(draft, "Ike"), "Doc")
    people.rename_group(draft, "gang", "cowboys")
    places.rename(draft, places.places(draft)[0], "the cell")
    name_objective(draft, 0, "inside")
    expected = JAIL
    for old, new in {
        "'Ike'": "'Doc'",
        '"ike"': '"Doc"',
        '"gang"': '"cowboys"',
        '"cell"': '"the cell"',
        '"CELL"': '"the cell"',
        "cell   =": '"the cell"   =',
        '"in"': '"inside"',
    }.items():
        expected = expected.replace(old, new)
    assert draft.text == expected


def test_a_name_that_would_change_the_mission_is_refused(opened):
    draft = opened()
    for rename in (
        lambda: people.rename(draft, called(draft, "Ike"), "Virgil"),
        lambda: people.rename(draft, called(draft, "Ike"), "red"),
        lambda: people.rename(draft, called(draft, "Ike"), ""),
        lambda: people.rename_group(draft, "gang", "Cole"),
        lambda: places.add(draft, "labels", [0, 0], "Cell"),
        lambda: name_objective(draft, 0, ""),
    ):
        with pytest.raises(BadFile):
            rename()
    assert not draft.changed


def test_an_arrival_comes_and_goes_without_a_trace(opened):
    draft = opened()
    for rounds in 1, 2:
        people.set_arrival(draft, called(draft, "Billy"), rounds)
    assert draft.text == f'{JAIL}\n[[events]]\nwhen = "time"\nround = 2\narrive = "Billy"\n'
    people.set_arrival(draft, called(draft, "Billy"), 0)
    assert draft.text == JAIL


def test_a_late_person_takes_its_arrival_with_it_but_not_the_events_words(opened):
    draft = opened()
    people.set_arrival(draft, called(draft, "Billy"), 1)
    draft.put(("events", 1, "say"), "Hooves.")
    people.remove(draft, called(draft, "Billy"))
    assert draft.data["events"][1] == {"when": "time", "round": 1, "say": "Hooves."}


def test_an_effect_in_dotted_keys_is_removed_whole(opened):
    draft = opened()
    draft.put(("events", 0, "order"), None)
    assert draft.text.splitlines() == [it for it in JAIL.splitlines() if "order." not in it]
