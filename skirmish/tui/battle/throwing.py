"""Choosing where a grenade goes, with its burst and everyone at risk."""

from skirmish import wording
from skirmish.board.sight import sees
from skirmish.board.squares import Mask, Square, feet
from skirmish.rules.abilities.weapon_words import supply
from skirmish.rules.check.gear_checks import grenades
from skirmish.rules.choices import preview
from skirmish.rules.model.actions import Throw
from skirmish.rules.model.equipment import Weapon
from skirmish.rules.model.view import View
from skirmish.rules.odds.blast import FRAGMENT, STUN_FEET, footprint, radius, wreckage
from skirmish.rules.odds.harm import Risk
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.battle import panels
from skirmish.tui.battle.mode import Answer
from skirmish.tui.battle.pointing import Pointing, with_markers
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.key_bar import Offers
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.text import Row, Span, at_most, row, spread, wrap


def _effect(weapon: Weapon) -> str:
    """What a grenade does where it goes off."""
    if weapon.effect == "smoke":
        return f"Smoke out to {radius(weapon)}'."
    if weapon.effect == "stun":
        return f"Pins everyone within {STUN_FEET}'."
    damage = []
    if weapon.blast:
        damage.append(f"{weapon.blast}d6 blast")
    if weapon.fragments:
        damage.append(f"{wording.count(weapon.fragments, 'fragment')} of {FRAGMENT}")
    if not damage:
        return "It does no damage."
    return f"{wording.listed(*damage)} within 5', fading out to {radius(weapon)}'."


class Throwing(Pointing):
    verb = "Throw"

    def __init__(self, view: View, slot: int, cursor: Square | None) -> None:
        self.arm = view.me.arms[slot]
        self._grenades = [arm for arm in grenades(view.me) if arm.loaded]
        super().__init__(view, cursor)

    def at(self, square: Square) -> Throw:
        return Throw(self.arm.slot, square)

    def reach(self) -> Mask:
        return footprint(self.view.board, self.arm.weapon, self.cursor)

    def question(self) -> str:
        seen = sees(self.view.board, self.view.me.at, self.cursor)
        verb = "Throw" if seen else "Lob"
        return f"{verb} the {self.arm.weapon.name} here?"

    def handle_command(self, command: Command) -> Answer | None:
        if command == Do.THROW:
            self.arm = cycled(self._grenades, self.arm, 1)
            return self
        return super().handle_command(command)

    def panel(self, width: int, height: int) -> list[Row]:
        view = self.view
        weapon = self.arm.weapon
        rows = [
            panels.name_row(self.names, view.me, width),
            spread(row(weapon.name), row(supply(self.arm)), width),
            *wrap(_effect(weapon), width),
            *wrap(self._range(), width),
        ]
        if refused := self.refused:
            return [*rows, (), *wrap(refused.value, width, "bad")]
        odds, risks, _ = preview(with_markers(view), self.at(self.cursor))
        lands = f"{feet(view.me.at, self.cursor)}': {wording.percent(odds.hit[0])} to land there"
        rows += [row(Span(lands, "strong")), *panels.risk_rows(view, self.names, risks, width)]
        rows += panels.pin_rows(view, risks, width)
        if risks:
            worst = max(risks, key=lambda risk: risk.damage)
            rows += self._damage_rows(worst, width)
        rows += wrap("A miss lands 5' or 10' off.", width, "dim")
        if wrecked := wreckage(view.board, weapon, self.cursor):
            rows += wrap(f"It would wreck {wording.count(len(wrecked), 'square')}.", width, "dim")
        rows += panels.reckoning_rows(panels.reckoning(odds.chances[0]), width)
        return at_most(rows, height)

    def _range(self) -> str:
        zones = ranges_of(self.arm.gear, RULESETS[self.view.rules].zone)
        return f"Thrown {zones[0].near}' to {zones[-1].far}'." if zones else ""

    def _damage_rows(self, risk: Risk, width: int) -> list[Row]:
        name = self.names.full[risk.unit.id]
        hp = risk.unit.hp
        text = f"About {risk.damage:.0f} damage to {name}, who has {hp} left."
        return wrap(text, width) if round(risk.damage) else []

    def offers(self) -> Offers:
        return [*super().offers(), (Do.THROW, "Other grenade") if len(self._grenades) > 1 else None]
