"""Setting up a battle."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from skirmish.ai.levels import DEFAULT_LEVEL, LEVELS
from skirmish.content import library
from skirmish.content.loadouts import Loadout, read_loadout
from skirmish.content.maps import Map, read_map
from skirmish.content.points import squad_points
from skirmish.content.problems import BadFile, printable
from skirmish.rules.objectives import OBJECTIVES
from skirmish.rules.rulesets import RULESETS
from skirmish.rules.units import SIDES, Side
from skirmish.saves.game import HUMAN, fresh_seed, new_game
from skirmish.tui.drawing.picture import Picture
from skirmish.tui.screens.browser import Browser
from skirmish.tui.screens.dialogs import Choice, message
from skirmish.tui.text import Row, Span, row, spread, wrap
from skirmish.tui.widgets.menu import Item

T = TypeVar("T")

HOT_SEAT = "hot-seat"

_NOTES = {
    "d20": "Rounds: in order of initiative, each unit walks and takes one action.",
    "percentile": "A live clock: every action takes time, so a quick pistol can beat a slow rifle.",
    "recruit": "Walks at you and shoots, with no thought of cover.",
    "veteran": "Uses cover, range and fire modes with sense.",
    "elite": "Plays its squad as one, with the same dice and the same fog as you.",
    HOT_SEAT: "Two players at one keyboard.",
    "on": "Each side sees only what its units see.",
    "off": "Every unit is in view.",
}


def _shelf(shelf: library.Shelf, read: Callable[[Path], T]) -> dict[Path, T | BadFile]:
    """Every file on hand. A bad one is listed with what is wrong, and hides none of the others."""
    found: dict[Path, T | BadFile] = {}
    for path in library.on_hand(shelf).values():
        try:
            found[path] = read(path)
        except BadFile as error:
            found[path] = error
    return found


class SetupScreen(Browser):
    def __init__(
        self, first_map: Map | None = None, squads: dict[Side, Loadout] | None = None
    ) -> None:
        """It starts from the default map, or else from a given one, which need not be in a file."""
        super().__init__()
        self._maps = _shelf("maps", read_map)
        self._loadouts = _shelf("loadouts", read_loadout)
        self._choices = {"Opponent": DEFAULT_LEVEL, "You play": "blue", "Fog": "on"}
        good = [each for each in self._maps.values() if isinstance(each, Map)]
        usual = [each for each in good if each.path.stem == library.DEFAULT_MAP]
        self._given = squads or {}
        """Squads that stay whichever map is chosen."""
        self._maps |= {Path(): first_map} if first_map and first_map not in good else {}
        for side, squad in self._given.items():
            if squad not in self._loadouts.values():
                self._loadouts[Path(side)] = squad
        self._take_map(first_map or (usual or good)[0])

    def _take_map(self, chosen: Map) -> None:
        self._chosen = chosen
        self._choices["Rules"] = chosen.rules
        self._squads: dict[Side, Loadout | BadFile] = {}
        for side in SIDES:
            try:
                self._squads[side] = self._given.get(side) or library.open_loadout(chosen, side)
            except BadFile as error:
                self._squads[side] = error

    @property
    def _field(self) -> str:
        return ("Start", "Map", "Rules", "Blue", "Red", "Opponent", "You play", "Fog")[
            self.menu.index
        ]

    def obey(self, command: str) -> None:
        if command == "confirm" and self._field == "Start":
            self._start()
        elif command == "confirm" and self._field in ("Map", "Blue", "Red"):
            self._pick()
        elif command in ("confirm", "left", "right"):
            self._cycle(-1 if command == "left" else 1)
        elif command == "start":
            self._start()
        elif not self.menu.steer(command):
            super().obey(command)

    def _cycle(self, by: int) -> None:
        field = "Map" if self._field == "Start" else self._field
        if field == "Map":
            maps = [each for each in self._maps.values() if isinstance(each, Map)]
            self._take_map(_beside(maps, self._chosen, by))
        elif field in ("Blue", "Red"):
            side = SIDES[field == "Red"]
            good = [each for each in self._loadouts.values() if isinstance(each, Loadout)]
            self._squads[side] = _beside(list[Loadout | BadFile](good), self._squads[side], by)
        else:
            values = {
                "Rules": RULESETS,
                "Opponent": [*LEVELS, HOT_SEAT],
                "You play": SIDES,
                "Fog": ("on", "off"),
            }
            was, self._choices[field] = (
                self._choices[field],
                _beside(list(values[field]), self._choices[field], by),
            )
            if HOT_SEAT in (was, self._choices[field]):
                self._choices["Fog"] = "on" if was == HOT_SEAT else "off"

    def _pick(self) -> None:
        field = self._field
        shelf: dict[Path, Map | Loadout | BadFile] = (
            {**self._maps} if field == "Map" else {**self._loadouts}
        )
        things = list(shelf.values())
        now = self._chosen if field == "Map" else self._squads[SIDES[field == "Red"]]

        def picked(index: int | None) -> None:
            thing = None if index is None else things[index]
            if isinstance(thing, Map):
                self._take_map(thing)
            elif thing:
                self._squads[SIDES[field == "Red"]] = thing

        items = [_item(path, thing) for path, thing in shelf.items()]
        self.app.push_screen(
            Choice(field, items, things.index(now) if now in things else 0), picked
        )

    def _start(self) -> None:
        choices, blue, red = self._choices, self._squads["blue"], self._squads["red"]
        try:
            if isinstance(blue, BadFile) or isinstance(red, BadFile):
                raise blue if isinstance(blue, BadFile) else red  # type: ignore[misc]
            rules = next(each for each in RULESETS if each == choices["Rules"])
            setup = library.muster(
                self._chosen, blue, red, rules, choices["Fog"] == "on", fresh_seed()
            )
        except BadFile as error:
            self.app.push_screen(message("This battle can't start", str(error)))
            return
        opponent = HUMAN if choices["Opponent"] == HOT_SEAT else choices["Opponent"]
        self.dismiss()
        self.host.play(
            new_game(
                setup, {side: HUMAN if side == choices["You play"] else opponent for side in SIDES}
            )
        )

    def redraw(self) -> None:
        choices, field = self._choices, self._chosen.field
        self.show_title("New battle")
        self.menu.list(
            [
                Item("Start the battle"),
                Item(
                    f"Map       {field.name}", f"{field.board.grid.width}×{field.board.grid.height}"
                ),
                Item(f"Rules     {choices['Rules']}"),
                *(_squad_item(side, self._squads[side]) for side in SIDES),
                Item(f"Opponent  {choices['Opponent']}"),
                Item(f"You play  {choices['You play']}", enabled=choices["Opponent"] != HOT_SEAT),
                Item(f"Fog       {choices['Fog']}"),
            ]
        )
        self.note.show(self._note_rows(self.note.size.width))
        story = wrap(field.description, self.caption.size.width) if field.description else []
        self.show_preview(Picture(field.board, show_starts=True), story)
        change = "Other map" if self._field == "Start" else "Change"
        offers = [
            ("confirm", "Start" if self._field == "Start" else "Choose"),
            ("right", change),
            ("down", "Next"),
        ]
        self.keys.offer(self.keymap, offers, [("back", "Back"), ("help", "Help")])

    def _note_rows(self, width: int) -> list[Row]:
        field, name = self._chosen.field, self._field
        if name in ("Blue", "Red"):
            squad = self._squads[SIDES[name == "Red"]]
            if isinstance(squad, BadFile):
                return wrap(str(squad), width, "bad")
            return [
                spread(
                    row(sheet.name),
                    row(
                        Span(
                            sheet.gear[0].weapon.name[: width - 12] if sheet.gear else "unarmed",
                            "dim",
                        )
                    ),
                    width,
                )
                for sheet in squad.sheets
            ]
        if note := _NOTES.get(self._choices.get(name, "")):
            return wrap(note, width, "dim")
        side = SIDES[self._choices["You play"] == "red"]
        return wrap(
            f"{side.title()}: {OBJECTIVES[field.objective].goal(field, side)}", width, "dim"
        )


def _beside(things: list[T], now: T, by: int) -> T:
    return things[(things.index(now) + by) % len(things) if now in things else 0]


def _item(path: Path, thing: Map | Loadout | BadFile) -> Item:
    if isinstance(thing, BadFile):
        return Item(
            printable(path.stem),
            "has errors",
            f"{thing.problems[0]} `skirmish check` lists all.",
            False,
        )
    if isinstance(thing, Map):
        return Item(
            thing.field.name, f"{thing.field.objective}, {thing.rules}", thing.field.description
        )
    return Item(
        thing.name,
        f"{len(thing.sheets)} units, {squad_points(thing.sheets)} pts",
        thing.description,
    )


def _squad_item(side: Side, squad: Loadout | BadFile) -> Item:
    if isinstance(squad, BadFile):
        return Item(f"{side.title():<10}has errors")
    return Item(f"{side.title():<10}{squad.name}", f"{squad_points(squad.sheets)} pts")
