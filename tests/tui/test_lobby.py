"""A match at one keyboard, and the lobby's rules."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from skirmish.content.library import on_hand, open_map, prepare
from skirmish.content.problems import BadFile
from skirmish.home import shipped
from skirmish.match.game import HUMAN, new_game
from skirmish.rules.model.actions import Concede
from skirmish.rules.model.units import SIDES
from skirmish.saves.store import list_saves, read_save, save_as
from skirmish.seats.lobby import Lobby
from skirmish.seats.rival import Rival
from skirmish.seats.shelves import Shelves
from skirmish.seats.terms import fresh_map, terms_for, terms_of
from skirmish.tui.lobby.hot_seat import HotSeatLobbyScreen
from tests.screens import app_for, driven, game_on, press, screen_text, settle

STORED_MATCH = Path(__file__).parents[1] / "saves" / "fixtures" / "format-2-match.json"
TO_BLUES_SQUAD = "down", "down", "enter", "y"


def usual_terms(fog):
    return terms_for(open_map(shipped() / "maps" / "warehouse.toml"), fog=fog)


def lobby_on(name="warehouse"):
    return Lobby((Rival("blue", "Ann"), Rival("red", "Bob")), terms_for(open_map(name)))


def bring(lobby, player, name):
    squad = next(it for it in Shelves(with_home=False).squads if it.loadout.name == name)
    lobby.begin_squad(player, squad)
    lobby.bringing.add(player)


def starters(setup, side):
    return [it.sheet.name for it in setup.placements if it.side == side and not it.late]


def conceded(battle, side="red"):
    game = new_game(*battle)
    game.match.give_up(side, Concede())
    return game


def hot_seat_lobby():
    return app_for(partial(HotSeatLobbyScreen, usual_terms(fog=False))).run_test(size=(80, 24))


async def give_names(pilot):
    await settle(pilot)
    await press(pilot, *"Ann", "enter", *"Bob", "enter")


async def to_the_battle(pilot):
    await press(pilot, " ")
    while type(pilot.app.screen).__name__ == "DeployScreen":
        await press(pilot, "y", " ")


@driven
async def test_a_match_at_one_keyboard_keeps_squads_secret_and_then_swaps_sides():
    async with app_for().run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        await press(pilot, "up", "up", "enter", "enter")
        await give_names(pilot)
        await press(pilot, "down", "down", "enter")
        assert "Pass the keyboard to Ann" in screen_text(pilot.app)
        await press(pilot, " ", "enter", "y", "down", "enter", "up", "up", "enter", *"Quill")
        await press(pilot, "enter", "escape")
        shared = screen_text(pilot.app)
        assert "chosen in secret" in shared and "Quill" not in shared and "Ann's" not in shared
        await to_the_battle(pilot)
        game = game_on(pilot.app)
        assert starters(game.match.setup, "blue") == ["Quill"]
    game.match.give_up("red", Concede())
    async with app_for(game).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "ANN WINS" in screen_text(pilot.app) and "Ann 1, Bob 0" in screen_text(pilot.app)
        await press(pilot, "r")
        assert "Ann is red" in screen_text(pilot.app)
        await to_the_battle(pilot)
        second = game_on(pilot.app)
        assert starters(second.match.setup, "red")[0] == "Quill"
        assert starters(second.match.setup, "blue") == starters(prepare(), "blue")
        assert second.match.setup.field == game.match.setup.field
        assert second.series.wins == {"red": 1, "blue": 0}


@driven
async def test_the_shared_screen_is_the_same_whatever_was_chosen():
    shown = []
    for keys in ["enter"], ["down", "enter", "escape"], ["down", "down", "enter"]:
        async with hot_seat_lobby() as pilot:
            await give_names(pilot)
            await press(pilot, *TO_BLUES_SQUAD, *keys)
            shown.append(screen_text(pilot.app))
    assert "chosen in secret" in shown[0] and len(set(shown)) == 1


@driven
async def test_a_built_squad_is_not_replaced_or_left_without_a_question():
    async with hot_seat_lobby() as pilot:
        await give_names(pilot)
        await press(pilot, *TO_BLUES_SQUAD, "down", "enter", "c", "escape")
        await press(pilot, "enter", "y", "down", "down", "enter")
        assert "Replace your squad?" in screen_text(pilot.app)
        await press(pilot, "escape", "escape", "escape")
        assert "will be lost" in screen_text(pilot.app)
        await press(pilot, "escape", " ", "escape")
        assert "Leave the match?" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert "arrange" in screen_text(pilot.app)


@driven
async def test_the_builder_of_a_match_has_no_files_creatures_or_custom_weapons():
    async with hot_seat_lobby() as pilot:
        await give_names(pilot)
        await press(pilot, *TO_BLUES_SQUAD, "down", "enter")
        builder = pilot.app.screen
        assert not any(word in screen_text(pilot.app) for word in ("Creature", "Make weapon"))
        await press(pilot, *"sSopmQ")
        assert pilot.app.screen is builder
        await press(pilot, "enter")
        assert "Remove it" in screen_text(pilot.app) and "custom" not in screen_text(pilot.app)


@driven
async def test_continue_goes_on_from_the_last_result_of_a_match():
    save_as(conceded(lobby_on().battle()), "last")
    async with app_for().run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert "Ann 1, Bob 0" in screen_text(pilot.app)
        await press(pilot, "enter", "r")
        assert "Ann 1, Bob 0" in screen_text(pilot.app) and "Ann is red" in screen_text(pilot.app)


@pytest.mark.parametrize("name", ["", "x" * 13, "漢" * 7, "a\x1bb", "RED", "bob"])
def test_a_name_that_would_confuse_is_refused(name):
    lobby = lobby_on()
    assert lobby.rename(lobby.players[0], name) and lobby.players[0].name == "Ann"


@pytest.mark.parametrize("name", list(on_hand("maps")))
def test_on_every_map_the_scenarios_squads_are_in_budget_and_a_brought_one_all_starts(name):
    lobby = lobby_on(name)
    assert [lobby.squad_fault(player) for player in lobby.players] == [None, None]
    usual = lobby.battle().setup
    for player in lobby.players:
        lobby.begin_squad(player, None)
        lobby.drafts[player].change_unit(0, "count", 12)
        lobby.bringing.add(player)
    setup = lobby.battle().setup
    for player in lobby.players:
        brought = [sheet.name for sheet in lobby.brought(player).sheets]
        assert starters(setup, player.side)[:12] == brought
    late = [[it.sheet for it in each.placements if it.late] for each in (usual, setup)]
    assert late[0] == late[1]


@pytest.mark.parametrize(("name", "in_hand"), [("high-noon", {0}), ("warehouse", {1})])
@pytest.mark.parametrize("side", SIDES)
def test_a_brought_squad_starts_holstered_where_the_scenarios_does(name, in_hand, side):
    lobby = lobby_on(name)
    bring(lobby, lobby.players[SIDES.index(side)], "The G-men")
    placements = lobby.battle().setup.placements
    assert {it.sheet.ready for it in placements if it.side == side and not it.late} == in_hand


@pytest.mark.parametrize("seed", range(3))
def test_a_fresh_map_is_even_takes_nothing_from_the_home_and_is_found_again(seed, home):
    (home / "loadouts").mkdir()
    (home / "loadouts" / "g-men.toml").write_text('[[units]]\nname = "Hushed"')
    lobby = lobby_on()
    lobby.change(lobby.terms.on(fresh_map(seed)))
    fresh = lobby.terms
    lobby.change(usual_terms(fog=True))
    assert fresh.map in lobby.offered_maps
    lobby.change(fresh)
    setup = lobby.battle().setup
    assert not any(it.late or it.unaware or it.sheet.name == "Hushed" for it in setup.placements)
    assert terms_of(read_save(save_as(new_game(*lobby.battle()), "it"))) == lobby.terms


@driven
async def test_the_lobby_tells_of_late_arrivals_beyond_the_budget():
    screen = partial(HotSeatLobbyScreen, terms_for(open_map("high-noon")))
    async with app_for(screen).run_test(size=(80, 24)) as pilot:
        await give_names(pilot)
        assert screen_text(pilot.app).count("May get 2 late arrivals, worth") == 1


def test_a_map_brings_its_own_rules_unless_others_were_chosen():
    terms = lobby_on().terms
    assert terms.on(open_map("iron-men")).scenario.rules == "percentile"
    chosen = terms.under("percentile", True).on(open_map("high-noon")).scenario
    assert (chosen.rules, chosen.as_written) == ("percentile", True)


def test_chosen_rules_outlast_a_map_that_has_them_anyway():
    terms = lobby_on().terms.under("percentile", False).on(open_map("iron-men"))
    terms = terms.under("percentile", True).on(open_map("high-noon"))
    assert (terms.scenario.rules, terms.scenario.as_written) == ("percentile", True)


def test_rules_that_are_changed_and_changed_back_are_left_to_the_map():
    terms = lobby_on().terms.under("percentile", True).under("d20", False)
    assert (terms.chosen_rules, terms.chosen_as_written) == (None, None)
    assert terms.on(open_map("iron-men")).scenario.rules == "percentile"


def test_a_battle_under_its_maps_own_rules_leaves_the_next_to_its_map():
    lobby = lobby_on()
    lobby.go_on_from(conceded(lobby.battle()))
    assert lobby.terms.on(open_map("iron-men")).scenario.rules == "percentile"


def test_playing_as_written_leaves_the_rules_to_the_map():
    terms = lobby_on().terms.under("d20", True).on(open_map("iron-men"))
    assert (terms.scenario.rules, terms.scenario.as_written) == ("percentile", True)


def test_a_squad_is_priced_by_the_rules_that_were_agreed():
    lobby = lobby_on()
    ann, _ = lobby.players
    bring(lobby, ann, "The G-men")
    lobby.change(replace(lobby.terms, chosen_budget=lobby.points(ann)))
    assert lobby.squad_fault(ann) is None
    lobby.change(lobby.terms.under("percentile", False))
    assert lobby.squad_fault(ann) == "is over the budget"


@pytest.mark.parametrize("name", list(on_hand("maps")))
def test_a_saved_battle_gives_back_its_terms(name):
    lobby = lobby_on(name)
    lobby.change(replace(lobby.terms.under("percentile", True).with_fog(False), chosen_budget=333))
    assert terms_of(read_save(save_as(new_game(*lobby.battle()), "it"))) == lobby.terms


def test_a_battle_with_squads_from_the_command_line_is_fought_again_as_it_was():
    setup = prepare("warehouse", blue="posse")
    lobby = Lobby((Rival("blue"), Rival("red")), usual_terms(fog=True))
    lobby.go_on_from(conceded((setup, dict.fromkeys(SIDES, HUMAN))))
    assert [(it.side, it.wins) for it in lobby.players] == [("red", 1), ("blue", 0)]
    again = lobby.battle().setup
    assert again.placements == setup.placements and again.seed != setup.seed


@pytest.mark.parametrize("chosen", ["the game's", "the player's"])
def test_a_namesake_of_the_map_is_not_taken_for_it(chosen, home):
    games = usual_terms(fog=True)
    (home / "maps").mkdir()
    (home / "maps" / "warehouse.toml").write_text('grid = "111111....222222"')
    lobby = lobby_on()
    if chosen == "the game's":
        lobby.change(games)
    assert terms_of(conceded(lobby.battle())) == lobby.terms


def test_a_match_is_saved_whatever_its_map_is_called_and_opens_whatever_its_squads_hold(home):
    path = home / "odd\tname.toml"
    path.write_text('name = "Odd"\ngrid = "111111....222222"')
    lobby = lobby_on(path)
    battle = lobby.battle()
    battle.series.squads["red"] = "units = 3"
    lobby.go_on_from(read_save(save_as(conceded(battle), "it")))
    assert lobby.score == {"Ann": 1, "Bob": 0} and not lobby.bringing


def test_a_stored_match_goes_on_with_its_names_score_and_squads():
    game = read_save(STORED_MATCH)
    assert game.score == {"Ann": 2, "Bob": 1}
    lobby = Lobby((Rival("blue"), Rival("red")), usual_terms(fog=True))
    lobby.take_places(game)
    assert [lobby.brought(it).name for it in lobby.players] == ["The posse", "Bob's squad"]


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("names", {"blue": "Ann"}, "a side is missing"),
        ("names", {"blue": "Ann", "red": "Ann"}, "two short names"),
        ("names", {"blue": "Ann", "red": "B\x1bb"}, "summary"),
        ("wins", {"blue": -1, "red": 0}, "fewer than no wins"),
        ("wins", {"blue": 9, "red": 0}, "does not match"),
        ("budget", 0, "budget"),
        ("map", 7, "series, map"),
    ],
)
def test_a_damaged_match_is_refused(key, value, words, home):
    document = json.loads(STORED_MATCH.read_text())
    document["series"][key] = value
    (home / "saves").mkdir()
    (home / "saves" / "it.json").write_text(json.dumps(document))
    with pytest.raises(BadFile, match=words):
        read_save(list_saves()[0].path)
