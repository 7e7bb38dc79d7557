"""A map and a loadout that use every key, as their author would type them."""

GRID = """\
##########
#1..=...2#
#1.%*.o.2#
##########
"""

MAP = f"""\
name = "Café Noël"
description = "Two crews, one wagon."
rules = "percentile"
objective = "breakthrough"
attacker = "red"
points = 1
rounds = 20
ticks = 900
sight_feet = 60
grid = '''
{GRID}'''

[legend]
o = {{ name = "barrel", enter = "no", opaque = false, cover = "light" }}
"""

LOADOUT = """\
name = "The posse"
description = "Sworn in at noon."

[[units]]
name = "José"
level = 3
strength = 12
dexterity = 16
morale = 10
armor = "duster"
traits = ["fast-draw"]
leader = true
ready = 2
weapons = [
  { id = "colt-army", accessories = ["long-barrel"], ammo = "expanding", spare = 12 },
  "buntline",
  "ak-47",
  { id = "mills-bomb", count = 2 },
]

[[units]]
name = "Hound"
armor_class = 13
natural_armor = 1
hit_points = 9
speed_feet = 50
weapons = ["bite"]

[weapons.buntline]
like = "colt-army"
name = "Buntline Special"
d20_increment = 30

[armor.duster]
like = "leather"
covers = ["torso", "legs"]
"""

# Each makes a file of about 10 bytes for each of n, and says why it is refused.
PAST_THE_LIMITS = {
    "wide grid": (lambda n: f"grid = '1{'.' * 10 * n}2'", "the limit is 250 x 250"),
    "tall grid": (lambda n: "grid = '''1" + "\n." * 5 * n + "2'''", "the limit is 250 x 250"),
    "accents": (lambda n: "grid = '1" + "\u0301\u0323" * 2 * n + "2'", "the limit is 250 x 250"),
    "units": (lambda n: "units = [" + "{name=''}," * n + "]", "the limit is 40"),
    "traits": (lambda n: "[[units]]\ntraits = [" + "1," * 5 * n + "]", "the limit is 20"),
    "own weapons": (lambda n: "[weapons]\n" + _keys(n, "{}"), "the limit is 100"),
    "name": (lambda n: f"name = '{'x' * 10 * n}'", "the limit is 60"),
    "dice": (lambda n: f"[weapons.x]\ndamage = '{'1d6+' * 2 * n}1'", "should be dice"),
    "unknown keys": (lambda n: _keys(n, "1"), "has more problems"),
    "unknown terrain": (lambda n: "grid = '1.2'\n[legend]\n" + _keys(n, "1"), "more problems"),
    "nested lists": (lambda n: "a = " + "[" * 10 * n, "nested too deeply"),
    "nested tables": (lambda n: "a = " + "{a=" * 3 * n, "nested too deeply"),
    "dotted key": (lambda n: "a." * 5 * n + "a = 1", "nested too deeply"),
    "quoted dotted key": (lambda n: "[" + "'a' . " * n + "a]", "nested too deeply"),
    "number": (lambda n: "name = 0x" + "F" * 10 * n, "100 characters or more"),
    "open quotes": (lambda n: 'a = "' + '\\"' * 5 * n, "left open"),
}


def _keys(count, value):
    return "".join(f"k{n:x}={value}\n" for n in range(count))
