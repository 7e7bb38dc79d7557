"""What the camp says of something for sale, in the terms that a battle will put it in."""

from dataclasses import replace
from functools import lru_cache

from skirmish.campaign import camp
from skirmish.campaign.run import Run, Soldier, Ware
from skirmish.campaign.soldiers import next_level_at
from skirmish.content.campaigns import Campaign
from skirmish.narration.cards import defense_card
from skirmish.rules.deployment import deploy
from skirmish.rules.model.battlefield import Battlefield
from skirmish.rules.model.equipment import Armor, Weapon
from skirmish.rules.model.scene import RulesId
from skirmish.rules.model.units import Sheet
from skirmish.tui.battle.outlook import best_shot
from skirmish.tui.builder.cards import gear_rows
from skirmish.tui.camp.cards import GUTTER, soldier_rows
from skirmish.tui.kit.text import Row, Span, fit, labeled, row, wrap
from skirmish.wording import percent

_NEAR_FEET = 15
_FAR_FEET = 60
_USUAL_ENEMY = {"name": "Enemy", "level": 3, "weapons": ["colt-army"]}
_COLUMN = 11
_SERVICES = {
    "doctor": ("A doctor", "Makes a wounded soldier fit at once, or else takes away a scar."),
    "training": ("Training", f"Gives one soldier {camp.TRAINING_EXPERIENCE} experience."),
}

_Change = tuple[str, str, str]
"""A figure as it is, as it would be, and the role that says whether that is better."""


def ware_name(campaign: Campaign, ware: Ware) -> str:
    if ware.service:
        return _SERVICES[ware.service][0]
    thing = campaign.ware(ware.item)
    if ware.recruit or not thing:
        return f"{(ware.recruit or {}).get('name')}, a recruit"
    if isinstance(thing, Weapon) and thing.kind == "grenade":
        return f"{thing.name} ×2"
    return thing.name


def ware_rows(campaign: Campaign, run: Run, ware: Ware, width: int) -> list[Row]:
    rules = campaign.table.rules
    thing = campaign.ware(ware.item)
    if ware.service:
        return wrap(f"{_SERVICES[ware.service][1]} It can be bought again.", width)
    if ware.recruit:
        return soldier_rows(campaign, run, Soldier(unit=ware.recruit, origin=ware.origin), width)
    if isinstance(thing, Weapon):
        sheet = campaign.sheet({"name": thing.name, "weapons": [thing.id]})
        card = gear_rows(sheet.gear[0], rules, width)[1:]  # The first row is its name.
    else:
        sheet = campaign.sheet({"name": ware.item, "armor": ware.item})
        speed = "Walks", f"{sheet.speed_feet}', where 30' is usual"
        card = labeled([*defense_card(sheet, rules), speed], width, GUTTER)
    return _comparison_rows(campaign, run, ware, width) + card


def _comparison_rows(campaign: Campaign, run: Run, ware: Ware, width: int) -> list[Row]:
    """A row for each soldier who could use it, with each figure now and with the ware."""
    changes = {it.name: found for it in run.roster if (found := _changes(campaign, it, ware))}
    if not changes:
        return []
    headings = list(next(iter(changes.values())))
    room = min(12, width - _COLUMN * len(headings))
    rows = wrap("Now and with this, facing an ordinary enemy in the open:", width, "dim")
    rows.append(row(" " * room, *(Span(it.rjust(_COLUMN), "dim") for it in headings)))
    for name, figures in changes.items():
        cells = (Span(f"{now}→{then}".rjust(_COLUMN), role) for now, then, role in figures.values())
        rows.append(row(fit(name, room), *cells))
    return [*rows, ()]


def what_it_does(campaign: Campaign, soldier: Soldier, ware: Ware) -> tuple[str, str]:
    """A few words and a longer note on what a ware would do for one soldier."""
    if ware.service == "doctor":
        return "wounded" if soldier.mending else soldier.scars[-1], ""
    if ware.service == "training":
        return f"{(next_level_at(soldier) or 0) - soldier.experience} to the next level", ""
    figures = [
        f"{it} {now}→{then}" for it, (now, then, _) in _changes(campaign, soldier, ware).items()
    ]
    return "  ".join(figures[:2]), ", ".join(figures)


def _changes(campaign: Campaign, soldier: Soldier, ware: Ware) -> dict[str, _Change]:
    """By their headings. There are none for a grenade, which replaces nothing."""
    thing = campaign.ware(ware.item)
    unit = camp.equipped(campaign, soldier.unit, ware.item)
    if unit is None or (isinstance(thing, Weapon) and thing.kind == "grenade"):
        return {}
    rules = campaign.table.rules
    enemy = _usual_enemy(campaign)
    sheets = campaign.sheet(soldier.unit), campaign.sheet(unit)
    if isinstance(thing, Armor):
        near = [_odds(rules, enemy, sheet, _NEAR_FEET) for sheet in sheets]
        return {
            "hit": _chances([hit for hit, _ in near], more_is_better=False),
            "dropped": _chances([drop for _, drop in near], more_is_better=False),
            "speed": _numbers([sheet.speed_feet for sheet in sheets]),
        }
    return {
        f"drop {_NEAR_FEET}'": _chances([_odds(rules, it, enemy, _NEAR_FEET)[1] for it in sheets]),
        f"hit {_FAR_FEET}'": _chances([_odds(rules, it, enemy, _FAR_FEET)[0] for it in sheets]),
        "rounds": _numbers([it.gear[0].weapon.capacity if it.gear else 0 for it in sheets]),
    }


def _usual_enemy(campaign: Campaign) -> Sheet:
    """The plain troop in the middle of the campaign's list, if it has any with a gun."""
    sheets = [it.sheet(campaign.stock) for it in campaign.table.troops if not it.kind]
    armed = [it for it in sheets if it.gear and it.gear[0].weapon.capacity]
    return armed[len(armed) // 2] if armed else campaign.sheet(_USUAL_ENEMY)


def _chances(both: list[float], more_is_better: bool = True) -> _Change:
    now, then = map(percent, both)
    gain = both[1] - both[0] if more_is_better else both[0] - both[1]
    return now, then, _role(0 if now == then else gain)


def _numbers(both: list[int]) -> _Change:
    now, then = both
    return str(now), str(then), _role(then - now)


def _role(gain: float) -> str:
    if not gain:
        return "dim"
    return "good" if gain > 0 else "bad"


@lru_cache(maxsize=512)
def _odds(rules: RulesId, shooter: Sheet, target: Sheet, feet: int) -> tuple[float, float]:
    """The chances that the shooter's best attack hits, and drops, on bare ground."""
    field = Battlefield("range", ("1" + "." * (feet // 5 - 1) + "2",))
    shooter = replace(shooter, ready=max(1, shooter.ready))
    view = deploy(field, [shooter], [target], rules, fog=False).first_state().view("blue")
    shot = best_shot(view, view.friends[0], view.enemies[0])
    return (shot.risk.hit, shot.risk.drop) if shot else (0.0, 0.0)
