"""The battle's lists and questions: all actions, the game menu, saving, and friendly fire."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.narration import words
from skirmish.rules.actions import Action, Attack, Throw
from skirmish.rules.choices import preview, refusal
from skirmish.rules.handling import grenades
from skirmish.saves.encoding import SaveError
from skirmish.saves.game import Game
from skirmish.saves.store import save_as
from skirmish.tui.battle.mode import Mode
from skirmish.tui.screens.base import Base
from skirmish.tui.screens.dialogs import Ask, Choice, confirm
from skirmish.tui.widgets.menu import Item

_GAME_MENU = {
    "": "Back to the battle",
    "hint": "Tip",
    "undo": "Undo the move",
    "overlay": "Next overlay",
    "inspect": "Inspect",
    "zoom": "Large or small squares",
    "overview": "The whole map",
    "log": "The whole log",
    "briefing": "Briefing",
    "help": "Help",
    "settings": "Settings",
    "save": "Save under a name",
    "concede": "Concede",
    "leave": "Save and leave the battle",
    "quit": "Save and quit",
}
_FOR_A_DECISION = ("hint", "undo", "concede")


def choose_action(screen: Base[Any], mode: Mode, then: Callable[[Action], None]) -> None:
    view, me = mode.view, mode.view.me
    throws = [Throw(arm.slot, me.at) for arm in grenades(me) if arm.loaded]
    actions = [*throws, *mode.rules.options(view, me)]
    items = [_item(mode, action) for action in actions]
    first = next(n for n, item in enumerate(items) if item.enabled)
    dialog = Choice(mode.roster.names[me.id], items, first)
    screen.app.push_screen(dialog, lambda n: None if n is None else then(actions[n]))


def _item(mode: Mode, action: Action) -> Item:
    view, me = mode.view, mode.view.me
    label = words.label(view, me, action)
    # A throw has no square as yet, so it can't be refused.
    if not isinstance(action, Throw) and (refused := refusal(view, action)):
        return Item(label, note=refused.value, enabled=False)
    timing = mode.rules.timing(view, me, action)
    return Item(label, words.seconds(timing.free) if timing else "", words.gloss(me, action))


def game_menu(screen: Base[Any], deciding: bool) -> None:
    commands = [each for each in _GAME_MENU if deciding or each not in _FOR_A_DECISION]
    items = [Item(_GAME_MENU[command], screen.keymap.key(command)) for command in commands]
    screen.app.push_screen(
        Choice("Menu", items), lambda n: screen.perform(commands[n]) if n else None
    )


def warn_of_friends(
    screen: Base[Any], mode: Mode, attack: Attack, then: Callable[[], None]
) -> None:
    """Go ahead at once if no friend can be hit, and otherwise ask."""
    view = mode.view
    friends = [
        risk for risk in preview(view, attack).risks if risk.unit.side == view.side and risk.hit
    ]
    if not friends:
        then()
        return
    risks = ", ".join(
        f"{mode.roster.names[risk.unit.id]} ({words.percent(risk.hit)})" for risk in friends
    )
    confirm(screen, "Friends at risk", f"This can hit {risks}.", "Yes, attack", then)


def concede(screen: Base[Any], then: Callable[[], None]) -> None:
    confirm(screen, "Concede?", "The other side will win.", "Yes, concede", then)


def save_by_name(screen: Base[Any], game: Game, tell: Callable[[str], None]) -> None:
    def replace(name: str) -> None:
        if failure := save(name, overwrite=True):
            tell(failure)

    def save(name: str, overwrite: bool = False) -> str | None:
        """Gives what went wrong, if anything did."""
        try:
            tell(f"Saved as {save_as(game, name, overwrite).stem}.")
        except FileExistsError:
            question = f'There is a save called "{name}" already.'
            again = partial(replace, name)
            # The dialog that asked for the name must close first.
            screen.call_later(confirm, screen, "Replace it?", question, "Yes, replace it", again)
        except SaveError as error:
            return str(error)
        return None

    screen.app.push_screen(Ask("Save under a name", objection=save))
