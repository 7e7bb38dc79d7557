"""After a battle: who won, what each unit did, and what next."""

from collections import Counter
from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import clamp
from textual.message import Message

from skirmish import wording
from skirmish.content.lessons import LESSONS, Lesson, lesson_on
from skirmish.content.rules_names import rules_in_words
from skirmish.match.battle_stats import battle_stats
from skirmish.match.game import HUMAN, Game, NewBattle, with_new_dice
from skirmish.match.grades import Grade, grade
from skirmish.match.series import score_in_words
from skirmish.narration import labels
from skirmish.narration.names import names_in
from skirmish.rules.deployment import arranged
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import OTHER, SIDES, Side, Unit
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
_HEADINGS = "health   shots   hits  expected   luck  damage  downed"


class ResultScreen(BaseScreen[None]):
    class CampaignWanted(Message):
        """The player has chosen to go on from the lessons to a campaign."""

    class RematchWanted(Message):
        """Two players at this keyboard want to go on to the lobby."""

        def __init__(self, game: Game) -> None:
            super().__init__()
            self.game = game

    KEYS = {
        **COMMON,
        Do.REMATCH: KeyBinding(("r",), "Play this battle again"),
        Do.SWAP: KeyBinding(("s",), "Play it again as the other side"),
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
        """Whether one person played against the AI."""
        lesson = lesson_on(game.match.setup.field)
        self._next_battle = _lesson_after(lesson)
        self._leads_to_campaign = lesson is LESSONS[-1]
        self._header = Bar()
        self._pager = Pager(self._rows)
        self._keys = KeyBar()

    def parts(self) -> ComposeResult:
        yield from (self._header, self._pager, self._keys)

    def handle_command(self, command: Command) -> None:
        players = self._game.players
        if command == Do.REPLAY:
            self._watch(self._game)
        elif not self._play:
            self._pager.steer(command)
            super().handle_command(Do.BACK if command == Do.CONFIRM else command)
        elif command == Do.CONFIRM and self._next_battle:
            self.dismiss()
            self._play(NewBattle(self._next_battle, {"blue": HUMAN, "red": "recruit"}))
        elif command == Do.CONFIRM and self._leads_to_campaign:
            self.dismiss()
            self.app.post_message(self.CampaignWanted())
        elif command == Do.REMATCH and self._game.is_between_two:
            self.dismiss()
            self.app.post_message(self.RematchWanted(self._game))
        elif command == Do.REMATCH and self._solo:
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
            if players[side] != HUMAN:  # The AI goes back to its usual start squares.
                setup = arranged(setup, side)
        self._play(NewBattle(setup, players))

    def redraw(self) -> None:
        setup = self._game.match.setup
        title = row(
            Span(f" {setup.field.name}", "title"), Span(f"  {rules_in_words(setup)}", "dim")
        )
        seed = "" if setup.reseeds else f"seed {setup.seed} "
        self._header.show([spread(title, row(Span(seed, "dim")), self.size.width)])
        self._pager.redraw()
        self._keys.offer(self.keymap, *self.offers())

    def offers(self) -> tuple[Offers, Offers]:
        watch = Do.REPLAY, "Watch it again"
        if not self._play:
            return [(Do.CONFIRM, "To camp"), watch], [(Do.QUIT, "Quit")]
        offers = [
            (Do.CONFIRM, f"Next: {self._next_battle.field.name}") if self._next_battle else None,
            (Do.CONFIRM, "Next: a short campaign") if self._leads_to_campaign else None,
            (Do.REMATCH, "Rematch") if self._solo else None,
            (Do.REMATCH, "Rematch, with sides swapped") if self._game.is_between_two else None,
            (Do.SWAP, "Swap sides") if self._solo else None,
            watch,
        ]
        return offers, [(Do.BACK, "Menu"), (Do.QUIT, "Quit")]

    def _headline(self, winner: Side | None) -> Span:
        if winner is None:
            return Span("  A DRAW  ", "chosen")
        if not self._solo:
            wins = f"WINS AS {winner.upper()}" if self._game.series else "WINS"
            return Span(f"  {self._game.names[winner].upper()} {wins}  ", f"{winner}-unit")
        word = "VICTORY" if winner in self._game.humans else "DEFEAT"
        return Span(f"  {word}  ", f"{winner}-unit")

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
            *self._score_rows(width),
            *(centered(row(Span(self._fates(side), side)), width) for side in SIDES),
            *self._story(match.outcome.winner, width),
            (),
            row(Span(_HEADINGS.rjust(width), "dim")),
            *(self._unit_row(unit, width) for unit in self._stats.end.units.values()),
        ]
        chart_height = clamp(self._pager.size.height - len(rows) - 3, 2, 8)
        rows += [(), *self._charts(width, chart_height)]
        margin = " " * ((room - width) // 2 + 1)
        return [row(margin, *each) for each in rows]

    def _score_rows(self, width: int) -> list[Row]:
        if not self._game.series:
            return []
        return [
            centered(row(Span(f"The match: {score_in_words(self._game.score)}", "title")), width)
        ]

    def _player_of(self, side: Side) -> str:
        return wording.player_title(side, self._game.names[side])

    def _story(self, winner: Side | None, width: int) -> list[Row]:
        """The ending, the grade, and how the mission's own objectives came out."""
        match = self._game.match
        rows = list[Row]()
        ending = match.setup.mission.story(winner).ending if winner else ""
        ours = self._stats.end.required(winner) if winner else []
        if ending and not any(each.status == "failed" for each in ours):
            rows += [(), *wrap(ending, width, "title")]
        if match.setup.mission.objectives:
            rows += self._objective_rows(width)
        is_graded = self._solo and self._play and not self._next_battle
        if is_graded and winner in self._game.humans:
            rows += [(), *wrap(_grade_in_words(grade(match.view(winner))), width, "strong")]
        return rows

    def _objective_rows(self, width: int) -> list[Row]:
        """A lone player's objectives, or else each side's under its name."""
        sides = self._game.humans if self._solo else SIDES
        rows = list[Row]()
        for side in sides:
            if listed := objective_rows(self._stats.end, side, width):
                rows.append(())
                if not self._solo:
                    rows.append(row(Span(self._player_of(side), side)))
                rows += listed
        return rows

    def _fates(self, side: Side) -> str:
        units = self._stats.end.units.values()
        fates = Counter(self._fate(unit) for unit in units if unit.side == side)
        counts = ", ".join(f"{n} {fate}" for fate, n in fates.most_common())
        return f"{self._player_of(side)}: {counts}"

    def _fate(self, unit: Unit) -> str:
        is_soldier = unit.side == "blue" and self._solo and not self._play
        if is_soldier and unit.is_given_up(self._stats.end.time):  # The camp tells if they live.
            return "missing"
        return unit.fate or "standing"

    def _unit_row(self, unit: Unit, width: int) -> Row:
        stats = self._stats.stats[unit.id]
        health = f"{unit.hp}/{unit.max_hp}" if unit.standing else self._fate(unit)
        name_width = width - len(_HEADINGS) - 4  # The tag and a long fate each take two more.
        name = short_name(self._names, unit, name_width - 1)
        return row(
            Span(self._names.tags[unit.id], f"{unit.side}-unit"),
            Span(fit(f" {name}", name_width), unit.side),
            Span(f"{health:>8}", "text" if unit.standing else "dim"),
            f"{stats.shots:>8}{stats.hits:>7}{stats.expected:>10.1f}",
            Span(f"{stats.luck:>+z7.1f}", _luck_role(stats.luck)),
            f"{stats.damage:>8}{stats.felled:>8}",
        )

    def _charts(self, width: int, height: int) -> list[Row]:
        half = (width - 4) // 2
        blue = self._chart("blue", half, height)
        red = self._chart("red", half, height)
        return [row(*left, "    ", *right) for left, right in zip(blue, red, strict=True)]

    def _chart(self, side: Side, width: int, height: int) -> list[Row]:
        shares = self._stats.strengths[side]
        bars = []  # Each bar's height, in eighths of a row.
        for x in range(width):
            moment = round(x * (len(shares) - 1) / (width - 1))
            bars.append(round(8 * height * shares[moment]))
        rows = [rule(width, f"{self._game.names[side]}'s strength over time")]
        for level in reversed(range(height)):
            text = "".join(_BARS[clamp(bar - 8 * level, 0, 8)] for bar in bars)
            rows.append(row(Span(text, side)))
        return rows


def _grade_in_words(grade: Grade) -> str:
    text = (
        f"Grade {grade.letter}: you lost {grade.lost} of your {wording.count(grade.units, 'unit')}"
    )
    if grade.options:
        text += (
            f", and met {grade.options_met} of {wording.count(grade.options, 'optional objective')}"
        )
    return text + ("." if grade.light_losses else ". For an A, lose no more than a third.")


def _lesson_after(lesson: Lesson | None) -> Setup | None:
    later = LESSONS[LESSONS.index(lesson) + 1 :] if lesson else ()
    return later[0].setup() if later else None


def _luck_role(luck: float) -> str:
    """Less than one hit either way is nothing to remark on."""
    if abs(luck) < 1:
        return "dim"
    return "good" if luck > 0 else "bad"
