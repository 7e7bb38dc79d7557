"""A save's setup must be one that a map and two loadouts could have given."""

from skirmish.board.terrain import TERRAIN
from skirmish.content.custom import contradiction
from skirmish.content.grids import glyph_fault, grid_rows
from skirmish.content.maps import NEED_MARKS
from skirmish.content.problems import UNSAFE, Problem
from skirmish.content.schema import LONGEST_PROSE, safe_text
from skirmish.rules.armory import Profile, Weapon
from skirmish.rules.battlefield import MOST_SQUARES, Battlefield
from skirmish.rules.dice import parse_dice
from skirmish.rules.gear import ACCESSORIES, Gear
from skirmish.rules.setup import Setup
from skirmish.rules.units import MOST_UNITS, SIDES, Sheet
from skirmish.saves.audit.values import check_name
from skirmish.saves.damage import Damaged, require


def check_setup(setup: Setup) -> None:
    _check_field(setup.field, "setup, map")
    sides, counts = [each.side for each in setup.placements], setup.counts
    require(sides == sorted(sides), "setup", "blue's units do not come first")
    for side in SIDES:
        require(0 < counts[side] <= MOST_UNITS, "setup", f"{side} has {counts[side]} units")
        leaders = sum(each.sheet.leader for each in setup.placements if each.side == side)
        needed = setup.field.objective == "leader" and side != setup.field.attacker
        require(leaders == needed, "setup", f"{side} has {leaders} leaders")
    board = setup.field.board
    taken = set()
    for number, each in enumerate(setup.placements, 1):
        place = f"setup, unit {number}"
        free = board.grid.holds(each.at) and board.grid.has(board.walkable, each.at)
        require(free and each.at not in taken, place, "it can't stand on that square")
        taken.add(each.at)
        _check_sheet(each.sheet, place)


def _check_field(field: Battlefield, place: str) -> None:
    check_name(field.name, place)
    prose = field.description.replace("\n", " ")
    is_text = len(prose) <= LONGEST_PROSE and not UNSAFE.search(prose)
    require(is_text, place, "its description is too long or holds a control character")
    for glyph, terrain in field.legend:
        require(glyph not in TERRAIN and not glyph_fault(glyph), place, "a legend's glyph is bad")
        require(0 <= terrain.toughness <= 100, place, "a terrain's toughness is out of range")
        check_name(terrain.name, place)
    require(len(field.rows) <= MOST_SQUARES, place, "it has too many rows")
    problems: list[Problem] = []
    rows = grid_rows("\n".join(field.rows), [*TERRAIN, *dict(field.legend)], problems)
    if problems:
        raise Damaged(f"{place}, {problems[0].place}", problems[0].cause)
    require(rows == field.rows, place, "its rows are ragged")
    require(field.marked or field.objective not in NEED_MARKS, place, "no squares are marked")
    require(field.attacker or field.objective != "breakthrough", place, "nobody attacks")


def _check_sheet(sheet: Sheet, place: str) -> None:
    check_name(sheet.name, place)
    _check_tool(sheet.fist, place)
    if sheet.armor:
        check_name(sheet.armor.name, place)
        check_name(sheet.armor.id, place)
    if sheet.ready == 2:
        pair = [gear for gear in sheet.gear[:2] if gear.weapon.pairs]
        require(len(pair) == 2 and not sheet.shield, place, "it has too few hands")
    for number, gear in enumerate(sheet.gear, 1):
        _check_gear(gear, f"{place}, weapon {number}")


def _check_gear(gear: Gear, place: str) -> None:
    weapon = gear.weapon
    _check_tool(weapon, place)
    for tool in gear.strikes:
        _check_tool(tool, place)
    if cause := contradiction(weapon):
        raise Damaged(place, cause)
    require(weapon.at_hand or gear.loaded <= weapon.capacity, place, "it holds too many rounds")
    require(weapon.kind != "melee" or gear.strikes, place, "it has no way to strike")
    require(gear.ammo == "ordinary" or weapon.special_ammo, place, "its ammunition doesn't fit")
    fitted = [ACCESSORIES[name] for name in gear.accessories]
    mounts = {each.mount for each in fitted if each.fit.test(weapon)}
    require(len(mounts) == len(fitted), place, "its accessories don't fit")


def _check_tool(tool: Weapon | Profile, place: str) -> None:
    check_name(tool.id, place)
    check_name(tool.name, place)
    try:
        parse_dice(safe_text(tool.damage))
    except ValueError as error:
        raise Damaged(f"{place}, damage", f"{error}.") from None
