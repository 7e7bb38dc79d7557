"""The form for one unit. It offers only choices that are valid."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.narration.cards import trait_name
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import TRAITS, TraitId
from skirmish.rules.model.units import MOST_WEAPONS, Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.accessories import AccessoriesDialog
from skirmish.tui.builder.weapon_maker import ModelPicker, make_weapon, open_figures
from skirmish.tui.builder.weapon_picker import WeaponPicker
from skirmish.tui.kit.fields import YES_OR_NO, cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.screen import BaseScreen

_READY = {0: "nothing", 1: "the first", 2: "the first two"}
_FIGURES = {
    "level": "For every attack and, under d20, hit points.",
    "strength": "For blows and, under percentile, hit points and heavy guns.",
    "dexterity": "For aim, speed and, under d20, armor class.",
    "morale": "A unit is pinned, flees or gives up when it rolls over its morale on 2d6.",
}

FIRST_WEAPON = 1
"""Where the weapons begin in the form."""


class UnitForm(NamedTuple):
    screen: BaseScreen[Any]
    draft: SquadEdits
    number: int
    rules: RulesId

    @property
    def sheet(self) -> Sheet:
        return self.draft.loadout.sheets[self.number]

    def fields(self) -> list[Field]:
        sheet = self.sheet
        screen = self.screen
        weapons = [
            Field(
                "Weapons" if slot == 0 else "",
                gear.weapon.name + "+" * bool(gear.accessories or gear.ammo != "ordinary"),
                press=partial(self._fit, slot),
                note="Fit it out, or change it.",
            )
            for slot, gear in enumerate(sheet.gear)
        ]
        if len(weapons) < MOST_WEAPONS:
            weapons.append(Field("" if weapons else "Weapons", "Add one…", press=self.add_weapon))
        armors = {key: each.name for key, each in self.draft.stock.armor.items()}
        return [
            text_field(
                screen,
                "Name",
                sheet.name,
                self._setter("name"),
                "The map shows the first two letters of its name.",
            ),
            *weapons,
            self._choice(
                "In hand",
                "ready",
                sheet.ready,
                _READY,
                "What it holds at the start. Two one-handed guns can be paired.",
            ),
            self._choice(
                "Armor", "armor", sheet.armor and sheet.armor.id, {None: "none", **armors}
            ),
            self._choice(
                "Shield",
                "shield",
                sheet.shield,
                YES_OR_NO,
                "A shield takes a hand, so it bars two-handed weapons.",
            ),
            *(
                number_field(screen, key.title(), getattr(sheet, key), self._setter(key), note)
                for key, note in _FIGURES.items()
            ),
            Field(
                "Traits",
                ", ".join(sheet.traits) or "none",
                press=partial(self._open, self._traits),
                note="What sets this soldier apart: a medic, a marksman, a sergeant and so on.",
            ),
            self._choice(
                "Leader",
                "leader",
                sheet.leader,
                YES_OR_NO,
                "The one to hunt or guard, on a map whose objective is the leader.",
            ),
            Field(
                "Creature",
                "More…",
                press=partial(self._open, self._creature),
                note="Hit points, hide and speed, for beasts and monsters.",
            ),
        ]

    def add_weapon(self) -> None:
        slot = len(self.sheet.gear)
        if slot < MOST_WEAPONS:
            self.screen.app.push_screen(WeaponPicker(self.draft, self.number, slot, self.rules))

    def own_weapon(self, slot: int) -> None:
        """Change a slot's own weapon, or make one from what is there. Past the last, add one."""
        place = (self.draft, self.number, slot, self.rules)
        gear = self.sheet.gear
        if slot == len(gear):
            self.screen.app.push_screen(ModelPicker(*place))
        elif gear[slot].weapon.id in self.draft.stock.models:
            open_figures(self.screen, *place)
        else:
            make_weapon(self.screen, *place, self.draft.weapons(self.number)[slot])

    def _fit(self, slot: int) -> None:
        self.screen.app.push_screen(AccessoriesDialog(self.draft, self.number, slot, self.rules))

    def _setter(self, key: str) -> Callable[[object], None]:
        return partial(self.draft.change_unit, self.number, key)

    def _choice(
        self, label: str, key: str, now: Any, names: dict[Any, str], note: str = ""
    ) -> Field:
        fitting = {
            value: name
            for value, name in names.items()
            if value == now or self.draft.trial(self.number, {key: value})
        }
        return cycle_field(label, now, fitting, self._setter(key), note)

    def _open(self, fields: Callable[[BaseScreen[Any]], list[Field]]) -> None:
        self.screen.app.push_screen(FormDialog(self.sheet.name, fields))

    def _traits(self, screen: BaseScreen[Any]) -> list[Field]:
        def change(trait: TraitId, has: bool) -> None:
            others = [each for each in self.sheet.traits if each != trait]
            self._setter("traits")([*others, trait] if has else others or None)

        has = self.sheet.traits
        return [
            cycle_field(
                trait_name(it), it in has, YES_OR_NO, partial(change, it), trait.description
            )
            for it, trait in TRAITS.items()
        ]

    def _creature(self, screen: BaseScreen[Any]) -> list[Field]:
        sheet = self.sheet
        usual = "Type nothing for the usual figure."
        hit_points = sheet.hit_points or RULESETS[self.rules].hit_points(sheet)
        return [
            number_field(
                screen,
                "Hit points",
                hit_points,
                self._setter("hit_points"),
                usual,
                "" if sheet.hit_points else "by the rules",
            ),
            number_field(
                screen,
                "Speed",
                sheet.speed_feet,
                self._setter("speed_feet"),
                f"Feet walked in a turn. {usual}",
                f"{sheet.speed_feet}'",
                5,
            ),
            number_field(
                screen,
                "Natural armor",
                sheet.natural_armor,
                self._setter("natural_armor"),
                "Hide or scales, which add to what is worn.",
            ),
            number_field(
                screen,
                "Armor class",
                sheet.armor_class or 10,
                self._setter("armor_class"),
                f"Stated outright, for one with no worn armor or shield. {usual}",
                "" if sheet.armor_class else "by the rules",
            ),
        ]
