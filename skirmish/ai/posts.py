"""Where to stand. Each square worth a thought gets a score, which is a sum of named parts."""

from operator import add
from typing import Literal, NamedTuple

from skirmish.ai.danger import dangers
from skirmish.ai.foes import STRANGER
from skirmish.ai.fuses import blasts
from skirmish.ai.ground import Ground, ground_of, half_steps_to
from skirmish.ai.lines import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.squad import CLOSE_FEET, support, way_into_the_fight
from skirmish.ai.tempo import fade, just_arrived
from skirmish.board.cover import cover
from skirmish.board.squares import Square, feet
from skirmish.rules.actions import Move
from skirmish.rules.choices import refusal
from skirmish.rules.handling import lugs_tripod
from skirmish.rules.targeting import NEARBY_FEET

Part = Literal[
    "fire", "ambush", "danger", "blast", "advance", "objective", "support", "shelter", "spacing",
    "effort",
]  # fmt: skip

_EFFORT = 0.004
"""The cost of moving at all, so that it stays put between equals."""
_SETTLED = 0.04
"""The same for a guard, which has no reason to keep finding a slightly better place."""
_AN_AIM = 0.05
_A_HALF_STEP = 1e-4
_PINNED_FIRE = 0.8
_GOOD_SHOT = 0.1
_USUAL_PULL = 0.3
"""However hard the objective pulls, a fuse is short enough to wait for."""
_MOST_AMBUSHED = 2
_SHELTER_FEET = 70


class Post(NamedTuple):
    at: Square
    gains: dict[Part, float]
    """Each part of its score, less that of staying put."""


def best_post(now: Situation) -> Post:
    ground = ground_of(now, runs=_may_run(now))
    parts = _parts(now, ground)
    scores = list(map(sum, zip(*parts.values(), strict=True)))
    ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    best = next(n for n in ranked if n == 0 or not refusal(now.view, Move(ground.squares[n])))
    return Post(ground.squares[best], {name: part[best] - part[0] for name, part in parts.items()})


def _may_run(now: Situation) -> bool:
    """Four times the ground to weigh is seldom worth it in the middle of a firefight."""
    if now.rules.CLOCKED:
        return False
    me = now.me
    if now.wanted_elsewhere:
        return True
    return not any(
        foe.seen and foe.answer[line_of(max(10, feet(foe.unit.at, me.at) - 30))] for foe in now.foes
    )


def _parts(now: Situation, ground: Ground) -> dict[Part, list[float]]:
    judgment, impatience = now.judgment, now.mission.impatience
    caution = judgment.caution / (1 + impatience / 4)
    if now.foes and not now.foes[0].answer[line_of(CLOSE_FEET)] and now.mission.hunts:
        caution *= judgment.brawling
    losses = dangers(now, ground)
    fire = _fire(now, ground, losses)
    parts: dict[Part, list[float]] = {
        "fire": fire,
        "danger": [-caution * sum(each) for each in zip([0.0] * len(fire), *losses, strict=True)],
        "advance": _advance(now, ground, max(fire)),
        "shelter": _shelter(now, ground),
        "spacing": _spacing(now, ground),
        "effort": _effort(now, ground, fire[0]),
    }
    if judgment.ambush:
        parts["ambush"] = _ambush(now, ground)
    if judgment.cohesion and now.friends:
        parts["support"] = support(now, ground)
    if now.mission.goal:
        parts["objective"] = _objective(now, ground)
    if now.rules.CLOCKED:
        parts["blast"] = [
            -loss * (1 + now.mission.pull / _USUAL_PULL) for loss in blasts(now, ground)
        ]
    return parts


def _fire(now: Situation, ground: Ground, losses: list[list[float]]) -> list[float]:
    """What it could do to its best target from each square."""
    best = [0.0] * len(ground.squares)
    for foe, feared in zip(now.foes, losses, strict=True):
        if foe.sure:
            damage = map(foe.answer.__getitem__, ground.lines(foe.lines.back))
            gains = foe.toll.each(damage, foe.sure * foe.priority)
            if silenced := now.judgment.preemption / foe.toll.worth:
                gains = [
                    gain * (1 + silenced * loss) for gain, loss in zip(gains, feared, strict=True)
                ]
            best = list(map(max, best, gains))
    steady, haste = _PINNED_FIRE if now.me.pinned else 1.0, now.judgment.haste
    fades = {delay: steady * fade(haste * delay) for delay in set(ground.delays)}
    return [fire * fades[delay] for fire, delay in zip(best, ground.delays, strict=True)]


def _ambush(now: Situation, ground: Ground) -> list[float]:
    """What it could do to the nearest enemies wherever they go next."""
    total = [0.0] * len(ground.squares)
    for foe in [foe for foe in now.foes if foe.posts][:_MOST_AMBUSHED]:
        answers = [map(foe.answer.__getitem__, ground.lines(post.back)) for post in foe.posts]
        mean = [damage / len(answers) for damage in map(sum, zip(*answers, strict=True))]
        total = list(map(add, total, foe.toll.each(mean, foe.near * now.judgment.ambush)))
    return total


def _advance(now: Situation, ground: Ground, best_fire: float) -> list[float]:
    """Getting nearer matters most to a unit that can do little from where it is."""
    judgment, mission = now.judgment, now.mission
    urge = judgment.drive * (1 + mission.impatience) + judgment.rally * bool(now.view.enemies)
    pull = urge * mission.hunts / (1 + best_fire / _GOOD_SHOT)
    if foe := next((foe for foe in now.foes if foe.sure), None):
        from_here = foe.answer[line_of(max(5, feet(foe.unit.at, now.me.at)))]
        wanting = max(0.0, foe.toll(foe.answer.best) - foe.toll(2 * from_here))
        pull += judgment.charge * foe.sure * wanting * mission.hunts
    if not pull:
        return [0.0] * len(ground.squares)
    if judgment.joining and best_fire < _GOOD_SHOT and (way := way_into_the_fight(now, ground)):
        pull += judgment.joining * mission.hunts
        if any(way):
            return [-pull * steps / now.stride for steps in way]
    return [-pull * steps / now.stride for steps in half_steps_to(now.board, now.quarry, ground)]


def _objective(now: Situation, ground: Ground) -> list[float]:
    mission = now.mission
    return [
        -mission.pull * max(0, steps - mission.leash) / now.stride if steps else mission.prize
        for steps in half_steps_to(now.board, mission.goal, ground)
    ]


def _shelter(now: Situation, ground: Ground) -> list[float]:
    """Cover toward where the enemy will come from. Under fire, `danger` judges that better."""
    board = now.board
    toward = now.foes[0].unit.at if now.foes else next(board.grid.squares(now.quarry))
    nearness = min(1.0, _SHELTER_FEET / max(5, feet(now.me.at, toward)))
    weight = now.judgment.shelter * nearness / (1 + 2 * len(now.in_sight))
    return [weight * cover(board, at, toward) for at in ground.squares]


def _spacing(now: Situation, ground: Ground) -> list[float]:
    grid, crowded = now.board.grid, dict.fromkeys(ground.squares, 0.0)
    for friend in now.friends if any(foe.unit.id != STRANGER for foe in now.foes) else ():
        for at in grid.squares(grid.within(friend.at, NEARBY_FEET) & ground.mask):
            crowded[at] -= now.judgment.spacing
    return list(crowded.values())


def _effort(now: Situation, ground: Ground, fire_here: float) -> list[float]:
    """A step loses the aim that it has taken, and a run in rounds loses its action."""
    steadiness = now.judgment.steadiness + now.judgment.resolve * just_arrived(now.view)
    start = _EFFORT + _AN_AIM * now.me.aim + steadiness * fire_here
    if not (now.mission.hunts or now.mission.prize):
        start += _SETTLED * (3 if lugs_tripod(now.me) else 1)
    run = 0.0 if now.rules.CLOCKED or not now.foes else now.judgment.stealth
    steps = zip(ground.costs[1:], ground.delays[1:], strict=True)
    return [0.0] + [-start - cost * _A_HALF_STEP - run * delay for cost, delay in steps]
