"""After a battle: who won, what each unit did, and what next."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.geometry import clamp

from skirmish.narration import words
from skirmish.narration.roster import Roster
from skirmish.narration.tally import tally
from skirmish.rules.units import OTHER, SIDES, Side, Unit
from skirmish.saves.game import Game, fresh_seed, new_game
from skirmish.tui.battle.panels import short_name
from skirmish.tui.keys import COMMON, Command
from skirmish.tui.screens.base import Base
from skirmish.tui.text import Row, Span, centered, fit, row, rule, spread
from skirmish.tui.widgets.keybar import KeyBar
from skirmish.tui.widgets.lines import Bar
from skirmish.tui.widgets.menu import Pager

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST = 100
_HEADINGS = "health   shots   hits  expected   luck  damage  felled"


class ResultScreen(Base[None]):
    KEYS = {
        **COMMON,
        "rematch": Command(("r",), "The same battle, with new dice"),
        "swap": Command(("s",), "The same battle, from the other side"),
        "replay": Command(("w",), "Watch it again"),
    }

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._tally, self._roster = tally(game.match), Roster(game.match.setup.units)
        self._solo = len(self._game.humans) == 1
        self._header, self._pager, self._keys = Bar(), Pager(self._rows), KeyBar()

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._keys)

    def obey(self, command: str) -> None:
        players = self._game.players
        if command == "replay":
            self.host.watch_replay(self._game)
        elif command == "rematch" and self._game.humans:
            self._play_again(players)
        elif command == "swap" and self._solo:
            self._play_again({side: players[OTHER[side]] for side in SIDES})
        else:
            self._pager.steer(command)
            super().obey(command)

    def _play_again(self, players: dict[Side, str]) -> None:
        self.dismiss()
        self.host.play(new_game(replace(self._game.match.setup, seed=fresh_seed()), players))

    def redraw(self) -> None:
        setup = self._game.match.setup
        title = row(Span(f" {setup.field.name}", "title"), Span(f"  {setup.rules}", "dim"))
        self._header.show([spread(title, row(Span(f"seed {setup.seed} ", "dim")), self.size.width)])
        self._pager.redraw()
        offers = [
            ("rematch", "Rematch") if self._game.humans else None,
            ("swap", "Swap sides") if self._solo else None,
            ("replay", "Watch it again"),
        ]
        self._keys.offer(self.keymap, offers, [("back", "Menu"), ("quit", "Quit")])

    def _headline(self, winner: Side | None) -> Span:
        if winner is None:
            return Span("  A DRAW  ", "chosen")
        if not self._solo:
            return Span(f"  {winner.upper()} WINS  ", f"{winner}-unit")
        return Span(
            "  VICTORY  " if winner in self._game.humans else "  DEFEAT  ", f"{winner}-unit"
        )

    def _rows(self, room: int) -> list[Row]:
        match, width = self._game.match, min(room, _WIDEST) - 2
        assert match.outcome
        when = words.moment(match.setup.rules, match.time)
        ending = f"{words.verdict(match.outcome).removesuffix('.')} ({when})."
        rows = [
            (),
            centered(row(self._headline(match.outcome.winner)), width),
            centered(row(ending), width),
            (),
            row(Span(_HEADINGS.rjust(width), "dim")),
            *(self._unit_row(unit, width) for unit in self._tally.end.units.values()),
        ]
        tall = clamp(self._pager.size.height - len(rows) - 3, 2, 8)
        rows += [(), *self._charts(width, tall)]
        return [row(" " * ((room - width) // 2 + 1), *each) for each in rows]

    def _unit_row(self, unit: Unit, width: int) -> Row:
        deeds = self._tally.deeds[unit.id]
        health = f"{unit.hp}/{unit.max_hp}" if unit.standing else "down"
        return row(
            Span(self._roster.tags[unit.id], f"{unit.side}-unit"),
            Span(fit(f" {short_name(self._roster, unit, width - 59)}", width - 58), unit.side),
            Span(f"{health:>8}", "text" if unit.standing else "dim"),
            f"{deeds.shots:>8}{deeds.hits:>7}{deeds.expected:>10.1f}",
            Span(f"{deeds.luck:>+z7.1f}", _luck_role(deeds.luck)),
            f"{deeds.damage:>8}{deeds.felled:>8}",
        )

    def _charts(self, width: int, height: int) -> list[Row]:
        each = (width - 4) // 2
        blue, red = (self._chart(side, each, height) for side in SIDES)
        return [row(*left, "    ", *right) for left, right in zip(blue, red, strict=True)]

    def _chart(self, side: Side, width: int, height: int) -> list[Row]:
        shares = self._tally.strengths[side]
        eighths = [
            round(8 * height * shares[round(x * (len(shares) - 1) / (width - 1))])
            for x in range(width)
        ]
        bars = [
            row(Span("".join(_BARS[clamp(each - 8 * level, 0, 8)] for each in eighths), side))
            for level in reversed(range(height))
        ]
        return [rule(width, f"{side.title()}'s strength over time"), *bars]


def _luck_role(luck: float) -> str:
    """Less than one hit either way is nothing to remark on."""
    if abs(luck) < 1:
        return "dim"
    return "good" if luck > 0 else "bad"
