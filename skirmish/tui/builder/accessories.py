"""The form for one carried weapon: its accessories, ammunition and place in the unit's list."""

from functools import partial
from typing import Any

from skirmish.content import armory, key_help
from skirmish.content.drafts.squad_edits import SquadEdits
from skirmish.content.validation import Entry
from skirmish.rules.model.gear import ACCESSORIES, AMMO, AccessoryId
from skirmish.rules.model.scene import RulesId
from skirmish.tui.builder.weapon_dialog import WeaponDialog
from skirmish.tui.builder.weapon_maker import make_weapon, open_stats
from skirmish.tui.builder.weapon_picker import WeaponPicker
from skirmish.tui.kit.commands import Command, Do
from skirmish.tui.kit.fields import cycle_field, number_field
from skirmish.tui.kit.form import Field, Form

_MOUNT_NOTES = {
    "barrel": "A short barrel is quicker to draw. A long one shoots better at long range.",
    "holster": "A flap holster is slow to draw from. A swivel holster is quick, but the gun "
    "aims badly until it is unhooked.",
    "scope": "A scope adds 2 to 4 to each shot under d20, or 10% to 20% under percentile.",
    "bipod": "A bipod steadies automatic fire while the unit keeps still.",
    "bayonet": "A bayonet is better in melee than the butt of the gun.",
}


class AccessoriesDialog(WeaponDialog):
    CSS = "AccessoriesDialog Form { width: 40; }"
    back_label = "Close"
    offers = (
        (Do.CONFIRM, "Change"),
        (Do.LEFT, "Less"),
        (Do.RIGHT, "More"),
        (Do.RULES, "Other rules"),
    )

    def __init__(self, draft: SquadEdits, number: int, slot: int, rules: RulesId) -> None:
        self._form = Form()
        super().__init__(draft, number, slot, rules, self._form)

    @property
    def _entry(self) -> Entry:
        return self.draft.weapons(self.number)[self.slot]

    def handle_command(self, command: Command) -> None:
        if not self._form.work(command):
            super().handle_command(command)

    def redraw(self) -> None:
        super().redraw()
        if self.slot < len(self.sheet.gear):
            self._form.offer(self._fields())
            self.show_card(self.sheet, self._form.field.note)

    def _fields(self) -> list[Field]:
        gear = self.sheet.gear[self.slot]
        entry = self._entry
        mounts = dict.fromkeys(accessory.mount for accessory in ACCESSORIES.values())
        ammo = {each: each for each in AMMO if self.trial(entry | {"ammo": each})}
        note = key_help.CARRIED_WEAPON["ammo"]
        choices = [
            *map(self._mount, mounts),
            cycle_field("Ammunition", gear.ammo, ammo, self._load, note),
        ]
        fields = [Field("Weapon", gear.weapon.name, press=self._swap, note="Swap it for another.")]
        fields += [field for field in choices if field.step]  # Leave out rows with no choice.
        if self.trial(entry | {"spare": 1}):
            spare = entry.get("spare", armory.usual_spare(gear.weapon))
            load = gear.weapon.capacity
            note = key_help.CARRIED_WEAPON["spare"]
            fields.append(
                number_field(
                    self, "Spare rounds", spare, partial(self._set, "spare"), note, by=load
                )
            )
        elif gear.weapon.kind != "melee":
            set_count = partial(self._set, "count")
            note = key_help.CARRIED_WEAPON["count"]
            fields.append(number_field(self, "How many", gear.loaded, set_count, note))
        if self.slot > 0:
            note = "A unit starts with its first weapon in hand."
            fields.append(Field("Put it first", press=self._promote, note=note))
        return [*fields, *self._own_fields(), Field("Remove it", press=self._remove)]

    def _own_fields(self) -> list[Field]:
        if not self.draft.may_own_weapons:
            return []
        place = self, self.draft, self.number, self.slot, self.rules
        make = Field(
            "Make a custom copy…",
            press=partial(make_weapon, *place, self._entry),
            note="You can give the copy its own name and stats.",
        )
        if self.sheet.gear[self.slot].weapon.id not in self.draft.stock.models:
            return [make]
        note = "The change applies to every unit that carries this weapon."
        return [Field("Change its stats…", press=partial(open_stats, *place), note=note), make]

    def _mount(self, mount: str) -> Field:
        """The row for one place on the weapon, such as its barrel, which takes one accessory."""
        fitted = self.sheet.gear[self.slot].accessories
        others = [each for each in fitted if ACCESSORIES[each].mount != mount]
        names: dict[AccessoryId | None, str] = {None: "none"}
        for name, accessory in ACCESSORIES.items():
            if accessory.mount == mount and self.trial(self._entry | {"accessories": [name]}):
                names[name] = name

        def fit(name: AccessoryId | None) -> None:
            accessories = [*others, name] if name else others
            self._set("accessories", accessories or None)

        now = next((each for each in fitted if each not in others), None)
        return cycle_field(mount.title(), now, names, fit, _MOUNT_NOTES.get(mount, ""))

    def _load(self, ammo: str) -> None:
        self._set("ammo", None if ammo == "ordinary" else ammo)

    def _set(self, key: str, value: Any) -> None:
        self.draft.rearm(self.number, self.weapons_with(self._entry | {key: value}))

    def _swap(self) -> None:
        self.app.push_screen(WeaponPicker(self.draft, self.number, self.slot, self.rules))

    def _promote(self) -> None:
        self.draft.rearm(self.number, [self._entry, *self.weapons_with()])
        self.dismiss()

    def _remove(self) -> None:
        self.draft.rearm(self.number, self.weapons_with())
        self.dismiss()
