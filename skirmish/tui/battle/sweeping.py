"""Laying out full auto: which enemies it takes in and, on the clock, the bullets for each."""

from dataclasses import replace

from skirmish.board.squares import Square
from skirmish.narration import words
from skirmish.rules.actions import Fire
from skirmish.rules.choices import preview, refusal
from skirmish.rules.d20.legality import MOST_EXTRAS
from skirmish.rules.percentile.modes import LAG, LEAST_BULLETS, ordered_bullets
from skirmish.rules.targeting import NEARBY_FEET
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.scenery import draw_line_of_fire
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, area
from skirmish.tui.keys import beside
from skirmish.tui.text import Row, Span, at_most, clickable, flow, highlighted, row, spread, wrap
from skirmish.tui.widgets.keybar import Offers

_WHY_OTHERS = "Hit counts stray bullets, and those shared out where three or more units touch."


def mark_sweep(picture: Picture, view: View, fire: Fire) -> None:
    """Number the extra targets on the map."""
    for place, number in enumerate(fire.others, 2):
        at = view.units[number].at
        picture.pieces[at] = picture.pieces[at]._replace(badge=str(place))


class Sweeping(Mode):
    def __init__(self, back: Mode, fire: Fire) -> None:
        super().__init__(back.view, back.roster, back.cursor)
        self.back = back
        self.fire = fire
        self.current = self._candidates[0] if self._candidates else fire.target

    @property
    def _chosen(self) -> list[int]:
        return [self.fire.target, *self.fire.others]

    @property
    def _candidates(self) -> list[int]:
        """In rounds the whole area is listed, so that one target can be traded for another."""
        fire = self.fire if self.rules.CLOCKED else replace(self.fire, others=())
        return [
            each
            for each in self.rules.extras(self.view, self.view.me, fire) or ()
            if each not in self._chosen
        ]

    @property
    def _listed(self) -> list[int]:
        return self._chosen + self._candidates

    def obey(self, command: str) -> Answer | None:
        match command.split():
            case ["confirm" | "fire"]:
                return self.fire
            case ["back"]:
                return self.back
            case ["up" | "previous" | "down" | "next" as way]:
                step = 1 if way in ("down", "next") else -1
                self.current = beside(self._listed, self.current, step)
                return self
            case ["extras" | "end"]:
                return self._toggle()
            case ["option", number]:
                was, self.current = self.current, int(number)
                # A chosen target takes two clicks to drop, since the first is to set its bullets.
                only_picks = self.current != was and self.current in self._chosen
                return self if only_picks else self._toggle()
            case ["more" | "right" | "fewer" | "left" as way] if self.rules.CLOCKED:
                return self._recount(1 if way in ("more", "right") else -1)
        return None

    def _toggle(self) -> Mode | str:
        others, current = self.fire.others, self.current
        if current == self.fire.target:
            return "That is the main target."
        if not self.rules.CLOCKED:
            if current in others:
                return self._amend(tuple(each for each in others if each != current))
            return self._amend((*others, current)[-MOST_EXTRAS:])
        bullets = ordered_bullets(self.fire)
        if current in others:  # The fire walks from each target to the next, so the rest go too.
            kept = others.index(current)
            return self._amend(others[:kept], bullets[: kept + 1])
        return self._amend((*others, current), (*bullets, LEAST_BULLETS))

    def _recount(self, change: int) -> Mode | str:
        if self.current not in self._chosen:
            return self._toggle()
        bullets = list(ordered_bullets(self.fire))
        bullets[self._chosen.index(self.current)] += change
        return self._amend(self.fire.others, tuple(bullets))

    def _amend(self, others: tuple[int, ...], bullets: tuple[int, ...] = ()) -> Mode | str:
        fire = replace(self.fire, others=others, bullets=bullets)
        if refused := refusal(self.view, fire):
            return refused.value
        self.fire = fire
        return self

    def point(self, square: Square) -> None:
        """Only a click changes the order."""

    def click(self, square: Square) -> Answer | None:
        unit = self.view.unit_at(square)
        return self.obey(f"option {unit.id}") if unit and unit.id in self._listed else self

    def follow(self) -> list[Square]:
        return [self.view.me.at, self.view.units[self.current].at]

    def paint(self, picture: Picture) -> None:
        view = self.view
        center = view.units[self._chosen[-1] if self.rules.CLOCKED else self.fire.target].at
        picture.cursor = view.units[self.current].at
        picture.washes.append(area(view.board.grid.within(center, NEARBY_FEET)))
        for number in self._chosen:
            draw_line_of_fire(picture, view.me.at, view.units[number].at)
        mark_sweep(picture, view, self.fire)

    def panel(self, width: int, height: int) -> list[Row]:
        shown = preview(self.view, self.fire)
        bullets = {chance.target: chance.faces for chance in shown.odds.chances}
        rounds = words.count(shown.odds.rounds, "round")
        rows = [spread(row(Span("Full auto", "title")), row(rounds), width)]
        for number in self._listed:
            rows.append(self._target_row(number, width))
            if self.rules.CLOCKED and number in bullets:
                chances = flow([f"{n}%" for n in bullets[number]], width - 4, "dim")
                rows += [row("    ", *each) for each in chances]
        rows += panels.risk_rows(self.view, self.roster, shown.risks, width)
        if self.rules.CLOCKED and len(shown.risks) > 1:
            rows += wrap(_WHY_OTHERS, width, "dim")
        return at_most(rows, height)

    def _target_row(self, number: int, width: int) -> Row:
        chosen, unit = number in self._chosen, self.view.units[number]
        box = f"[{self._chosen.index(number) + 1 if chosen else ' '}] "
        count = ""
        if chosen and self.rules.CLOCKED:
            count = f"{ordered_bullets(self.fire)[self._chosen.index(number)]} bullets"
            if number == self._chosen[-1]:
                count += f" +{LAG}"
        short = panels.short_name(self.roster, unit, width - len(box + count) - 1)
        name = row(Span(box, "key"), Span(short, unit.side))
        spans = clickable(spread(name, row(count), width), f"option {number}")
        return highlighted(spans, width) if number == self.current else spans

    def plan(self) -> Plan | None:
        return self.plan_for(self.fire, "your fire")

    def prompt(self) -> Span:
        if self.rules.CLOCKED:
            return Span(
                f"The fire can walk 10' from each target. {LAG} more bullets go before it stops."
            )
        return Span("Each attack also takes in up to two enemies within 10' of its target.")

    def offers(self) -> Offers:
        counts = [("more", "More"), ("fewer", "Fewer")] if self.rules.CLOCKED else []
        return [("confirm", "Fire"), ("down", "Next"), ("extras", "Add or drop"), *counts]
