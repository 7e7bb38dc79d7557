"""Choosing where a grenade goes, with its burst and everyone at risk."""

from skirmish.board.squares import Square, feet
from skirmish.narration import words
from skirmish.narration.cards import stretches
from skirmish.narration.roster import Roster
from skirmish.rules.actions import Action, Throw
from skirmish.rules.blast import footprint, wreckage
from skirmish.rules.choices import preview, refusal
from skirmish.rules.handling import grenades
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.scenery import draw_line_of_fire
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.text import Row, Span, flow, row, spread, wrap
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

    def obey(self, command: str) -> Mode | Action | str | None:
        if command in ("confirm", "fire"):
            return self.action
        if command == "throw":
            self.arm = self._kinds[(self._kinds.index(self.arm) + 1) % len(self._kinds)]
            return self
        if command in ("next", "previous"):
            squares = [enemy.at for enemy in self.view.enemies][
                :: 1 if command == "next" else -1
            ] or [self.cursor]
            after = squares.index(self.cursor) + 1 if self.cursor in squares else 0
            self.cursor = squares[after % len(squares)]
            return self
        return super().obey(command)

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        draw_line_of_fire(picture, self.view.me.at, self.cursor)
        if not refusal(self.view, self.action):
            picture.washes.append(
                Wash(footprint(self.view.board, self.arm.weapon, self.cursor), "area", "^")
            )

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
        rows += [
            each
            for terms in words.reckoning(shown.odds.chances[0])
            for each in flow(terms, width, "dim", 1)
        ]
        rows += wrap("A miss lands 5' or 10' off.", width, "dim")
        if wrecked := wreckage(view.board, weapon, self.cursor):
            rows += wrap(f"It would wreck {words.count(len(wrecked), 'square')}.", width, "dim")
        return rows + self._risk_rows(shown.risks, width)

    def plan(self) -> Plan | None:
        return (
            None if refusal(self.view, self.action) else self._plan_for(self.action, "your throw")
        )

    def prompt(self) -> Span:
        refused = refusal(self.view, self.action)
        return (
            Span(refused.value, "bad")
            if refused
            else Span(f"Throw the {self.arm.weapon.name} here?")
        )

    def offers(self) -> Offers:
        return [
            ("confirm", "Throw"),
            ("next", "Enemy"),
            *[("throw", "Other grenade")] * (len(self._kinds) > 1),
        ]
