"""Making a battle's setup from a mission on offer and the soldiers who go."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from tomllib import loads

from skirmish.campaign.offers import is_finale, map_seed, villain_of
from skirmish.campaign.run import Offer, Run, Soldier
from skirmish.content.battle_setup import people_of, stage
from skirmish.content.campaigns import NEMESIS, Campaign
from skirmish.content.generate.maps import map_text
from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.rng import Rng
from skirmish.content.maps import Map, make_map
from skirmish.content.problems import BadFile, Problem, collecting
from skirmish.content.scenario_tables import Person
from skirmish.content.validation import Entry
from skirmish.rules.deployment import NoRoom, Part
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES
from skirmish.seeds import LEAST_SECRET

_MOST_MAPS = 100
_VILLAIN = "the named enemy"
"""The name of that one part, since a mission may put others in its group."""
_VILLAIN_STANDS = {"round": 4}, {"who": "red", "count": 2}
"""Before the finale, a named enemy runs after so many rounds, or so many of its side are down."""


def map_of(campaign: Campaign, run: Run, offer: Offer) -> Map:
    """Raises BadFile."""
    mission = campaign.table.missions[offer.mission]
    drawn = _drawn(offer.seed, mission.generate) if mission.generate else {}
    data = _merged(
        _merged({"legend": campaign.table.legend, "rules": campaign.table.rules}, drawn),
        mission.map_keys,
    )
    return make_map(_merged(data, _meeting(campaign, run)), campaign.path)


@lru_cache(maxsize=8)
def _drawn(seed: int, kind: MissionKind) -> Entry:
    return loads(map_text(seed, kind=kind))


def _merged(under: Entry, over: Entry) -> Entry:
    """Tables are merged, and lists of tables are joined."""
    merged = under | over
    for key in under.keys() & over.keys():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            merged[key] = under[key] | over[key]
        elif isinstance(under[key], list) and isinstance(over[key], list):
            merged[key] = under[key] + over[key]
    return merged


def _meeting(campaign: Campaign, run: Run) -> Entry:
    villain = villain_of(campaign, run)
    if not villain or is_finale(campaign, run):
        return {}
    time, losses = _VILLAIN_STANDS
    parting = villain.flees or f"{villain.name} makes a run for it."
    # The line has an event of its own, so that it is not said if only others of the group can run.
    return {
        "events": [
            {"when": "time", **time, "flee": NEMESIS},
            {"when": "down", **losses, "flee": _VILLAIN, "say": parting},
            {"when": "down", **losses, "flee": NEMESIS},
        ]
    }


def squad_for(campaign: Campaign, run: Run, offer: Offer) -> list[Soldier]:
    """Those who go, as far as the mission has room for them."""
    return run.squad[: campaign.table.missions[offer.mission].squad]


def setup_of(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    """The battle that an offer leads to. Raises BadFile if there is no way to stage it.

    An offer that does not fit its map is changed for good into the nearest one that does. That is
    done here because it depends on how many soldiers go, which the player may change in camp.
    """
    errors: list[BadFile] = []
    for attempt in _attempts(campaign, offer):
        with collecting(errors):
            setup = staged(campaign, run, attempt)
            offer.seed = attempt.seed
            offer.enemies = attempt.enemies
            return setup
    raise errors[0]


def _attempts(campaign: Campaign, offer: Offer) -> Iterator[Offer]:
    """The offer as it is; then with fewer troops; then the same on other generated maps."""
    rng = Rng(offer.seed, "another map")
    seed = offer.seed
    for _ in range(_MOST_MAPS if campaign.table.missions[offer.mission].generate else 1):
        for troops in range(len(offer.enemies), 0, -1):
            yield offer.model_copy(update={"seed": seed, "enemies": offer.enemies[:troops]})
        seed = map_seed(rng)


def can_stage(campaign: Campaign, run: Run, offer: Offer) -> bool:
    try:
        setup_of(campaign, run, offer)
    except BadFile:
        return False
    return True


def staged(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    """The offer just as it is. Raises BadFile.

    The soldiers are its first placements, and any named enemy is the last of the troops.
    """
    map_ = map_of(campaign, run, offer)
    villain = villain_of(campaign, run)
    # Who these are differs from run to run, so a mission can't speak of them by name.
    ours = [Person(Part(campaign.sheet(it.unit))) for it in squad_for(campaign, run, offer)]
    theirs = [Person(Part(campaign.sheet(unit))) for unit in offer.enemies]
    theirs += [Person(Part(villain.sheet(campaign.stock)), _VILLAIN, NEMESIS)] if villain else []
    casts = {
        side: people_of(map_, side, it) for side, it in zip(SIDES, (ours, theirs), strict=True)
    }
    try:
        return stage(map_, casts, map_.rules, True, _dice(run))
    except NoRoom as error:
        raise BadFile(campaign.path, Problem("grid", f"{error}.", ("grid",))) from None


def _dice(run: Run) -> int:
    """The next battle's seed, whichever mission is chosen. It tells nothing of the run's."""
    digest = blake2b(f"{run.seed} {len(run.story)}".encode(), digest_size=12).digest()
    return LEAST_SECRET + int.from_bytes(digest)
