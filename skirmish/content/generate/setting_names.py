"""What a generated place and its landmark are called in a setting."""

from typing import NamedTuple

from skirmish.board.landscapes import LandscapeId
from skirmish.content.generate.rng import Rng


class _Names(NamedTuple):
    starts: str
    ends: dict[str, str]
    """The last words of a name, for each style."""
    landmarks: dict[str, str]
    """What it calls a landmark, by the usual name."""


# Farmland is not here, since the usual names are those of English farms and villages.
_NAMES: dict[LandscapeId, _Names] = {
    "desert": _Names(
        "Alkali Buzzard Cinder Copper Coyote Dry Mesa Mule Sulphur Yucca",
        {
            "town": "Wells Springs Junction Crossing",
            "countryside": "Flats Gulch Wash Basin",
            "interior": "Mission Hacienda Fort Hotel",
        },
        {
            "the high street": "the main street",
            "the town square": "the plaza",
            "the farm": "the ranch",
            "the long lane": "the long trail",
            "the old sheepfold": "the old corral",
            "the rickyard": "the hay yard",
        },
    ),
    "snow": _Names(
        "Bear Cold Eagle Elk Frost Glacier North Raven White Wolf",
        {
            "town": "Halt Camp Crossing Station",
            "countryside": "Pass Ridge Valley Heights",
            "interior": "Lodge Barracks Refuge Hotel",
        },
        {"the high street": "the main street", "the long lane": "the long track"},
    ),
    "forest": _Names(
        "Badger Beaver Boar Cedar Deer Fern Hemlock Moss Owl Timber",
        {
            "town": "Mill Camp Landing Crossing",
            "countryside": "Wood Hollow Glade Creek",
            "interior": "Lodge Stockade Hall Inn",
        },
        {
            "the high street": "the main street",
            "the farm": "the homestead",
            "the long lane": "the long track",
            "the old sheepfold": "the old clearing",
        },
    ),
    "city": _Names(
        "Albion Canal Custom Empire Foundry Harbor Market Mint Tanner Union",
        {
            "town": "Street Square Quarter Row",
            "countryside": "Park Gardens Yards Green",
            "interior": "Hotel Exchange Building Works",
        },
        {
            "the farm": "the yard",
            "the long lane": "the long avenue",
            "the ford": "the canal crossing",
            "the old sheepfold": "the old stockyard",
            "the rickyard": "the hay market",
        },
    ),
    "trenches": _Names(
        "Bayonet Crucifix Gallows Hellfire Lancer Mortar Shrapnel Sniper Stump Windmill",
        {
            "town": "Corner Junction Dump Post",
            "countryside": "Ridge Salient Wood Spur",
            "interior": "Redoubt Bunker Fort Tunnels",
        },
        {
            "the farm": "the strongpoint",
            "the long lane": "the supply road",
            "the ford": "the flooded ground",
            "the old sheepfold": "the old gun pit",
            "the rickyard": "the fodder dump",
            "the great hall": "the great dugout",
        },
    ),
    "dungeon": _Names(
        "Ashen Black Bone Drowned Ghoul Goblin Iron Serpent Silent Sunken",
        {
            "town": "City Warren Necropolis Market",
            "countryside": "Cavern Grotto Deep Hollow",
            "interior": "Crypt Tomb Vault Halls",
        },
        {"the farm": "the lair", "the long lane": "the long gallery"},
    ),
}


def map_name(usual: str, seed: int, style: str, setting: LandscapeId | None) -> str:
    if setting is None or setting not in _NAMES:
        return usual
    names = _NAMES[setting]
    rng = Rng(seed, "name")  # A stream of its own, so that the ground stays as it is.
    return f"{rng.pick(names.starts.split())} {rng.pick(names.ends[style].split())}"


def landmark_name(usual: str, setting: LandscapeId | None) -> str:
    if setting is None or setting not in _NAMES:
        return usual
    return _NAMES[setting].landmarks.get(usual, usual)
