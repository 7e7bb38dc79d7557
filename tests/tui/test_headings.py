"""The rows round the map are true, are the side's own, and show it when they are cut."""

import re
from dataclasses import replace

import pytest

from skirmish.content.library import prepare
from skirmish.match.game import HUMAN, Game
from skirmish.match.match import Match
from skirmish.narration import labels, objectives
from skirmish.rules.abilities.use import Use
from skirmish.rules.model.actions import Concede, Wait
from skirmish.rules.model.units import OTHER
from skirmish.tui.battle import info_pages, panels
from skirmish.tui.battle.moving import Moving
from skirmish.tui.kit.text import at_most, clip_row, row, spread, width_of
from tests.rules.table import Table
from tests.scenes import scenario, unit
from tests.screens import app_for, driven, press, screen_text, settle
from tests.tui.yard import HOT_SEAT, scene, yard

GRID = "1.....#.2\n......#..\n.T....#.."


def text(*rows):
    return " ".join(" ".join("".join(span.text for span in each) for each in rows).split())


def mission(rules, *goals):
    blue, red = [unit("Ann", "luger")], [unit("Foe")]
    return Match(scenario(GRID, blue, red, rules, objectives=list(goals)))


@pytest.mark.parametrize(
    ("rules", "end", "limit"), [("d20", "of 7", 7), ("percentile", "of 30.0s", 300)]
)
@pytest.mark.parametrize("side", ["blue", "red"])
def test_the_clock_counts_to_the_end_of_a_wait_that_wins(rules, end, limit, side):
    match = mission(rules, {"side": "blue", "goal": "survive", "round": 7, "ticks": 300})
    view = match.view(side)
    assert text(panels.header(view, 100)).endswith(end)
    assert re.search(
        r"(round 7|30.0s), and then Blue wins", text(*info_pages.briefing_rows(view, 80))
    )
    while not match.outcome:
        match.play(Wait())
    assert (match.outcome.winner, match.time) == ("blue", limit)


def test_a_wait_with_more_to_do_after_it_is_not_the_end():
    wait = {"side": "blue", "goal": "survive", "round": 7}
    match = mission("d20", wait, {"side": "blue", "goal": "use", "area": [1, 0]})
    assert text(panels.header(match.view("blue"), 100)).endswith("of 40")


@pytest.mark.parametrize(
    ("goal", "area", "words"),
    [
        ("reach", [0, 0, 1, 0], "the marked ground in the northwest"),
        ("use", [4, 1], "the marked square in the middle"),
        ("destroy", [1, 2], "the tree in the southwest"),
    ],
)
def test_a_place_with_no_name_is_described(goal, area, words):
    view = mission("d20", {"side": "blue", "goal": goal, "area": area}).view("blue")
    assert words in objectives.goal(view, "blue") and words in objectives.goal(view, "red")
    assert words in text(*Moving(replace(view, actor=0), tuple(area[:2])).panel(60, 20))


def test_after_a_run_the_panel_offers_no_action():
    table = Table("1" + "." * 20 + "2", [unit("Ann", "luger")], [unit("Foe")])
    gun = table.view.me.main._replace(loaded=1)
    for walked, words in (13, "Stay and act, or run 30'"), (20, "Run 10' more"):
        view = table.view.with_units(table.view.me.with_arm(gun)._replace(walked=walked))
        assert words in text(*Moving(view).panel(40, 20))


@driven
async def test_red_alone_reads_its_own_advice_and_goal():
    game = Game(Match(prepare("last-train", seed=5)), {"blue": "recruit", "red": HUMAN})
    async with app_for(game).run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        assert (
            "Stop the enemy working on the signal lever" in screen_text(pilot.app).splitlines()[0]
        )
        assert "Keep wide" not in screen_text(pilot.app)
        await press(pilot, "b")
        page = text(*pilot.app.screen.pager.rows)
        assert "Get the watchman" in page and "Keep wide" not in page


@driven
async def test_in_hot_seat_advice_changes_with_the_side_and_needs_no_curtain():
    about = "A yard.\nBlue: Hurry.\nRed: Dawdle."
    game = scene(GRID, [unit("Ann")], [unit("Foe")], players=HOT_SEAT, description=about)
    async with app_for(game).run_test() as pilot:
        await settle(pilot)
        for advice in "Hurry", "Dawdle":
            await press(pilot, "b")
            assert f"A yard. {advice}. Goal" in text(*pilot.app.screen.pager.rows)
            await press(pilot, "escape", "space")


@pytest.mark.parametrize("width", range(1, 12))
def test_a_row_that_loses_any_letter_ends_in_a_sign(width):
    whole = row("abc", "漢字", "de", "   ")
    cut = clip_row(whole, width)
    assert width_of(cut) <= width
    assert text(cut) == text(whole) if width >= 9 else text(cut).endswith("…")
    assert ("…" in text(spread(whole, row("|"), width + 2))) == (width < 9)


def test_rows_that_are_cut_keep_their_figures_and_gain_a_sign():
    assert text(*at_most([row("31"), row("32")], 1)) == "31 …"
    assert text(*at_most([(), row("32")], 1)) == "…"
    assert text(*at_most([row("31"), ()], 1)) == "31"


@driven
async def test_every_pane_and_the_key_bar_show_it_when_they_are_cut():
    async with app_for(yard()).run_test(size=(80, 24)) as pilot:
        await settle(pilot)
        assert re.search(r"… +esc Menu", screen_text(pilot.app))
        panel = pilot.app.screen.panes.panel
        panel.show([row("w" * 99), *[row("tall")] * 99])
        await settle(pilot)
        assert "ww…" in screen_text(pilot.app) and "tall …" in screen_text(pilot.app)


def test_the_list_of_actions_describes_a_place_with_no_name():
    view = mission("d20", {"side": "blue", "goal": "use", "area": [1, 0]}).view("blue")
    label = labels.label(view, view.units[0], Use((1, 0)))
    assert label == "Use the marked square in the northwest"


@pytest.mark.parametrize("size", [8, 9, 12])
@driven
async def test_the_strips_show_the_whole_squad_or_say_that_there_are_more(size):
    squad = [unit(f"{letter}x", "luger") for letter in "ABCDEFGHIJKL"[:size]]
    game = scene("1" * size + "." * 20 + "#2", squad, [unit("Foe")], "percentile", fog=True)
    async with app_for(game).run_test(size=(96, 30)) as pilot:
        await settle(pilot)
        await press(pilot, "p")
        panes = pilot.app.screen.panes
        order, plans = text(*panes.order.rows), text(panes.panel.rows[1])
        assert order.count("x") + int(re.search(r"…(\d+) more$", order)[1]) == size
        assert plans.count("x") == 8 if size == 8 else plans.endswith("…")


@pytest.mark.parametrize("winner", ["blue", "red"])
@driven
async def test_the_winner_reads_its_own_ending(winner):
    match = Match(prepare("last-train"))
    loser = OTHER[winner]
    match.give_up(loser, Concede())
    app = app_for(Game(match, {winner: HUMAN, loser: "veteran"}))
    async with app.run_test(size=(120, 40)) as pilot:
        await settle(pilot)
        endings = {side: match.setup.mission.story(side).ending[:30] for side in (winner, loser)}
        assert endings[winner] in screen_text(app)
        assert endings[loser] not in screen_text(app)
