"""Whether the fight has real choices: python -m benchmarks.depth [PART ...]

The parts are play, moves, denials and follies; by default all are run. In the first three, elite
plays elite, with mirror squads of four eras on generated maps that nothing was tuned on. The
follies are counted in the campaigns' battles, between veterans.
"""

import sys
from collections import Counter
from dataclasses import replace
from statistics import median

from benchmarks.ai_arena import HELD_OUT, bombers, both_ways, gunners, mirrors, squad
from skirmish.ai.lines_of_fire import line_of
from skirmish.ai.player import Player
from skirmish.ai.tactician import Tactician
from skirmish.ai.weapon_odds import attack_rates, holding, stand_in
from skirmish.ai.weights import ELITE, VETERAN
from skirmish.board.cover import cover
from skirmish.board.paths import walk_feet
from skirmish.board.squares import feet
from skirmish.campaign.mission_setup import setup_of
from skirmish.campaign.offers import draw_offers
from skirmish.campaign.progress import new_run_without_offers
from skirmish.content import library
from skirmish.content.campaigns import read_campaign
from skirmish.match.match import Match
from skirmish.rules.abilities import SPECIALS, specials_of
from skirmish.rules.abilities.draw import Draw
from skirmish.rules.abilities.specials.special import SpecialUsed
from skirmish.rules.abilities.watch import Watch
from skirmish.rules.choices import legal_attacks
from skirmish.rules.model.actions import Action, Fire, Throw
from skirmish.rules.model.clock_events import Began, Dropped
from skirmish.rules.model.events import Fired, Struck, WatchSprung
from skirmish.rules.model.fate_events import Aided, Fell, MetFate, Panicked, Pinned
from skirmish.rules.model.setup import Setup
from skirmish.rules.model.view import View
from skirmish.rules.ruleset import RULESETS
from skirmish.sim.tally import interval

BATTLES = 400
DENIALS = {
    "suppression": ({"pin_worth": 0}, gunners),
    "watch and aim": ({"watch_worth": 0}, squad),
    "grenades and smoke": ({"grenade_worth": 0}, bombers),
}
FOLLIES = {
    "never attack": "enemies",
    "last the battle and never attack": "enemies",
    "threw nothing": "fallen grenadiers",
    "put away the better, loaded": "with two guns",
    "lost": "shots begun",
    "lost from sight": "shots begun",
}
"""Each folly, and what it is a share of."""
TARGETS = """\
Targets: no cover under 65%; d20 shots after a walk under 50%; 25-60% won on the objective; a median
of 6-10 rounds or under 600 ticks; under 3% at the limit; an elite that is denied wins under 45%."""


def count(setup: Setup, player: Player, counts: Counter[str]) -> Match:
    """Play a battle, counting its decisions, its ordered shots and its turning points."""
    match = Match(setup)
    while not match.outcome:
        view = match.view()
        action = player.choose(view)
        count_decision(view, action, counts)
        match.play(action)
    for event in (record.event for step in match.steps for record in step.records):
        if isinstance(event, Pinned | Panicked | WatchSprung | Aided | MetFate):
            counts[f"event {getattr(event, 'fate', type(event).__name__)}"] += 1
    return match


def count_decision(view: View, action: Action, counts: Counter[str]) -> None:
    counts["decisions"] += 1
    counts[f"do {_name(view, action)}"] += 1
    if isinstance(action, Fire) and not view.volley:
        target = view.units[action.target]
        counts["shots"] += 1
        counts["no cover"] += not cover(view.board, target.at, view.me.at)
        counts["after a walk"] += view.rules == "d20" and walk_feet(view.me.walked) > 5
        offered = {it.mode for it in legal_attacks(view, view.me, target) if isinstance(it, Fire)}
        counts.update([f"mode {action.mode}", *(f"offer {mode}" for mode in offered)])


def _name(view: View, action: Action) -> str:
    match action:
        case Throw(slot) if view.me.arms[slot].weapon.effect == "smoke":
            return "smoke"
        case Watch(at) if at:
            return "ambush"
    return action.kind


def report(rules, objective, seeds=HELD_OUT, battles=BATTLES, level=ELITE):
    counts, endings, lengths = Counter(), Counter(), []
    for setup in mirrors(rules, seeds, battles, objectives=(objective,)):
        match = count(setup, Tactician(level), counts)
        endings[match.outcome.how] += 1
        lengths.append(match.time)

    def listed(prefix, text):
        names = [
            name.removeprefix(prefix) for name, _ in counts.most_common() if name.startswith(prefix)
        ]
        return ", ".join(f"{name} {text(name, counts[prefix + name])}" for name in names)

    shots = (
        f"{name} {counts[name] / counts['shots']:.0%}" for name in ("no cover", "after a walk")
    )
    print(f"{rules}, {objective}: a median length of {median(lengths):g};", ", ".join(shots))
    print("  endings:", ", ".join(f"{how} {n / battles:.1%}" for how, n in endings.most_common()))
    print("  decisions:", listed("do ", lambda _, n: f"{n / counts['decisions']:.2%}"))
    print(
        "  modes, when offered:", listed("offer ", lambda it, n: f"{counts[f'mode {it}'] / n:.0%}")
    )
    print("  in the mean battle:", listed("event ", lambda _, n: f"{n / battles:.2f}"))


def play():
    for rules in RULESETS:
        for objective in "hold", "eliminate":
            report(rules, objective)


def moves(battles=240):
    """How often a soldier who has each special move makes it, in a battle."""
    for rules in RULESETS:
        had, made = Counter(), Counter()
        for setup in mirrors(rules, HELD_OUT, battles, objectives=("hold", "eliminate")):
            match = count(setup, Tactician(ELITE), Counter())
            had.update(kind.kind for unit in setup.units.values() for kind in specials_of(unit))
            for event in (record.event for step in match.steps for record in step.records):
                if isinstance(event, SpecialUsed):
                    made[event.special] += 1
        rates = (f"{it.name} {made[it.kind] / had[it.kind]:.2f}" for it in SPECIALS if had[it.kind])
        print(f"{rules}, uses a battle by each soldier who has the move:", ", ".join(rates))


def denials():
    for rules in RULESETS:
        for name, (weights, squads) in DENIALS.items():
            denied = Tactician({rules: replace(ELITE[rules], **weights)})
            won = sum(
                match.outcome.winner == side
                for setup in mirrors(
                    rules, HELD_OUT, BATTLES // 2, 0, ("hold", "eliminate"), squads
                )
                for side, match in both_ways(setup, denied, Tactician(ELITE))
            )
            low, high = interval(won, BATTLES)
            print(f"{rules}: denied {name}, it wins {won / BATTLES:.1%} ({low:.0%} to {high:.0%})")


def campaign_battles(name, battles):
    """Each battle of a campaign in turn, with its first roster raised to meet the threat."""
    campaign = read_campaign(library.find("campaigns", name))
    for seed in range(battles):
        run = new_run_without_offers(campaign, "normal", seed)
        run.battle = 1 + seed % campaign.battles
        for soldier in run.roster:
            soldier.unit["level"] = soldier.unit.get("level", 1) + run.battle // 2
        if offers := draw_offers(campaign, run):  # There may be none without some flag.
            yield setup_of(campaign, run, run.rng("follies").pick(offers))


def count_follies(setup: Setup, player: Player, counts: Counter[str]) -> Match:
    """Play a battle, counting what red's units do that looks foolish."""
    match = Match(setup)
    swapped = set()
    while not match.outcome:
        view = match.view()
        action = player.choose(view)
        if isinstance(action, Draw) and _is_for_the_worse(view, action):
            swapped.add(view.me.id)
        match.play(action)
    reds = {unit.id: unit for unit in match.view("red").units.values() if unit.side == "red"}
    events = (record.event for step in match.steps for record in step.records)
    events = [event for event in events if getattr(event, "unit", None) in reds]
    attacked = {event.unit for event in events if isinstance(event, Fired | Struck)}
    fell = {event.unit for event in events if isinstance(event, Fell)}
    for unit in reds.values():
        counts["enemies"] += 1
        counts["never attack"] += unit.id not in attacked
        counts["last the battle and never attack"] += unit.id not in attacked | fell
        if sum(arm.weapon.is_gun for arm in unit.arms) > 1:
            counts["with two guns"] += 1
            counts["put away the better, loaded"] += unit.id in swapped
        bombs = [it for it in unit.arms if it.weapon.kind == "grenade" and it.weapon.blast]
        if bombs and unit.id in fell:
            thrown = {it.slot for it in events if isinstance(it, Fired) and it.unit == unit.id}
            counts["fallen grenadiers"] += 1
            counts["threw nothing"] += not any(bomb.slot in thrown for bomb in bombs)
    for event in events:
        if isinstance(event, Began | Dropped) and event.task == "fire":
            counts["shots begun" if isinstance(event, Began) else "lost"] += 1
            counts["lost from sight"] += "out of sight" in getattr(event, "why", "")
    return match


def _is_for_the_worse(view: View, draw: Draw) -> bool:
    """Whether a loaded gun is put away for one whose best attack on any known enemy does less."""
    me = view.me
    if not (me.main and me.main.weapon.is_gun and me.main.loaded) or me.main.jammed:
        return False
    enemies = view.enemies or [marker.unit for marker in view.markers.values()]

    def best(slot: int) -> float:
        shooter = holding(stand_in(me), (slot,))
        rates = (
            rate
            for enemy in enemies
            for rate in attack_rates(
                view.rules, shooter, stand_in(enemy), line_of(feet(me.at, enemy.at))
            ).loaded
        )
        return max((rate.damage for rate in rates), default=0.0)

    return best(draw.slot) < best(me.main.slot)


def follies(battles=120):
    for name in "salt-road", "snow-line":
        counts = Counter()
        for setup in campaign_battles(name, battles):
            count_follies(setup, Tactician(VETERAN), counts)
        report_follies(f"{name}, {setup.rules}", counts)


def report_follies(title, counts):
    print(title)
    for folly, among in FOLLIES.items():
        if total := counts[among]:
            print(f"  {folly}: {counts[folly]} of {total} {among} ({counts[folly] / total:.0%})")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {"play": play, "moves": moves, "denials": denials, "follies": follies}
    for part in sys.argv[1:] or parts:
        parts[part]()
    print(TARGETS)
