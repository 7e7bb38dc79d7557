"""Choosing a target and a way to attack it, with the odds of each side by side."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from skirmish.board.cover import cover
from skirmish.board.sight import obstacle, sees
from skirmish.board.squares import Square, feet
from skirmish.narration import words
from skirmish.narration.roster import Roster
from skirmish.rules.actions import Action, Aim, Fire, Strike
from skirmish.rules.blast import footprint
from skirmish.rules.choices import Preview, legal_attacks, preview, refusal
from skirmish.rules.handling import firing_arm
from skirmish.rules.refusals import Refusal
from skirmish.rules.targeting import NEARBY_FEET
from skirmish.rules.units import Unit
from skirmish.rules.view import View
from skirmish.tui.battle import panels
from skirmish.tui.battle.appraisal import best_shot
from skirmish.tui.battle.mode import Mode
from skirmish.tui.battle.scenery import draw_line_of_fire
from skirmish.tui.battle.sweeping import Sweeping, mark_sweep
from skirmish.tui.battle.timeline import Plan
from skirmish.tui.drawing.picture import Picture, Wash
from skirmish.tui.text import Row, Span, at_most, clickable, flow, highlighted, row, spread, wrap
from skirmish.tui.widgets.keybar import Offers


class Option(NamedTuple):
    action: Fire | Strike | Aim
    refusal: Refusal | None
    preview: Preview | None


def targets(view: View) -> list[Unit]:
    """The seen enemies: those that the deciding unit can attack first, and the nearest first."""
    me = view.me
    return sorted(
        view.enemies,
        key=lambda each: (
            not (sees(view.board, me.at, each.at) and legal_attacks(view, me, each)),
            feet(me.at, each.at),
        ),
    )


class Targeting(Mode):
    def __init__(
        self, view: View, roster: Roster, target: Unit, like: "Targeting | None" = None
    ) -> None:
        """`like` is the choice made for another target, which is kept if it suits this one."""
        super().__init__(view, roster, target.at)
        self.target = target
        self.options = self._options()
        self.standing: bool = like.standing if like else self.rules.CLOCKED
        """On the clock, keep firing; in rounds, split the attacks among targets."""
        self.index = self._like(like) if like else self._best()

    def _options(self) -> list[Option]:
        view, options = self.view, []
        for attack in self.rules.attacks(view, view.me, self.target):
            refused = refusal(view, attack)
            options.append(Option(attack, refused, None if refused else preview(view, attack)))
        options = [each for each in options if not self._needless_hurry(each)]
        aim = Aim(self.target.id)
        return options if view.volley else [*options, Option(aim, refusal(view, aim), None)]

    def _needless_hurry(self, option: Option) -> bool:
        """A hurried reload is only listed where the rounds in the gun would not do."""
        if not (isinstance(option.action, Fire) and option.action.hurried):
            return False
        main = self.view.me.main
        return main is not None and main.loaded >= (
            option.preview.odds.rounds if option.preview else 1
        )

    def _best(self) -> int:
        best = best_shot(self.view, self.view.me, self.target)
        wanted = (n for n, each in enumerate(self.options) if best and each.action == best.attack)
        return next(wanted, 0)

    def _like(self, other: "Targeting") -> int:
        name = self._label(other.option)
        same = (
            n
            for n, each in enumerate(self.options)
            if self._label(each) == name and not each.refusal
        )
        return next(same, self._best())

    def _label(self, option: Option) -> str:
        return words.label(self.view, self.view.me, option.action)

    @property
    def option(self) -> Option:
        return self.options[self.index]

    @property
    def action(self) -> Fire | Strike | Aim:
        action = self.option.action
        if isinstance(action, Aim) or not self.standing:
            return action
        if self.rules.CLOCKED:
            return replace(action, keep=True)
        return replace(action, split=True) if isinstance(action, Fire) else action

    def choose(self, action: Action) -> None:
        """Highlight the option that a hint stands for."""
        name = words.label(self.view, self.view.me, action)
        self.index = next(
            (n for n, each in enumerate(self.options) if self._label(each) == name), self.index
        )

    @property
    def _sweeps(self) -> bool:
        action, refused, _ = self.option
        return (
            isinstance(action, Fire)
            and not refused
            and self.rules.extras(self.view, self.view.me, action) is not None
        )

    @cached_property
    def _targets(self) -> list[Unit]:
        return targets(self.view)

    def obey(self, command: str) -> Mode | Action | str | None:
        match command.split():
            case ["confirm" | "fire"]:
                return self.action
            case ["next" | "right" | "previous" | "left" as way]:
                at = self._targets.index(self.target) + (1 if way in ("next", "right") else -1)
                return Targeting(
                    self.view, self.roster, self._targets[at % len(self._targets)], self
                )
            case ["up" | "down" as way]:
                self.index = (self.index + (1 if way == "down" else -1)) % len(self.options)
            case ["option", number] if int(number) == self.index:
                return self.action
            case ["pick" | "option" as how, number]:
                self.index = min(int(number) - (how == "pick"), len(self.options) - 1)
            case ["orders"]:
                self.standing = not self.standing
            case ["aim"]:
                return Aim(self.target.id)
            case ["extras" | "more" | "fewer"]:
                return self._lay_out_sweep()
            case _:
                return None
        return self

    def _lay_out_sweep(self) -> Mode | str:
        action = self.action
        if self._sweeps and isinstance(action, Fire):
            return Sweeping(self, action)
        if self.option.refusal:
            return self._why_not(self.option.refusal)
        return "Choose full auto first: only it takes more targets."

    def point(self, square: Square) -> None:
        """The target stays put while the mouse crosses the map to the panel."""

    def click(self, square: Square) -> Mode | Action | str | None:
        unit = self.view.unit_at(square)
        if unit is None or unit.side == self.view.side:
            return None
        return self.action if unit == self.target else Targeting(self.view, self.roster, unit, self)

    def follow(self) -> list[Square]:
        return [self.view.me.at, self.target.at]

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        view, action = self.view, self.option.action
        if isinstance(action, Fire) and not self.option.refusal:
            arm = firing_arm(view.me, action.slot)
            if self._sweeps:
                picture.washes.append(
                    Wash(view.board.grid.within(self.target.at, NEARBY_FEET), "area", "^")
                )
                mark_sweep(picture, view, action)
            elif arm and arm.weapon.effect == "shell":
                picture.washes.append(
                    Wash(footprint(view.board, arm.weapon, self.target.at), "area", "^")
                )
        draw_line_of_fire(picture, view.me.at, self.target.at)

    def panel(self, width: int, height: int) -> list[Row]:
        rows = [
            *panels.weapon_rows(self.view.me, width),
            panels.name_row(self.roster, self.target, width),
            *panels.state_rows(self.view, self.target, width)[:1],
            self._lie(width),
        ]
        details = self._details(width)
        room = max(3, height - len(rows) - 1 - len(details))
        first = max(0, min(self.index - room + 2, len(self.options) - room))
        figures = "   hit drop rds" + " sec" * self.rules.CLOCKED
        more = "▲" * (first > 0) + "▼" * (first + room < len(self.options))
        rows.append(spread(row(Span(more, "key", "down")), row(Span(figures, "dim")), width))
        rows += [self._option_row(n, width) for n in range(len(self.options))[first : first + room]]
        return at_most([*rows, *[()] * (height - len(rows) > len(details)), *details], height)

    def _lie(self, width: int) -> Row:
        view, me, target = self.view, self.view.me, self.target
        distance, arm = (
            feet(me.at, target.at),
            firing_arm(me, getattr(self.option.action, "slot", None)),
        )
        zone = self.rules.zone(arm.gear, distance) if arm else None
        shelter = cover(view.board, target.at, me.at)
        right = row(
            Span(f"{shelter.word} cover" if shelter else "no cover", "bad" if shelter else "good")
        )
        return spread(row(f"{distance}' ", Span(zone.name if zone else "", "dim")), right, width)

    def _option_row(self, n: int, width: int) -> Row:
        option, figures = self.options[n], ""
        if shown := option.preview:
            hit, drop = words.hits(shown.odds.hit), words.percent(shown.risks[0].drop)
            figures = f"{hit} {drop:>4}{shown.odds.rounds or '':>4}"
        if self.rules.CLOCKED and not option.refusal:
            timing = self.rules.timing(self.view, self.view.me, option.action)
            figures += f" {timing.lands / 10:>3.{timing.lands < 100:d}f}" if timing else ""
        label = Span(self._label(option), "faint" if option.refusal else "text")
        key = Span(f"{n + 1 if n < 9 else ' '} ", "faint" if option.refusal else "key")
        spans = clickable(spread(row(key, label), row(figures), width), f"option {n}")
        return highlighted(spans, width) if n == self.index else spans

    def _details(self, width: int) -> list[Row]:
        _, refused, shown = self.option
        if refused:
            return wrap(self._why_not(refused), width, "bad")
        if shown is None:
            return wrap(
                "Aiming improves the next attack on this target, and can be done twice.",
                width,
                "dim",
            )
        first, *later = shown.odds.chances
        parts = words.reckoning(first)
        if first.against and later and later[-1][1:3] != first[1:3]:
            bonus, armor = words.reckoning(later[-1])
            differences = [term for term in bonus[1:] if term not in parts[0]]
            parts.append([f"last {bonus[0]}", *differences, *(armor if armor != parts[1] else ())])
        rows = [each for terms in parts for each in flow(terms, width, "dim", indent=1)]
        if len(first.faces) > 1:
            rows += flow(["bullets:", *map(str, first.faces)], width, "dim", indent=1)
        return rows + self._risk_rows(shown.risks[1:], width, "Also at risk")

    def _why_not(self, refused: Refusal) -> str:
        board = self.view.board
        blocker = obstacle(board, self.view.me.at, self.target.at)
        if refused is not Refusal.NO_SIGHT or blocker is None:
            return refused.value
        terrain, smoky = board.terrain(blocker), board.grid.has(board.smoke, blocker)
        what = terrain.name if terrain.opaque else "smoke" if smoky else "dark"
        return f"No shot: the {what} at >< hides it."

    def plan(self) -> Plan | None:
        return (
            None if self.option.refusal else self._plan_for(self.action, f"your {self.action.kind}")
        )

    def prompt(self) -> Span:
        name, option = self.roster.names[self.view.me.id], self.option
        if option.refusal:
            return Span(self._why_not(option.refusal), "bad")
        if volley := self.view.volley:
            left = words.count(len(volley.slots), "attack")
            return Span(f"{name} has {left} left: choose a target, or hold fire.")
        if self.action == option.action:
            return Span(f"{name}: {self._label(option)} at {self.roster.names[self.target.id]}.")
        manner = (
            "and keep at it until something changes"
            if self.rules.CLOCKED
            else "one attack at a time"
        )
        return Span(
            f"{name}: {self._label(option)} at {self.roster.names[self.target.id]}, {manner}."
        )

    def offers(self) -> Offers:
        orders = ("Keep at it", "Once only") if self.rules.CLOCKED else ("Split", "No split")
        return [
            *[("confirm", self.action.kind.title())] * (not self.option.refusal),
            ("next", "Target"),
            ("down", "Mode"),
            *[("extras", "Targets")] * self._sweeps,
            ("orders", orders[self.standing]),
            *[("end", "Hold")] * bool(self.view.volley),
            ("inspect", "Inspect"),
        ]
