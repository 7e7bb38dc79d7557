"""The kinds of field that forms are made of, and the dialogs that they open."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from skirmish.content.problems import BadFile
from skirmish.tui.kit.dialogs import ChoiceDialog, message
from skirmish.tui.kit.form import Field
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.menu import Option
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text_prompt import TextPrompt

T = TypeVar("T")
YES_OR_NO = {False: "no", True: "yes"}
_MOST_DIGITS = 9


def choose(
    screen: BaseScreen[Any],
    title: str,
    options: Sequence[Option],
    index: int = 0,
    preface: str = "",
) -> None:
    """Offer the options in a dialog, and carry out the one that is chosen."""

    def chosen(number: int | None) -> None:
        if number is None:
            return
        _, action = options[number]
        try:
            action()
        except BadFile as error:
            screen.app.push_screen(message("That can't be done", str(error)))

    items = [item for item, _ in options]
    screen.app.push_screen(ChoiceDialog(title, items, index, preface), chosen)


def ask(screen: BaseScreen[Any], title: str, value: str, change: Callable[[str], object]) -> None:
    """The dialog stays open, with the reason, for as long as `change` refuses what is typed."""

    def objection(typed: str) -> str | None:
        try:
            change(typed)
        except BadFile as error:
            return f"{title} {error.problems[0].cause}"
        return None

    screen.app.push_screen(TextPrompt(title, value, objection))


def text_field(
    screen: BaseScreen[Any], label: str, value: str, change: Callable[[str], object], note: str = ""
) -> Field:
    line = value.replace("\n", " ")

    def typed(text: str) -> None:
        if text != line:  # Unchanged text keeps its line breaks.
            change(text)

    return Field(label, line, None, lambda: ask(screen, label, line, typed), note)


def number_field(
    screen: BaseScreen[Any],
    label: str,
    value: int,
    change: Callable[[Any], object],
    note: str = "",
    shown: str = "",
    by: int = 1,
) -> Field:
    """`change` raises BadFile for a number out of bounds. Empty input gives None, the default."""

    def step(direction: int) -> None:
        with suppress(BadFile):
            change(value + direction * by)

    def typed(text: str) -> None:
        text = text.strip()
        if not text:
            change(None)
        elif text.isdecimal() and len(text) <= _MOST_DIGITS:
            change(int(text))
        else:
            change(text)  # It will say what is wrong with this.

    return Field(
        label, shown or str(value), step, lambda: ask(screen, label, str(value), typed), note
    )


def cycle_field(
    label: str, now: T, names: Mapping[T, str], change: Callable[[T], object], note: str = ""
) -> Field:
    """A field that steps through `names`. With only one, it can't be changed."""
    values = list(names)

    def step(direction: int) -> None:
        change(cycled(values, now, direction))

    return Field(label, names[now], step if len(values) > 1 else None, note=note)
