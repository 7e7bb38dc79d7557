"""Choosing where to stand. Each candidate square gets a score, which is a sum of named parts."""

from bisect import bisect
from operator import add, sub
from statistics import fmean
from typing import Literal, NamedTuple

from skirmish.ai.candidates import Candidates, beside_cover, candidates_for, half_steps_to
from skirmish.ai.danger import dangers
from skirmish.ai.errands import Errand
from skirmish.ai.firepower import FIRST_BEAT, firepower
from skirmish.ai.foes import STRANGER, Foe
from skirmish.ai.grenade_danger import blasts
from skirmish.ai.habits import habit_of
from skirmish.ai.lines_of_fire import in_the_open, line_of, lines_from
from skirmish.ai.pinning import captures
from skirmish.ai.situation import Situation
from skirmish.ai.squad_movement import CLOSE_FEET, stragglers, support, way_into_the_fight
from skirmish.ai.time_in_beats import fade, just_arrived
from skirmish.ai.warnings import warned_losses
from skirmish.ai.watching import watch_dangers
from skirmish.board.cover import cover
from skirmish.board.squares import Square, feet
from skirmish.rules.abilities.warned import coming_attacks
from skirmish.rules.check.flanking import Opening, opening
from skirmish.rules.check.gear_checks import lugs_tripod
from skirmish.rules.check.morale import unarmed
from skirmish.rules.check.objectives import marks
from skirmish.rules.check.targeting import NEARBY_FEET
from skirmish.rules.choices import refusal
from skirmish.rules.model.actions import Move

Reason = Literal[
    "fire", "ambush", "danger", "blast", "advance", "objective", "support", "shelter", "spacing",
    "effort", "watched", "errand", "capture", "overlook", "warned",
]  # fmt: skip

_MOVE_COST = 0.004
"""The cost of moving at all, so that a unit stays put when squares score the same."""
_GUARD_MOVE_COST = 0.04
"""A further cost for a guard, which has no reason to keep finding a slightly better place."""
_LOST_AIM_COST = 0.05
_HALF_STEP_COST = 1e-4
_KEPT_ON_THE_MOVE = 0.88
"""Even a gun of one shot loses something by a walk: the chance to aim, or to lie in ambush."""
_GOOD_SHOT = 0.1
_USUAL_PULL = 0.3
"""An objective that pulls this hard doubles the fear of a blast, so units still wait out a fuse."""
_MOST_AMBUSHED = 2
_SHELTER_FEET = 70
_WALK_FEET = 30
_TRIPOD_MOVE_FACTOR = 3
_TOO_CLOSE_COST = 0.2
_IMPATIENCE_TO_HALVE = 4
"""The impatience at which a unit is half as careful as it began."""


class Position(NamedTuple):
    at: Square
    gains: dict[Reason, float]
    """Each part of its score, less that of staying put."""

    @property
    def is_an_escape(self) -> bool:
        """Whether the move gets the unit away from a grenade or a warned attack."""
        return self.gains.get("blast", 0) > 0 or self.gains.get("warned", 0) > 0


def best_position(now: Situation, errand: Errand | None, here: float) -> Position:
    """`here` is the worth of the best thing, other than a shot, that the unit could do at once."""
    candidates = candidates_for(now, _may_run(now), errand.squares if errand else 0)
    parts = _parts(now, candidates, here)
    if errand:
        parts["errand"] = _errand(now, candidates, errand, parts["fire"])
    scores = list(map(sum, zip(*parts.values(), strict=True)))
    ranked = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    # The first candidate is the unit's own square, which needs no move.
    best = next(n for n in ranked if n == 0 or not refusal(now.view, Move(candidates.squares[n])))
    return Position(
        candidates.squares[best], {name: part[best] - part[0] for name, part in parts.items()}
    )


def _may_run(now: Situation) -> bool:
    """Whether to consider a run: four times the squares to score, seldom useful in a firefight."""
    if now.view.clocked:
        return False
    me = now.me
    if now.wanted_elsewhere or me.barred_from("fire"):
        return True
    return not any(
        foe.seen and foe.answer[line_of(max(10, feet(foe.unit.at, me.at) - _WALK_FEET))]
        for foe in now.foes
    )


def _parts(now: Situation, candidates: Candidates, here: float) -> dict[Reason, list[float]]:
    weights = now.weights
    impatience = now.intent.impatience
    caution = weights.caution / (1 + impatience / _IMPATIENCE_TO_HALVE)
    if now.foes and not now.foes[0].answer[line_of(CLOSE_FEET)] and now.intent.hunts:
        caution *= weights.close_range_caution
    if weights.straggler_caution and not now.in_sight:
        caution *= 1 + weights.straggler_caution * stragglers(now)
    losses = dangers(now, candidates)
    fire = _fire(now, candidates, losses)
    fire[0] = max(fire[0], here + (1 - FIRST_BEAT) * fire[0])
    danger = [0.0] * len(fire)
    for from_one_foe in losses:
        danger = list(map(add, danger, from_one_foe))
    parts: dict[Reason, list[float]] = {
        "fire": fire,
        "danger": [-caution * loss for loss in danger],
        "watched": [
            -caution * weights.watcher_fear * loss for loss in watch_dangers(now, candidates)
        ],
        "capture": captures(now, candidates),
        "advance": _advance(now, candidates, max(fire)),
        "shelter": _shelter(now, candidates),
        "spacing": _spacing(now, candidates),
        "effort": _effort(now, candidates, fire[0]),
    }
    if weights.ambush_worth:
        parts["ambush"] = _ambush(now, candidates)
    if weights.straying_cost and now.friends:
        parts["support"] = support(now, candidates)
    if habit_of(now.me) == "lies low":
        parts["danger"] = list(map(add, parts["danger"], _too_close(now, candidates)))
    if now.intent.goal:
        parts["objective"] = _objective(now, candidates)
    if weights.overlook_worth and now.intent.goal & marks(now.view) and not now.me.vital:
        parts["overlook"] = _overlook(now, candidates)
    # However hard its goal pulls, a unit waits out what is sure to come.
    heed = 1 + now.intent.pull / _USUAL_PULL
    if attacks := coming_attacks(now.view):
        parts["warned"] = [-heed * loss for loss in warned_losses(now, candidates, attacks)]
    if now.view.clocked:
        parts["blast"] = [-heed * loss for loss in blasts(now, candidates)]
    return parts


def _fire(now: Situation, candidates: Candidates, losses: list[list[float]]) -> list[float]:
    """What the unit could do to its best target from each square."""
    best = [0.0] * len(candidates.squares)
    for foe, feared in zip(now.foes, losses, strict=True):
        if foe.sure:
            damage = _damage(now, foe, candidates)
            gains = foe.damage_value.each(damage, foe.sure * foe.priority)
            if silenced := now.weights.first_shot_worth / foe.damage_value.worth:
                gains = [
                    gain * (1 + silenced * loss) for gain, loss in zip(gains, feared, strict=True)
                ]
            best = list(map(max, best, gains))
    fades = {delay: fade(now.weights.delay_cost * delay) for delay in set(candidates.delays)}
    return [fire * fades[delay] for fire, delay in zip(best, candidates.delays, strict=True)]


def _damage(now: Situation, foe: Foe, candidates: Candidates) -> list[float]:
    """The unit's firepower against a foe from each square, less what a pin or the walk costs."""
    lines = candidates.lines(foe.lines.back)
    answer = foe.answer
    if now.me.barred_from("fire"):  # Its next shot is a turn away.
        return [(1 - FIRST_BEAT) * answer[line] for line in lines]
    if now.me.pinned:
        return [answer.while_pinned[line] for line in lines]
    near = bisect(candidates.costs, now.rules.pace(now.me).steady)
    moved = answer.after_walk
    shots = [answer[line] for line in lines]
    # Getting round is taken at its true cost by a flanker, against a pinned foe, or for a flank.
    flanks = foe.unit.pinned or (now.role == "flank" and not in_the_open(lines[0]))
    for n, line in enumerate(lines[near:], near):
        if shots[n] and line >= line_of(10):
            minded = now.weights.lost_attacks_cost
            at = candidates.squares[n]
            if minded != 1 and in_the_open(line) and (flanks or _flanks_from(now, foe, at)):
                minded = 1
            shots[n] *= min(_KEPT_ON_THE_MOVE, moved[line] / shots[n]) ** minded
    return shots


def _flanks_from(now: Situation, foe: Foe, at: Square) -> bool:
    return opening(now.board, now.me._replace(at=at), foe.unit) is Opening.FLANKED


def _errand(
    now: Situation, candidates: Candidates, errand: Errand, fire: list[float]
) -> list[float]:
    """What the errand is worth from each square, beyond the shot that it would replace."""
    steps = half_steps_to(now.board, errand.squares, candidates)
    scores = []
    for left, delay, shot in zip(steps, candidates.delays, fire, strict=True):
        beats = delay + 1 + left / now.walk if left else delay
        scores.append(max(0.0, errand.worth * fade(beats) - FIRST_BEAT * shot))
    return scores


def _ambush(now: Situation, candidates: Candidates) -> list[float]:
    """What the unit could do from each square to the nearest enemies, wherever they go next."""
    total = [0.0] * len(candidates.squares)
    for foe in [foe for foe in now.foes if foe.positions][:_MOST_AMBUSHED]:
        answers = [
            map(foe.answer.__getitem__, candidates.lines(position.back))
            for position in foe.positions
        ]
        mean = [damage / len(answers) for damage in map(sum, zip(*answers, strict=True))]
        total = list(
            map(add, total, foe.damage_value.each(mean, foe.near * now.weights.ambush_worth))
        )
    return total


def _overlook(now: Situation, candidates: Candidates) -> list[float]:
    """What the unit could do from each square to an enemy on the marks, where one has to come."""
    marks = list(now.board.grid.squares(now.intent.goal))
    answer = now.foes[0].answer if now.foes else firepower(now.view.rules, now.me, now.me)
    shots = [
        map(answer.__getitem__, candidates.lines(lines_from(now.board, at).back))
        for at in (marks[0], marks[-1])
    ]
    weight = (
        now.weights.overlook_worth
        * (1 + now.intent.impatience / _IMPATIENCE_TO_HALVE)
        / (1 + len(now.in_sight))
    )
    return now.damage_value.each(map(fmean, zip(*shots, strict=True)), weight)


def _advance(now: Situation, candidates: Candidates, best_fire: float) -> list[float]:
    """Getting nearer matters most to a unit that can do little from where it is."""
    weights = now.weights
    intent = now.intent
    urge = weights.advance_pull * (1 + intent.impatience)
    if now.view.enemies:
        urge += weights.contact_pull
    if unarmed(now.me) and not all(unarmed(foe.unit) for foe in now.foes):
        return [0.0] * len(candidates.squares)
    pull = urge * intent.hunts / (1 + best_fire / _GOOD_SHOT)
    if foe := next((foe for foe in now.foes if foe.sure), None):
        from_here = foe.answer[line_of(max(5, feet(foe.unit.at, now.me.at)))]
        wanting = max(0.0, foe.damage_value(foe.answer.best) - foe.damage_value(2 * from_here))
        pull += weights.best_range_pull * foe.sure * wanting * intent.hunts
    if not pull:
        return [0.0] * len(candidates.squares)
    if (
        weights.firing_position_pull
        and best_fire < _GOOD_SHOT
        and (way := way_into_the_fight(now, candidates))
    ):
        pull += weights.firing_position_pull * intent.hunts
        if any(way):
            return [-pull * steps / now.walk for steps in way]
    return [-pull * steps / now.walk for steps in half_steps_to(now.board, now.quarry, candidates)]


def _objective(now: Situation, candidates: Candidates) -> list[float]:
    intent = now.intent
    return [
        -intent.pull * max(0, steps - intent.leash) / now.walk if steps else intent.prize
        for steps in half_steps_to(now.board, intent.goal, candidates)
    ]


def _shelter(now: Situation, candidates: Candidates) -> list[float]:
    """Cover toward where the enemy will come from, and against each gunman that sees the square."""
    board = now.board
    toward = now.foes[0].unit.at if now.foes else next(board.grid.squares(now.quarry))
    nearness = min(1.0, _SHELTER_FEET / max(5, feet(now.me.at, toward)))
    weight = now.weights.cover_worth * nearness / (1 + 2 * len(now.in_sight))
    beside = board.grid.squares(beside_cover(board) & candidates.mask)
    sheltered = {at: weight * cover(board, at, toward) for at in beside}
    scores = [sheltered.get(at, 0.0) for at in candidates.squares]
    fear = now.weights.open_ground_fear / (1 + now.intent.impatience / _IMPATIENCE_TO_HALVE)
    for foe in now.foes:
        if foe.sure:
            lines = candidates.lines(foe.lines.out)
            bare = [foe.threat_now[line] if in_the_open(line) else 0.0 for line in lines]
            scores = list(map(sub, scores, now.damage_value.each(bare, fear * foe.sure)))
    return scores


def _too_close(now: Situation, candidates: Candidates) -> list[float]:
    """One who lies low has no business within a short walk of an enemy, seen or not."""
    return [
        -_TOO_CLOSE_COST * sum(feet(at, foe.unit.at) <= _WALK_FEET for foe in now.foes if foe.sure)
        for at in candidates.squares
    ]


def _spacing(now: Situation, candidates: Candidates) -> list[float]:
    grid = now.board.grid
    crowded = dict.fromkeys(candidates.squares, 0.0)
    if all(foe.unit.id == STRANGER for foe in now.foes):
        return list(crowded.values())
    for friend in now.friends:
        for at in grid.squares(grid.within(friend.at, NEARBY_FEET) & candidates.mask):
            crowded[at] -= now.weights.crowding_cost
    return list(crowded.values())


def _effort(now: Situation, candidates: Candidates, fire_here: float) -> list[float]:
    """The cost of each move. A step loses the unit's aim, and a d20 run loses its action."""
    margin = now.weights.stay_put_margin
    if just_arrived(now.view):
        margin += now.weights.just_arrived_margin
    start = _MOVE_COST + _LOST_AIM_COST * now.me.aim + margin * fire_here
    if not (now.intent.hunts or now.intent.prize):
        start += _GUARD_MOVE_COST * (_TRIPOD_MOVE_FACTOR if lugs_tripod(now.me) else 1)
    run = 0.0 if now.view.clocked or not now.foes else now.weights.run_cost
    steps = zip(candidates.costs[1:], candidates.delays[1:], strict=True)
    return [0.0] + [-start - cost * _HALF_STEP_COST - run * delay for cost, delay in steps]
