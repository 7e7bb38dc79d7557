"""The percentile figures of weapons and units, for the player to read."""

from skirmish.rules.model.gear import Gear
from skirmish.rules.model.units import Sheet
from skirmish.rules.percentile.chances import BANDS, figure, zone
from skirmish.rules.percentile.figures import combat_speed
from skirmish.rules.percentile.fire_modes import modes_of
from skirmish.rules.percentile.impacts import bullet
from skirmish.rules.ranges import ranges_of
from skirmish.rules.ruleset import Card
from skirmish.wording import listed, mode_name, seconds


def weapon_card(gear: Gear) -> Card:
    weapon = gear.weapon
    bands = []
    for band, _, far in ranges_of(gear, zone):
        entry = figure(gear, BANDS.index(band.mark))
        bands.append(f"{entry:+} to {far}'" if isinstance(entry, int) else f"{entry} to {far}'")
    speeds = {"fire": weapon.fire_ticks, "cycle": weapon.cycle_ticks, "load": weapon.load_ticks}
    hit = bullet(gear)
    pen = "no armor stops it" if hit.unstoppable else f"pen {hit.pen_class}{hit.pen:+}"
    return [
        ("Range", listed(*bands)),
        ("Modes", listed(*map(mode_name, modes_of(weapon))) if weapon.shoots else ""),
        ("Impact", f"shock {hit.shock:+}, {pen}" if weapon.shoots else ""),
        ("Speed", listed(*(f"{seconds(n)} to {verb}" for verb, n in speeds.items() if n))),
        ("Needs", f"Str {weapon.min_strength}, Dex {weapon.min_dexterity}"),
        ("Breaks", f"above {weapon.break_} damage" if weapon.break_ else ""),
    ]


def house_figures(gear: Gear) -> list[str]:
    weapon = gear.weapon
    blind = min((each.near for each in ranges_of(gear, zone)), default=5) - 5
    ours = {
        "band distances": True,
        f"no {'throw' if weapon.is_thrown else 'shot'} within {blind}'": blind > 0,
        "s as 5%": any(getattr(weapon, band) == "s" for band in BANDS),
        "passing all armor": bullet(gear).unstoppable,
    }
    return [figure for figure, is_ours in ours.items() if is_ours]


def defense_card(sheet: Sheet) -> Card:
    card = [("Speed", f"{seconds(combat_speed(sheet))} to begin an action")]
    if armor := sheet.armor:
        stops = f"{armor.stops_bullet}% of bullets, {armor.stops_edged}% edged"
        where = f"{armor.name}, on {listed(*armor.covers)}"
        card.append(("Armor", f"{where}: stops {stops}, {armor.stops_blunt}% blunt"))
    return card
