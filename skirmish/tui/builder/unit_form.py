"""The form for one unit. It offers only choices that are valid."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from skirmish.content import key_help
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.points import unit_points
from skirmish.content.stat_blocks import descending_warning
from skirmish.narration.cards import trait_name
from skirmish.rules.model.gear import Gear
from skirmish.rules.model.kinds import KINDS, KindId
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.traits import TRAITS, TraitId
from skirmish.rules.model.units import MOST_WEAPONS, Sheet
from skirmish.rules.ruleset import RULESETS
from skirmish.tui.builder.accessories import AccessoriesDialog
from skirmish.tui.builder.weapon_maker import ModelPicker, make_weapon, open_stats
from skirmish.tui.builder.weapon_picker import WeaponPicker
from skirmish.tui.kit.fields import YES_OR_NO, choose, cycle_field, number_field, text_field
from skirmish.tui.kit.form import Field, FormDialog
from skirmish.tui.kit.keys import cycled
from skirmish.tui.kit.menu import Item, Option
from skirmish.tui.kit.screen import BaseScreen

_READY = {0: "nothing", 1: "the first", 2: "the first two"}
_NUMBERS = "level", "strength", "dexterity", "morale"

FIRST_WEAPON = 2
"""The index of the form's first weapon row."""


class UnitForm(NamedTuple):
    screen: BaseScreen[Any]
    draft: SquadEdits
    number: int
    rules: RulesId

    @property
    def sheet(self) -> Sheet:
        return self.draft.loadout.entries[self.number].sheet

    @property
    def armor_warning(self) -> str:
        return descending_warning(self.draft.unit(self.number))

    def fields(self) -> list[Field]:
        sheet, copies = self.draft.loadout.entries[self.number]
        screen = self.screen
        weapons = [
            Field(
                "Weapons" if slot == 0 else "",
                _weapon_label(gear),
                press=partial(self._fit, slot),
                note="Choose its accessories and ammunition, or swap it.",
            )
            for slot, gear in enumerate(sheet.gear)
        ]
        if len(weapons) < MOST_WEAPONS:
            weapons.append(Field("" if weapons else "Weapons", "Add one…", press=self.add_weapon))
        armors = {key: each.name for key, each in self.draft.stock.armor.items()}
        fields = [
            text_field(
                screen,
                "Name",
                sheet.name,
                self._setter("name"),
                key_help.UNIT["name"],
            ),
            self._kind(),
            *weapons,
            self._choice("In hand", "ready", sheet.ready, _READY),
            self._choice(
                "Armor", "armor", sheet.armor.id if sheet.armor else None, {None: "none", **armors}
            ),
            self._choice("Shield", "shield", sheet.shield, YES_OR_NO),
            *(self._number_row(key) for key in _NUMBERS),
            Field(
                "Traits",
                ", ".join(sheet.traits) or "none",
                press=partial(self._open, self._traits),
                note=key_help.UNIT["traits"],
            ),
            self._choice("Leader", "leader", sheet.leader, YES_OR_NO),
            number_field(screen, "Count", copies, self._setter("count"), key_help.UNIT["count"]),
        ]
        if self.draft.may_be_creatures:
            note = "Set the hit points, speed and natural armor of a beast or a monster."
            fields.append(
                Field("Creature", "More…", None, partial(self._open, self._creature), note)
            )
        return fields

    def add_weapon(self) -> None:
        slot = len(self.sheet.gear)
        if slot < MOST_WEAPONS:
            self.screen.app.push_screen(WeaponPicker(self.draft, self.number, slot, self.rules))

    def own_weapon(self, slot: int) -> None:
        """Edit the custom weapon in a slot, or make one from the weapon there, or add a new one."""
        place = (self.draft, self.number, slot, self.rules)
        gear = self.sheet.gear
        if slot == len(gear):
            self.screen.app.push_screen(ModelPicker(*place))
        elif gear[slot].weapon.id in self.draft.stock.models:
            open_stats(self.screen, *place)
        else:
            make_weapon(self.screen, *place, self.draft.weapons(self.number)[slot])

    def _kind(self) -> Field:
        now = self.sheet.kind

        def step(way: int) -> None:
            self.draft.change_kind(self.number, cycled(list(self._as_each_kind()), now, way))

        note = "Press Enter to compare the kinds. Each has a rule of its own."
        if now:
            note = f"{unit_points(self.sheet, self.rules)} points. {KINDS[now].rule.description}"
        return Field("Kind", now or "none", step, self._pick_kind, note)

    def _as_each_kind(self) -> dict[KindId | None, Sheet]:
        """The unit as each kind that it could be. A shield rules out those with a long gun."""
        sheets = {}
        for kind in None, *KINDS:
            if sheet := self.draft.trial(self.number, self.draft.kind_changes(self.number, kind)):
                sheets[kind] = sheet
        return sheets | {self.sheet.kind: self.sheet}

    def _pick_kind(self) -> None:
        sheets = self._as_each_kind()
        options: list[Option] = []
        for kind, sheet in sheets.items():
            note = "An ordinary unit, with no rule of its own."
            if kind:
                note = f"{KINDS[kind].rule.description} {KINDS[kind].beaten_by}"
            item = Item(kind or "none", f"{unit_points(sheet, self.rules)} points", note)
            options.append((item, partial(self.draft.change_kind, self.number, kind)))
        preface = "A kind fills in the weapon and figures that you have not set."
        choose(self.screen, "Kind", options, list(sheets).index(self.sheet.kind), preface)

    def _fit(self, slot: int) -> None:
        self.screen.app.push_screen(AccessoriesDialog(self.draft, self.number, slot, self.rules))

    def _setter(self, key: str) -> Callable[[object], None]:
        return partial(self.draft.change_unit, self.number, key)

    def _number_row(self, key: str) -> Field:
        now = getattr(self.sheet, key)
        return number_field(self.screen, key.title(), now, self._setter(key), key_help.UNIT[key])

    def _choice(self, label: str, key: str, now: Any, names: dict[Any, str]) -> Field:
        fitting = {
            value: name
            for value, name in names.items()
            if value == now or self.draft.trial(self.number, {key: value})
        }
        return cycle_field(label, now, fitting, self._setter(key), key_help.UNIT[key])

    def _open(self, fields: Callable[[BaseScreen[Any]], list[Field]]) -> None:
        self.screen.app.push_screen(FormDialog(self.sheet.name, fields))

    def _traits(self, screen: BaseScreen[Any]) -> list[Field]:
        sheet = self.sheet
        of_its_kind = KINDS[sheet.kind].traits if sheet.kind else ()
        own = (self.draft.trial(self.number, {"kind": None}) or sheet).traits

        def change(trait: TraitId, has: bool) -> None:
            traits = [each for each in own if each != trait]
            if has:
                traits.append(trait)
            self.draft.change_unit(self.number, "traits", traits or None)

        fields = []
        for it, trait in TRAITS.items():
            values = {True: f"yes, as every {sheet.kind}"} if it in of_its_kind else YES_OR_NO
            has = it in sheet.traits
            fields.append(
                cycle_field(trait_name(it), has, values, partial(change, it), trait.description)
            )
        return fields

    def _creature(self, screen: BaseScreen[Any]) -> list[Field]:
        sheet = self.sheet
        usual = f"Leave it empty for the usual number{' of its kind' if sheet.kind else ''}."
        hit_points = sheet.hit_points or RULESETS[self.rules].hit_points(sheet)
        return [
            number_field(
                screen,
                "Hit points",
                hit_points,
                self._setter("hit_points"),
                f"{key_help.UNIT['hit_points']} {usual}",
                "" if sheet.hit_points else "by the rules",
            ),
            number_field(
                screen,
                "Speed",
                sheet.speed_feet,
                self._setter("speed_feet"),
                f"{key_help.UNIT['speed_feet']} {usual}",
                f"{sheet.speed_feet}'",
                by=5,
            ),
            number_field(
                screen,
                "Natural armor",
                sheet.natural_armor,
                self._setter("natural_armor"),
                key_help.UNIT["natural_armor"],
            ),
            number_field(
                screen,
                "Armor class",
                sheet.armor_class or 10,
                self._setter("armor_class"),
                self.armor_warning or f"{key_help.UNIT['armor_class']} {usual}",
                "" if sheet.armor_class else "by the rules",
            ),
        ]


def _weapon_label(gear: Gear) -> str:
    """A plus sign marks a weapon with accessories or special ammunition."""
    if gear.accessories or gear.ammo != "ordinary":
        return f"{gear.weapon.name}+"
    return gear.weapon.name
