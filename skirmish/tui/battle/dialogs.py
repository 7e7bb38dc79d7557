"""The battle's lists and questions: all actions, the game menu, saving, and friendly fire."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish import wording
from skirmish.narration import labels
from skirmish.narration.names import names_in
from skirmish.rules.abilities.leave import Leave
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.abilities.suppress import Suppress
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.check.morale import CAUGHT_FEET, is_caught
from skirmish.rules.choices import options, preview, refusal
from skirmish.rules.model.actions import Action, Attack, Throw
from skirmish.rules.model.view import View
from skirmish.saves.errors import SaveError
from skirmish.seats.seat import Saver
from skirmish.tui.battle.ability_preview import Previewed
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.mode_changes import previewing
from skirmish.tui.battle.using import uses_of
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.dialogs import ChoiceDialog, confirm
from skirmish.tui.kit.menu import Item
from skirmish.tui.kit.screen import BaseScreen

GAME_MENU = {
    Do.SKIP: "Back to the battle",
    Do.HINT: "Tip",
    Do.UNDO: "Undo",
    Do.OVERLAY: "Next overlay",
    Do.INSPECT: "Inspect",
    Do.ZOOM: "Large or small squares",
    Do.OVERVIEW: "The whole map",
    Do.LOG: "The whole log",
    Do.AGAIN: "See that again",
    Do.BRIEFING: "Briefing",
    Do.HELP: "Help",
    Do.SETTINGS: "Settings",
    Do.SAVE: "Save under a name",
    Do.WITHDRAW: "Withdraw",
    Do.CONCEDE: "Concede",
    Do.LEAVE: "Save and leave the battle",
    Do.QUIT: "Save and quit",
}
_LEFT_BEHIND = {"bleeding": "Left behind, bleeding", "wounded": "Left behind, wounded"}
_FOR_A_DECISION = (Do.HINT, Do.UNDO, Do.WITHDRAW, Do.CONCEDE)


def choose_action(
    screen: BaseScreen[Any],
    mode: Mode,
    then: Callable[[Action | Mode], None],
    first: type[Action] | None = None,
) -> None:
    """`then` is given the action, or its preview if it has one. `first` tops the list."""
    view = mode.view
    me = view.me
    throws = [Throw(arm.slot, me.at) for arm in grenades(me) if arm.loaded]
    at_a_square: list[Action] = [Suppress(me.at), Watch(me.at)]
    actions = [*throws, *_one_use_of_each(view, options(view, me))]
    actions += [each for each in at_a_square if not refusal(view, each)]
    # Leaving goes last, so that it is not what is selected when the list opens.
    actions.sort(key=lambda each: (type(each) is not first, isinstance(each, Leave)))
    items = [_item(mode, action) for action in actions]
    first_enabled = next(index for index, item in enumerate(items) if item.enabled)

    def chosen(index: int | None) -> None:
        if index is not None:
            action = actions[index]
            then(previewing(mode, action) if isinstance(action, Previewed) else action)

    screen.app.push_screen(ChoiceDialog(mode.names.full[me.id], items, first_enabled), chosen)


def _one_use_of_each(view: View, actions: list[Action]) -> list[Action]:
    """An ability with a preview is listed once, since its target is chosen there."""
    listed = (uses_of(view, type(it))[0] if isinstance(it, Previewed) else it for it in actions)
    return list(dict.fromkeys(listed))


def _item(mode: Mode, action: Action) -> Item:
    view = mode.view
    me = view.me
    label = action.name if isinstance(action, Previewed) else labels.label(view, me, action)
    # A throw has no square as yet, so it can't be refused.
    if not isinstance(action, Throw) and (refused := refusal(view, action)):
        return Item(label, note=refused.value, enabled=False)
    timing = mode.rules.timing(view, me, action)
    duration = wording.seconds(timing.free) if timing and not action.repeats else ""
    return Item(label, duration, labels.explanation(view, me, action))


class _GameMenu(ChoiceDialog):
    """A menu in which each item can also be chosen by the key shown beside it."""

    def __init__(self, items: list[Item], shortcuts: dict[str, int]) -> None:
        super().__init__("Menu", items)
        self._shortcuts = shortcuts

    def key_pressed(self, key: str, command: Command | None, time: float) -> None:
        if command is None and key in self._shortcuts:
            self.chosen(self._shortcuts[key])
        else:
            super().key_pressed(key, command, time)


def game_menu(screen: BaseScreen[Any], menu: dict[Do, str], deciding: bool) -> None:
    commands = [each for each in menu if deciding or each not in _FOR_A_DECISION]
    items = [Item(menu[command], screen.keymap.key(command)) for command in commands]
    shortcuts = {}
    for index, command in enumerate(commands):
        for key in screen.keymap.keys(command):
            shortcuts[key] = index

    def chosen(index: int | None) -> None:
        if index is not None and commands[index] is not Do.SKIP:
            screen.perform(commands[index])

    screen.app.push_screen(_GameMenu(items, shortcuts), chosen)


def warn_of_friends(
    screen: BaseScreen[Any], mode: Mode, attack: Attack | SpecialShot, then: Callable[[], None]
) -> None:
    """Go ahead at once if only enemies can be hit, and otherwise ask."""
    view = mode.view
    friends = [
        risk for risk in preview(view, attack).risks if not risk.unit.opposes(view.me) and risk.hit
    ]
    if not friends:
        then()
        return
    risks = ", ".join(
        f"{mode.names.full[risk.unit.id]} ({wording.percent(risk.hit)})" for risk in friends
    )
    title = "Friends" if any(risk.unit.side == view.side for risk in friends) else "Bystanders"
    confirm(screen, f"{title} at risk", f"This can hit {risks}.", "Yes, attack", then)


def leave(screen: BaseScreen[Any], mode: Mode, then: Callable[[], None]) -> None:
    name = mode.names.full[mode.view.me.id]
    confirm(screen, "Leave the battle?", f"{name} can't come back.", "Yes, leave", then)


def withdraw(screen: BaseScreen[Any], view: View, then: Callable[[], None]) -> None:
    fates = defaultdict[str, list[str]](list)
    names = names_in(view).full
    carried_out = [unit.carrying for unit in view.friends if not is_caught(view, unit)]
    for unit in view.units.values():
        if unit.side != view.side or unit.gone:
            continue
        if unit.standing:
            fate = "Captured" if is_caught(view, unit) else "Gets away"
            fates[fate].append(names[unit.id])
        elif unit.id in carried_out:
            fates["Carried out"].append(names[unit.id])
        elif unit.fate in _LEFT_BEHIND:
            fates[_LEFT_BEHIND[unit.fate]].append(names[unit.id])
    lines = [f"{fate}: {', '.join(whom)}." for fate, whom in fates.items()]
    rule = (
        "You lose the battle, unless reinforcements arrive. "
        f"A unit is captured if an enemy within {CAUGHT_FEET}' can see it."
    )
    confirm(screen, "Withdraw?", "\n".join([rule, *lines]), "Yes, withdraw", then)


def concede(screen: BaseScreen[Any], then: Callable[[], None]) -> None:
    confirm(
        screen,
        "Concede?",
        "The other side will win, and take your squad prisoner.",
        "Yes, concede",
        then,
    )


def save_by_name(screen: BaseScreen[Any], saver: Saver, tell: Callable[[str], None]) -> None:
    from skirmish.tui.kit.text_prompt import TextPrompt  # Textual's text input is slow to load.

    def replace(name: str) -> None:
        if failure := save(name, overwrite=True):
            tell(failure)

    def save(name: str, overwrite: bool = False) -> str | None:
        """Returns an error message, or None."""
        try:
            tell(f"Saved as {saver.save_as(name, overwrite).stem}.")
        except FileExistsError:
            question = f'There is a save called "{name}" already.'
            again = partial(replace, name)
            # The dialog that asked for the name must close first.
            screen.call_later(confirm, screen, "Replace it?", question, "Yes, replace it", again)
        except SaveError as error:
            return str(error)
        return None

    screen.app.push_screen(TextPrompt("Save under a name", objection=save))
