"""Choosing whom to use an ability on, with a preview of what it would lead to."""

from skirmish import wording
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.specials.special_shot import SpecialShot
from skirmish.rules.choices import refusal
from skirmish.rules.model.view import View
from skirmish.tui.battle import panels, specials
from skirmish.tui.battle.ability_preview import AbilityPreview, Previewed, target_of
from skirmish.tui.battle.map_picture import draw_line_of_fire
from skirmish.tui.battle.mode import Answer, Mode
from skirmish.tui.battle.timeline import PlannedAction
from skirmish.tui.battle.unit_pieces import ghost_piece
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Row, Span, at_most, clickable, rule, wrap
from skirmish.tui.map.picture import Picture, Tint


def uses_of(view: View, kind: type[Previewed]) -> list[Previewed]:
    """The deciding unit's uses of an ability: the allowed, then the deadliest, then the nearest."""

    def rank(use: Previewed) -> tuple[bool, float, int]:
        target = target_of(view, use) or view.me
        is_refused = refusal(view, use) is not None
        drop = 0.0
        if isinstance(use, SpecialShot) and not is_refused:
            drop = use.risks(view, view.me)[0].drop
        return is_refused, -drop, feet(view.me.at, target.at)

    uses: list[Previewed] = [*kind.offers(view, view.me)]
    return sorted(uses, key=rank)


class Using(Mode):
    def __init__(self, view: View, use: Previewed) -> None:
        self.target = target_of(view, use)
        super().__init__(view, (self.target or view.me).at)
        self.use = use
        self._uses = uses_of(view, type(use))
        self._refused = refusal(view, use)
        self._preview = None if self._refused else AbilityPreview(view, use)

    def handle_command(self, command: Command) -> Answer | None:
        match command:
            case Do.CONFIRM:
                return self.use
            case Do.NEXT | Do.RIGHT | Do.DOWN:
                return Using(self.view, cycled(self._uses, self.use, 1))
            case Do.PREVIOUS | Do.LEFT | Do.UP:
                return Using(self.view, cycled(self._uses, self.use, -1))
        return None

    def point(self, square: Square) -> None:
        """The target stays put while the mouse crosses the map."""

    def click(self, square: Square) -> Answer | None:
        if square == self.cursor:
            return self.use
        for use in self._uses:
            if (target := target_of(self.view, use)) and target.at == square:
                return Using(self.view, use)
        return None

    def follow(self) -> list[Square]:
        return [self.view.me.at, *super().follow()]

    def ground(self) -> list[Tint]:
        return self._preview.tints if self._preview else []

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        target = self.target
        if target and target.opposes(self.view.me):
            draw_line_of_fire(picture, self.view.me.at, target.at)
        if target and self._preview and (at := self._preview.lands_at):
            picture.pieces[at] = ghost_piece(self.names, target)

    def panel(self, width: int, height: int) -> list[Row]:
        view = self.view
        rows = [panels.name_row(self.names, view.me, width), rule(width, self.use.name)]
        if self.target and self.target.id != view.me.id:
            rows.append(clickable(panels.name_row(self.names, self.target, width), Do.NEXT))
        if self._refused:
            rows += wrap(self._refused.value, width, "bad")
        for line in self._preview.lines if self._preview else ():
            rows += wrap(line.text, width, line.role)
        if self.target and self._preview and self._preview.lands_at:
            rows += wrap(f"() is where {self.names.full[self.target.id]} ends up.", width, "dim")
        rows += [(), *wrap(specials.about(view, self.use), width, "dim")]
        return at_most(rows, height)

    def plan(self) -> PlannedAction | None:
        return None if self._refused else self.plan_for(self.use, self.use.name.lower())

    def prompt(self) -> Span:
        if self._refused:
            return Span(self._refused.value, "bad")
        view = self.view
        timing = self.rules.timing(view, view.me, self.use)
        takes = f", in {wording.seconds(timing.lands)}" if timing else ""
        return Span(f"{self.use.label(view, view.me)}{takes}?")

    def offers(self) -> Offers:
        return [
            None if self._refused else (Do.CONFIRM, self.use.name),
            (Do.NEXT, "Target") if len(self._uses) > 1 else None,
            specials.offer(self.view, type(self.use)),
            (Do.INSPECT, "Inspect"),
        ]
