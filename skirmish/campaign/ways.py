"""The ways that a run can go, with no battle fought: only its flags, results and choices."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from skirmish.campaign.offers import draw_offers, missions_due
from skirmish.campaign.run import Run
from skirmish.campaign.villains import villain_of
from skirmish.content.campaign_files import entries
from skirmish.content.campaign_tables import MOST_BATTLES, MissionEntry, Result, SceneEntry
from skirmish.content.campaigns import Campaign
from skirmish.content.generate.rng import Rng
from skirmish.content.validation import key_of

_WALKS = 60
_MET_BY_A_ROUT = "defeat", "protect"


class Way(NamedTuple):
    """How far a run has come, and all that decides where it can go."""

    hope: int
    battle: int = 1
    flags: frozenset[str] = frozenset()
    dead: frozenset[str] = frozenset()
    told: frozenset[int] = frozenset()
    """The scenes."""
    played: tuple[int, ...] = ()
    offered: tuple[int, ...] = ()
    won: bool = True
    """How the last battle went."""
    again: int | None = None
    """A mission that was lost, and must be fought again."""


class _Effect(NamedTuple):
    sets: frozenset[str] = frozenset()
    hope: int = 0
    dead: frozenset[str] = frozenset()


class _Turn(NamedTuple):
    """A way on, to which one effect from each list is still to be applied."""

    way: Way
    chances: list[list[_Effect]]


class Stop(NamedTuple):
    """What a run meets next. With neither a scene nor missions, it is at a dead end."""

    way: Way
    scene: int | None
    missions: list[int]


_NOTHING = _Effect()


class Ways:
    """Only the given flags are followed, with the scenes and deaths that set them."""

    def __init__(self, campaign: Campaign, flags: Collection[str], scene: int | None = None):
        """That `scene` is followed too."""
        table = campaign.table
        # With no threat, an offer needs no troops drawn.
        missions = [it.model_copy(update={"threat": 0}) for it in table.missions]
        self._campaign = replace(campaign, table=table.model_copy(update={"missions": missions}))
        self._flags = frozenset(flags)
        self._run = Run(seed=0, difficulty="normal")
        self._scenes = {
            number: each
            for number, each in enumerate(table.scenes)
            if number == scene or any(self._effect(it) != _NOTHING for it in each.options)
        }
        named = {key_of(name) for each in self._scenes.values() for name in each.who}
        self._mortal = [
            each
            for each in (*table.roster, *table.recruits)
            if key_of(each.name) in named or self._effect(each.death).sets
        ]
        self._start = Way(table.hope)
        self.steps = 0

    def every_stop(self, most_steps: int) -> Iterator[Stop]:
        """For missions in order. It has missed none if `steps` is less than `most_steps` after."""
        seen = {self._start}
        waiting = [self._start]
        while waiting:
            stop = self._stop(waiting.pop())
            yield stop
            for way, chances in self._turns(stop):
                for effects in product(*chances):
                    self.steps += 1
                    if self.steps >= most_steps:
                        return
                    after = self._after(way, effects)
                    if after and after not in seen:
                        seen.add(after)
                        waiting.append(after)

    def some_stops(self) -> Iterator[Stop]:
        """Those of a few runs that go by chance, and are the same each time."""
        rng = Rng(0, "ways")
        for walk in range(_WALKS):
            way: Way | None = self._start
            while way:
                self._run.seed += 1
                stop = self._stop(way)
                yield stop
                turns = list(self._turns(stop))
                if walk % 2:  # Otherwise few would get far.
                    turns = [it for it in turns if it.way.won]
                if not turns:
                    break
                way, chances = rng.pick(turns)
                effects = [rng.pick(each) for each in chances]
                # Deaths are rare in most walks, as they are in play.
                spared = walk % 3 and rng.between(0, 3)
                way = self._after(way, [it for it in effects if not (it.dead and spared)])

    def _stop(self, way: Way) -> Stop:
        campaign = self._campaign
        while True:
            for number, scene in self._scenes.items():
                if number not in way.told and self._is_due(scene, way):
                    return Stop(way, number, [])
            if way.again is not None:
                return Stop(way, None, [way.again])
            run = self._run_at(way)
            if campaign.in_order:
                return Stop(way, None, missions_due(campaign, run))
            offers = draw_offers(campaign, run)
            if offers or way.battle >= campaign.battles:
                return Stop(way, None, [each.mission for each in offers])
            way = way._replace(battle=way.battle + 1)

    def _run_at(self, way: Way) -> Run:
        run = self._run
        run.battle = way.battle
        run.flags = list(way.flags)
        run.played = list(way.played)
        run.offered = list(way.offered)
        return run

    def _is_due(self, scene: SceneEntry, way: Way) -> bool:
        battle = min(way.battle, MOST_BATTLES)
        if not (scene.first <= battle <= scene.last and scene.holds(way.flags)):
            return False
        return self._living(way).issuperset(map(key_of, scene.who))

    def _living(self, way: Way) -> set[str]:
        roster = self._campaign.table.roster
        return {key_of(it.name) for it in roster if it.holds(way.flags)} - way.dead

    def _turns(self, stop: Stop) -> Iterator[_Turn]:
        way = stop.way
        if stop.scene is not None:
            options = [it for it in self._scenes[stop.scene].options if it.holds(way.flags)]
            effects = list(dict.fromkeys(map(self._effect, options))) or [_NOTHING]
            yield _Turn(way._replace(told=way.told | {stop.scene}), [effects])
        for number in stop.missions:
            yield from self._battle(stop, number)

    def _battle(self, stop: Stop, number: int) -> Iterator[_Turn]:
        campaign = self._campaign
        way = stop.way
        missions = campaign.table.missions
        mission = missions[number]
        deaths = self._deaths(way)
        on = way._replace(battle=way.battle + 1, played=(*way.played, number), again=None)
        if not campaign.in_order:
            on = on._replace(offered=(*way.offered, *stop.missions))
        left = [[self._effect(missions[it].left)] for it in stop.missions if it != number]
        others = [*left, self._villains_fates(way, number), *deaths]
        if not campaign.is_finale(number):
            won = [[self._effect(mission.won)], [_Effect(hope=mission.heartens)]]
            yield _Turn(on._replace(won=True), won + self._met(mission, True) + others)
        if way.hope <= 1:
            return
        if campaign.must_be_won(number):
            if left or deaths:  # Nothing else comes of it.
                yield _Turn(way._replace(hope=way.hope - 1, won=False, again=number), left + deaths)
        else:
            lost = [[self._effect(mission.lost or mission.left)], *self._met(mission, False)]
            yield _Turn(on._replace(hope=way.hope - 1, won=False), lost + others)

    def _met(self, mission: MissionEntry, won: bool) -> list[list[_Effect]]:
        """A defeat leaves something undone that was required. So may a win, by a rout."""
        blue = mission.map_keys.get("blue")
        must_finish = isinstance(blue, dict) and blue.get("must_finish")
        required = [
            (key_of(str(each.get("name"))), key_of(str(each.get("goal"))))
            for each in entries(mission.map_keys, "objectives")
            if key_of(str(each.get("side"))) == "blue" and not each.get("optional")
        ]
        sure = [name for name, goal in required if must_finish or goal in _MET_BY_A_ROUT]
        chances = []
        for name, result in mission.met.items():
            if won and key_of(name) in sure:
                chances.append([self._effect(result)])
            elif won or [key_of(name)] != [it for it, _ in required]:
                chances.append(list(dict.fromkeys([_NOTHING, self._effect(result)])))
        return chances

    def _deaths(self, way: Way) -> list[list[_Effect]]:
        return [
            [_NOTHING, self._effect(each.death)._replace(dead=frozenset([key_of(each.name)]))]
            for each in self._mortal
            if key_of(each.name) not in way.dead and way.flags.issuperset(each.needs)
        ]

    def _villains_fates(self, way: Way, number: int) -> list[_Effect]:
        villains = self._campaign.table.villains
        results: list[Result | None] = [None]
        if villain_of(self._campaign, self._run_at(way), number):
            results += [it for each in villains for it in each.returns]
            results += [each.finished for each in villains[:-1]]
        return list(dict.fromkeys(map(self._effect, results)))

    def _effect(self, result: Result | None) -> _Effect:
        if result is None:
            return _NOTHING
        return _Effect(self._flags.intersection(result.sets), result.hope)

    def _after(self, way: Way, effects: Sequence[_Effect]) -> Way | None:
        """None if nobody is left to go on."""
        table = self._campaign.table
        after = way._replace(
            flags=way.flags.union(*(it.sets for it in effects)),
            dead=way.dead.union(*(it.dead for it in effects)),
            hope=max(1, min(table.hope, way.hope + sum(it.hope for it in effects))),
        )
        is_over = after.dead != way.dead and not (table.recruits or self._living(after))
        return None if is_over else after


def deciding_flags(campaign: Campaign, flags: Iterable[str]) -> set[str]:
    """These flags, those of the missions, and all that decide whether any of them can be set."""
    table = campaign.table
    found = set(flags)
    found.update(flag for it in (*table.missions, *table.roster) for flag in it.needs + it.unless)
    while True:
        before = len(found)
        for scene in table.scenes:
            if any(it.hope or found.intersection(it.sets) for it in scene.options):
                for each in scene, *scene.options:
                    found.update(each.needs, each.unless)
        for recruit in table.recruits:
            if recruit.death and found.intersection(recruit.death.sets):
                found.update(recruit.needs)
        if len(found) == before:
            return found
