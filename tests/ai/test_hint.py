from skirmish.ai.hint import hint
from skirmish.rules.choices import preview
from tests.ai.stage import loaded
from tests.scenes import battle, unit

IKE = unit("Ike [/]", "lee-enfield")


def test_a_shot_is_explained_with_the_odds_that_the_screen_shows():
    view = battle("1|.....2", [unit("Doc", "thompson")], [IKE]).view()
    action, why = hint(view)
    risk = preview(view, action).risks[0]
    assert why == f"Fire at Ike [/]: {risk.hit:.0%} to hit at least once, {risk.drop:.0%} to drop."


def test_a_move_is_explained_by_what_it_gains_most():
    grid = "..1.....=2.\n...........\n...........\n.......=...\n..........."
    assert "to flank Ike [/]" in hint(battle(grid, [unit("Doc", "thompson")], [IKE]).view()).why


def test_a_reload_names_the_gun():
    view = battle("1#2", [unit("Doc", "thompson")], [IKE], fog=True).view()
    assert hint(loaded(view, 0)).why == "Reload the Thompson M1921: no enemy sees you."
