"""Choosing where a grenade goes, with its burst and everyone at risk."""

from skirmish.board.squares import Square, feet
from skirmish.narration import words
from skirmish.narration.cards import stretches
from skirmish.narration.roster import Roster
from skirmish.rules.actions import Throw
from skirmish.rules.blast import footprint, wreckage
from skirmish.rules.choices import preview, refusal
from skirmish.rules.handling import grenades
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.scenery import draw_line_of_fire
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, area
from skirmish.tui.keys import beside
from skirmish.tui.text import Row, Span, row, spread, wrap
from skirmish.tui.widgets.keybar import Offers


class Throwing(Mode):
    cursor: Square

    def __init__(self, view: View, roster: Roster, slot: int, cursor: Square) -> None:
        super().__init__(view, roster, cursor)
        self.arm = view.me.arms[slot]
        self._kinds = [arm for arm in grenades(view.me) if arm.loaded]

    @property
    def action(self) -> Throw:
        return Throw(self.arm.slot, self.cursor)

    def obey(self, command: str) -> Answer | None:
        if command in ("confirm", "fire"):
            return self.action
        if command == "throw":
            self.arm = beside(self._kinds, self.arm, 1)
            return self
        if command in ("next", "previous"):
            squares = [enemy.at for enemy in self.view.enemies] or [self.cursor]
            if command == "previous":
                squares.reverse()
            self.cursor = beside(squares, self.cursor, 1)
            return self
        return super().obey(command)

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        draw_line_of_fire(picture, self.view.me.at, self.cursor)
        if not refusal(self.view, self.action):
            picture.washes.append(area(footprint(self.view.board, self.arm.weapon, self.cursor)))

    def panel(self, width: int, height: int) -> list[Row]:
        view, weapon = self.view, self.arm.weapon
        rows = [
            panels.name_row(self.roster, view.me, width),
            spread(row(weapon.name), row(words.supply(self.arm)), width),
            (),
        ]
        if refused := refusal(view, self.action):
            zones = stretches(view.rules, self.arm.gear)
            reach = f"It can be thrown {zones[0].near}' to {zones[-1].far}'." if zones else ""
            return rows + wrap(refused.value, width, "bad") + wrap(reach, width, "dim")
        shown = preview(view, self.action)
        rows.append(
            row(f"{feet(view.me.at, self.cursor)}': {words.hits(shown.odds.hit)} to land there")
        )
        rows += panels.reckoning_rows(words.reckoning(shown.odds.chances[0]), width)
        rows += wrap("A miss lands 5' or 10' off.", width, "dim")
        if wrecked := wreckage(view.board, weapon, self.cursor):
            rows += wrap(f"It would wreck {words.count(len(wrecked), 'square')}.", width, "dim")
        return rows + panels.risk_rows(view, self.roster, shown.risks, width)

    def plan(self) -> Plan | None:
        return None if refusal(self.view, self.action) else self.plan_for(self.action, "your throw")

    def prompt(self) -> Span:
        if refused := refusal(self.view, self.action):
            return Span(refused.value, "bad")
        return Span(f"Throw the {self.arm.weapon.name} here?")

    def offers(self) -> Offers:
        return [
            ("confirm", "Throw"),
            ("next", "Enemy"),
            ("throw", "Other grenade") if len(self._kinds) > 1 else None,
        ]
