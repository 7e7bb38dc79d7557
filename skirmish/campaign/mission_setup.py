"""Making a battle's setup from a mission on offer and the soldiers who go."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b

from skirmish.campaign.cast import MOST_HIT_POINTS, blue_people
from skirmish.campaign.mission_keys import VILLAIN_NAME
from skirmish.campaign.mission_map import map_and_enemies
from skirmish.campaign.offers import map_seed
from skirmish.campaign.run import DIFFICULTIES, Offer, Run
from skirmish.campaign.villains import villain_of
from skirmish.content.battle_setup import build_setup, people_of
from skirmish.content.campaigns import VILLAIN_GROUP, Campaign
from skirmish.content.generate.rng import Rng
from skirmish.content.generate.start_squares import opens_under_fire
from skirmish.content.problems import BadFile, Problem
from skirmish.content.scenario_tables import Person, PersonEntry
from skirmish.content.validation import Entry
from skirmish.rules.deployment import NoRoom
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.units import SIDES
from skirmish.rules.ruleset import RULESETS
from skirmish.seeds import LEAST_SECRET

_MOST_MAPS = 100
_MOST_SHELTERS = 20
_BAD_SQUARE = "nobody can stand there", "is on that square already", "can't walk to"
"""The errors of a unit whose square is unlucky on one generated map."""


class _Crowded(BadFile):
    """A map has too few squares for its units."""


def setup_of(campaign: Campaign, run: Run, offer: Offer) -> Setup:
    """The battle that an offer leads to. Raises BadFile if there is no way to set it up.

    An offer that does not fit its map is changed in place into the nearest one that does. That is
    done here because it depends on how many soldiers go, which the player may change in camp.
    So is one whose generated map would let the enemy fire before the first order.
    """
    setup = _fitted_setup(campaign, run, offer)
    if not _has_generated_ground(campaign, offer) or not opens_under_fire(setup, "blue"):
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
    """Fewer troops may cure a want of room, and another map that or a bad square."""
    errors: list[BadFile] = []
    for seed in _map_seeds(campaign, offer):
        for troops in range(len(offer.enemies), 0, -1) or [0]:
            attempt = offer.model_copy(update={"seed": seed, "enemies": offer.enemies[:troops]})
            try:
                setup = exact_setup(campaign, run, attempt)
            except BadFile as error:
                errors.append(error)
                if isinstance(error, _Crowded) or any(map(_is_too_many, error.problems)):
                    continue
                if all(map(_is_bad_square, error.problems)):
                    break
                raise
            offer.seed = attempt.seed
            offer.enemies = attempt.enemies
            return setup
    raise errors[0]


def _is_too_many(problem: Problem) -> bool:
    return problem.place in SIDES and "the limit is" in problem.cause


def _is_bad_square(problem: Problem) -> bool:
    # Which terrains a square can be changed to also depends on the map.
    changed = problem.keys[-2:] == ("change_terrain", "to")
    return changed or any(words in problem.cause for words in _BAD_SQUARE)


def _map_seeds(campaign: Campaign, offer: Offer) -> Iterator[int]:
    """The offer's own seed, and then those of other generated maps."""
    yield offer.seed
    if _has_generated_ground(campaign, offer):
        rng = Rng(offer.seed, "another map")
        yield from (map_seed(rng) for _ in range(_MOST_MAPS - 1))


def _has_generated_ground(campaign: Campaign, offer: Offer) -> bool:
    mission = campaign.table.missions[offer.mission]
    return bool(mission.generate) and "grid" not in mission.map_keys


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
    map_, enemies = map_and_enemies(campaign, run, offer)
    blue = blue_people(campaign, run, offer, map_)
    red = people_of(map_, "red", _people(campaign, run, offer, enemies))
    if not offer.enemies:
        red = [_at_difficulty(campaign, run, person) for person in red]
    if not red:
        cause = "has no units. Give the mission some, a loadout, or a map that has them."
        raise BadFile(campaign.path, Problem("red", cause, ("red",)))
    try:
        return build_setup(
            map_, {"blue": blue, "red": red}, map_.rules, fog=True, seed=_battle_seed(run)
        )
    except NoRoom as error:
        raise _Crowded(campaign.path, Problem("grid", f"{error}.", ("grid",))) from None


def _at_difficulty(campaign: Campaign, run: Run, person: Person) -> Person:
    """Where there are no troops to add or take away, the difficulty changes hit points."""
    share = DIFFICULTIES[run.difficulty].share
    sheet = person.part.sheet
    if share == 1:
        return person
    usual = sheet.hit_points or RULESETS[campaign.table.rules].hit_points(sheet)
    sheet = replace(sheet, hit_points=max(1, min(MOST_HIT_POINTS, round(usual * share))))
    return person._replace(part=person.part._replace(sheet=sheet))


def _people(campaign: Campaign, run: Run, offer: Offer, enemies: list[Entry]) -> list[Person]:
    people = []
    for unit in enemies:
        entry = PersonEntry.model_validate(unit, context=campaign.stock)
        people.append(entry.person(campaign.stock)._replace(name=""))
    if villain_of(campaign, run, offer.mission):
        people[-1] = people[-1]._replace(name=VILLAIN_NAME, group=VILLAIN_GROUP)
    return people


def _battle_seed(run: Run) -> int:
    """The next battle's seed, for any mission. The run's seed can't be found from it."""
    battles_fought = len(run.story)
    digest = blake2b(f"{run.seed} {battles_fought}".encode(), digest_size=12).digest()
    return LEAST_SECRET + int.from_bytes(digest)
