"""Where to stand. Each square worth a thought gets a score, which is a sum of named parts."""

from typing import Literal, NamedTuple

from skirmish.ai.danger import blasts, danger
from skirmish.ai.foes import Foe
from skirmish.ai.ground import Ground, ground_of, half_steps_to
from skirmish.ai.lines import line_of
from skirmish.ai.situation import Situation
from skirmish.ai.tempo import fade
from skirmish.board.cover import cover
from skirmish.board.squares import Square, feet
from skirmish.rules.actions import Move
from skirmish.rules.choices import refusal
from skirmish.rules.targeting import NEARBY_FEET

Part = Literal["fire", "danger", "blast", "advance", "objective", "shelter", "spacing", "effort"]

_EFFORT = 0.004
"""The cost of moving at all, so that it stays put between equals."""
_PINNED_FIRE = 0.8
_GOOD_SHOT = 0.1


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
    if now.mission.prize and not now.board.grid.has(now.mission.goal, me.at):
        return True
    return not any(
        foe.seen and foe.answer[line_of(max(10, feet(foe.unit.at, me.at) - 30))] for foe in now.foes
    )


def _parts(now: Situation, ground: Ground) -> dict[Part, list[float]]:
    judgment, impatience = now.judgment, now.mission.impatience
    caution = judgment.caution / (1 + impatience / 4)
    fire = _fire(now, ground)
    parts: dict[Part, list[float]] = {
        "fire": fire,
        "danger": [-caution * loss for loss in danger(now, ground)],
        "advance": _advance(now, ground, max(fire)),
        "shelter": _shelter(now, ground),
        "spacing": _spacing(now, ground),
        "effort": _effort(now, ground),
    }
    if now.mission.goal:
        parts["objective"] = _objective(now, ground)
    if now.rules.CLOCKED:
        parts["blast"] = [-loss for loss in blasts(now, ground)]
    return parts


def _fire(now: Situation, ground: Ground) -> list[float]:
    """What it could do to its best target from each square."""
    best = [0.0] * len(ground.squares)
    for foe in now.foes:
        best = list(map(max, best, _fire_on(foe, ground)))
    steady = _PINNED_FIRE if now.me.pinned else 1.0
    fades = {delay: steady * fade(delay) for delay in set(ground.delays)}
    return [fire * fades[delay] for fire, delay in zip(best, ground.delays, strict=True)]


def _fire_on(foe: Foe, ground: Ground) -> list[float]:
    toll, answer, lines, sure = foe.toll, foe.answer, foe.lines, foe.sure
    return [sure * toll(answer[line[1]]) if (line := lines[at]) else 0.0 for at in ground.squares]


def _advance(now: Situation, ground: Ground, best_fire: float) -> list[float]:
    """Getting nearer matters most to a unit that can do little from where it is."""
    judgment, mission = now.judgment, now.mission
    pull = judgment.drive * (1 + mission.impatience) * mission.hunts / (1 + best_fire / _GOOD_SHOT)
    if now.foes and mission.hunts:
        foe = now.foes[0]
        from_here = foe.answer[line_of(max(5, feet(foe.unit.at, now.me.at)))]
        wanting = max(0.0, foe.toll(foe.answer.best) - foe.toll(2 * from_here))
        pull += judgment.charge * foe.sure * wanting
    if not pull:
        return [0.0] * len(ground.squares)
    return [-pull * steps / now.stride for steps in half_steps_to(now.board, now.quarry, ground)]


def _objective(now: Situation, ground: Ground) -> list[float]:
    _, _, goal, pull, leash, prize = now.mission
    return [
        -pull * max(0, steps - leash) / now.stride if steps else prize
        for steps in half_steps_to(now.board, goal, ground)
    ]


def _shelter(now: Situation, ground: Ground) -> list[float]:
    """Cover toward where the enemy will come from, whether or not it sees the square yet."""
    board, weight = now.board, now.judgment.shelter
    toward = now.foes[0].unit.at if now.foes else next(board.grid.squares(now.quarry))
    return [weight * cover(board, at, toward) for at in ground.squares]


def _spacing(now: Situation, ground: Ground) -> list[float]:
    grid, crowded = now.board.grid, dict.fromkeys(ground.squares, 0.0)
    for friend in now.friends if now.foes else ():
        for at in grid.squares(grid.within(friend.at, NEARBY_FEET) & ground.mask):
            crowded[at] -= now.judgment.spacing
    return list(crowded.values())


def _effort(now: Situation, ground: Ground) -> list[float]:
    """A step loses the aim that it has taken, and a run in rounds loses its action."""
    start = _EFFORT + 0.05 * now.me.aim
    run = 0.0 if now.rules.CLOCKED or not now.foes else 0.05
    steps = zip(ground.costs[1:], ground.delays[1:], strict=True)
    return [0.0] + [-start - cost * 1e-4 - run * delay for cost, delay in steps]
