"""`skirmish weapons`."""

from typing import Annotated

import typer

from skirmish.cli.options import Json
from skirmish.cli.output import fail, print_json, print_table
from skirmish.content.problems import quoted


def weapons(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A weapon's id or shown name.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the armory, or show one weapon's card with its odds by range and mode."""
    from skirmish.cli import weapon_card
    from skirmish.content import armory

    stock = armory.weapons()
    if name is not None:
        weapon = armory.look_up(name, stock)
        if weapon is None:
            likely = armory.likely(name, stock) or " `skirmish weapons` lists them."
            fail(f"{quoted(name)} is not in the armory.{likely}")
        if as_json:
            print_json([weapon_card.columns(weapon) | {"odds": weapon_card.odds(weapon)}])
        else:
            weapon_card.print_card(weapon)
    elif as_json:
        print_json([weapon_card.columns(weapon) for weapon in stock.values()])
    else:
        by_era = sorted(stock.values(), key=lambda weapon: weapon_card.ERAS.index(weapon.era))
        rows = [(it.id, it.name, it.era, it.kind, weapon_card.effect(it)) for it in by_era]
        print_table([("id", "name", "era", "kind", "damage"), *rows])
        print("\nThe figures are Myk Dormer's, but for those that a card lists under House.")
        print("`skirmish weapons ID` shows a weapon's card.")
