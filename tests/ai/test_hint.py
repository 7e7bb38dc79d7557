import pytest

from skirmish.ai.hint import hint
from skirmish.rules.choices import preview
from skirmish.wording import percent
from tests.ai.stage import loaded
from tests.scenes import battle, unit

IKE = unit("Ike [/]", "lee-enfield")


def test_a_shot_is_explained_with_the_odds_that_the_screen_shows():
    view = battle("1|.....2", [unit("Doc", "thompson")], [IKE]).view()
    action, why = hint(view)
    risk = preview(view, action).risks[0]
    assert why == f"Fire at Ike [/]: {risk.hit:.0%} to hit at least once, {risk.drop:.0%} to drop."


def test_several_likely_shots_are_not_called_certain():
    doc = unit("Doc", "luger", level=10, dexterity=18)
    view = battle("1#\n.#\n2#", [doc], [IKE]).view()
    action, why = hint(view)
    assert 0.995 < preview(view, action).risks[0].hit < 1
    assert ">99% to hit at least once" in why


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"), (1e-12, "<1%"), (0.005, "<1%"), (0.01, "1%"), (0.99, "99%"),
        (1 - 0.1**3, ">99%"), (1 - 0.05**8, ">99%"), (0.7 + 0.2 + 0.1, "100%"), (1, "100%"),
    ],
)  # fmt: skip
def test_only_the_certain_and_the_impossible_are_rounded_to_the_ends(chance, shown):
    assert percent(chance) == shown


def test_a_move_is_explained_by_what_it_gains_most():
    grid = "....1...=2.\n...........\n...........\n..........."
    view = battle(grid, [unit("Doc", "martini-henry")], [IKE | {"traits": ["fearless"]}]).view()
    assert (
        "to flank Ike [/]"
        in hint(view.with_units(view.units[1].with_condition("pinned", turns=2))).why
    )


def test_a_reload_names_the_gun():
    view = battle("1#2", [unit("Doc", "thompson")], [IKE], fog=True).view()
    assert hint(loaded(view, 0)).why == "Reload the Thompson M1921: no enemy sees you."
