"""Making a battle's setup from a mission on offer and the soldiers who go."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from tomllib import loads

from skirmish.campaign.offers import is_finale, map_seed, villain_of
from skirmish.campaign.run import Offer, Run, Soldier
from skirmish.content.battle_setup import build_setup, people_of
from skirmish.content.campaigns import VILLAIN_GROUP, Campaign, as_entry
from skirmish.content.drafts.toml_text import map_text
from skirmish.content.generate.maps import MapTables, plan_map
from skirmish.content.generate.missions import MissionKind
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.start_squares import opens_under_fire
from skirmish.content.generate.stations import CHIEF, NAMED_ENEMY
from skirmish.content.maps import Map, make_map
from skirmish.content.problems import BadFile, Problem
from skirmish.content.scenario_tables import Person, PersonEntry
from skirmish.content.validation import Entry
from skirmish.rules.deployment import NoRoom, Part
from skirmish.rules.model.setup import Setup
from skirmish.seeds import LEAST_SECRET

_MOST_MAPS = 100
_MOST_SHELTERS = 20
_VILLAIN_NAME = "the named enemy"
"""The name by which events mean the villain only. `VILLAIN_GROUP` may hold other units too."""
# Before the finale, the named enemy runs after this round, or when this many of its side are down.
_VILLAIN_FLEES_AT_ROUND = 4
_VILLAIN_FLEES_AT_LOSSES = 2


def map_of(campaign: Campaign, run: Run, offer: Offer) -> Map:
    """Raises BadFile."""
    mission = campaign.table.missions[offer.mission]
    data: Entry = {
        "legend": campaign.table.legend,
        "rules": campaign.table.rules,
        "as_written": run.as_written,
    }
    if mission.generate:
        data = _merged(data, _plan_of(campaign, run, offer).tables)
    data = _merged(data, mission.map_keys)
    data = _merged(data, _villain_events(campaign, run))
    return make_map(data, campaign.path)


def _plan_of(campaign: Campaign, run: Run, offer: Offer) -> MapTables:
    """What the generator adds to a mission. The named enemy has the last of its stations."""
    mission = campaign.table.missions[offer.mission]
    if not mission.generate:
        return MapTables({}, [])
    roles = [campaign.sheet(unit).kind or "" for unit in offer.enemies]
    named = [NAMED_ENEMY] if villain_of(campaign, run) else []
    plan = _generated(offer.seed, mission.generate, (*roles, *named))
    return _for_another_grid(plan) if "grid" in mission.map_keys else plan


@lru_cache(maxsize=8)
def _generated(seed: int, kind: MissionKind, roles: tuple[str, ...]) -> MapTables:
    tables, stations = plan_map(seed, kind, roles)
    return MapTables(loads(map_text(tables)), stations)


def _for_another_grid(plan: MapTables) -> MapTables:
    """The generator's posts, waves and alarm belong to its own ground."""
    left_out = "labels", "alarm", "events", "blue", "red"
    tables = {key: value for key, value in plan.tables.items() if key not in left_out}
    return MapTables(
        tables, [{"group": CHIEF} if it.get("group") == CHIEF else {} for it in plan.stations]
    )


def _merged(under: Entry, over: Entry) -> Entry:
    """Tables are merged, and lists of tables are joined."""
    merged = under | over
    for key in under.keys() & over.keys():
        if isinstance(under[key], dict) and isinstance(over[key], dict):
            merged[key] = under[key] | over[key]
        elif isinstance(under[key], list) and isinstance(over[key], list):
            merged[key] = under[key] + over[key]
    return merged


def _villain_events(campaign: Campaign, run: Run) -> Entry:
    """The events that make the named enemy run away from a battle before the finale."""
    villain = villain_of(campaign, run)
    if not villain or is_finale(campaign, run):
        return {}
    losses = {"who": "red", "count": _VILLAIN_FLEES_AT_LOSSES}
    parting = villain.flees or f"{villain.name} makes a run for it."
    # The parting words are tied to the villain, so that they are not said once the villain is down.
    return {
        "events": [
            {"when": "time", "round": _VILLAIN_FLEES_AT_ROUND, "flee": VILLAIN_GROUP},
            {"when": "down", **losses, "flee": _VILLAIN_NAME, "say": parting},
            {"when": "down", **losses, "flee": VILLAIN_GROUP},
        ]
    }


def squad_for(campaign: Campaign, run: Run, offer: Offer) -> list[Soldier]:
    """Those who go, as far as the mission has room for them."""
    return run.squad[: campaign.table.missions[offer.mission].squad]


def setup_of(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    """The battle that an offer leads to. Raises BadFile if there is no way to set it up.

    An offer that does not fit its map is changed in place into the nearest one that does. That is
    done here because it depends on how many soldiers go, which the player may change in camp.
    So is one whose generated map would let the enemy fire before the first order.
    """
    setup = _fitted_setup(campaign, run, offer)
    mission = campaign.table.missions[offer.mission]
    if not mission.generate or "grid" in mission.map_keys or not opens_under_fire(setup, "blue"):
        return setup
    rng = Rng(offer.seed, "a sheltered map")
    for _ in range(_MOST_SHELTERS):
        other = offer.model_copy(update={"seed": map_seed(rng)})
        with suppress(BadFile):
            sheltered = exact_setup(campaign, run, other)
            if not opens_under_fire(sheltered, "blue"):
                offer.seed = other.seed
                return sheltered
    return setup


def _fitted_setup(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    errors: list[BadFile] = []
    for attempt in _attempts(campaign, offer):
        try:
            setup = exact_setup(campaign, run, attempt)
        except BadFile as error:
            errors.append(error)
            continue
        offer.seed = attempt.seed
        offer.enemies = attempt.enemies
        return setup
    raise errors[0]


def _attempts(campaign: Campaign, offer: Offer) -> Iterator[Offer]:
    """The offer as it is; then with fewer troops; then the same on other generated maps."""
    rng = Rng(offer.seed, "another map")
    seed = offer.seed
    maps = _MOST_MAPS if campaign.table.missions[offer.mission].generate else 1
    for _ in range(maps):
        for troops in range(len(offer.enemies), 0, -1):
            yield offer.model_copy(update={"seed": seed, "enemies": offer.enemies[:troops]})
        seed = map_seed(rng)


def fit_to_map(campaign: Campaign, run: Run, offer: Offer) -> bool:
    """Change the offer as `setup_of` does, so that it fits its map. False if nothing would."""
    try:
        setup_of(campaign, run, offer)
    except BadFile:
        return False
    return True


def exact_setup(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    """The setup for an offer with nothing changed to make it fit. Raises BadFile.

    The soldiers are its first placements, and any named enemy is the last of the troops.
    """
    map_ = map_of(campaign, run, offer)
    # Who these are differs from run to run, so a mission can't speak of them by name.
    ours = [Person(Part(campaign.sheet(it.unit))) for it in squad_for(campaign, run, offer)]
    blue = people_of(map_, "blue", ours)
    red = people_of(map_, "red", _enemies(campaign, run, offer))
    try:
        return build_setup(
            map_, {"blue": blue, "red": red}, map_.rules, fog=True, seed=_battle_seed(run)
        )
    except NoRoom as error:
        raise BadFile(campaign.path, Problem("grid", f"{error}.", ("grid",))) from None


def _enemies(campaign: Campaign, run: Run, offer: Offer) -> list[Person]:
    """The troops and then any named enemy, each where a generated map would have them."""
    villain = villain_of(campaign, run)
    units = [*offer.enemies, as_entry(villain)] if villain else offer.enemies
    stations = _plan_of(campaign, run, offer).stations or [{}] * len(units)
    people = []
    for unit, station in zip(units, stations, strict=True):
        entry = PersonEntry.model_validate(unit | station, context=campaign.stock)
        people.append(entry.person(campaign.stock)._replace(name=""))
    if villain:
        people[-1] = people[-1]._replace(name=_VILLAIN_NAME, group=VILLAIN_GROUP)
    return people


def _battle_seed(run: Run) -> int:
    """The next battle's seed, for any mission. The run's seed can't be found from it."""
    battles_fought = len(run.story)
    digest = blake2b(f"{run.seed} {battles_fought}".encode(), digest_size=12).digest()
    return LEAST_SECRET + int.from_bytes(digest)
