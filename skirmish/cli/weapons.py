"""`skirmish weapons`."""

from typing import Annotated

import typer

from skirmish.cli.options import Json
from skirmish.cli.output import fail, print_json, print_table
from skirmish.cli.weapon_card import ERAS, columns, effect, odds, print_card
from skirmish.content import armory
from skirmish.content.library import stock_in
from skirmish.content.problems import quoted
from skirmish.rules.model.equipment import Weapon

_HEADINGS = "id", "name", "era", "kind", "damage"


def weapons(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A weapon's id or its name.")
    ] = None,
    loadout: Annotated[
        str | None,
        typer.Option(
            "--loadout",
            metavar="LOADOUT",
            help="Include the weapons that this loadout or map defines.",
        ),
    ] = None,
    as_written: Annotated[
        bool,
        typer.Option(
            "--as-written",
            help="Give the odds without the house rules that override the published rules.",
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """List the weapons, or show one weapon's figures and odds."""
    stock, models = _on_hand(loadout)
    if name is not None:
        weapon = _named(name, stock, loadout)
        like = models.get(weapon.id, "")
        if as_json:
            print_json([columns(weapon, like) | {"odds": odds(weapon, like, as_written)}])
        else:
            print_card(weapon, like, as_written)
    elif as_json:
        print_json([columns(weapon, models.get(weapon.id, "")) for weapon in stock.values()])
    else:
        _print_armory([weapon for weapon in stock.values() if weapon.id not in models])
        if loadout is not None:
            _print_own([(stock[own], like) for own, like in models.items()])
        option = "" if loadout is None else " --loadout LOADOUT"
        print(f"`skirmish weapons ID{option}` shows a weapon's card.")


def _on_hand(loadout: str | None) -> tuple[dict[str, Weapon], dict[str, str]]:
    """All the weapons by id, and for each of the loadout's own, the id that it is based on."""
    if loadout is None:
        return armory.weapons(), {}
    stock = stock_in(loadout)
    return stock.weapons, stock.models


def _named(name: str, stock: dict[str, Weapon], loadout: str | None) -> Weapon:
    weapon = armory.look_up(name, stock)
    if weapon is None:
        where = "" if loadout is None else " or the loadout"
        option = "" if loadout is None else " --loadout LOADOUT"
        likely = armory.likely(name, stock) or f" `skirmish weapons{option}` lists them."
        fail(f"{quoted(name)} is not in the armory{where}.{likely}")
    return weapon


def _print_armory(listed: list[Weapon]) -> None:
    by_era = sorted(listed, key=lambda weapon: ERAS.index(weapon.era))
    print_table([_HEADINGS, *map(_row, by_era)])
    print("\nThe figures are Myk Dormer's, except those that a card lists under House.")


def _print_own(own: list[tuple[Weapon, str]]) -> None:
    if own:
        print("\nThe loadout's own:")
        print_table([(*_HEADINGS, "like"), *((*_row(weapon), like) for weapon, like in own)])
        print()
    else:
        print("The loadout has no weapons of its own.")


def _row(weapon: Weapon) -> tuple[str, ...]:
    return weapon.id, weapon.name, weapon.era, weapon.kind, effect(weapon)
