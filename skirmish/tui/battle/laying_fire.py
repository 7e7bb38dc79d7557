"""Choosing a square to suppress, or a place to lie in ambush for."""

from skirmish import wording
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities.suppress import (
    BARRAGE_FEET,
    BARRAGE_ROUNDS,
    SUPPRESSED_ROUNDS,
    Suppress,
    beaten_zone,
    square_to_suppress,
)
from skirmish.rules.abilities.watch import AMBUSH_FEET, Watch
from skirmish.rules.choices import preview
from skirmish.rules.model.units import OTHER
from skirmish.tui.battle import panels
from skirmish.tui.battle.on_the_way import watch_risk
from skirmish.tui.battle.outlook import watched_by
from skirmish.tui.battle.pointing import Pointing, with_markers
from skirmish.tui.kit.text import Row, at_most, wrap


class Suppressing(Pointing):
    verb = "Suppress"

    def at(self, square: Square) -> Suppress:
        """For a square around a corner, the unit fires at the nearest square that reaches it."""
        return Suppress(square_to_suppress(self.view.board, self.view.me, square) or square)

    def reach(self) -> Mask:
        return beaten_zone(self.view.board, self.at(self.cursor).at)

    def question(self) -> str:
        return "Fire here, to keep their heads down?"

    def panel(self, width: int, height: int) -> list[Row]:
        view = self.view
        rows = panels.unit_rows(view, self.names, view.me, width)
        lasts = SUPPRESSED_ROUNDS * self.rules.ROUND
        duration = wording.seconds(lasts) if view.clocked else f"{lasts} turns"
        about = f"Fires {BARRAGE_ROUNDS} rounds. It hits nobody, but may pin any enemy"
        rows += wrap(f"{about} within {BARRAGE_FEET}' for {duration}.", width)
        if not self.refused:
            risks = preview(with_markers(view), self.at(self.cursor)).risks
            risk_rows = panels.risk_rows(view, self.names, risks, width)
            if risk_rows:
                rows += risk_rows
            else:
                rows += wrap("No known enemy is close enough.", width, "dim")
            rows += panels.pin_rows(view, risks, width)
        return at_most(rows, height)


class Ambushing(Pointing):
    verb = "Ambush"

    def at(self, square: Square) -> Watch:
        return Watch(square)

    def reach(self) -> Mask:
        return watched_by(self.view, self.view.me._replace(watch_at=self.cursor))

    def question(self) -> str:
        return "Ambush an enemy who comes here?"

    def panel(self, width: int, height: int) -> list[Row]:
        view = self.view
        me = view.me
        rows = panels.unit_rows(view, self.names, me, width)
        about = f"The unit waits until an enemy moves within {AMBUSH_FEET}' of the cursor."
        rows += wrap(f"{about} Then it fires, fully aimed.", width)
        enemies = with_markers(view).standing(OTHER[view.side])
        if enemies and not self.refused and self.cursor != me.at:
            enemy = min(enemies, key=lambda each: feet(each.at, self.cursor))
            risk = watch_risk(view, me._replace(watch_at=self.cursor), enemy, self.cursor)
            if risk:
                odds = f"{wording.percent(risk.hit)} to hit, {wording.percent(risk.drop)} to drop"
                rows += wrap(f"If {self.names.full[enemy.id]} steps here: {odds}.", width, "good")
        return at_most(rows, height)
