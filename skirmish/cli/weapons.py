"""`skirmish weapons`."""

from typing import TYPE_CHECKING, Annotated

import typer

from skirmish.cli.options import Json
from skirmish.cli.output import fail, print_json, print_table
from skirmish.content.problems import quoted

if TYPE_CHECKING:
    from skirmish.rules.model.equipment import Weapon

_HEADINGS = "id", "name", "era", "kind", "damage"


def weapons(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A weapon's id or shown name.")
    ] = None,
    loadout: Annotated[
        str | None,
        typer.Option(
            "--loadout", metavar="LOADOUT", help="Add a loadout's or a map's own weapons."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the armory, or show one weapon's card and odds."""
    from skirmish.cli.weapon_card import columns, odds, print_card

    stock, models = _on_hand(loadout)
    if name is not None:
        weapon = _named(name, stock, loadout)
        like = models.get(weapon.id, "")
        if as_json:
            print_json([columns(weapon, like) | {"odds": odds(weapon, like)}])
        else:
            print_card(weapon, like)
    elif as_json:
        print_json([columns(weapon, models.get(weapon.id, "")) for weapon in stock.values()])
    else:
        _print_armory([weapon for weapon in stock.values() if weapon.id not in models])
        if loadout is not None:
            _print_own([(stock[own], like) for own, like in models.items()])
        option = "" if loadout is None else " --loadout LOADOUT"
        print(f"`skirmish weapons ID{option}` shows a weapon's card.")


def _on_hand(loadout: str | None) -> "tuple[dict[str, Weapon], dict[str, str]]":
    """The weapons by id, and the id of the one that each of the loadout's own is like."""
    from skirmish.content import armory

    if loadout is None:
        return armory.weapons(), {}
    from skirmish.content.library import stock_in

    stock = stock_in(loadout)
    return stock.weapons, stock.models


def _named(name: str, stock: "dict[str, Weapon]", loadout: str | None) -> "Weapon":
    from skirmish.content import armory

    weapon = armory.look_up(name, stock)
    if weapon is None:
        where, option = ("", "") if loadout is None else (" or the loadout", " --loadout LOADOUT")
        likely = armory.likely(name, stock) or f" `skirmish weapons{option}` lists them."
        fail(f"{quoted(name)} is not in the armory{where}.{likely}")
    return weapon


def _print_armory(armory: "list[Weapon]") -> None:
    from skirmish.cli.weapon_card import ERAS

    by_era = sorted(armory, key=lambda weapon: ERAS.index(weapon.era))
    print_table([_HEADINGS, *map(_row, by_era)])
    print("\nThe figures are Myk Dormer's, but for those that a card lists under House.")


def _print_own(own: "list[tuple[Weapon, str]]") -> None:
    if own:
        print("\nThe loadout's own:")
        print_table([(*_HEADINGS, "like"), *((*_row(weapon), like) for weapon, like in own)])
        print()
    else:
        print("The loadout has no weapons of its own.")


def _row(weapon: "Weapon") -> tuple[str, ...]:
    from skirmish.cli.weapon_card import effect

    return weapon.id, weapon.name, weapon.era, weapon.kind, effect(weapon)
