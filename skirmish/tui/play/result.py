"""After a battle: who won, what each unit did, and what next."""

from collections import Counter
from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import clamp

from skirmish import wording
from skirmish.content.lessons import LESSONS, Lesson, lesson_on
from skirmish.content.library import prepare
from skirmish.match.battle_stats import battle_stats
from skirmish.match.game import HUMAN, Game, NewBattle, with_new_dice
from skirmish.match.grades import Grade, grade
from skirmish.narration import labels
from skirmish.narration.names import names_in
from skirmish.rules.deployment import arranged
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit
from skirmish.seeds import secret_seed
from skirmish.tui.battle.panels import objective_rows, short_name
from skirmish.tui.kit.canvas import Bar
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import KeyBar, Offers
from skirmish.tui.kit.keys import COMMON, KeyBinding
from skirmish.tui.kit.menu import Pager
from skirmish.tui.kit.screen import BaseScreen
from skirmish.tui.kit.text import Row, Span, centered, fit, row, rule, spread, wrap

_BARS = " ▁▂▃▄▅▆▇█"
_WIDEST = 100
_HEADINGS = "health   shots   hits  expected   luck  damage  felled"


class ResultScreen(BaseScreen[None]):
    KEYS = {
        **COMMON,
        Do.REMATCH: KeyBinding(("r",), "The same battle, with new dice"),
        Do.SWAP: KeyBinding(("s",), "The same battle, from the other side"),
        Do.REPLAY: KeyBinding(("w",), "Watch it again"),
    }

    def __init__(
        self, game: Game, play: Callable[[NewBattle], None] | None, watch: Callable[[Game], None]
    ) -> None:
        """With no `play` it is a campaign's battle, which leads only back to camp."""
        super().__init__()
        self._game = game
        self._play = play
        self._watch = watch
        self._stats = battle_stats(game.match)
        self._names = names_in(self._stats.end)
        self._solo = len(self._game.humans) == 1
        self._next = _after_lesson(lesson_on(game.match.setup.field))
        self._header, self._pager, self._keys = Bar(), Pager(self._rows), KeyBar()

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._keys)

    def handle_command(self, command: Command) -> None:
        players = self._game.players
        if command == Do.REPLAY:
            self._watch(self._game)
        elif not self._play:
            self._pager.steer(command)
            super().handle_command(Do.BACK if command == Do.CONFIRM else command)
        elif command == Do.CONFIRM and self._next:
            self.dismiss()
            self._play(NewBattle(self._next, {"blue": HUMAN, "red": "recruit"}))
        elif command == Do.REMATCH and self._game.humans:
            self._play_again(players)
        elif command == Do.SWAP and self._solo:
            self._play_again({side: players[OTHER[side]] for side in SIDES})
        else:
            self._pager.steer(command)
            super().handle_command(command)

    def _play_again(self, players: dict[Side, str]) -> None:
        assert self._play
        self.dismiss()
        setup = with_new_dice(self._game.match.setup)
        for side in SIDES:
            setup = setup if players[side] == HUMAN else arranged(setup, side)
        self._play(NewBattle(setup, players))

    def redraw(self) -> None:
        setup = self._game.match.setup
        title = row(Span(f" {setup.field.name}", "title"), Span(f"  {setup.rules}", "dim"))
        seed = "" if setup.reseeds else f"seed {setup.seed} "
        self._header.show([spread(title, row(Span(seed, "dim")), self.size.width)])
        self._pager.redraw()
        self._keys.offer(self.keymap, *self.offers())

    def offers(self) -> tuple[Offers, Offers]:
        offers = [
            (Do.CONFIRM, f"Next: {self._next.field.name}") if self._next else None,
            (Do.REMATCH, "Rematch") if self._game.humans else None,
            (Do.SWAP, "Swap sides") if self._solo else None,
            (Do.REPLAY, "Watch it again"),
        ]
        if self._play:
            return offers, [(Do.BACK, "Menu"), (Do.QUIT, "Quit")]
        return [(Do.CONFIRM, "To camp"), offers[-1]], [(Do.QUIT, "Quit")]

    def _headline(self, winner: Side | None) -> Span:
        if self._next:
            return Span("  END OF THE LESSON  ", "chosen")
        if winner is None:
            return Span("  A DRAW  ", "chosen")
        if not self._solo:
            return Span(f"  {winner.upper()} WINS  ", f"{winner}-unit")
        return Span(
            "  VICTORY  " if winner in self._game.humans else "  DEFEAT  ", f"{winner}-unit"
        )

    def _rows(self, room: int) -> list[Row]:
        match = self._game.match
        width = min(room, _WIDEST) - 2
        assert match.outcome
        when = labels.moment(match.setup.rules, match.time)
        ending = f"{labels.verdict(match.outcome).removesuffix('.')} ({when})."
        rows = [
            (),
            centered(row(self._headline(match.outcome.winner)), width),
            centered(row(ending), width),
            *(centered(row(Span(self._toll(side), side)), width) for side in SIDES),
            *self._story(match.outcome.winner, width),
            (),
            row(Span(_HEADINGS.rjust(width), "dim")),
            *(self._unit_row(unit, width) for unit in self._stats.end.units.values()),
        ]
        tall = clamp(self._pager.size.height - len(rows) - 3, 2, 8)
        rows += [(), *self._charts(width, tall)]
        return [row(" " * ((room - width) // 2 + 1), *each) for each in rows]

    def _story(self, winner: Side | None, width: int) -> list[Row]:
        """The ending, the grade, and how the mission's own objectives came out."""
        match = self._game.match
        rows = list[Row]()
        if winner and (ending := match.setup.mission.story(winner).ending):
            rows += [(), *wrap(ending, width, "title")]
        for side in SIDES if match.setup.mission.objectives else ():
            if (side in self._game.humans or not self._solo) and (
                listed := objective_rows(self._stats.end, side, width)
            ):
                rows += [(), *[row(Span(side.title(), side))] * (not self._solo), *listed]
        if self._solo and winner in self._game.humans and self._play and not self._next:
            rows += [(), *wrap(_in_words(grade(match.view(winner))), width, "strong")]
        return rows

    def _toll(self, side: Side) -> str:
        units = self._stats.end.units.values()
        fates = Counter(unit.fate or "standing" for unit in units if unit.side == side)
        return f"{side.title()}: {', '.join(f'{n} {fate}' for fate, n in fates.most_common())}"

    def _unit_row(self, unit: Unit, width: int) -> Row:
        stats = self._stats.stats[unit.id]
        health = f"{unit.hp}/{unit.max_hp}" if unit.standing else unit.fate
        return row(
            Span(self._names.tags[unit.id], f"{unit.side}-unit"),
            Span(fit(f" {short_name(self._names, unit, width - 59)}", width - 58), unit.side),
            Span(f"{health:>8}", "text" if unit.standing else "dim"),
            f"{stats.shots:>8}{stats.hits:>7}{stats.expected:>10.1f}",
            Span(f"{stats.luck:>+z7.1f}", _luck_role(stats.luck)),
            f"{stats.damage:>8}{stats.felled:>8}",
        )

    def _charts(self, width: int, height: int) -> list[Row]:
        each = (width - 4) // 2
        blue, red = (self._chart(side, each, height) for side in SIDES)
        return [row(*left, "    ", *right) for left, right in zip(blue, red, strict=True)]

    def _chart(self, side: Side, width: int, height: int) -> list[Row]:
        shares = self._stats.strengths[side]
        eighths = [
            round(8 * height * shares[round(x * (len(shares) - 1) / (width - 1))])
            for x in range(width)
        ]
        bars = [
            row(Span("".join(_BARS[clamp(each - 8 * level, 0, 8)] for each in eighths), side))
            for level in reversed(range(height))
        ]
        return [rule(width, f"{side.title()}'s strength over time"), *bars]


def _in_words(grade: Grade) -> str:
    text = f"Grade {grade.letter}: you lost {grade.lost} of {grade.units}"
    if grade.options:
        text += (
            f", and met {grade.options_met} of {wording.count(grade.options, 'optional objective')}"
        )
    return text + ("." if grade.light_losses else ". An A takes losing a third or fewer.")


def _after_lesson(lesson: Lesson | None) -> Setup | None:
    """The battle that a lesson leads on to: the next lesson, and then the default battle."""
    if lesson is None:
        return None
    later = LESSONS[LESSONS.index(lesson) + 1 :]
    return later[0].setup() if later else prepare(seed=secret_seed())


def _luck_role(luck: float) -> str:
    """Less than one hit either way is nothing to remark on."""
    if abs(luck) < 1:
        return "dim"
    return "good" if luck > 0 else "bad"
