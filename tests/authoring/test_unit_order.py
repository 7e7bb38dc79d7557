"""Moving a unit up and down its squad."""

import pytest

from skirmish.content.drafts.loadout_draft import LoadoutDraft
from tests.authoring.test_builder import POSSE, builder
from tests.screens import click, driven, press, screen_text

DOC = '# The boss\n[[units]]  # first\nname = "Doc"\n\n[[units.weapons]]\nid = "luger"  # his own\n'
IKE = '# A hothead\n# from Texas\n[[units]]\n  name = "Ike"\n'


def draft_of(text, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    return LoadoutDraft(path)


@pytest.mark.parametrize(
    ("layout", "one", "other"),
    [
        ("{}\n{}", DOC, IKE),
        ("#:schema ./loadout.json\n{}{}", DOC, IKE),
        ('name = "N"\n{}\n\n# The rest\n\n{}\n[weapons.a]\nlike = "uzi"\n', DOC, IKE),
        ("# The posse\n\n{}\n{}", DOC + "# level = 3\n", IKE),
        ("units = [\n{}\n{}]\n", '  # boss\n  { name = "Doc" },  # 1\n', '  { name = "Ike" },\n'),
        ("units = [{}, {}]  # two\n", '{ name = "Doc" }', '{ name = "Ike" }'),
    ],
)
def test_two_units_change_places_with_their_comments(layout, one, other, tmp_path):
    draft = draft_of(layout.format(one, other), tmp_path)
    draft.swap_units(0)
    assert draft.text == layout.format(other, one)
    draft.swap_units(0)
    assert draft.text == layout.format(one, other)


def test_a_units_last_comment_does_not_pass_to_its_new_neighbor(tmp_path):
    last = IKE + "# level = 3\n"
    draft = draft_of(DOC + last, tmp_path)
    draft.swap_units(0)
    assert draft.text == f"{last}\n{DOC}"


@driven
async def test_the_builder_moves_a_unit_by_key_by_click_and_from_the_menu(home):
    def names():
        return [sheet.name for sheet in draft.loadout.sheets]

    app, _ = builder(home)
    async with app.run_test() as pilot:
        draft = app.screen.draft
        await press(pilot, *"aKKK")
        assert names() == ["Abel", "[Elite]", "こんにちは"]
        assert "Abel is first already." in screen_text(app)
        await click(pilot, "Move down")
        assert names() == ["[Elite]", "Abel", "こんにちは"]
        await press(pilot, "escape")
        await click(pilot, "Move the unit down")
        await press(pilot, "J")
        assert "Abel is last already." in screen_text(app)
        assert draft.text == f'{POSSE}\n[[units]]\nname = "Abel"\n'
        await press(pilot, "u")
        assert names() == ["[Elite]", "Abel", "こんにちは"]
