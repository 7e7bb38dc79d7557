"""Choosing a target and a way to attack it, with the odds of each side by side."""

from dataclasses import replace
from functools import cached_property

from skirmish import wording
from skirmish.board.sight import sees
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.aim import Aim
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.check.gear_checks import firing_arm
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Action, Fire
from skirmish.rules.model.units import Unit
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import footprint
from skirmish.tui.battle import panels, specials
from skirmish.tui.battle.attack_options import (
    AttackOption,
    Listed,
    details,
    figures,
    headings,
    lists_pins,
    option_label,
    options_on,
    range_row,
    why_not,
)
from skirmish.tui.battle.full_auto import lay_out_full_auto, mark_sweep
from skirmish.tui.battle.guard_duty import guards_would_hear
from skirmish.tui.battle.map_picture import draw_line_of_fire
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.kit.commands import Command, Digit, Do, Select
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Row, Span, at_most, clickable, highlighted, row, spread, window
from skirmish.tui.map.picture import Picture, area

_LEAST_LISTED = 4
_LEAST_LIST_ROWS = 3
"""The headings, the highlighted option and a row of its details."""


def targets(view: View) -> list[Unit]:
    """The seen enemies, nearest first, with those that can be attacked before the rest."""
    me = view.me

    def can_attack(enemy: Unit) -> bool:
        return sees(view.board, me.at, enemy.at) and bool(legal_attacks(view, me, enemy))

    return sorted(view.enemies, key=lambda enemy: (not can_attack(enemy), feet(me.at, enemy.at)))


class Targeting(Mode):
    def __init__(self, view: View, target: Unit, like: "Targeting | None" = None) -> None:
        """`like` is the choice made for another target, which is kept if it suits this one."""
        super().__init__(view, target.at)
        self.target = target
        self.options = options_on(view, target)
        self.keep_or_split: bool = like.keep_or_split if like else view.clocked
        """Under percentile, whether to keep firing. Under d20, whether to split the attacks."""
        self._carried = like.chosen if like else ""
        self.index = self._first_index = self._index_of(self._carried)

    @property
    def chosen(self) -> str:
        """The label of the player's choice. It outlasts a target that does not allow it."""
        if self._carried and self.index == self._first_index:
            return self._carried
        return self.option.label

    def _best_index(self) -> int:
        best = best_shot(self.view, self.view.me, self.target)
        for n, each in enumerate(self.options):
            if best and each.action == best.attack:
                return n
        return 0

    def _index_of(self, label: str) -> int:
        for n, each in enumerate(self.options):
            if each.label == label and not each.refusal:
                return n
        return self._best_index()

    @property
    def option(self) -> AttackOption:
        return self.options[self.index]

    @property
    def action(self) -> Listed:
        action = self.option.action
        if isinstance(action, Aim | SpecialShot) or not self.keep_or_split:
            return action
        if self.view.clocked:
            return replace(action, keep=True)
        return replace(action, split=True) if isinstance(action, Fire) else action

    def choose(self, action: Action) -> None:
        """Highlight the option that a hint stands for."""
        label = option_label(self.view, action)
        listed = [each.label for each in self.options]
        if label in listed:
            self.index = listed.index(label)

    @property
    def _is_full_auto(self) -> bool:
        action = self.option.action
        if self.option.refusal or not isinstance(action, Fire):
            return False
        return self.rules.extras(self.view, self.view.me, action) is not None

    @cached_property
    def _targets(self) -> list[Unit]:
        return targets(self.view)

    def handle_command(self, command: Command) -> Answer | None:
        match command:
            case Do.CONFIRM | Do.FIRE:
                return self.action
            case Do.NEXT | Do.RIGHT:
                return Targeting(self.view, cycled(self._targets, self.target, 1), self)
            case Do.PREVIOUS | Do.LEFT:
                return Targeting(self.view, cycled(self._targets, self.target, -1), self)
            case Do.DOWN:
                self.index = (self.index + 1) % len(self.options)
            case Do.UP:
                self.index = (self.index - 1) % len(self.options)
            case Select(index) if index == self.index:
                return self.action
            case Select(index):
                self.index = min(index, len(self.options) - 1)
            case Digit(number):
                self.index = min(number, len(self.options)) - 1
            case Do.ORDERS:
                self.keep_or_split = not self.keep_or_split
            case Do.AIM:
                return Aim(self.target.id)
            case Do.EXTRAS | Do.MORE | Do.FEWER:
                return self._lay_out_full_auto()
            case _:
                return None
        return self

    def _lay_out_full_auto(self) -> Mode | str:
        action = self.action
        if self._is_full_auto and isinstance(action, Fire):
            return lay_out_full_auto(self, action)
        if self.option.refusal:
            return why_not(self.view, self.option)
        return "Choose full auto first: only it takes more targets."

    def point(self, square: Square) -> None:
        """The target stays put while the mouse crosses the map to the panel."""

    def click(self, square: Square) -> Answer | None:
        unit = self.view.unit_at(square)
        if unit is None or not unit.opposes(self.view.me):
            return None
        return self.action if unit == self.target else Targeting(self.view, unit, self)

    def follow(self) -> list[Square]:
        return [self.view.me.at, self.target.at]

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        view = self.view
        action = self.option.action
        if isinstance(action, Fire) and not self.option.refusal:
            arm = firing_arm(view.me, action.slot)
            if self._is_full_auto:
                picture.tints.append(area(view.board.grid.within(self.target.at, NEARBY_FEET)))
                mark_sweep(picture, view, action)
            elif arm and arm.weapon.effect == "shell":
                picture.tints.append(area(footprint(view.board, arm.weapon, self.target.at)))
        draw_line_of_fire(picture, view.me.at, self.target.at)

    def panel(self, width: int, height: int) -> list[Row]:
        rows = [
            *panels.weapon_rows(self.view.me, width),
            panels.name_row(self.names, self.target, width),
            *panels.state_rows(self.view, self.target, width)[:1],
            range_row(self.view, self.option, width),
        ]
        pins = lists_pins(self.view, self.options, width)
        below = details(self.view, self.names, self.option, width, pins)
        if height < len(rows) + _LEAST_LIST_ROWS:
            rows = [panels.name_row(self.names, self.target, width)]
        spare = height - len(rows) - 1
        # The last row is left to the details, or the sign that there is more would cut a figure.
        room = min(max(_LEAST_LISTED, spare - len(below)), max(1, spare - 1))
        rows += self._list_rows(width, pins, room)
        if len(rows) + len(below) < height:
            rows.append(())
        return at_most(rows + below, height)

    def _list_rows(self, width: int, pins: bool, room: int) -> list[Row]:
        """The headings, and as many options round the highlighted one as there is room for."""
        count = len(self.options)
        shown = window(self.index - max(0, room - 2), room, count)
        more = ""
        if shown.start > 0:
            more += "▲"
        if shown.stop < count:
            more += "▼"
        heading = Span(headings(self.view, pins), "dim")
        top = spread(row(Span(more, "key", Do.DOWN)), row(heading), width)
        return [top, *(self._option_row(n, width, pins) for n in shown)]

    def _option_row(self, n: int, width: int, pins: bool) -> Row:
        option = self.options[n]
        digit = str(n + 1) if n < 9 else " "
        key = Span(f"{digit} ", "faint" if option.refusal else "key")
        label = Span(option.label, "faint" if option.refusal else "text")
        spans = spread(row(key, label), row(figures(self.view, option, pins)), width)
        spans = clickable(spans, Select(n))
        return highlighted(spans, width) if n == self.index else spans

    def plan(self) -> PlannedAction | None:
        if self.option.refusal:
            return None
        return self.plan_for(self.action, f"your {self._verb}")

    @property
    def _verb(self) -> str:
        return Fire.kind if isinstance(self.action, SpecialShot) else self.action.kind

    @property
    def _wakes_guards(self) -> bool:
        action = self.option.action
        shot = action.shot(self.view.me) if isinstance(action, SpecialShot) else action
        arm = firing_arm(self.view.me, shot.slot) if isinstance(shot, Fire) else None
        return bool(arm and arm.weapon.is_gun) and guards_would_hear(self.view)

    def prompt(self) -> Span:
        name = self.names.full[self.view.me.id]
        option = self.option
        if option.refusal:
            return Span(why_not(self.view, option), "bad")
        if volley := self.view.volley:
            left = wording.count(len(volley.slots), "attack")
            return Span(f"{name} has {left} left: choose a target, or hold fire.")
        order = f"{name}: {option.label} at {self.names.full[self.target.id]}"
        if self._wakes_guards:
            return Span(f"{order}. The noise will alert the guards.", "bad")
        if self.action == option.action:
            return Span(f"{order}.")
        if self.view.clocked:
            return Span(f"{order}, and keep at it until something changes.")
        return Span(f"{order}, one attack at a time.")

    def offers(self) -> Offers:
        if self.view.clocked:
            toggle = "Once only" if self.keep_or_split else "Keep at it"
        else:
            toggle = "No split" if self.keep_or_split else "Split"
        return [
            None if self.option.refusal else (Do.CONFIRM, self._verb.title()),
            (Do.NEXT, "Target"),
            (Do.DOWN, "Mode"),
            specials.offer(self.view, type(self.option.action)),
            (Do.EXTRAS, "Targets") if self._is_full_auto else None,
            (Do.ORDERS, toggle),
            (Do.END, "Hold") if self.view.volley else None,
            (Do.INSPECT, "Inspect"),
        ]
