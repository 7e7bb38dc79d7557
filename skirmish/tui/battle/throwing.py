"""Choosing where a grenade goes, with its burst and everyone at risk."""

from skirmish import wording
from skirmish.board.squares import Square, feet
from skirmish.narration import labels
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.choices import preview, refusal
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import footprint, wreckage
from skirmish.rules.ranges import ranges_of
from skirmish.rules.rulesets import RULESETS
from skirmish.tui.battle import panels
from skirmish.tui.battle.map_picture import draw_line_of_fire
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Row, Span, row, spread, wrap
from skirmish.tui.map.picture import Picture, area


class Throwing(Mode):
    cursor: Square

    def __init__(self, view: View, slot: int, cursor: Square) -> None:
        super().__init__(view, cursor)
        self.arm = view.me.arms[slot]
        self._kinds = [arm for arm in grenades(view.me) if arm.loaded]

    @property
    def action(self) -> Throw:
        return Throw(self.arm.slot, self.cursor)

    def handle_command(self, command: Command) -> Answer | None:
        if command in (Do.CONFIRM, Do.FIRE):
            return self.action
        if command == Do.THROW:
            self.arm = cycled(self._kinds, self.arm, 1)
            return self
        if command in (Do.NEXT, Do.PREVIOUS):
            squares = [enemy.at for enemy in self.view.enemies] or [self.cursor]
            if command == Do.PREVIOUS:
                squares.reverse()
            self.cursor = cycled(squares, self.cursor, 1)
            return self
        return super().handle_command(command)

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        draw_line_of_fire(picture, self.view.me.at, self.cursor)
        if not refusal(self.view, self.action):
            picture.tints.append(area(footprint(self.view.board, self.arm.weapon, self.cursor)))

    def panel(self, width: int, height: int) -> list[Row]:
        view, weapon = self.view, self.arm.weapon
        rows = [
            panels.name_row(self.names, view.me, width),
            spread(row(weapon.name), row(labels.supply(self.arm)), width),
            (),
        ]
        if refused := refusal(view, self.action):
            zones = ranges_of(self.arm.gear, RULESETS[view.rules].zone)
            reach = f"It can be thrown {zones[0].near}' to {zones[-1].far}'." if zones else ""
            return rows + wrap(refused.value, width, "bad") + wrap(reach, width, "dim")
        shown = preview(view, self.action)
        rows.append(
            row(f"{feet(view.me.at, self.cursor)}': {labels.hits(shown.odds.hit)} to land there")
        )
        rows += panels.reckoning_rows(labels.reckoning(shown.odds.chances[0]), width)
        rows += wrap("A miss lands 5' or 10' off.", width, "dim")
        if wrecked := wreckage(view.board, weapon, self.cursor):
            rows += wrap(f"It would wreck {wording.count(len(wrecked), 'square')}.", width, "dim")
        return rows + panels.risk_rows(view, self.names, shown.risks, width)

    def plan(self) -> PlannedAction | None:
        return None if refusal(self.view, self.action) else self.plan_for(self.action, "your throw")

    def prompt(self) -> Span:
        if refused := refusal(self.view, self.action):
            return Span(refused.value, "bad")
        return Span(f"Throw the {self.arm.weapon.name} here?")

    def offers(self) -> Offers:
        return [
            (Do.CONFIRM, "Throw"),
            (Do.NEXT, "Enemy"),
            (Do.THROW, "Other grenade") if len(self._kinds) > 1 else None,
        ]
