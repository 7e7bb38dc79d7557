"""Random missions, which use every goal, trigger and effect."""

from random import Random
from typing import get_args

from skirmish.content.missions import EFFECTS, TERMS
from skirmish.rules.model.mission import Goal, Trigger
from skirmish.rules.model.traits import TRAITS
from tests.scenes import scenario, unit

GRID = """
1..=....#....2
1....%..+..=.2
1.T.....#....2
1...=......*.2
"""
AREAS = {"gate": [8, 0, 8, 2], "west": [0, 0, 1, 3], "crate": [4, 3], "yard": [5, 0, 7, 3]}
WHO = "blue", "red", "Ann", "Bob", "Cid", "Foe", "Gus", "Kid", "late", ["Ann", "Foe"]
NAMED = WHO[2:]


def random_mission(seed):
    """The tables of a map."""
    dice = Random(seed)

    def terms(kind, who=WHO):
        values = {
            "who": dice.choice(who),
            "area": dice.choice(list(AREAS)),
            "round": dice.randrange(4),
            "objective": "0",
        }
        values |= {"count": dice.randint(1, 2)} if dice.random() < 0.3 else {}
        return {key: values[key] for key in TERMS[kind] if key in values}

    def effect():
        who, area = dice.choice(WHO), dice.choice(list(AREAS))
        values = {
            "say": "Hark [/].",
            "arrive": "late",
            "change_side": {
                "who": dice.choice(NAMED),
                "to": dice.choice(["blue", "red", "neutral"]),
            },
            "change_terrain": {"area": area, "to": dice.choice(".#+,~")},
            "order": dice.choice(
                [{"who": who, "to": "attack"}, {"who": who, "to": "guard", "area": area}]
            ),
            "meet": "1",
            "fail": "1",
        }
        return {(key := dice.choice(EFFECTS)): values.get(key, who)}

    def objective(number, goal):
        more = {
            "name": str(number),
            "side": dice.choice(["blue", "red"]),
            "text": "Do it" * (goal == "story"),
        }
        more |= {"optional": dice.random() < 0.5, "secret": goal != "hold" and dice.random() < 0.3}
        more |= {"after": "0"} if number and dice.random() < 0.3 else {}
        return {"goal": goal, **terms(goal, NAMED if goal == "rescue" else WHO), **more}

    def guard(name, *weapons):
        traits = Random(f"{seed} {name}").sample([it for it in TRAITS if it != "fearless"], 3)
        more = {"unaware": dice.random() < 0.4, "wounds": dice.randrange(9)}
        return unit(name, *weapons, traits=traits, **more)

    return {
        "grid": GRID,
        "objective": "eliminate",
        "alarm": {"full": 2},
        "rounds": 8,
        "quiet_markers": dice.random() < 0.5,
        "areas": AREAS,
        "labels": {"納屋": [10, 1, 12, 2]},
        "blue": {
            "briefing": "Hush.",
            "units": [
                guard("Ann", "thompson"),
                unit("Bob", "luger", "mills-bomb", traits=["medic"]),
                unit("Cid", "luger", group="late"),
            ],
        },
        "red": {
            "ending": "Over.",
            "units": [
                guard("Foe", "mp18"),
                guard("Gus", "luger"),
                unit("Hal", "luger", group="late", at=[9, 3], rounds=1),
            ],
        },
        "bystanders": [unit("Kid", at=[6, 1]), unit("Pup", at=[10, 2], group="late")],
        "objectives": [objective(n, goal) for n, goal in enumerate(dice.sample(get_args(Goal), 3))],
        "events": [
            {"when": when, **terms(when), **effect(), **effect()}
            for when in dice.choices(("time", "time", *get_args(Trigger)), k=6)
        ],
    }


def brittle_mission(seed):
    """A random mission that is short and sharp, so that every kind of ending comes up."""
    tables, dice = random_mission(seed), Random(f"brittle {seed}")
    tables["rounds"] = dice.choice([2, 4, 8])
    if dice.random() < 0.5:
        tables["grid"] = GRID.replace("#", ".").replace("+", ".")
    for side in "blue", "red":
        units = tables[side]["units"]
        units += [unit(f"{side} {n}", "luger") for n in range(dice.choice([0, 0, 2]))]
        for each in units:
            each |= {"morale": dice.choice([2, 4, 8]), "hit_points": dice.choice([1, 6, 20])}
        if dice.random() < 0.15:
            units[1]["down"] = True
    if seed % 6 == 1:  # Red wavers from the start, or it would seldom last long enough to rout.
        for each in tables["red"]["units"]:
            each |= {"morale": 2, "hit_points": 200}
        tables["red"]["units"] += [unit(f"Down {n}", down=True) for n in range(5)]
        tables["blue"]["units"] += [unit(f"Porter {n}", traits=["fearless"]) for n in range(3)]
    tables["bystanders"][0]["down"] = dice.random() < 0.2
    for objective in tables["objectives"]:
        objective["optional"] |= dice.random() < 0.5
    fall = {"when": "down", "who": dice.choice(["blue", "red", ["Foe", "Gus"], ["Ann", "Bob"]])}
    turn = {"who": ["Foe", "Gus"], "to": dice.choice(["blue", "neutral"])}
    twists = [
        fall | {"arrive": "late"},
        fall | {"count": 1, "flee": dice.choice(NAMED), "say": "Away!"},
        {"when": "time", "round": dice.randint(1, 4), "change_side": turn},
        {"when": "time", "round": dice.randint(1, 4), "flee": ["Ann", "Bob", "Foe", "Gus"]},
    ]
    tables["events"] += [each for each in twists if dice.random() < 0.3]
    return tables


def random_setup(seed, rules, mission=random_mission):
    tables = mission(seed)
    return scenario(
        tables.pop("grid"),
        tables.pop("blue"),
        tables.pop("red"),
        rules,
        seed % 3 > 0,
        seed,
        **tables,
    )
