"""Showing a scene in camp, and asking for the choice that it may hold."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from skirmish.campaign.results import in_words, with_their_names
from skirmish.campaign.run import Run
from skirmish.campaign.scenes import options_of
from skirmish.content.campaigns import Campaign
from skirmish.tui.kit.dialogs import ChoiceDialog, fits_in_a_preface, message
from skirmish.tui.kit.menu import Item
from skirmish.wording import capital


def scene_title(campaign: Campaign, number: int) -> str:
    return campaign.table.scenes[number].name or "In camp"


def show_scene(
    app: App[Any], campaign: Campaign, run: Run, answer: Callable[[int | None], None]
) -> None:
    """`answer` is not called if the player backs out of a choice, which then goes on waiting."""
    assert run.scene is not None
    scene = campaign.table.scenes[run.scene]
    title = scene_title(campaign, run.scene)
    text = with_their_names(run, scene.say)
    allowed = options_of(scene, run)
    if not allowed:
        app.push_screen(message(title, text), lambda _: answer(None))
        return
    numbers = [n for n, option in enumerate(scene.options) if option.holds(run.flags)]
    items = []
    for number in numbers:
        option = scene.options[number]
        note = capital("; ".join(in_words(campaign, run, option)))
        if number not in allowed:
            note = f"You have only {run.money} {campaign.table.currency}. {note}"
        items.append(
            Item(with_their_names(run, option.label), note=note, enabled=number in allowed)
        )

    def chosen(index: int | None) -> None:
        if index is not None:
            answer(numbers[index])

    def ask(preface: str) -> None:
        app.push_screen(ChoiceDialog(title, items, numbers.index(min(allowed)), preface), chosen)

    if fits_in_a_preface(text):
        ask(text)
    else:
        app.push_screen(message(title, text), lambda _: ask(""))
