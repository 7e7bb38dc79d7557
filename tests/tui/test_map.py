"""The map's look: landscapes, fog, pieces, captions, effects and plans."""

import re
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from rich.cells import cell_len
from textual.color import Color

from skirmish.board.board import board_of
from skirmish.board.landscapes import LANDSCAPES
from skirmish.board.terrain import Cover, Terrain
from skirmish.content.generate.maps import generate_map
from skirmish.content.library import prepare
from skirmish.match.game import Game
from skirmish.match.match import Match
from skirmish.narration.names import names_in
from skirmish.narration.traces import Toll, Trace, Traces
from skirmish.rules.model import events as ev
from skirmish.rules.model.actions import Move
from skirmish.rules.model.battlefield import Area
from skirmish.rules.model.fate_events import Fell
from skirmish.rules.model.ground_events import Wrecked
from skirmish.rules.model.plans import Go, Queue
from skirmish.rules.model.scene import Charge
from skirmish.seats.spectator import Spectator
from skirmish.tui.battle.aftermath import draw_aftermath
from skirmish.tui.battle.animation import frames_of
from skirmish.tui.battle.map_picture import picture_of
from skirmish.tui.battle.unit_pieces import BADGES, KIND_SIGNS
from skirmish.tui.kit.look import _TO_ASCII, Look
from skirmish.tui.map.art import BY_NAME, PLAIN
from skirmish.tui.map.captions import Overprint
from skirmish.tui.map.inks import WASHES, Inks
from skirmish.tui.map.land import Land, land_of
from skirmish.tui.map.picture import Caption, Picture, Piece, Shot, outline
from skirmish.tui.map.pieces import piece_cells
from skirmish.tui.map.rows import draw, slices
from skirmish.tui.map.sizes import LARGE, LARGEST, SMALL
from tests.rules.table import Table
from tests.scenes import setup, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import RULES, fought, scene, yard

SIZES = SMALL, LARGE, LARGEST
LOOK = Look("dark", "full", False)
EVERY_LIGHT = pytest.mark.parametrize(
    ("theme", "depth", "setting", "night"),
    [
        each
        for each in product(
            ("dark", "light", "color-blind"), ("full", "256"), (None, *LANDSCAPES), (False, True)
        )
        if each[2] or not each[3]
    ],
)


def pictured(view):
    return picture_of(view, names_in(view))


def lines_of(picture, size=LARGE, look=LOOK):
    width, height = picture.board.grid
    inks = Inks(look, picture.land.setting, picture.land.night)
    parts = slices(picture, range(width), range(height))
    return [draw(part, inks, size, line, (), 0) for part in parts for line in range(size.rows)]


def apart(one, other):
    pairs = zip(Color.from_rich_color(one).rgb, Color.from_rich_color(other).rgb, strict=True)
    return max(abs(a - b) for a, b in pairs)


# Landscapes


def test_every_drawing_fills_its_square_exactly():
    for art in *BY_NAME.values(), *PLAIN.values():
        for size, rows in zip(SIZES, ((art.small,), art.large, art.largest), strict=True):
            assert [cell_len(row) for row in rows] == [size.columns] * size.rows, art


@pytest.mark.parametrize("setting", LANDSCAPES)
def test_a_setting_has_a_drawing_for_all_that_it_names(setting):
    assert set(LANDSCAPES[setting].names.values()) - {"street"} <= BY_NAME.keys()


def test_each_setting_looks_like_no_other_and_night_like_no_day():
    field = generate_map(1, "countryside").field
    fields = [replace(field, setting=it, sight_feet=None) for it in (None, *LANDSCAPES)]
    fields += [replace(field, setting=it, sight_feet=60) for it in LANDSCAPES]
    drawn = [lines_of(Picture(it.board, land_of(it))) for it in fields]
    assert not [pair for pair in combinations(drawn, 2) if pair[0] == pair[1]]


@pytest.mark.parametrize(("setting", "size"), list(product((None, *LANDSCAPES), SIZES)))
@pytest.mark.parametrize("style", ["town", "countryside", "interior"])
def test_any_map_is_drawn_to_its_width_and_in_ascii_with_nothing_else(setting, size, style):
    field = generate_map(2, style, setting=setting).field
    picture = Picture(field.board, land_of(field), visible=0b111, explored=0b111111)
    for depth in "full", "sixteen", "none":
        lines = lines_of(picture, size, Look("dark", depth, True))
        assert {cell_len(line.text) for line in lines} == {30 * size.columns}
        assert all(line.text.translate(_TO_ASCII).isascii() for line in lines)


def test_snow_lies_in_a_garden_but_not_in_a_room():
    field = scene("1.......2\n.###.###.\n.#.+.#%#.\n.###.#.#.\n.....###.", [unit("A")], [unit("B")])
    field = replace(field.match.setup.field, setting="snow")
    assert list(field.board.grid.squares(land_of(field).indoors)) == [(2, 2)]


@EVERY_LIGHT
def test_seen_remembered_and_unseen_ground_differ(theme, depth, setting, night):
    inks = Inks(Look(theme, depth, False), setting, night)
    grounds = [inks.terrain("grit", "ground", "", it) for it in ("seen", "remembered", "unseen")]
    assert all(apart(a.bgcolor, b.bgcolor) >= 9 for a, b in combinations(grounds, 2))


@EVERY_LIGHT
def test_cover_and_warnings_stand_out_from_the_ground(theme, depth, setting, night):
    inks = Inks(Look(theme, depth, False), setting, night)
    ground = inks.terrain("grit", "ground").bgcolor
    for material in "cover", "leaf", "wood", "rock":
        assert apart(inks.terrain(material, "ground").color, ground) >= 35, material
    for tint in WASHES.keys() - {"walk", "spark"}:
        assert inks.terrain("grit", "ground", tint).bgcolor != ground, tint
    assert apart(inks.terrain("grit", "ground", "warned").bgcolor, ground) >= 40


@pytest.mark.parametrize("rules", RULES)
def test_ground_that_was_left_behind_is_remembered_even_after_loading(rules):
    grid = "1.#...#2\n..#.#.##\n....#..."
    table = Table(grid, [unit("Doc", "luger")], [unit("Ike")], rules, fog=True)
    table.play(Move((3, 0))).until(0)
    loaded = Spectator(table.match, "blue")
    loaded.seek(len(table.match.steps))
    picture = picture_of(loaded.view(), names_in(loaded.view()), loaded.log.explored)
    has = picture.board.grid.has
    squares = (5, 0), (0, 0), (7, 2)
    assert [has(picture.visible, at) for at in squares] == [True, False, False]
    assert [has(picture.explored, at) for at in squares] == [True, True, False]


# Pieces


def square_text(piece, size):
    inks = Inks(LOOK, None, False)
    lines = piece_cells(piece, inks, size, inks.terrain("grit", "ground"), False)
    return ["".join(text for text, _ in line) for line in lines]


def test_a_unit_shows_its_name_state_health_and_kind_within_its_square():
    view = Table("1....2", [unit("Doc")], [unit("Deadeye", kind="sniper", hit_points=12)]).view
    view = view.with_units(view.units[1]._replace(hp=6, watching=True))
    piece = pictured(view).pieces[5, 0]
    assert square_text(piece, SMALL) == ["DE"]
    assert square_text(piece, LARGE) == ["DE ◎", "6  ⊕"]
    assert square_text(piece, LARGEST) == ["DEADE◎", "sniper", "6     "]
    inks = Inks(LOOK, None, False)
    for size in SIZES:
        *_, bar = piece_cells(piece, inks, size, inks.terrain("grit", "ground"), False)
        assert [style for _, style in bar].count(LOOK.style("lost")) == size.columns // 2


def test_no_two_units_have_the_same_letters_on_either_side():
    blue = [unit(name) for name in ("Orla", "Orin", "Will", "Al", "Wolf")]
    red = [unit(name) for name in ("Wicks", "Wilf", "Wolf", "Wolf", "Orlando")]
    view = Table("11111.22222", blue, red).view
    for size in SIZES:
        pieces = pictured(view).pieces.values()
        assert len({square_text(it, size)[0].strip().casefold() for it in pieces}) == 10


def test_no_two_badges_or_kinds_look_alike_in_ascii():
    for signs in [*BADGES.values()], [sign for sign, _ in KIND_SIGNS.values()]:
        plain = {sign.translate(_TO_ASCII) for sign in signs}
        assert len(plain) == len(signs) and all(sign.isascii() for sign in plain)


# Captions


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", range(20))
def test_in_any_crowd_nothing_covers_a_piece_and_each_caption_points_at_its_own(seed, size):
    random = Random(seed)
    board = scene("1........2\n" + "..........\n" * 7, [unit("A")], [unit("B")]).match.view().board
    squares = random.sample(list(product(range(10), range(8))), 20)
    picture = Picture(board, pieces=dict.fromkeys(squares, Piece("Do", "blue-unit")))
    picture.captions = [Caption(at, f"-{n}", "harm") for n, at in enumerate(squares[:8])]
    picture.shots = [Shot(*random.sample(squares, 2), "red", "•") for _ in range(4)]
    captions = 0
    for column, row, text, role, _ in Overprint(picture, size, range(10), range(8)).writings():
        under = {((column + n) // size.columns, row // size.rows) for n in range(len(text))}
        assert not under & set(squares)
        if role == "harm":
            captions += 1
            pointer = text[0] if text[0] != "-" else text[-1]
            dx, dy = {"◂": (-1, 0), "▸": (1, 0), "▼": (0, 1), "▲": (0, -1)}[pointer]
            pointed = (column + text.index(pointer) + dx) // size.columns, (row + dy) // size.rows
            assert pointed == squares[int(text.strip("◂▸▼▲-"))]
    assert captions >= 4


def test_a_caption_follows_its_unit_and_arrows_never_point_at_a_newcomer():
    view = Table("11....2", [unit("Doc"), unit("Kate")], [unit("Ike")]).view
    doc, kate, ike = view.units.values()
    traces = Traces()
    traces.tolls[doc.id] = Toll(hit=True, damage=4)
    traces.attacks = [Trace("red", ike.id, ike.at, doc.id, kate.at)]
    picture = pictured(view)
    draw_aftermath(picture, view, traces)
    assert [(it.at, it.text) for it in picture.captions] == [(doc.at, "-4")]
    assert not picture.shots


@driven
async def test_an_enemy_past_the_edge_of_the_window_is_pointed_to():
    game = scene(f"1{'.' * 60}2", [unit("Doc")], [unit("Ike")])
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "l", "l")
        assert "IK→" in "".join(strip.text for strip in pilot.app.screen.panes.board._strips)


# The screen


@pytest.mark.parametrize("size", [(120, 40), (200, 55)])
@driven
async def test_a_generated_map_fills_most_of_the_screen_and_the_squad_is_listed_once(size):
    rows = "\n".join(["1111" + "." * 25 + "2"] + ["." * 30] * 19)
    squad = [unit(name, "luger") for name in ("Ann", "Bartholomew", "Cid")]
    async with app_for(scene(rows, squad, [unit("Foe")])).run_test(size=size) as pilot:
        await settle(pilot)
        panes = pilot.app.screen.panes
        drawn = [strip for strip in panes.board._strips if len(strip) > 1]
        assert sum(strip.cell_length for strip in drawn) > 0.55 * size[0] * size[1]
        panel = " ".join(span.text for row in panes.panel.rows for span in row)
        assert panel.count("Cid") == 1


@driven
async def test_the_legend_in_the_panel_names_the_settings_own_cover():
    battle = setup("1.T%.2", [unit("Doc")], [unit("Ike")], "d20")
    battle = replace(battle, field=replace(battle.field, setting="desert"))
    game = Game(Match(battle), {"blue": "human", "red": "recruit"})
    async with app_for(game).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        text = screen_text(pilot.app)
        order = [text.index(it) for it in ("Heavy cover", "cactus", "Light cover", "mesquite")]
        assert order == sorted(order)


# Effects


def test_fire_hits_blasts_breaking_cover_and_falls_each_have_their_own_brief_effect():
    kinds = ev.Fired, ev.Wounded, ev.Exploded, Wrecked, Fell
    shown = {}
    for seed in range(12):
        spectator = Spectator(fought("d20", seed).match, "blue")
        for event in iter(spectator.next_event, None):
            if isinstance(event, kinds):
                shown[type(event)] = frames_of(event, spectator.view())
    blast = Wrecked(((6, 2),), noticed_by=("blue",))
    shown.setdefault(Wrecked, frames_of(blast, spectator.view()))
    charge = ev.Exploded(Charge(spectator.view().units[0].arms[2].weapon, (8, 5), 0, 0))
    shown.setdefault(ev.Exploded, frames_of(charge, spectator.view()))

    def looks(frame):
        parts = frame.tint and frame.tint.role, frame.lit and frame.lit[1], frame.piece
        return bool(frame.shot), *parts

    assert len({tuple(map(looks, frames)) for frames in shown.values()}) == len(kinds)
    for frames in shown.values():
        assert sum(frame.seconds for frame in frames) <= 0.6
        assert all(frame.follow for frame in frames)


# Plans


def test_a_plan_shows_whose_it_is_when_it_arrives_and_where_the_stretch_ends():
    grid = f"1{'.' * 20}#2\n1{'.' * 20}##"
    blue = [unit("Doc", "luger"), unit("Kate", "luger")]
    match = Match(replace(setup(grid, blue, [unit("Ike")], "percentile", fog=True), stretch=30))
    match.play(Queue(0, Move((18, 0))))
    match.play(Queue(1, Move((3, 1))))
    picture = pictured(match.view())
    ghosts = {it.foot: (at, it.name) for at, it in picture.pieces.items() if it.health is None}
    halfway, name = ghosts.pop("3.0s")
    assert name == "(Do)"
    assert {tint.mark for tint in picture.tints} >= {"•", "◦", "Do"}

    arrivals = {}
    spectator = Spectator(match, "blue")
    while match.view("blue").units[0].at != (18, 0):
        match.play(Go())
        if match.view("blue").time == 30:
            assert match.view("blue").units[0].at == halfway
    for event in iter(spectator.next_event, None):
        if isinstance(event, ev.Stepped):
            arrivals[event.to] = f"{spectator.view().time / 10:.1f}s"
    assert ghosts == {arrivals[18, 0]: ((18, 0), "(Do)"), arrivals[3, 1]: ((3, 1), "(Ka)")}


@driven
async def test_small_squares_give_a_plans_time_in_a_caption():
    async with app_for(yard("percentile")).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "p", "l", "l", "l", "enter")
        (footnote,) = pilot.app.screen.panes.board.picture.footnotes
        assert footnote.text in "".join(it.text for it in pilot.app.screen.panes.board._strips)


# Faults that must not come back


@pytest.mark.parametrize("size", SIZES)
def test_words_in_any_script_stay_whole_and_within_the_window(size):
    board = scene("1........2\n" + "..........\n" * 3, [unit("A")], [unit("B")]).match.view().board
    inks = Inks(LOOK, None, False)
    for name in "👨‍👩‍👧", "मंदिर", "李明":
        picture = Picture(board, labels=(Area(name, (9, 2), (9, 2)),))
        (writing,) = Overprint(picture, size, range(10), range(4)).writings()
        part = list(slices(picture, range(10), range(4)))[writing.row // size.rows]
        text = draw(part, inks, size, 0, (writing,), 0).text
        assert name in text and cell_len(text) == 10 * size.columns


@driven
async def test_a_path_over_brush_can_be_signed_with_a_wide_name():
    game = scene(f"1{'%' * 20}#2", [unit("李明")], [unit("Ike")], "percentile")
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        await press(pilot, "p", "L", "L", "enter")
        assert "".join(it.text for it in pilot.app.screen.panes.board._strips).count("李") > 2


@pytest.mark.parametrize("size", [(80, 24), (104, 32), (119, 40), (120, 32), (200, 55)])
@driven
async def test_zooming_changes_the_size_of_the_squares(size):
    rows = "\n".join(["1" + "." * 28 + "2"] + ["." * 30] * 19)
    async with app_for(scene(rows, [unit("Ann")], [unit("Foe")])).run_test(size=size) as pilot:
        widths = []
        for _ in range(3):
            await settle(pilot)
            board = pilot.app.screen.panes.board
            widths.append(board.offset_of((1, 0))[0] - board.offset_of((0, 0))[0])
            await press(pilot, "z")
        assert widths[0] == widths[2] != widths[1]


@pytest.mark.parametrize("depth", ["full", "256", "none"])
@pytest.mark.parametrize("glyph", "~%.")
def test_reach_shows_on_any_ground(glyph, depth):
    board = board_of((glyph * 3,) * 3)
    look = Look("dark", depth, False)
    plain = lines_of(Picture(board), SMALL, look)
    for squares in board.grid.box(0, 0, 0, 2), board.grid.box(0, 0, 2, 0):
        picture = Picture(board, tints=outline(board.grid, squares, board.walkable, "walk"))
        assert lines_of(picture, SMALL, look) != plain


def test_a_maps_own_terrain_is_not_drawn_as_something_that_it_is_not():
    crag = Terrain("rocks", "no", True, Cover.HEAVY)
    board = board_of((",@",), ((",", Terrain("rocks", "double")), ("@", crag)))
    (line,) = lines_of(Picture(board, Land("desert")), SMALL)
    assert line.text == "∴.@@"


def test_a_doorway_that_is_out_of_sight_is_not_lit():
    battle = setup("1..+.2", [unit("Doc")], [unit("Ike")], "d20", fog=True)
    view = Match(replace(battle, field=replace(battle.field, sight_feet=10))).view("blue")
    assert not view.board.grid.has(pictured(view).visible, (3, 0))


@driven
async def test_the_enemy_that_is_the_worst_danger_to_a_square_is_marked_with_its_odds():
    game = scene("1.....2\n.......", [unit("Doc", hit_points=5)], [unit("Ike", "luger")])
    async with app_for(game).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        text = screen_text(pilot.app)
        (chance,) = re.findall(r"Ike can drop Doc here: (\d+%)", text)
        (caption,) = pilot.app.screen.panes.board.picture.captions
        assert caption[:2] == ((6, 0), f"{chance} to drop Doc") and caption.text in text


def test_only_the_places_that_matter_now_are_gold():
    view = Match(prepare("crossroads")).view("blue")
    picture = pictured(view)
    grid = view.board.grid
    roles = {tint.role: tint.squares for tint in picture.tints if tint.mark == "◇"}
    assert {x for x, _ in grid.squares(roles["later-mark"])} == {0}
    assert {x for x, _ in grid.squares(roles["their-mark"])} == {grid.width - 1}
    assert list(grid.squares(picture.marks)) == [view.loot[0].at]
