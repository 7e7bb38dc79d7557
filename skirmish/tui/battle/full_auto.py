"""Planning full auto: its targets and, under percentile, the bullets for each."""

from dataclasses import replace

from skirmish import wording
from skirmish.board.squares import Square
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.choices import Preview, preview, refusal
from skirmish.rules.model.actions import Fire
from skirmish.rules.model.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.map_picture import draw_line_of_fire
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.kit.commands import Command, Do, Select
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import (
    Row,
    Span,
    at_most,
    clickable,
    flow,
    highlighted,
    row,
    spread,
    wrap,
)
from skirmish.tui.map.picture import Caption, Picture, area

_WHY_OTHERS = "The odds include stray bullets. In a group of three or more, anyone can be hit."


def mark_sweep(picture: Picture, view: View, fire: Fire) -> None:
    """Number the extra targets on the map."""
    for place, unit_id in enumerate(fire.others, 2):
        at = view.units[unit_id].at
        picture.pieces[at] = picture.pieces[at]._replace(badge=str(place))
        picture.footnotes.append(Caption(at, str(place), "harm"))


def lay_out_full_auto(back: Mode, fire: Fire) -> Mode:
    """The full-auto mode of the rules in play. `back` is the mode to return to."""
    counts_bullets = back.rules.FULL_AUTO_LIMITS.least_bullets
    if counts_bullets:
        return _WalkingFire(back, fire)
    return _AreaFire(back, fire)


class FullAuto(Mode):
    """The base of both full-auto modes: a list of enemies, each chosen or not."""

    def __init__(self, back: Mode, fire: Fire) -> None:
        super().__init__(back.view, back.cursor)
        self.back = back
        self.fire = fire
        self.limits = self.rules.FULL_AUTO_LIMITS
        unchosen = self._listed[len(self._chosen) :]
        self.current = unchosen[0] if unchosen else fire.target

    def _toggle_other(self) -> Mode | str:
        """Add or drop the current enemy, which is not the main target."""
        raise NotImplementedError

    @property
    def _so_far(self) -> Fire:
        """The attack to which any of the listed enemies could be added."""
        return self.fire

    @property
    def _chosen(self) -> list[int]:
        return [self.fire.target, *self.fire.others]

    @property
    def _listed(self) -> list[int]:
        """The ids of the chosen targets, and then of the enemies that could be added."""
        more = self.rules.extras(self.view, self.view.me, self._so_far) or []
        return list(dict.fromkeys(self._chosen + more))

    def handle_command(self, command: Command) -> Answer | None:
        match command:
            case Do.CONFIRM | Do.FIRE:
                return self.fire
            case Do.BACK:
                return self.back
            case Do.UP | Do.PREVIOUS | Do.DOWN | Do.NEXT:
                step = 1 if command in (Do.DOWN, Do.NEXT) else -1
                self.current = cycled(self._listed, self.current, step)
                return self
            case Do.EXTRAS | Do.END:
                return self._toggle()
            case Select(unit_id):
                # A chosen target takes two clicks to drop, since the first is to set its bullets.
                only_selects = unit_id != self.current and unit_id in self._chosen
                self.current = unit_id
                return self if only_selects else self._toggle()
        return None

    def _toggle(self) -> Mode | str:
        if self.current == self.fire.target:
            return "That is the main target."
        return self._toggle_other()

    def _amend(self, others: tuple[int, ...], bullets: tuple[int, ...] = ()) -> Mode | str:
        fire = replace(self.fire, others=others, bullets=bullets)
        if refused := refusal(self.view, fire):
            return refused.value
        self.fire = fire
        return self

    def point(self, square: Square) -> None:
        """Moving the mouse does nothing: only a click changes the targets."""

    def click(self, square: Square) -> Answer | None:
        unit = self.view.unit_at(square)
        if unit and unit.id in self._listed:
            return self.handle_command(Select(unit.id))
        return self

    def follow(self) -> list[Square]:
        return [self.view.me.at, self.view.units[self.current].at]

    def paint(self, picture: Picture) -> None:
        view = self.view
        targets = [self._so_far.target, *self._so_far.others]
        center = view.units[targets[-1]].at
        picture.cursor = view.units[self.current].at
        picture.tints.append(area(view.board.grid.within(center, NEARBY_FEET)))
        for unit_id in self._chosen:
            draw_line_of_fire(picture, view.me.at, view.units[unit_id].at)
        mark_sweep(picture, view, self.fire)

    def panel(self, width: int, height: int) -> list[Row]:
        shown = preview(self.view, self.fire)
        rounds = wording.count(shown.odds.rounds, "round")
        rows = [spread(row(Span("Full auto", "title")), row(rounds), width)]
        for unit_id in self._listed:
            rows += self._target_rows(unit_id, shown, width)
        return at_most(rows + self._risk_rows(shown, width), height)

    def _target_rows(self, unit_id: int, shown: Preview, width: int, count: str = "") -> list[Row]:
        unit = self.view.units[unit_id]
        box = "[ ] "
        if unit_id in self._chosen:
            box = f"[{self._chosen.index(unit_id) + 1}] "
        short = panels.short_name(self.names, unit, width - len(box + count) - 1)
        name = row(Span(box, "key"), Span(short, unit.side))
        spans = clickable(spread(name, row(count), width), Select(unit_id))
        return [highlighted(spans, width) if unit_id == self.current else spans]

    def _risk_rows(self, shown: Preview, width: int) -> list[Row]:
        rows = panels.risk_rows(self.view, self.names, shown.risks, width)
        return rows + panels.pin_rows(self.view, shown.risks, width)

    def plan(self) -> PlannedAction | None:
        return self.plan_for(self.fire, "your fire")

    def offers(self) -> Offers:
        return [(Do.CONFIRM, "Fire"), (Do.DOWN, "Next"), (Do.EXTRAS, "Add or drop")]


class _AreaFire(FullAuto):
    """Under d20, every attack also covers the same few enemies near its target."""

    @property
    def _so_far(self) -> Fire:
        """The whole area is listed, so that one enemy can be traded for another."""
        return replace(self.fire, others=())

    def _toggle_other(self) -> Mode | str:
        others = self.fire.others
        if self.current in others:
            return self._amend(tuple(each for each in others if each != self.current))
        added = (*others, self.current)
        return self._amend(added[-self.limits.most_others :])  # The oldest makes room, if need be.

    def prompt(self) -> Span:
        return Span("Each attack can also hit two more enemies within 10' of its target.")


class _WalkingFire(FullAuto):
    """Under percentile, the fire moves from one enemy to the next, with set bullets for each."""

    @property
    def _bullets(self) -> tuple[int, ...]:
        """How many bullets go at each chosen target."""
        return self.fire.bullets or (self.limits.least_bullets,) * len(self._chosen)

    def handle_command(self, command: Command) -> Answer | None:
        if command not in (Do.MORE, Do.RIGHT, Do.FEWER, Do.LEFT):
            return super().handle_command(command)
        if self.current not in self._chosen:
            return self._toggle()
        bullets = list(self._bullets)
        change = 1 if command in (Do.MORE, Do.RIGHT) else -1
        bullets[self._chosen.index(self.current)] += change
        return self._amend(self.fire.others, tuple(bullets))

    def _toggle_other(self) -> Mode | str:
        others = self.fire.others
        if self.current in others:  # The targets after it are dropped too.
            kept = others.index(self.current)
            return self._amend(others[:kept], self._bullets[: kept + 1])
        return self._amend((*others, self.current), (*self._bullets, self.limits.least_bullets))

    def _target_rows(self, unit_id: int, shown: Preview, width: int, count: str = "") -> list[Row]:
        if unit_id in self._chosen:
            count = f"{self._bullets[self._chosen.index(unit_id)]} bullets"
        if unit_id == self._chosen[-1]:
            count += f" +{self.limits.lag}"
        percents = []  # One for each bullet.
        for chance in shown.odds.chances:
            if chance.target == unit_id:
                percents += [f"{faces}%" for faces in chance.faces]
        below = [row("    ", *each) for each in flow(percents, width - 4, "dim")]
        return super()._target_rows(unit_id, shown, width, count) + below

    def _risk_rows(self, shown: Preview, width: int) -> list[Row]:
        why = wrap(_WHY_OTHERS, width, "dim") if len(shown.risks) > 1 else []
        return super()._risk_rows(shown, width) + why

    def prompt(self) -> Span:
        lag = self.limits.lag
        return Span(f"Add targets within 10' of the last. {lag} extra bullets go at the end.")

    def offers(self) -> Offers:
        return [*super().offers(), (Do.MORE, "More"), (Do.FEWER, "Fewer")]
